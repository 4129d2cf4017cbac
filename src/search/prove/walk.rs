//! One search of a scheme: depth-first in a fixed order, over sets of tiles held as bits.
//!
//! Tile 4·s + t is shape s after t turns, so a word holds sixteen shapes.

use std::ops::Range;

use super::{
    hole::{COLOURS, Hole, Shape, mismatches},
    scheme::Stop,
};
use crate::puzzle::{Board, GREY, Tile};

/// Sets are kept for each cost below this. With more to spend, every tile is tried.
const LEVELS: usize = 3;
const NO_TILE: Tile = Tile([GREY; 4]);

/// A share of one search: of the nodes at one depth, every `count`th from the `index`th.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub depth: usize,
    pub index: usize,
    pub count: usize,
}

/// Sixty-four tiles.
#[derive(Clone)]
struct Word {
    /// Those with a copy that is not placed.
    free: u64,
    /// Those that show each colour on each side. Grey stands for any.
    showing: [[u64; COLOURS]; 4],
}

/// One depth of the search.
struct Frame {
    slot: usize,
    cap: i32,
    price: i32,
    border: Tile,
    /// The depth of each earlier neighbour; otherwise one where no tile ever lies.
    earlier: [usize; 4],
    /// The words that hold tiles for this slot.
    words: Range<usize>,
    /// For each of those: the tiles with a reduced cost of at most 0, 1, …, and last all that fit the rim.
    affordable: Vec<[u64; LEVELS + 1]>,

    /// The colours of the earlier neighbours.
    wanted: Tile,
    /// By the earlier slots.
    spent: i32,
    next_word: usize,
    /// In the word before that.
    untried: u64,
    shape: usize,
}

pub(super) struct Walk {
    frames: Vec<Frame>,
    words: Vec<Word>,
    /// Each tile, with its shape's price.
    tiles: Vec<(Tile, i32)>,
    copies: Vec<usize>,
    /// By depth.
    placed: Vec<Tile>,
    depth: usize,
    share: Share,
    /// The most breaks that a filling may have.
    limit: i32,
    pub moves: u64,
}

pub(super) enum Ending {
    Found,
    Exhausted,
}

impl Walk {
    pub fn new(hole: &Hole, stops: &[Stop], limit: usize, share: Share) -> Walk {
        let turns = |shape: &Shape| [0, 1, 2, 3].map(|turns| (shape.tile.turned(turns), shape.price));
        let tiles: Vec<(Tile, i32)> = hole.shapes.iter().flat_map(turns).collect();
        let mut words = vec![Word { free: !0, showing: [[0; COLOURS]; 4] }; tiles.len().div_ceil(64)];
        for (index, (tile, _)) in tiles.iter().enumerate() {
            for (showing, colour) in words[index / 64].showing.iter_mut().zip(tile.0) {
                showing[usize::from(colour)] |= 1 << (index % 64);
                showing[usize::from(GREY)] = !0;
            }
        }
        let mut depths = vec![stops.len(); stops.len()];
        let mut frames = Vec::new();
        for (depth, stop) in stops.iter().enumerate() {
            frames.push(Frame::new(hole, stop, &depths));
            depths[stop.slot] = depth;
        }
        Walk {
            frames,
            words,
            tiles,
            copies: hole.shapes.iter().map(|shape| shape.copies).collect(),
            placed: vec![NO_TILE; stops.len() + 1],
            depth: 0,
            share,
            limit: limit as i32,
            moves: 0,
        }
    }

