//! Finds a tile's piece in a set: a hash table of shapes, with a chain through identical pieces.

use std::{borrow::Cow, sync::LazyLock};

use super::{Board, Puzzle, Tile};

const NO_PIECE: u16 = u16::MAX;

static OFFICIAL: LazyLock<PieceLookup> = LazyLock::new(|| PieceLookup::new(Puzzle::official().pieces()));

#[derive(Clone)]
pub(super) struct PieceLookup {
    /// Of each piece.
    shapes: Vec<u32>,
    /// The first piece of a shape, at that shape's hash or soon after it. Its length is a power of two.
    slots: Vec<u16>,
    /// For each piece, the next that is identical.
    next: Vec<u16>,
}

/// The same for every turn of a piece, and quicker to find than [`Tile::shape`].
#[inline]
fn shape(tile: Tile) -> u32 {
    let word = u32::from_le_bytes(tile.0);
    word.min(word.rotate_left(8)).min(word.rotate_left(16)).min(word.rotate_left(24))
}

impl PieceLookup {
    pub fn of(puzzle: &Puzzle) -> Cow<'static, PieceLookup> {
        if puzzle.has_built_in_official_pieces() {
            Cow::Borrowed(&OFFICIAL)
        } else {
            Cow::Owned(PieceLookup::new(puzzle.pieces()))
        }
    }

    fn new(pieces: &[Tile]) -> PieceLookup {
        let mut lookup = PieceLookup {
            shapes: pieces.iter().map(|&piece| shape(piece)).collect(),
            slots: vec![NO_PIECE; (16 * pieces.len()).next_power_of_two()],
            next: vec![NO_PIECE; pieces.len()],
        };
        for piece in (0..pieces.len()).rev() {
            let slot = lookup.slot(lookup.shapes[piece]);
            lookup.next[piece] = std::mem::replace(&mut lookup.slots[slot], piece as u16);
        }
        lookup
    }

    /// The slot that holds this shape, or else the free one in which it belongs.
    #[inline]
    fn slot(&self, shape: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (shape.wrapping_mul(0x9e37_79b1) >> 18) as usize & mask;
        while self.shapes.get(usize::from(self.slots[slot])).is_some_and(|&other| other != shape) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Takes the first piece that is this tile in some turn, and has not been taken.
    #[inline]
    pub fn take(&self, tile: Tile, taken: &mut [bool]) -> Option<usize> {
        let mut piece = usize::from(self.slots[self.slot(shape(tile))]);
        while std::mem::replace(taken.get_mut(piece)?, true) {
            piece = usize::from(self.next[piece]);
        }
        Some(piece)
    }
}

impl Puzzle {
    /// Whether the set has a piece for every tile of the board, each piece serving once.
    pub(crate) fn supplies(&self, board: &Board) -> bool {
        let (lookup, mut taken) = (PieceLookup::of(self), vec![false; self.pieces().len()]);
        board.placed().all(|(_, tile)| lookup.take(tile, &mut taken).is_some())
    }
}
