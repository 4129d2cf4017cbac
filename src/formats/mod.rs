//! Reads and writes boards and puzzles as text: links, addresses, piece lists, grids and JSON.
//!
//! [`open_board`], [`open_puzzle`] and [`open`] tell from a text's structure what it holds, and say how they
//! read it. [`Format`] lists what can be written.

mod boards;
mod clues;
pub(crate) mod columns;
mod dispatch;
mod error;
mod flags;
mod format;
mod found;
mod json;
pub mod link;
mod links;
mod listed;
mod names;
#[doc(hidden)]
pub mod numbers;
mod open;
mod pieces;
mod placements;
mod plausibility;
mod reading;
mod recognise;
mod report;
mod shell;
mod tabular;
mod text;
pub mod write;

pub use error::FormatError;
pub use flags::ReadingFlag;
pub use format::Format;
pub(crate) use found::PinOrigin;
pub use links::address::address_of;
pub(crate) use links::address::{Address, Fields};
pub(crate) use listed::ListReader;
pub(crate) use names::{PUZZLE_TITLES, puzzle_title, recipe_named, recipe_title};
pub(crate) use open::gallery_position;
pub use open::{
    Opened, OpenedBoard, OpenedPuzzle, open, open_board, open_board_as, open_puzzle, open_puzzle_as,
};
pub use reading::{Choice, Reading, Remarks, parse_size};
pub(crate) use recognise::is_official;
pub use report::{PuzzleReport, Report};
pub use shell::shell_word;
pub use text::MAX_TEXT;
pub(crate) use text::{counted, excerpt, list_cells};
