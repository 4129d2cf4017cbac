//! What `e2 solve --json` prints and `e2-done` carries.

use serde::Serialize;

use super::Attempt;
use crate::{
    formats::Report,
    puzzle::{Board, Puzzle},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    #[serde(flatten)]
    pub report: Report,
    pub seed: u64,
    pub seconds: f64,
    /// A shell command that gives the same board.
    pub repeat: String,
}

impl SolveReport {
    /// `puzzle_arguments` name the puzzle to `e2`, and are already quoted for a shell.
    pub fn new(
        board: &Board,
        puzzle: &Puzzle,
        puzzle_arguments: &str,
        attempt: &Attempt,
        seed: u64,
        seconds: f64,
    ) -> SolveReport {
        let repeat = SolveReport::command(puzzle_arguments, seed, attempt);
        SolveReport { report: Report::new(board, puzzle), seed, seconds, repeat }
    }

    /// The text of [`SolveReport::repeat`].
    pub fn command(puzzle_arguments: &str, seed: u64, attempt: &Attempt) -> String {
        format!("e2 solve {puzzle_arguments} --seed {seed} --attempt {attempt}")
    }
}
