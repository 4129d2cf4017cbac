//! The gallery board that shares most cells with a board, up to a turn.

use crate::puzzle::{
    Board, Puzzle, Size, Stock,
    gallery::{self, Entry},
};

/// Boards found apart share a few cells, mostly in the frame and beside the clues.
const RELATED_FROM: usize = 24;

pub(super) struct Kin {
    pub entry: Entry,
    /// Clockwise quarter turns of the gallery's board.
    pub turns: u8,
    /// Cells with the same piece in the same turn.
    pub shared: usize,
    /// The same, less the clues, which boards share without being kin.
    beyond_clues: usize,
}

#[derive(Default)]
pub(super) struct Relatives {
    /// The board itself, if the gallery has it in some turn.
    pub same: Option<Kin>,
    /// Of the other boards that share more than clues.
    pub nearest: Option<Kin>,
}

impl Kin {
    pub fn is_related(&self) -> bool {
        self.beyond_clues >= RELATED_FROM
    }
}

impl Relatives {
    /// `None` for a board that is not of the official pieces, as all in the gallery are.
    pub fn of(board: &Board) -> Option<Relatives> {
        let (five, tiles) = (Puzzle::named("five")?, board.tiles());
        if board.size() != Size::OFFICIAL || 2 * Stock::new(five.pieces()).known(&tiles) < tiles.len() {
            return None;
        }
        let (mut relatives, clues) = (Relatives::default(), five.starting_board());
        for entry in gallery::entries() {
            let theirs = entry.board();
            let turned = |turns: u8| {
                let ours = board.turned(4 - turns);
                let shared = || ours.placed().filter(|&(cell, tile)| theirs[cell] == Some(tile));
                let beyond_clues = shared().filter(|&(cell, tile)| clues[cell] != Some(tile)).count();
                Kin { entry, turns, shared: shared().count(), beyond_clues }
            };
            let kin = (0..4).rev().map(turned).max_by_key(|kin| kin.shared)?;
            if theirs.turned(kin.turns) == *board {
                relatives.same = Some(kin);
            } else if kin.beyond_clues > 0
                && relatives.nearest.as_ref().is_none_or(|it| kin.shared > it.shared)
            {
                relatives.nearest = Some(kin);
            }
        }
        Some(relatives)
    }
}
