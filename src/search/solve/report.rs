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
    /// The board's tiles, row by row, only if it has too many colours for a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<Vec<[u8; 4]>>,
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
        let report = Report::new(board, puzzle);
        let tiles = report
            .link
            .is_none()
            .then(|| board.cells().iter().map(|cell| cell.map_or([0; 4], |tile| tile.0)).collect());
        let repeat = format!("e2 solve {puzzle_arguments} --seed {seed} --attempt {attempt}");
        SolveReport { report, tiles, seed, seconds, repeat }
    }
}
