//! The best distinct boards of a hunt, as lines of JSON.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use crc::{CRC_82_DARC, Crc};

use crate::{
    formats::{self, FormatError, write},
    puzzle::{Analysis, Board, GREY, Puzzle},
    search::{Found, Objective},
};

/// Wide enough that no two boards of a hunt will share one.
type Digest = u128;

/// Boards that differ only by a turn of the whole count as one.
pub struct KeptBoards {
    puzzle: Puzzle,
    objective: Objective,
    limit: usize,
    /// The best first, and of equals the earliest.
    lines: BTreeMap<(Reverse<usize>, u64), (Digest, String)>,
    digests: BTreeSet<Digest>,
    added: u64,
}

impl KeptBoards {
    pub fn new(puzzle: Puzzle, objective: Objective, limit: usize) -> KeptBoards {
        KeptBoards { puzzle, objective, limit, lines: BTreeMap::new(), digests: BTreeSet::new(), added: 0 }
    }

    /// Takes back a line of an earlier run, even past the limit.
    pub fn restore(&mut self, line: String) -> Result<(), FormatError> {
        let board = formats::open_board(&line, Some(&self.puzzle))?.board;
        self.insert(self.objective.figure(&Analysis::new(&board, &self.puzzle)), digest(&board), line);
        self.limit = self.limit.max(self.lines.len());
        Ok(())
    }

    /// Says whether it was kept. At the limit, it takes the place of a board that scores less.
    pub fn offer(&mut self, Found { board, score, attempt, .. }: &Found) -> bool {
        let (digest, is_full) = (digest(board), self.is_full());
        let worst = self.lines.last_entry().filter(|_| is_full);
        if self.digests.contains(&digest) || worst.as_ref().is_some_and(|worst| worst.key().0.0 >= *score) {
            return false;
        }
        if let Some(worst) = worst {
            self.digests.remove(&worst.remove().0);
        }
        let line = write::board_json_from(board, &self.puzzle, None, ("attempt", &attempt.to_string()));
        self.insert(*score, digest, line.trim_end().into());
        true
    }

    fn insert(&mut self, score: usize, digest: Digest, line: String) {
        if self.digests.insert(digest) {
            self.added += 1;
            self.lines.insert((Reverse(score), self.added), (digest, line));
        }
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() >= self.limit
    }

    /// The best first.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &str> {
        self.lines.values().map(|(_, line)| line.as_str())
    }
}

fn digest(board: &Board) -> Digest {
    const DIGEST: Crc<Digest> = Crc::<Digest>::new(&CRC_82_DARC);
    let in_turn = |turns| {
        DIGEST.checksum(
            &board
                .turned(turns)
                .cells()
                .iter()
                .flat_map(|tile| tile.map_or([GREY; 4], |tile| tile.0))
                .collect::<Vec<_>>(),
        )
    };
    (0..4).map(in_turn).fold(Digest::MAX, Digest::min)
}
