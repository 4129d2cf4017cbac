//! Why a search cannot start.

use super::Block;
use crate::puzzle::Size;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    #[error("a block is four whole numbers, X,Y,W,H, with X and Y from 0 and W and H from 1")]
    NotABlock,
    #[error("block {block} does not fit on the {size} board (X and Y count from 0)")]
    BlockOffBoard { block: Block, size: Size },
    #[error("the piece pinned at {0} does not fit there: grey must face the rim, and only the rim")]
    PinAgainstRim(String),
    #[error("the board is {board}, but the puzzle is {puzzle}")]
    SizesDiffer { board: Size, puzzle: Size },
    #[error("the board is not legal: {0}")]
    IllegalBoard(String),
    #[error("there are {cells} {kind} cells to fill, but only {pieces} {kind} pieces for them")]
    TooFewPieces { kind: &'static str, cells: usize, pieces: usize },
    #[error("a memory cap of {given} MB a thread is too small: the search needs {least} MB")]
    TooLittleMemory { given: u64, least: u64 },
    #[error("a beam {width} wide does not fit under the memory cap of {cap} MB")]
    AttemptTooLarge { width: u64, cap: u64 },
    #[error(
        "an attempt reads beam:SEED:WIDTH, then perhaps /STATES and any @CELLS=WIDTH in rising order, or exact:SEED:PLACEMENTS"
    )]
    NotAnAttempt,
}
