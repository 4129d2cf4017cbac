//! The explorer's parts. A control carries its command in `data-command`; a script runs it and redraws.

mod art;
mod board;
mod cards;
mod compare;
mod edit;
mod explain;
mod export;
mod figure;
mod formats;
mod pieces;
mod search;
mod see;
mod summary;
mod toolbar;
mod tray;

use maud::{Markup, html};

pub use art::{art, drag_art};
pub use cards::{gallery, kept};
pub use export::{Export, export};
pub use figure::draw_figure;
pub use formats::losses;

use crate::{
    explorer::{Explorer, Layer, Look, Panel},
    puzzle::{Analysis, Cell, Position},
};

/// One part of the page, or `None` if there is no part of that name.
pub fn part(explorer: &Explorer, name: &str) -> Option<Markup> {
    let scene = Scene::new(explorer);
    Some(match (name, explorer.look.panel) {
        ("toolbar", _) => scene.toolbar(),
        ("tray", _) => scene.tray(),

        ("dock", _) => scene.dock(),
        ("summary", _) => scene.summary(),
        ("import-report", _) => scene.import_report(),
        ("reading-flags", _) => formats::reading_flags(),
        ("tabs", _) => scene.tabs(),
        ("puzzles", _) => scene.puzzle_options(),
        ("panel", Panel::See) => scene.see(),
        ("panel", Panel::Edit) => scene.edit(),
        ("panel", Panel::Pieces) => scene.pieces(),
        ("panel", Panel::Search) => scene.region(),
        ("panel", Panel::Compare) => scene.compare(),
        ("panel", Panel::Explain) => scene.explain(),
        _ => return still_part(explorer, name),
    })
}

/// The parts of a board that cannot be edited.
pub(crate) fn still_part(explorer: &Explorer, name: &str) -> Option<Markup> {
    let scene = Scene::new(explorer);
    match name {
        "picture" => Some(scene.picture()),
        "caption" => Some(scene.caption()),
        "comparison" => Some(scene.other_board()),
        _ => None,
    }
}

/// What every part is drawn from.
struct Scene<'a> {
    explorer: &'a Explorer,
    position: &'a Position,
    look: &'a Look,
    analysis: &'a Analysis,
}

impl Scene<'_> {
    fn new(explorer: &Explorer) -> Scene<'_> {
        let position = explorer.position();
        Scene { explorer, position, look: &explorer.look, analysis: &explorer.analysis }
    }

    fn shows(&self, layer: Layer) -> bool {
        self.look.layers.has(layer)
    }

    fn cell_name(&self, cell: Cell) -> String {
        self.position.size().cell_name(cell)
    }

    /// Cell names that each choose their cell.
    fn cell_links(&self, label: &str, cells: &[Cell]) -> Markup {
        html! {
            @if !cells.is_empty() {
                span.cells role="toolbar" aria-label=(label) {
                    @for (index, &cell) in cells.iter().enumerate() {
                        button tabindex=(tab_stop(index == 0)) data-command={ "choose " (cell) } {
                            (self.cell_name(cell))
                        }
                    }
                }
            }
        }
    }

    fn tabs(&self) -> Markup {
        html! {
            @for panel in Panel::ALL {
                @let is_open = panel == self.look.panel;
                button role="tab" id={ "tab-" (panel.name()) } aria-selected=(is_open) aria-controls="panel"
                    tabindex=(tab_stop(is_open)) data-command={ "panel " (panel.name()) } { (panel.title()) }
            }
        }
    }
}

/// A group of buttons is one stop for Tab; arrow keys move within it.
fn tab_stop(is_the_stop: bool) -> &'static str {
    if is_the_stop { "0" } else { "-1" }
}

/// A button that cannot act stays focusable, and says why when pressed.
fn button(label: &str, command: &str, can_act: bool) -> Markup {
    html! { button data-command=(command) aria-disabled=[(!can_act).then_some("true")] { (label) } }
}
