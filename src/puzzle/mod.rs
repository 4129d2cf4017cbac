//! Pieces, boards, pins, fill orders, the generator and the scorer.

mod board;
mod builtin;
mod cell_name;
mod compare;
mod definition;
mod faults;
pub mod gallery;
mod generator;
mod lookup;
mod order;
mod position;
mod random;
mod renaming;
mod score;
mod size;
mod tile;

pub use board::Board;
pub use cell_name::CellName;
pub use compare::{Comparison, Move, SizesDiffer};
pub use definition::{Pin, Puzzle, PuzzleError};
pub use faults::{Fault, FaultKind};
pub use generator::{Generated, Recipe};
pub use order::{Order, OrderKind};
pub use position::Position;
pub(crate) use random::Random;
pub(crate) use renaming::{Renaming, Stock};
pub use score::{Analysis, Figures};
pub use size::{Cell, MAX_SIDE, Seam, Size};
pub use tile::{Colour, GREY, MAX_COLOURS, Side, Tile};
