//! Text in, text out: links, piece lists, grids and JSON.
//!
//! [`open`] and its kin tell from a text's structure what it holds, and say how they read it. The
//! functions in [`mod@write`] are their inverses.

mod alphabet;
mod cell_table;
mod census;
pub(crate) mod columns;
mod diagnosis;
mod dispatch;
mod edges;
mod error;
mod fields;
mod fit;
mod found;
mod grid;
mod grid_lines;
mod json;
pub mod link;
mod link_reader;
mod mail;
mod names;
#[doc(hidden)]
pub mod numbers;
mod open;
mod palette;
mod piece_list;
mod piece_set;
mod pin_columns;
mod pin_list;
mod reading;
mod recognise;
mod records;
mod report;
mod shell;
mod side_order;
mod sides_board;
mod table;
mod text;
pub mod write;

pub use error::FormatError;
pub use open::{
    Opened, OpenedBoard, OpenedPuzzle, open, open_board, open_board_as, open_puzzle, open_puzzle_as,
};
pub use reading::{Choice, Reading, Remarks, parse_size};
pub use report::{PuzzleReport, Report};
pub use shell::shell_word;
pub use text::MAX_TEXT;
pub(crate) use text::counted;
