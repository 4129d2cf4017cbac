//! Pieces that every lab is made of.

use maud::{Markup, html};

use crate::{puzzle::Puzzle, view::chart::Chart};

/// Under this width, the labs' styles put two columns one above the other.
const TWO_COLUMNS: u32 = 720;
const COLUMN_GAP: u32 = 20;

/// Where a lab is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// In pixels.
    pub width: u32,
}

impl Room {
    /// One side of a `.columns`.
    pub(super) fn column(self) -> Room {
        Room { width: if self.width < TWO_COLUMNS { self.width } else { (self.width - COLUMN_GAP) / 2 } }
    }
}

pub(super) fn figure(chart: &Chart, room: Room) -> Markup {
    html! {
        figure.chart part="chart" {
            (chart.svg(room.width))
            button.quiet type="button" data-action="saveChart" aria-label="Save this chart as SVG" { "SVG" }
        }
    }
}

pub(super) fn button(action: &str, label: &str, is_enabled: bool) -> Markup {
    html! { button type="button" data-action=(action) disabled[!is_enabled] { (label) } }
}

/// A menu of values and their labels. A value that is not among them is added, with the label `other`.
pub(super) fn menu(name: &str, label: &str, options: &[(&str, &str)], chosen: &str, other: &str) -> Markup {
    let is_listed = options.iter().any(|&(value, _)| value == chosen);
    html! {
        label.field {
            span { (label) }
            select name=(name) {
                @for &(value, label) in options { option value=(value) selected[value == chosen] { (label) } }
                @if !is_listed { option value=(chosen) selected { (other) } }
            }
        }
    }
}

/// The built-in puzzles, and then any others.
pub(super) fn puzzle_menu(chosen: &str, others: &[(&str, &str)]) -> Markup {
    let label = |name| match name {
        "five" => "Official, five clues",
        "starter" => "Official, the starter",
        "none" => "Official, no pins",
        name => name,
    };
    let mut options = Puzzle::NAMES.map(|name| (name, label(name))).to_vec();
    options.splice(3..3, others.iter().copied());
    menu("puzzle", "Puzzle", &options, chosen, if chosen.len() < 30 { chosen } else { "Your own" })
}
