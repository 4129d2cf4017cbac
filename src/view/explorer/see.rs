//! The See panel: the figures behind the score, each with its mark on the board.

use maud::{Markup, html};

use super::Scene;
use crate::{
    explorer::Layer,
    puzzle::OrderKind,
    view::{Mark, break_icon},
};

impl Scene<'_> {
    pub(super) fn see(&self) -> Markup {
        let (touching, paying) = (self.analysis.cells_touching(2), self.cells_paying_two());
        let pins = self.position.puzzle.pins().len();
        html! {
            (self.layer(Layer::Breaks, break_icon(), "Breaks", self.analysis.breaks.len(), html! {
                p { "Seams where two pieces do not match. Each costs one point." }
            }))
            (self.layer(Layer::TouchingTwo, Mark::TouchesTwo.icon(), "Pieces with two breaks", touching.len(), html! {
                p { "Two or more of their sides do not match." }
                @if self.shows(Layer::TouchingTwo) { (self.cell_links("Pieces with two breaks", &touching)) }
            }))
            (self.layer(Layer::PayingTwo, Mark::PaysTwo.icon(), "Double breaks", paying.len(), html! {
                p { "Pieces that make two breaks at once as they are placed, in this order. Many solvers never try such a piece." }
                label.inline {
                    "Fill order"
                    select data-command="order" {
                        @for order in OrderKind::ALL { option selected[self.look.order == order.into()] { (order.name()) } }
                        @if self.look.order != self.look.order.rest().into() { option value=(self.look.order.to_string()) selected { "drawn" } }
                    }
                }
                @if self.shows(Layer::PayingTwo) { (self.cell_links("Double breaks", &paying)) }
            }))
            (self.layer(Layer::Pins, Mark::Pin.icon(), "Pins and clues", pins, html! {
                p {
                    "A pinned piece stays put."
                    @if !self.analysis.clues.is_empty() { " A star marks each official clue that the board keeps:" }
                }
                (self.cell_links("Clues kept", &self.analysis.clues))
            }))
            div.row.switches {
                label { (self.switch(Layer::Labels)) "Cell names" }
                label { (self.switch(Layer::PieceNumbers)) "Piece numbers" }
                label { (self.switch(Layer::ColourNumbers)) "Colour numbers" }
            }
            (self.figure_section())
        }
    }

    fn layer(&self, layer: Layer, icon: Markup, title: &str, count: usize, detail: Markup) -> Markup {
        html! {
            div.layer {
                label { (self.switch(layer)) (icon) span { (title) } " " b { (count) } }
                div.detail { (detail) }
            }
        }
    }

    fn switch(&self, layer: Layer) -> Markup {
        html! { input type="checkbox" checked[self.shows(layer)] data-command={ "layer " (layer.name()) }; }
    }
}
