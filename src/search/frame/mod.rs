//! Frames: fillings of the rim, the exchanges between their pieces, and the interior cells that they kill.

mod classes;
mod draw;
mod exchange;
mod interior;
mod revive;
mod rim;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

pub use classes::{Class, Classes};
pub use exchange::Exchange;
pub use rim::Rim;
pub use walk::{Trail, WalkStep};

use super::SearchError;
use crate::puzzle::{Analysis, Board, Cell, Colour, GREY, Side, Size, Tile};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("a {0} board has no interior to put a frame round: the least is 3×3")]
    NoInterior(Size),
    #[error("the frame is not full: it lacks {missing} of its {cells} pieces, the first at {first}")]
    NotFull { missing: usize, cells: usize, first: String },
    #[error("the frame is not legal: {0}")]
    Illegal(String),
    #[error(
        "this puzzle has no perfect frame: going clockwise, {begin} of its rim pieces begin with colour {colour}, \
         but {end} end with it"
    )]
    Unbalanced { colour: Colour, begin: usize, end: usize },
    #[error("this puzzle has no perfect frame: no chain of rim pieces leads from colour {0} to colour {1}")]
    Disconnected(Colour, Colour),
    #[error("this puzzle has no perfect frame: the pins at {0} and {1} do not match")]
    PinsClash(String, String),
    #[error("this puzzle has no perfect frame: every way to lay its rim pieces ends in a mismatch")]
    NoneExists,
    #[error("no perfect frame turned up in {0} million placements: this puzzle may have none")]
    NoneFound(u64),
}

/// A piece in every rim cell, grey outward.
///
/// ```
/// use edgewise::{puzzle::Puzzle, search::frame::Rim};
///
/// let frame = Rim::new(&Puzzle::official())?.draw(1)?;
/// assert_eq!((frame.matched(), frame.free_exchanges().len()), (60, 45));
/// # Ok::<(), edgewise::search::frame::FrameError>(())
/// ```
#[derive(Clone)]
pub struct Frame {
    rim: Arc<Rim>,
    /// For each place of the ring, the colours toward the place before it, the place after it and the interior.
    before: Vec<Colour>,
    after: Vec<Colour>,
    inward: Vec<Colour>,
}

/// An interior cell beside the frame that no piece fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeadCell {
    pub cell: Cell,
    /// The colours that the frame and the pins show it; grey on its other sides.
    pub asked: Tile,
}

impl Rim {
    /// The frame of a board, whatever its interior holds. It need not be perfect.
    pub fn frame_of(self: &Arc<Rim>, board: &Board) -> Result<Frame, FrameError> {
        let size = self.size();
        if board.size() != size {
            return Err(SearchError::SizesDiffer { board: board.size(), puzzle: size }.into());
        }
        let empty: Vec<Cell> = self.cells().filter(|&cell| board[cell].is_none()).collect();
        if let Some(&first) = empty.first() {
            let (missing, cells) = (empty.len(), self.places.len());
            return Err(FrameError::NotFull { missing, cells, first: size.cell_name(first) });
        }
        let mut alone = self.puzzle().starting_board();
        self.cells().for_each(|cell| alone[cell] = board[cell]);
        match Analysis::new(&alone, self.puzzle()).faults().into_iter().next() {
            Some(fault) => Err(FrameError::Illegal(fault.message)),
            None => Ok(self.read(board)),
        }
    }

    fn read(self: &Arc<Rim>, board: &Board) -> Frame {
        let colours = |side: fn(&rim::Place) -> Option<Side>| {
            let colour = |place: &rim::Place| Some(board[place.cell]?[side(place)?]);
            self.places.iter().map(|place| colour(place).unwrap_or(GREY)).collect()
        };
        Frame {
            rim: Arc::clone(self),
            before: colours(|place| Some(place.before)),
            after: colours(|place| Some(place.after)),
            inward: colours(|place| place.inward),
        }
    }
}

impl Frame {
    pub fn rim(&self) -> &Rim {
        &self.rim
    }

    /// The frame and the puzzle's pins.
    pub fn board(&self) -> Board {
        let mut board = self.rim.puzzle().starting_board();
        for (index, place) in self.rim.places.iter().enumerate() {
            let mut tile = Tile([GREY; 4]);
            tile.0[place.before as usize] = self.before[index];
            tile.0[place.after as usize] = self.after[index];
            place.inward.into_iter().for_each(|side| tile.0[side as usize] = self.inward[index]);
            board[place.cell] = Some(tile);
        }
        board
    }

    /// BB: the seams between rim pieces that match.
    pub fn matched(&self) -> usize {
        let following = self.before.iter().cycle().skip(1);
        self.after.iter().zip(following).filter(|(after, before)| after == before).count()
    }

    pub fn is_perfect(&self) -> bool {
        self.matched() == self.rim.places.len()
    }

    /// The colour that each rim piece shows the interior, clockwise from A1. A corner's is grey.
    pub fn inward(&self) -> &[Colour] {
        &self.inward
    }

    /// Rim cells whose tile is not that of another frame of the same rim.
    pub fn cells_changed_from(&self, other: &Frame) -> Vec<Cell> {
        let differs = |&(place, _): &(usize, Cell)| self.piece(place) != other.piece(place);
        self.rim.cells().enumerate().filter(differs).map(|(_, cell)| cell).collect()
    }

    fn piece(&self, place: usize) -> [Colour; 3] {
        [self.before[place], self.after[place], self.inward[place]]
    }

    /// In reading order.
    pub fn dead_cells(&self) -> Vec<DeadCell> {
        self.rim.at_risk.iter().filter_map(|beside| self.rim.dead(beside, &self.inward)).collect()
    }
}