    /// Makes so many more moves, forward or back. It must not be called again after its end.
    pub fn run(&mut self, work: u64) -> Option<Ending> {
        for _ in 0..work {
            self.moves += 1;
            let frame = &mut self.frames[self.depth];
            let Some(index) = frame.next_tile(&self.words) else {
                let Some(depth) = self.depth.checked_sub(1) else { return Some(Ending::Exhausted) };
                self.depth = depth;
                let shape = self.frames[depth].shape;
                self.copies[shape] += 1;
                self.words[shape / 16].free |= 15 << (shape % 16 * 4);
                continue;
            };
            let (tile, price) = self.tiles[index];
            let breaks = mismatches(tile, frame.border) + mismatches(tile, frame.wanted);
            let spent = frame.spent + breaks - frame.price - price;
            if spent > frame.cap || (self.depth == self.share.depth && !self.share.takes_next()) {
                continue;
            }
            let shape = index / 4;
            frame.shape = shape;
            self.placed[self.depth] = tile;
            let Some(next) = self.frames.get_mut(self.depth + 1) else {
                // The prices of spare pieces were never charged, so the costs alone do not tell.
                if self.breaks() <= self.limit {
                    return Some(Ending::Found);
                }
                continue;
            };
            self.depth += 1;
            self.copies[shape] -= 1;
            self.words[shape / 16].free ^= (15 * u64::from(self.copies[shape] == 0)) << (shape % 16 * 4);
            next.wanted = Tile([0, 1, 2, 3].map(|side| self.placed[next.earlier[side]].0[side ^ 2]));
            next.spent = spent;
            next.next_word = next.words.start;
        }
        None
    }

    fn breaks(&self) -> i32 {
        let breaks =
            |(frame, &tile): (&Frame, &Tile)| mismatches(tile, frame.border) + mismatches(tile, frame.wanted);
        self.frames.iter().zip(&self.placed).map(breaks).sum()
    }

    /// Once a filling is found.
    pub fn board(&self, hole: &Hole) -> Board {
        let mut board = hole.rest.clone();
        for (frame, &tile) in self.frames.iter().zip(&self.placed) {
            board[hole.slots[frame.slot].cell] = Some(tile);
        }
        board
    }
}

impl Share {
    /// Counts `index` down to the next node of this share.
    fn takes_next(&mut self) -> bool {
        let is_taken = self.index == 0;
        self.index = if is_taken { self.count - 1 } else { self.index - 1 };
        is_taken
    }
}

impl Frame {
    /// Given the depths of the earlier slots.
    fn new(hole: &Hole, stop: &Stop, depths: &[usize]) -> Frame {
        let slot = &hole.slots[stop.slot];
        let mut affordable = vec![[0; LEVELS + 1]; hole.shapes.len().div_ceil(16)];
        for (index, shape) in hole.shapes.iter().enumerate() {
            for (turns, tile) in slot.turns(shape.tile) {
                for set in &mut affordable[index / 16][slot.reduced_cost(shape, tile).min(LEVELS)..] {
                    *set |= 1 << (index % 16 * 4 + turns);
                }
            }
        }
        let is_empty = |sets: &&[u64; LEVELS + 1]| sets[LEVELS] == 0;
        let words = affordable.iter().take_while(is_empty).count()
            ..affordable.len() - affordable.iter().rev().take_while(is_empty).count();
        Frame {
            slot: stop.slot,
            cap: stop.cap as i32,
            price: slot.price,
            border: slot.border,
            earlier: slot.neighbours.map(|neighbour| neighbour.map_or(depths.len(), |slot| depths[slot])),
            next_word: words.start,
            words,
            affordable,
            wanted: NO_TILE,
            spent: 0,
            untried: 0,
            shape: 0,
        }
    }

    #[inline]
    fn next_tile(&mut self, words: &[Word]) -> Option<usize> {
        while self.untried == 0 {
            if self.next_word == self.words.end {
                return None;
            }
            let word = &words[self.next_word];
            let mut within = self.affordable[self.next_word];
            // After each side, `within[k]` holds the tiles that cost at most k so far.
            for (showing, colour) in word.showing.iter().zip(self.wanted.0) {
                let matching = showing[usize::from(colour)];
                for level in (1..LEVELS).rev() {
                    within[level] = within[level] & matching | within[level - 1];
                }
                within[0] &= matching;
            }
            self.untried = word.free & within[((self.cap - self.spent) as usize).min(LEVELS)];
            self.next_word += 1;
        }
        let bit = self.untried.trailing_zeros() as usize;
        self.untried &= self.untried - 1;
        Some((self.next_word - 1) * 64 + bit)
    }
}
