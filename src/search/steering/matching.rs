//! Whether every open cell can have a piece that is not forbidden there, breaks aside: bipartite matching by
//! augmenting paths. Where there is none, the cells that the last search reached have too few pieces (Hall's theorem).

use super::Forbidden;
use crate::{
    formats::{counted, list_cells},
    puzzle::{Cell, Tile},
    search::Scope,
    sorting,
};

struct Matching {
    /// For each cell of the board, the pieces that it may take.
    allowed: Vec<Vec<usize>>,
    /// For each piece, its cell so far, and whether the search under way has tried it.
    holders: Vec<Option<Cell>>,
    is_tried: Vec<bool>,
}

impl Matching {
    fn augment(&mut self, cell: Cell) -> bool {
        if let Some(&piece) = self.allowed[cell].iter().find(|&&piece| self.holders[piece].is_none()) {
            self.holders[piece] = Some(cell);
            return true;
        }
        for index in 0..self.allowed[cell].len() {
            let piece = self.allowed[cell][index];
            if !std::mem::replace(&mut self.is_tried[piece], true)
                && self.holders[piece].is_some_and(|holder| self.augment(holder))
            {
                self.holders[piece] = Some(cell);
                return true;
            }
        }
        false
    }
}

/// Names the conflict, if there is one.
pub(super) fn check(scope: &Scope, forbidden: &Forbidden) -> Result<(), String> {
    let (puzzle, size, open) = (scope.puzzle(), scope.size(), scope.open_cells());
    let mut free: Vec<Option<Tile>> = puzzle.pieces().iter().copied().map(Some).collect();
    for pin in puzzle.pins() {
        free[pin.piece] = None;
    }
    let allowed_at = |cell: Cell| {
        let fits = |tile: Tile| {
            (0..4).any(|turns| tile.turned(turns).grey_sides() == size.outward(cell))
                && !forbidden.forbids(cell, tile)
        };
        (0..free.len()).filter(|&piece| free[piece].is_some_and(fits)).collect()
    };
    let mut matching = Matching {
        allowed: size.cells().map(allowed_at).collect(),
        holders: vec![None; free.len()],
        is_tried: Vec::new(),
    };
    for &cell in &open {
        matching.is_tried = vec![false; free.len()];
        if matching.augment(cell) {
            continue;
        }
        let is_unwanted = |&piece: &usize| {
            free[piece].is_some()
                && open.iter().all(|&cell| matching.allowed[cell].binary_search(&piece).is_err())
        };
        let named = sorting::distinct(scope.steering().forbidden.iter().map(|&(_, piece)| piece).collect());
        if let Some(piece) = named.into_iter().find(is_unwanted) {
            return Err(format!("piece {} is forbidden in every open cell where it could lie", piece + 1));
        }
        let holders = matching.holders.iter().zip(&matching.is_tried).filter(|(_, is_tried)| **is_tried);
        let cells = sorting::distinct(holders.filter_map(|(holder, _)| *holder).chain([cell]).collect());
        let names = list_cells(size, &cells);
        return Err(match cells.len() {
            1 => format!("every free piece that could lie at {names} is forbidden there"),
            count => format!("that leaves {} for the {count} cells {names}", counted(count - 1, "piece")),
        });
    }
    Ok(())
}
