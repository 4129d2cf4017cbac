//! The board as the explorer shows it, and the line under an embedded one.

use maud::{Markup, html};

use super::Scene;
use crate::{
    explorer::{Emphasis, ImportReport, Layer, Look, Panel, counted},
    puzzle::{Analysis, Cell, Comparison, Position},
    run::OrderChoice,
    view::{Mark, Picture},
};

/// With the layers that are switched on, and no trace of what is being done.
pub(super) fn still_picture<'a>(position: &'a Position, analysis: &Analysis, look: &Look) -> Picture<'a> {
    let (puzzle, shows) = (&position.puzzle, |layer| look.layers.has(layer));
    let mut picture = Picture::new(&position.board)
        .turned(look.turns)
        .labels(shows(Layer::Labels))
        .colour_numbers(shows(Layer::ColourNumbers))
        .pick_out(look.picked.filter(|_| look.panel == Panel::Pieces))
        .faults(analysis);
    if shows(Layer::Breaks) {
        picture = picture.breaks(&analysis.breaks);
    }
    if shows(Layer::Pins) {
        picture = picture.pins(puzzle).mark(Mark::Clue, analysis.clues.iter().copied());
    }
    if shows(Layer::PieceNumbers) {
        picture = picture.piece_numbers(puzzle);
    }
    if shows(Layer::TouchingTwo) {
        picture = picture.mark(Mark::TouchesTwo, analysis.cells_touching(2));
    }
    if shows(Layer::PayingTwo) {
        picture = picture.mark(Mark::PaysTwo, cells_paying_two(position, analysis, look));
    }
    picture
}

fn cells_paying_two(position: &Position, analysis: &Analysis, look: &Look) -> Vec<Cell> {
    analysis.cells_paying(2, &look.order.order(&position.puzzle, OrderChoice::DEFAULT_SEED))
}

impl Scene<'_> {
    pub(super) fn picture(&self) -> Markup {
        let comparison = self.comparison().filter(|_| self.look.panel == Panel::Compare);
        still_picture(self.position, self.analysis, self.look)
            .in_patches()
            .title(&format!("{}: {}", self.position.title(), self.figures_in_words()))
            .mark(Mark::Veil, comparison.iter().flat_map(|comparison| self.veiled(comparison)))
            .mark(Mark::Region, self.look.region.iter().copied())
            .mark(Mark::Candidate, self.rival_cells())
            .mark(Mark::Chosen, self.look.chosen)
            .svg()
    }

    pub(super) fn cells_paying_two(&self) -> Vec<Cell> {
        cells_paying_two(self.position, self.analysis, self.look)
    }

    pub(super) fn comparison(&self) -> Option<Comparison> {
        Comparison::new(&self.position.board, &self.explorer.compared.as_ref()?.board).ok()
    }

    pub(super) fn veiled(&self, comparison: &Comparison) -> Vec<Cell> {
        let is_veiled = |cell: &Cell| match self.look.emphasis {
            _ if self.position.board == comparison.second => false,
            Emphasis::Different => self.position.board[*cell] == comparison.second[*cell],
            Emphasis::Shared => comparison.shared.binary_search(cell).is_err(),
            Emphasis::All => false,
        };
        self.position.size().cells().filter(is_veiled).collect()
    }

    fn figures_in_words(&self) -> String {
        let (analysis, size) = (self.analysis, self.position.size());
        let breaks = counted(analysis.breaks.len(), "break");
        let mut words = format!("score {} of {}, {breaks}", analysis.score, size.seam_count());
        if analysis.placed < size.area() {
            words += &format!(", {} of {} placed", analysis.placed, size.area());
        }
        words
    }

    pub(super) fn caption(&self) -> Markup {
        html! {
            @if !self.position.name.is_empty() { b { (self.position.name) } " " }
            @if let Some(entry) = self.position.gallery_entry() { span.muted { (entry.credit) } " " }
            span.figures { (self.figures_in_words()) }
            @if self.explorer.is_solved() { " " b.good { "Solved!" } }
            @for fault in self.analysis.faults() { " " span.bad { "Not legal: " (fault.message) "." } }
            @for warning in self.explorer.import_report.iter().flat_map(ImportReport::warnings) {
                " " span.bad { "Warning: " (warning) "." }
            }
        }
    }
}
