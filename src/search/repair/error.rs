//! Why a repair cannot start.

use super::start::WIDEST_START;
use crate::search::SearchError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    #[error("no variant is called \"{given}\": the names are {known}")]
    UnknownVariant { given: String, known: String },
    #[error("\"{0}\" is not a change: write start=, destroy=, refill=, accept= or restart=, and a choice")]
    NotAChange(String),
    #[error("{decision} cannot be \"{given}\": the choices are {known}")]
    UnknownChoice { decision: &'static str, given: String, known: String },
    #[error("{decision}={choice} takes no number")]
    NeedlessAmount { decision: &'static str, choice: &'static str },
    #[error("{decision}={choice} takes a whole number from {least} to {most}, not \"{given}\"")]
    AmountOutOfRange {
        decision: &'static str,
        choice: &'static str,
        least: usize,
        most: usize,
        given: String,
    },
    #[error(
        "\"{0}\" is not an amount of work: write ITERATIONS, or START:ITERATIONS after a search for the start"
    )]
    NotWork(String),
    #[error("a beam start can be up to {WIDEST_START} wide, not {0}")]
    StartTooWide(u64),
    #[error(transparent)]
    Search(#[from] SearchError),
}
