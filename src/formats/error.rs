//! Why some text could not be read, or a board could not be written.

use crate::puzzle::PuzzleError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("{0}")]
    Unreadable(String),
}
