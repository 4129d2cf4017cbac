//! How well a tile would sit in a cell, among the pieces round it.

use crate::puzzle::{Board, Cell, GREY, Side, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fit {
    /// As it would lie.
    pub tile: Tile,
    /// Sides that put grey inward or a colour on the rim.
    pub rim_faults: usize,
    pub breaks: usize,
}

impl Fit {
    fn of(board: &Board, cell: Cell, tile: Tile) -> Fit {
        let (size, mut fit) = (board.size(), Fit { tile, rim_faults: 0, breaks: 0 });
        for side in Side::ALL {
            let neighbour = size.neighbour(cell, side);
            let facing = neighbour.and_then(|neighbour| board[neighbour]).map(|other| other[side.opposite()]);
            fit.rim_faults += usize::from((tile[side] == GREY) != neighbour.is_none());
            fit.breaks += usize::from(facing.is_some_and(|colour| colour != tile[side] || colour == GREY));
        }
        fit
    }

    /// The turn with fewest rim faults, then fewest breaks; the tile as it lies wins a tie.
    pub fn best(board: &Board, cell: Cell, tile: Tile) -> Fit {
        let fits = (0..4).map(|turns| Fit::of(board, cell, tile.turned(turns)));
        fits.min_by_key(|fit| (fit.rim_faults, fit.breaks)).expect("a tile has four turns")
    }

    /// Legal, and with just this many breaks.
    pub fn breaks_just(self, breaks: usize) -> bool {
        self.rim_faults == 0 && self.breaks == breaks
    }
}
