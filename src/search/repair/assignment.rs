//! Refills the lifted cells by optimal assignment, with the Hungarian method.
//!
//! Where no two of the cells touch, each scores alone, so the best refill is a matching of pieces to cells (Schaus and
//! Deville, 2008).

use super::{
    grid::{Grid, Lifted, Sides, legal_turns, matches},
    hungarian::{FORBIDDEN, Matching},
};
use crate::puzzle::Random;

pub(super) struct Assigner {
    pieces: Vec<Sides>,
    /// A row for each cell, a column for each piece.
    costs: Vec<i32>,
    matching: Matching,
}

impl Assigner {
    pub fn new(max_cells: usize) -> Assigner {
        Assigner {
            pieces: Vec::with_capacity(max_cells),
            costs: Vec::with_capacity(max_cells * max_cells),
            matching: Matching::with_capacity(max_cells),
        }
    }

    /// Scores the most against the pieces that stayed. Seams between cells of the hole are left to chance.
    pub fn refill(&mut self, grid: &mut Grid, hole: &[Lifted], random: &mut Random) {
        self.pieces.clear();
        self.pieces.extend(hole.iter().map(|lifted| lifted.old.rotate_left(8 * random.below(4) as u32)));
        random.shuffle(&mut self.pieces);
        self.costs.clear();
        for lifted in hole {
            let (asked, inward) = (grid.asked(lifted.place), grid.inward[lifted.place]);
            let cost = |&piece: &Sides| {
                legal_turns(piece, inward)
                    .map(|tile| 4 - matches(tile, asked) as i32)
                    .fold(FORBIDDEN, i32::min)
            };
            self.costs.extend(self.pieces.iter().map(cost));
        }
        self.matching.reset(hole.len(), hole.len());
        for cell in 0..hole.len() {
            self.matching.augment(&self.costs, cell);
        }
        for (column, &piece) in self.matching.columns().iter().zip(&self.pieces) {
            let place = hole[column.cell.expect("every piece has a cell")].place;
            let best =
                legal_turns(piece, grid.inward[place]).max_by_key(|&tile| matches(tile, grid.asked(place)));
            grid.put(place, best.expect("the lifted tiles lay legally"));
        }
    }
}
