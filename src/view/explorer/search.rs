//! The Solver panel's parts: which puzzle to solve, and the region to refill, prove or count.

use maud::{Markup, html};

use super::{Scene, button};
use crate::{
    formats::{PUZZLE_TITLES, counted},
    puzzle::Puzzle,
    run::CellList,
};

impl Scene<'_> {
    pub(super) fn puzzle_options(&self) -> Markup {
        let puzzle = &self.position.puzzle;
        let current = puzzle.name();
        html! {
            @if current.is_none() {
                option value="" selected { "This board's own, with " (counted(puzzle.pins().len(), "pin")) }
            }
            @for (name, title) in Puzzle::NAMES.into_iter().zip(PUZZLE_TITLES) {
                option data-key=(name) value=(name) selected[current == Some(name)] { (title) }
            }
        }
    }

    pub(super) fn region(&self) -> Markup {
        let cells = self.look.region.len();
        html! {
            h2 { "Improve this board" }
            p.muted { "Lifts parts of it and refills them, for the time above. The score never falls, and pins and clues stay." }
            div.row { (search("Improve", "improve", true)) }
            h2 { "Work on a region" }
            p.muted {
                @if cells == 0 {
                    "Press Select and drag over the board, or hold Shift as you drag or use the arrow keys."
                } @else {
                    (counted(cells, "cell")) " selected. Pinned pieces stay."
                }
            }
            div.row {
                (button("Select broken cells", "select-broken", !self.analysis.breaks.is_empty()))
                (button("All", "select-all", true))
                (button("None", "deselect", cells > 0))
            }
            div.row {
                (search("Refill", "refill", cells > 0))
                button data-search="prove" data-cells=(CellList::of(self.position.size(), &self.look.region))
                    aria-disabled=[(cells == 0).then_some("true")] title="Show that no filling of the region scores more" { "Prove" }
                (search("Count fillings", "count", cells > 0))
                (button("Clear", "clear", cells > 0))
            }
            @if self.analysis.placed < self.position.size().area() {
                div.row { (search("Finish the board", "finish", true)) }
            }
        }
    }
}

fn search(label: &str, search: &str, can_act: bool) -> Markup {
    html! { button data-search=(search) aria-disabled=[(!can_act).then_some("true")] { (label) } }
}
