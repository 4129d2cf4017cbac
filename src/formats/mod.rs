//! Text in, text out: links, piece lists, grids and JSON.

mod error;
pub mod link;
#[doc(hidden)]
pub mod numbers;
mod open;
mod pin_columns;
mod puzzle_json;
mod reading;
mod report;
mod shell;
mod side_order;
mod text;
pub mod write;

pub use error::FormatError;
pub use open::{Opened, OpenedBoard, OpenedPuzzle, open, open_board, open_puzzle};
pub use reading::{Choice, Reading, Remarks, parse_size};
pub use report::Report;
pub use shell::shell_word;
pub use text::MAX_TEXT;
