//! The face of `<e2-orders>`: an order as arrows, the choice of orders, the tools to draw one, and its k.

use maud::{Markup, html};

use super::{arrows, sketch::Sketch};
use crate::{
    puzzle::{Order, OrderKind, Pin, Position, Puzzle},
    run::OrderChoice,
    view::{
        chart::{Axis, Chart, Point, Series},
        form::Form,
        parts::{self, Room},
    },
};

const KEYS: &str = "Arrow keys move, Space adds a cell, Shift with an arrow draws, and Backspace undoes.";

pub(super) struct OrderPanel<'a> {
    pub sketch: &'a Sketch,
    pub form: &'a Form<'a>,
}

impl OrderPanel<'_> {
    pub fn markup(&self, room: Room) -> Markup {
        let (sketch, order) = (self.sketch, self.sketch.order());
        let is_drawing = sketch.cursor.is_some();
        html! {
            section.arrows.columns data-key="arrows" {
                div {
                    .sheet.drawing[is_drawing] part="board" tabindex=[is_drawing.then_some(0)] role=[is_drawing.then_some("application")]
                        data-pointer[is_drawing] data-on-key="key" data-keys=[is_drawing.then_some("ArrowUp ArrowRight ArrowDown ArrowLeft Space Enter Backspace Delete")]
                        aria-label=[is_drawing.then(|| format!("The board to draw on. {KEYS}"))]
                    { (arrows::picture(sketch, &order)) }
                    @if is_drawing { (self.drawing_tools()) } @else { (self.scrubber(&order)) }
                    (arrows::legend(!sketch.puzzle.pins().is_empty()))
                }
                div {
                    (self.choices())
                    .controls part="controls" {
                        (self.form.field("puzzle"))
                        .wide { (self.form.line("order", &self.order_text())) }
                    }
                    p.note { (self.solver_link()) }
                    (histogram(&order, room.column()))
                }
            }
        }
    }

    /// For a part of the lab that is shown without the arrows.
    pub fn menus(&self) -> Markup {
        let own = self.sketch.own.as_ref().map(OrderChoice::to_string);
        let options: Vec<_> = standard_orders()
            .into_iter()
            .chain(own.as_deref().map(|own| (own, OrderChoice::DRAWN)))
            .collect();
        self.form.folded(
            "Order and puzzle",
            html! { .fields {
                (self.form.menu("order", &options, &self.order_text()))
                (self.form.field("puzzle"))
            } },
        )
    }

    fn solver_link(&self) -> Markup {
        let view = [("panel", "search".into()), ("fill-order", self.sketch.choice.to_string())];
        let address = Position::starting(self.sketch.puzzle.clone(), "").address_with(&view);
        html! { a href={ "index.html#" (address) } target="_blank" { "Solve in this order, in the explorer" } }
    }

    /// A drawing is shown as it grows, and a bad order as it was typed.
    fn order_text(&self) -> String {
        match self.form.settings.parsed::<OrderChoice>("order") {
            Ok(_) => self.sketch.choice.to_string(),
            Err(_) => self.form.settings.text("order").into(),
        }
    }

    fn scrubber(&self, order: &Order) -> Markup {
        let (size, shown, ks) = (order.size(), self.sketch.shown, order.earlier_neighbours());
        let closed: usize = ks[..shown].iter().sum();
        let name = size.cell_name(order.cells()[shown - 1]);
        let words = format!(
            "Cell {shown}, {name}: k = {}. Seams closed: {closed} of {}.",
            ks[shown - 1],
            size.seam_count()
        );
        html! {
            .scrubber data-key="scrubber" {
                input type="range" data-command="scrub" min="1" max=(size.area()) value=(shown) aria-label="Cells shown" aria-valuetext=(words);
                p { (words) }
            }
        }
    }

    fn drawing_tools(&self) -> Markup {
        let (sketch, drawn) = (self.sketch, self.sketch.drawn().len());
        let cursor = sketch.puzzle.size().cell_name(sketch.cursor.unwrap_or(0));
        html! {
            .tools data-key="tools" {
                .controls {
                    button.primary type="button" data-command="end-drawing" { "Done" }
                    (parts::button("undo-cell", "Undo", drawn > 0))
                    (parts::button("clear-drawing", "Clear", drawn > 0))
                    label.field {
                        span { "Finish with" }
                        select data-command="finish-with" {
                            @for kind in OrderKind::ALL { option selected[kind == sketch.choice.rest()] { (kind.name()) } }
                        }
                    }
                }
                p { span role="status" { "At " (cursor) "; " (drawn) " drawn." } " Drag or tap on the board. " span.keys { (KEYS) } }
            }
        }
    }

    fn choices(&self) -> Markup {
        let (sketch, model) = (self.sketch, model_puzzle());
        let is_own = sketch.cursor.is_some() || sketch.own.as_ref() == Some(&sketch.choice);
        html! {
            .choices role="group" aria-label="Orders" {
                @for kind in OrderKind::ALL {
                    button type="button" data-command={ "choose " (kind.name()) } value=(kind.name()) aria-pressed=(!is_own && sketch.choice.rest() == kind) {
                        (arrows::thumbnail(model.size(), Order::standard(kind, &model, 1).cells()))
                        span { (kind.name()) }
                    }
                }
                button.own type="button" data-command="begin-drawing" aria-pressed=(is_own) {
                    @if let Some(own) = &sketch.own {
                        (arrows::thumbnail(sketch.puzzle.size(), &own.drawn_cells(sketch.puzzle.size())))
                    } @else {
                        svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-linejoin="round" aria-hidden="true" {
                            path d="M5 19l1-4.5 10-10 3.5 3.5-10 10zM14 6.5l3.5 3.5M6 14.5l3.5 3.5" {}
                        }
                    }
                    span { (if sketch.own.is_some() { OrderChoice::DRAWN } else { "draw one" }) }
                }
            }
        }
    }
}

fn standard_orders() -> [(&'static str, &'static str); 11] {
    OrderKind::ALL.map(|kind| (kind.name(), kind.name()))
}

/// Small enough for a thumbnail, with pins for hint-link to visit.
fn model_puzzle() -> Puzzle {
    let pins = [7, 10, 25, 28].into_iter().zip(0..).map(|(cell, piece)| Pin { cell, piece, turns: 0 });
    Puzzle::named("clue-1").and_then(|puzzle| puzzle.with_pins(pins.collect()).ok()).expect("it is 6×6")
}

fn histogram(order: &Order, room: Room) -> Markup {
    let counts = order.k_histogram();
    let bars = counts.iter().zip(0..).map(|(&cells, k)| Point::new(f64::from(k), cells as f64)).collect();
    let chart = Chart::new(
        "Cells by k, the neighbours already placed",
        Axis::names("k", (0..counts.len()).map(|k| k.to_string()).collect()),
        Axis::whole("Cells").including(0.0).including(order.size().area() as f64),
    );
    let terms = || counts.iter().enumerate().skip(1).filter(|&(_, &cells)| cells > 0);
    html! {
        (parts::figure(&chart.low().with([Series::bars("", 0, bars)]), room))
        p.sum {
            "Sum of k: " (terms().map(|(k, cells)| format!("{k}×{cells}")).collect::<Vec<_>>().join(" + "))
            " = " strong { (terms().map(|(k, cells)| k * cells).sum::<usize>()) }
        }
    }
}
