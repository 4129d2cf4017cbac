//! What `e2 repair --json` prints.

use serde::Serialize;

use super::{Outcome, Variant};
use crate::{
    formats::Report,
    puzzle::{Analysis, Board, Puzzle},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RepairReport {
    #[serde(flatten)]
    pub report: Report,
    /// Of the board as it was given.
    pub score_before: usize,
    /// Once its empty cells were filled.
    pub start_score: usize,
    /// The names of the cells that differ from the given board.
    pub changed: Vec<String>,
    pub variant: Variant,
    pub iterations: u64,
    pub seed: u64,
    /// A shell command that gives the same board.
    pub repeat: String,
}

impl RepairReport {
    /// `arguments` name the board and its puzzle to `e2`, and are already quoted for a shell.
    pub fn new(
        given: &Board,
        puzzle: &Puzzle,
        arguments: &str,
        variant: Variant,
        seed: u64,
        outcome: &Outcome,
    ) -> RepairReport {
        let size = given.size();
        RepairReport {
            report: Report::new(&outcome.board, puzzle),
            score_before: Analysis::new(given, puzzle).score,
            start_score: outcome.start_score,
            changed: size
                .cells()
                .filter(|&cell| given[cell] != outcome.board[cell])
                .map(|cell| size.cell_name(cell))
                .collect(),
            iterations: outcome.work.iterations,
            repeat: format!(
                "e2 repair {arguments} --variant {variant} --seed {seed} --work {}",
                outcome.work
            ),
            variant,
            seed,
        }
    }
}
