//! Why a study cannot run.

use crate::{
    formats::FormatError,
    puzzle::PuzzleError,
    search::{SearchError, frame::FrameError, repair::RepairError, replay::ReplayError},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Frame(#[from] FrameError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Repair(#[from] RepairError),
    /// The settings make no sense, or ask too much.
    #[error("{0}")]
    Setting(String),
}
