//! What `e2 score --json` prints and `e2-change` carries.

use serde::Serialize;

use super::link;
use crate::puzzle::{Analysis, Board, Fault, Figures, Puzzle};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    #[serde(flatten)]
    pub figures: Figures,
    pub faults: Vec<Fault>,
    /// `None` past the 25 colours that a link can hold.
    pub link: Option<String>,
}

impl Report {
    pub fn new(board: &Board, puzzle: &Puzzle) -> Report {
        let analysis = Analysis::new(board, puzzle);
        Report { figures: analysis.figures(), faults: analysis.faults(), link: link::write(board, puzzle) }
    }
}
