//! The Explain panel: an `<e2-explain>` for the board on screen.

use maud::{Markup, html};

use super::Scene;

impl Scene<'_> {
    pub(super) fn explain(&self) -> Markup {
        html! {
            h2 { "How it was probably filled" }
            @if self.look.turns != 0 { p.muted { "Sides are those of the unturned board, with A1 at the top left." } }
            e2-explain data-key="explain" board=(self.explorer.board_text()) show="picture chart" {}
        }
    }
}
