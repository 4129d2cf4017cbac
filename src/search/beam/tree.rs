//! The moves that lead to some states of one depth, as a tree written depth-first.
//!
//! Lines of descent merge fast, so there are only two to four nodes for each leaf. A node is a move, and above it how many
//! levels to climb before that move is made. A longer climb than that can say has a node to itself.

use super::storage::{MAX_SEGMENT_STEPS, MoveCode};

pub(super) type Node = u16;

const MOVE_BITS: u32 = 12;
const LONG_CLIMB: usize = 15;
const _: () = assert!(MAX_SEGMENT_STEPS < LONG_CLIMB);

/// A chunk is the unit of work that threads share, so its size decides the beam's results.
const FULL_LEAVES: usize = 4096;
const FULL_NODES: usize = 4 * FULL_LEAVES;

/// A value, in steps of [`super::sample::BIN`] above the lowest that its layer expects.
pub(super) type Grade = u8;

/// The levels to climb, and the move to make there, if any.
#[inline(always)]
pub(super) fn read(node: Node) -> (usize, Option<MoveCode>) {
    let (climb, low) = (usize::from(node >> MOVE_BITS), node % (1 << MOVE_BITS));
    if climb == LONG_CLIMB { (low.into(), None) } else { (climb, Some(low)) }
}

/// Some leaves in a row, with the whole way to them from the empty board.
#[derive(Default)]
pub(super) struct Chunk {
    pub nodes: Vec<Node>,
    /// Of each leaf.
    pub grades: Vec<Grade>,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.grades.len()
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.nodes) + self.len()) as u64
    }

    pub fn is_full(&self) -> bool {
        self.len() >= FULL_LEAVES || self.nodes.len() >= FULL_NODES
    }

    /// Adds the way from the last leaf, which it replaces the last `moves.len()` moves of, or from the empty board.
    #[inline(always)]
    pub fn push_moves(&mut self, moves: &[MoveCode]) {
        let mut climb = if self.nodes.is_empty() { 0 } else { moves.len() };
        if climb >= LONG_CLIMB {
            self.nodes.push((LONG_CLIMB << MOVE_BITS | climb) as Node);
            climb = 0;
        }
        let first = self.nodes.len();
        self.nodes.extend_from_slice(moves);
        if let Some(node) = self.nodes.get_mut(first) {
            *node |= (climb << MOVE_BITS) as Node;
        }
    }

    /// The same as [`Chunk::push_moves`], for the first `count` of these, after a first leaf. A copy of a fixed length is
    /// several times as fast.
    #[inline(always)]
    pub fn push_first_moves(&mut self, moves: &[MoveCode; MAX_SEGMENT_STEPS], count: usize) {
        let first = self.nodes.len();
        self.nodes.extend_from_slice(moves);
        self.nodes[first] = moves[0] | (count << MOVE_BITS) as Node;
        self.nodes.truncate(first + count);
    }
}

/// Goes through a chunk's leaves.
pub(super) struct Cursor {
    /// The moves that lead to the last leaf passed.
    pub path: Vec<MoveCode>,
    depth: usize,
    nodes_read: usize,
    leaves_read: usize,
}

impl Cursor {
    pub fn new(leaf_depth: usize) -> Cursor {
        Cursor { path: vec![0; leaf_depth], depth: 0, nodes_read: 0, leaves_read: 0 }
    }

    /// Moves on to this leaf, and gives how many moves of the path have stayed.
    pub fn seek(&mut self, chunk: &Chunk, leaf: usize) -> usize {
        let (mut depth, mut shared, mut at) = (self.depth, self.depth, self.nodes_read);
        let mut left = if self.path.is_empty() { 0 } else { leaf + 1 - self.leaves_read };
        while left > 0 {
            let (climb, mov) = read(chunk.nodes[at]);
            at += 1;
            depth -= climb;
            shared = shared.min(depth);
            if let Some(mov) = mov {
                self.path[depth] = mov;
                depth += 1;
                left -= usize::from(depth == self.path.len());
            }
        }
        (self.depth, self.nodes_read, self.leaves_read) = (depth, at, leaf + 1);
        shared
    }
}

pub(super) fn common_prefix(a: &[MoveCode], b: &[MoveCode]) -> usize {
    // Paths are long and mostly alike, so whole groups of moves are passed first.
    let start = 8 * a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0).take_while(|(a, b)| a == b).count();
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;

    #[test]
    fn a_cursor_gives_back_the_paths_that_were_pushed() {
        let (mut random, mut chunk, mut paths) = (Random::new(1), Chunk::default(), Vec::new());
        let mut path = vec![0; 40];
        for leaf in 0..500 {
            let shared = if leaf == 0 { 0 } else { random.below(path.len()) };
            path[shared..].fill_with(|| random.below(4096) as MoveCode);
            chunk.push_moves(&path[shared..]);
            paths.push((shared, path.clone()));
        }
        let mut cursor = Cursor::new(path.len());
        for (index, passed) in paths.chunks(5).enumerate() {
            let shared = cursor.seek(&chunk, 5 * index + 4);
            assert_eq!(Some(shared), passed.iter().map(|&(shared, _)| shared).min());
            assert_eq!(cursor.path, passed[4].1);
        }
    }
}
