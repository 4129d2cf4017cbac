//! Why the explorer refused a command or a text. A refusal changes nothing.

use crate::{
    formats::FormatError,
    puzzle::{PuzzleError, SizesDiffer},
    search::SearchError,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplorerError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Compare(#[from] SizesDiffer),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("\"{0}\" is not something the explorer can do")]
    Command(String),
    #[error("\"{given}\" is not {kind}: choose from {known}")]
    Unknown { kind: &'static str, given: String, known: String },
    #[error("in “{0}”: {1}")]
    InText(String, Box<ExplorerError>),
    #[error("open at most one piece list, one pin list and two boards at a time")]
    TooMany,
    #[error("there is no piece “{given}”: the numbers run from 1 to {pieces}")]
    NoSuchPiece { given: String, pieces: usize },
    #[error("{0} is a clue, and stays where it is")]
    Clue(String),
    #[error("choose a cell first")]
    NoCell,
    #[error("{0} is empty")]
    Empty(String),
    #[error("{0} is pinned: unpin it first")]
    Pinned(String),
    #[error("the tile at {0} is not a spare piece of the set, so it cannot be pinned")]
    NotInSet(String),
    #[error("{0}")]
    NothingToDo(&'static str),
    #[error("{name} takes {wanted}, not “{given}”")]
    Attribute { name: String, wanted: &'static str, given: String },
    #[error("{0}")]
    Cells(String),
    #[error("the picture would be {height} pixels high, and the limit is {limit}: ask for a smaller size")]
    TooHigh { height: i32, limit: i32 },
    #[error("the {0} comes from a newer release of Edgewise")]
    Newer(&'static str),
    #[error("that is not a file of kept boards: {0}")]
    Store(String),
}

/// The item with this name, or an error that lists the names.
pub(super) fn named<T: Copy>(
    kind: &'static str,
    given: &str,
    items: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, ExplorerError> {
    items.iter().copied().find(|&item| name_of(item).eq_ignore_ascii_case(given)).ok_or_else(|| {
        let known = items.iter().map(|&item| name_of(item)).collect::<Vec<_>>().join(", ");
        ExplorerError::Unknown { kind, given: given.into(), known }
    })
}
