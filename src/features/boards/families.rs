//! Greedy leader clustering. Boards come best first. Each joins the family with whose best board it shares the most
//! cells, in any turn, if those are enough; or else it begins a family.

use std::rc::Rc;

use super::{bands::BandIndex, entry::Entry};
use crate::puzzle::{Cell, Pin, Position};

pub(super) struct Family {
    /// From 1, by the score of its best board.
    pub number: usize,
    pub best: Rc<Entry>,
    pub boards: usize,
    /// For each cell of the best board, how many boards differ from it there. Empty in a family of one.
    differing: Vec<u32>,
}

impl Family {
    /// Each cell that is not the same in all its boards, and how many differ there from the best.
    pub fn varying(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.differing.iter().map(|&count| u64::from(count)).enumerate().filter(|&(_, count)| count > 0)
    }

    /// The pieces that all its boards have in the same place, turned as the best one is, with the pins among them.
    pub fn fixed(&self) -> Position {
        let Position { mut board, puzzle, .. } = self.best.position();
        self.varying().for_each(|(cell, _)| board[cell] = None);
        let is_kept = |pin: &Pin| board[pin.cell] == Some(puzzle.pinned_tile(*pin));
        let pins = puzzle.pins().iter().copied().filter(is_kept).collect();
        let puzzle = puzzle.with_pins(pins).expect("some of a puzzle's pins are pins of it too");
        Position::new(board, puzzle, &format!("Fixed in family {}", self.number))
    }
}

pub(super) struct Families {
    pub found: Vec<Family>,
    /// How many pairs of boards were compared cell by cell.
    pub comparisons: usize,
    index: BandIndex,
    percent_shared: usize,
}

impl Families {
    /// With room for these boards.
    pub fn new(entries: &[Rc<Entry>], percent_shared: usize) -> Families {
        let placed = entries.iter().map(|entry| entry.placed).sum::<usize>() / entries.len().max(1);
        let index = BandIndex::new(entries.len(), placed, percent_shared);
        Families { found: Vec::new(), comparisons: 0, index, percent_shared }
    }

    /// The order in which boards must come. It does not depend on the order in which they were read.
    pub fn rank(entry: &Entry) -> u64 {
        u64::from(!(entry.score as u16)) << 48 | entry.fingerprint as u64 >> 16
    }

    /// Gives the number of the board's family.
    pub fn add(&mut self, entry: &Rc<Entry>) -> usize {
        let mut nearest: Option<(usize, usize, u8)> = None;
        for place in self.index.candidates(&entry.cells) {
            let best = &self.found[place].best;
            let (shared, turns) = entry.cells.most_shared(&best.cells);
            self.comparisons += 1;
            let is_enough = 100 * shared >= self.percent_shared * entry.placed.max(best.placed);
            if is_enough && nearest.is_none_or(|(_, most, _)| shared > most) {
                nearest = Some((place, shared, turns));
            }
        }
        let Some((place, _, turns)) = nearest else {
            self.index.list_last();
            let number = self.found.len() + 1;
            self.found.push(Family { number, best: entry.clone(), boards: 1, differing: Vec::new() });
            return number;
        };
        let family = &mut self.found[place];
        family.boards += 1;
        family.differing.resize(family.best.cells.size().area(), 0);
        entry.cells.count_differences(&family.best.cells, turns, &mut family.differing);
        family.number
    }
}
