//! Text in, text out: links, piece lists, grids and JSON.

mod error;
pub mod link;
mod open;
pub mod puzzle_json;
mod report;

pub use error::FormatError;
pub use open::{OpenedBoard, OpenedPuzzle, open_board, open_puzzle};
pub use report::Report;
