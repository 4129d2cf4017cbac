//! The explorer's side of a search: showing what it finds, with one step of undo for it all.

use super::{Explorer, counted};
use crate::puzzle::{Board, Position, Puzzle};

const WAY_BACK: &str = "Undo or Back returns to the board before.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The puzzle, from its pins alone.
    Whole,
    /// Some of its cells, round the other pieces.
    Region,
    /// Some of its cells are counted, and the user may step through their fillings.
    Count,
    /// The board as it is, by destroy and repair.
    Improve,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    target: Target,
    before: Board,
    score_before: usize,
    has_found: bool,
    is_over: bool,
    /// What the search last saw on screen.
    shown: (Board, Puzzle),
}

impl Search {
    /// A new name leaves a search as it was, but a change of pieces or pins ends it.
    pub(super) fn is_of(&self, position: &Position) -> bool {
        self.shown.0 == position.board && self.shown.1 == position.puzzle
    }
}

impl Explorer {
    /// Until the board is changed in another way, [`Explorer::found`] shows what the search finds.
    pub fn begin_search(&mut self, target: Target) {
        self.search = Some(Search {
            target,
            before: self.position().board.clone(),
            score_before: self.analysis.score,
            has_found: false,
            is_over: false,
            shown: (self.position().board.clone(), self.position().puzzle.clone()),
        });
        if target != Target::Count {
            self.notice = "Searching…".into();
        }
    }

    /// Whether the last search, running or over, is of the board on screen.
    pub fn is_searched(&self) -> bool {
        self.search.is_some()
    }

    pub fn found(&mut self, board: Board) {
        let Some(mut search) = self.search.clone().filter(|search| !search.is_over) else { return };
        if board == self.position().board || board.size() != self.position().size() {
            return;
        }
        let Position { board: before, puzzle, name } = self.position();
        // An empty board bears its puzzle's name, which still holds.
        let is_anothers =
            search.target == Target::Whole && !search.has_found && *before != puzzle.starting_board();
        let name = if is_anothers { "Found by Edgewise" } else { name };
        let next = Position::new(board, puzzle.clone(), name);
        search.shown.0 = next.board.clone();
        if std::mem::replace(&mut search.has_found, true) {
            self.history.present = next;
            self.refresh();
        } else {
            // Back returns to the board that a solve replaces.
            self.is_as_opened |= is_anothers;
            self.commit(next);
            self.is_as_opened = is_anothers;
            self.import_report = None;
            if is_anothers {
                self.notice = format!("Solving from the pins alone. {WAY_BACK}");
            }
        }
        if search.target == Target::Count {
            let score = self.score_since(search.score_before);
            self.notice = format!("Showing a filling. {score} Undo returns to the board before.");
        }
        self.search = Some(search);
    }

    pub fn end_search(&mut self) {
        let Some(search) = self.search.as_mut().filter(|search| search.target != Target::Count) else {
            return;
        };
        search.is_over = true;
        let search = search.clone();
        self.notice = match search.target {
            _ if !search.has_found => "The search changed nothing.".into(),
            Target::Whole if search.before != self.position().puzzle.starting_board() => {
                format!("Search over. Score {}. {WAY_BACK}", self.analysis.score)
            }
            Target::Whole => format!("Search over. Score {}.", self.analysis.score),
            Target::Improve => {
                let board = &self.position().board;
                self.look.region =
                    board.size().cells().filter(|&cell| board[cell] != search.before[cell]).collect();
                let changed = counted(self.look.region.len(), "cell");
                format!("{} {changed} changed, now selected.", self.score_since(search.score_before))
            }
            _ => format!("Filled. {}", self.score_since(search.score_before)),
        };
    }
}
