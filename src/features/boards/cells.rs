//! A board's cells as machine words, and what can be said of them whichever way the board is turned.
//!
//! A square board is four *parts*, its quarters, and an oblong one is two halves. Each part is read as it would lie
//! at the top left. Turning the board then only changes which part comes first.

use std::rc::Rc;

use crate::puzzle::{Board, Cell, Size, Tile};

const EMPTY: u32 = 0;
const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

/// The tables for one size of board.
pub(super) struct Layout {
    size: Size,
    /// For each number of clockwise quarter turns, where each cell comes to lie.
    moved: [Vec<u16>; 4],
    /// The turns that bring each part to the top left, and its cells.
    parts: Vec<(u8, Vec<u16>)>,
}

impl Layout {
    pub fn new(size: Size) -> Layout {
        let moved =
            [0, 1, 2, 3].map(|turns| size.cells().map(|cell| size.turned_cell(cell, turns) as u16).collect());
        let lying = size.turned(u8::from(size.width() < size.height()));
        let is_in_first_part = |&cell: &Cell| {
            let (x, y) = lying.xy(cell);
            // The middle cell of an odd board belongs to every part.
            if size.width() == size.height() {
                2 * x < size.width() && 2 * y + 1 < size.height() || 2 * cell + 1 == size.area()
            } else {
                2 * cell < size.area()
            }
        };
        let part = |turns: u8| {
            let cells = lying.cells().filter(is_in_first_part);
            (turns, cells.map(|cell| lying.turned_cell(cell, 4 - turns) as u16).collect())
        };
        Layout { size, moved, parts: (0..4).filter(|&turns| size.turned(turns) == lying).map(part).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the hashes start, so that boards of other shapes never agree.
    fn seed(&self) -> u64 {
        mix(0, (self.size.area() << 8 | self.size.width().min(self.size.height())) as u32, 0)
    }
}

pub(super) struct Cells {
    layout: Rc<Layout>,
    /// Each tile's four colours, row by row.
    words: Box<[u32]>,
}

fn turned(word: u32, turns: u8) -> u32 {
    word.rotate_left(8 * u32::from(turns))
}

fn mix(hash: u64, word: u32, lane: usize) -> u64 {
    let product = (hash ^ u64::from(word)).wrapping_mul(MULTIPLIERS[lane]);
    product ^ product >> 29
}

impl Cells {
    pub fn new(board: &Board, layout: Rc<Layout>) -> Cells {
        let word = |cell: &Option<Tile>| cell.map_or(EMPTY, |tile| u32::from_le_bytes(tile.0));
        Cells { layout, words: board.cells().iter().map(word).collect() }
    }

    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub fn board(&self) -> Board {
        let mut board = Board::empty(self.size());
        for (cell, &word) in self.words.iter().enumerate() {
            board[cell] = (word != EMPTY).then_some(Tile(word.to_le_bytes()));
        }
        board
    }

    /// A hash of 128 bits that is the same for every turn of the board.
    pub fn fingerprint(&self) -> u128 {
        let (mut hashes, parts) = ([[self.layout.seed(); 2]; 4], self.layout.parts.len());
        for ((turns, cells), hash) in self.layout.parts.iter().zip(&mut hashes) {
            for &cell in cells {
                let word = turned(self.words[usize::from(cell)], *turns);
                *hash = [mix(hash[0], word, 0), mix(hash[1], word, 1)];
            }
        }
        let beginning_with = |first: usize| {
            let lane = |lane: usize| {
                (0..parts).fold(0, |sum, part| mix(sum ^ hashes[(first + part) % parts][lane], 0, lane))
            };
            u128::from(lane(0)) << 64 | u128::from(lane(1))
        };
        (0..parts).map(beginning_with).fold(u128::MAX, u128::min)
    }

    /// A hash of each *band*, a run of `width` cells in a part, unless it is empty. Every turn gives the same set.
    pub fn bands(&self, width: usize, hashes: &mut Vec<u64>) {
        hashes.clear();
        for (turns, cells) in &self.layout.parts {
            let mut start = self.layout.seed();
            for band in cells.chunks(width) {
                start = mix(start, 1, 1);
                let (mut hash, mut any) = (start, EMPTY);
                for &cell in band {
                    let word = self.words[usize::from(cell)];
                    hash = mix(hash, turned(word, *turns), 0);
                    any |= word;
                }
                if any != EMPTY {
                    hashes.push(mix(hash, 0, 1));
                }
            }
        }
    }

    /// The most cells in which some turn of this board has the other's tile, and the fewest turns that give them.
    pub fn most_shared(&self, other: &Cells) -> (usize, u8) {
        let mut best = (0, 0);
        for turns in (0..4).filter(|&turns| self.size().turned(turns) == other.size()) {
            let is_shared = |(own, others): (u32, u32)| usize::from((own == others) & (own != EMPTY));
            let shared = self.beside(other, turns).map(is_shared).sum();
            if shared > best.0 {
                best = (shared, turns);
            }
            // Another turn could do better only on a board that has some piece twice.
            if 2 * shared > self.words.len() {
                break;
            }
        }
        best
    }

    /// Adds one for each cell of the other board in which this one, turned, differs from it.
    pub fn count_differences(&self, other: &Cells, turns: u8, counts: &mut [u32]) {
        for ((own, others), &cell) in self.beside(other, turns).zip(&self.layout.moved[usize::from(turns)]) {
            counts[usize::from(cell)] += u32::from(own != others);
        }
    }

    /// Each word as the turn leaves it, with the other board's word in the cell where it then lies.
    fn beside(&self, other: &Cells, turns: u8) -> impl Iterator<Item = (u32, u32)> {
        let places = self.words.iter().zip(&self.layout.moved[usize::from(turns)]);
        places.map(move |(&word, &cell)| (turned(word, turns), other.words[usize::from(cell)]))
    }
}
