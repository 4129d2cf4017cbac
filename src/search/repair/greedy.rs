//! The greedy refill. Sixteen pieces in four turns are one 64-bit word, so a cell judges them all at once.

use super::grid::{ByPlace, Grid, Lifted, Place, Sides};
use crate::puzzle::{GREY, MAX_COLOURS, Random};

const WORD_PIECES: usize = 16;
/// The four bits of a word's first piece.
const EVERY_TURN: u64 = 0x0001_0001_0001_0001;

/// Bit 16t + p stands for piece p after t quarter turns to the left.
#[derive(Clone)]
struct Word {
    pieces: [Sides; WORD_PIECES],
    /// For each colour, the candidates that show it on top. Rotated, they show it on another side.
    showing: [u64; 2 * MAX_COLOURS as usize],
    free: u64,
    /// The best candidates for the cell in hand, and the seams that they score.
    best: (u64, u32),
}

impl Word {
    const EMPTY: Word = Word { pieces: [0; WORD_PIECES], showing: [0; _], free: 0, best: (0, 0) };

    #[inline(always)]
    fn showing(&self, colour: u8, side: u32) -> u64 {
        self.showing[usize::from(colour) % self.showing.len()].rotate_right(16 * side)
    }

    /// Adds a piece's colours, or takes them away again.
    #[inline(always)]
    fn toggle(&mut self, piece: usize) {
        for (side, colour) in self.pieces[piece].to_le_bytes().into_iter().enumerate() {
            self.showing[usize::from(colour) % self.showing.len()] ^= 1 << (16 * side + piece);
        }
    }

    /// A score of 0 means that no candidate is legal; others are one more than the seams matched.
    #[inline(always)]
    fn judge(&mut self, asked: Sides, inward: u32) {
        let mut legal = self.free;
        let [up, right, down, left] = [0, 1, 2, 3].map(|side| {
            let faces_inward = u64::from(inward >> (8 * side + 7) & 1).wrapping_neg();
            let grey = self.showing(GREY, side);
            legal &= grey ^ faces_inward;
            self.showing((asked >> (8 * side)) as u8, side) & faces_inward
        });
        let (first, second, first_carry, second_carry) = (up ^ right, down ^ left, up & right, down & left);
        let digits =
            [first_carry & second_carry, first_carry ^ second_carry ^ (first & second), first ^ second];
        let mut seams = 0;
        for digit in digits {
            let has_any = legal & digit != 0;
            legal = std::hint::select_unpredictable(has_any, legal & digit, legal);
            seams = 2 * seams + u32::from(has_any);
        }
        self.best = (legal, seams + u32::from(legal != 0));
    }
}

/// The pieces in hand.
pub(super) struct Pool {
    words: Vec<Word>,
    len: usize,
    /// For each cell of the hole, how many of its neighbours are empty.
    empty_neighbours: ByPlace<u8>,
}

impl Pool {
    pub fn new(most_pieces: usize) -> Pool {
        let words = vec![Word::EMPTY; most_pieces.div_ceil(WORD_PIECES)];
        Pool { words, len: 0, empty_neighbours: ByPlace::new() }
    }

    /// Takes these pieces in hand. Earlier ones win ties.
    #[inline(always)]
    pub fn load(&mut self, pieces: impl Iterator<Item = Sides>) {
        for word in &mut self.words[..self.len.div_ceil(WORD_PIECES)] {
            word.showing[..=usize::from(MAX_COLOURS)].fill(0);
            word.free = 0;
        }
        self.len = 0;
        for piece in pieces {
            let (word, index) = (&mut self.words[self.len / WORD_PIECES], self.len % WORD_PIECES);
            // How a piece lay before must not decide a tie.
            word.pieces[index] =
                [8, 16, 24].into_iter().fold(piece, |least, by| least.min(piece.rotate_left(by)));
            word.toggle(index);
            word.free |= EVERY_TURN << index;
            self.len += 1;
        }
    }

    /// Fills a cell with the legal piece that scores most there. `ties` draws among equals.
    #[inline(always)]
    pub fn fill(&mut self, grid: &mut Grid, place: Place, ties: Option<&mut Random>) {
        let (asked, words) = (grid.asked(place), &mut self.words[..self.len.div_ceil(WORD_PIECES)]);
        let (mut chosen, mut top) = (0, 0);
        for (index, word) in words.iter_mut().enumerate() {
            word.judge(asked, grid.inward[place]);
            (chosen, top) = if word.best.1 > top { (index, word.best.1) } else { (chosen, top) };
        }
        let bit = match ties {
            None => {
                let best = words[chosen].best.0;
                let halves = best | best >> 32;
                (best & EVERY_TURN << ((halves | halves >> 16).trailing_zeros() % 16)).trailing_zeros()
            }
            Some(random) => {
                let equals =
                    |word: &Word| if word.best.1 == top { word.best.0.count_ones() as usize } else { 0 };
                let mut skipped = random.below(words.iter().map(equals).sum());
                while skipped >= equals(&words[chosen]) {
                    skipped -= equals(&words[chosen]);
                    chosen += 1;
                }
                (0..skipped).fold(words[chosen].best.0, |rest, _| rest & (rest - 1)).trailing_zeros()
            }
        };
        let (word, piece) = (&mut words[chosen], bit as usize % WORD_PIECES);
        word.free &= !(EVERY_TURN << piece);
        grid.tiles[place] = word.pieces[piece].rotate_right(8 * (bit / 16));
        grid.score += top as usize - 1;
    }

    /// Refills a hole, always at the cell with the fewest empty neighbours, and leaves it in that order.
    #[inline(always)]
    pub fn refill(&mut self, grid: &mut Grid, hole: &mut [Lifted], mut ties: Option<&mut Random>) {
        self.load(hole.iter().map(|lifted| lifted.old));
        for lifted in &*hole {
            grid.around(lifted.place).into_iter().for_each(|other| self.empty_neighbours[other] += 1);
        }
        for filled in 0..hole.len() {
            let urgency = |(index, lifted): (usize, &Lifted)| {
                usize::from(self.empty_neighbours[lifted.place]) << 16 | index
            };
            let next = hole[filled..].iter().enumerate().map(urgency).fold(usize::MAX, usize::min) & 0xffff;
            hole.swap(filled, filled + next);
            let place = hole[filled].place;
            self.fill(grid, place, ties.as_deref_mut());
            grid.around(place).into_iter().for_each(|other| self.empty_neighbours[other] -= 1);
        }
    }
}
