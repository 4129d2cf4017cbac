//! All the beam's states of one depth, as the tree of the moves that lead to them, cut into chunks.
//!
//! The same bytes are the states, their history and the checkpoint.

use std::{borrow::Borrow, mem::take};

use super::{
    storage::MoveCode,
    tree::{Chunk, Cursor, Grade, common_prefix},
};

pub(super) const GRADES: usize = 256;

pub(super) struct Layer {
    pub chunks: Vec<Chunk>,
    /// How many states have each grade.
    pub counts: Vec<u64>,
    pub bytes: u64,
    /// The moves to the last state. There is one for each cell filled.
    last_path: Vec<MoveCode>,
}

impl Layer {
    pub fn new(depth: usize) -> Layer {
        Layer { chunks: Vec::new(), counts: vec![0; GRADES], bytes: 0, last_path: vec![0; depth] }
    }

    /// The empty board alone.
    pub fn root() -> Layer {
        let mut layer = Layer::new(0);
        layer.push(&[], 0);
        layer
    }

    pub fn depth(&self) -> usize {
        self.last_path.len()
    }

    pub fn len(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// States must come in depth-first order, or the tree is larger than it need be.
    pub fn push(&mut self, path: &[MoveCode], grade: Grade) {
        self.push_sharing(path, common_prefix(path, &self.last_path), grade);
    }

    /// The same, for a path that shares so many moves with the last.
    #[inline(always)]
    fn push_sharing(&mut self, path: &[MoveCode], shared: usize, grade: Grade) {
        let mut shared = shared.min(self.depth().saturating_sub(1));
        if self.chunks.last().is_none_or(Chunk::is_full) {
            self.shrink_last();
            self.chunks.push(Chunk::default());
            shared = 0;
        }
        let chunk = self.chunks.last_mut().expect("there is one now");
        self.bytes -= chunk.bytes();
        chunk.push_moves(&path[shared..]);
        chunk.grades.push(grade);
        self.bytes += chunk.bytes();
        self.count(&[grade]);
        self.last_path[shared..].copy_from_slice(&path[shared..]);
    }

    /// Adds a chunk's states, the last of which has this path.
    pub fn append(&mut self, chunk: &Chunk, last_path: &[MoveCode]) {
        let ((first_path, nodes), grades) = (chunk.nodes.split_at(self.depth()), &chunk.grades[1..]);
        self.push(first_path, chunk.grades[0]);
        let last = self.chunks.last_mut().expect("it has the first state");
        self.bytes -= last.bytes();
        last.nodes.extend_from_slice(nodes);
        last.grades.extend_from_slice(grades);
        self.bytes += last.bytes();
        self.count(grades);
        self.last_path.copy_from_slice(last_path);
    }

    /// For a layer that is read back, and to which nothing else is added.
    pub fn push_chunk(&mut self, chunk: Chunk) {
        self.bytes += chunk.bytes();
        self.count(&chunk.grades);
        self.chunks.push(chunk);
    }

    fn count(&mut self, grades: &[Grade]) {
        for &grade in grades {
            self.counts[usize::from(grade)] += 1;
        }
    }

    /// A copy leaves no gap behind, as shrinking in place would.
    fn shrink_last(&mut self) {
        if let Some(chunk) = self.chunks.last_mut() {
            *chunk = Chunk { nodes: chunk.nodes.clone(), grades: chunk.grades.clone() };
        }
    }

    /// Adds those of a chunk's states that `keeps`.
    pub fn append_some(&mut self, chunk: &Chunk, mut keeps: impl FnMut(Grade) -> bool) {
        let mut cursor = Cursor::new(self.depth());
        let mut kept = chunk.grades.iter().enumerate().filter(|&(_, &grade)| keeps(grade));
        if let Some((leaf, &grade)) = kept.next() {
            cursor.seek(chunk, leaf);
            self.push(&cursor.path, grade);
        }
        for (leaf, &grade) in kept {
            let shared = cursor.seek(chunk, leaf);
            self.push_sharing(&cursor.path, shared, grade);
        }
    }

    /// A copy of the best states; of equals, the first.
    pub fn best(&self, wanted: u64) -> Layer {
        Layer::of_best(self.depth(), &mut self.chunks.iter(), self.cut_off(wanted))
    }

    /// Keeps the best states, and gives the lowest grade kept.
    pub fn prune_to(&mut self, wanted: u64) -> Grade {
        let cut_off = self.cut_off(wanted);
        *self = Layer::of_best(self.depth(), &mut take(&mut self.chunks).into_iter(), cut_off);
        cut_off.0
    }

    /// The lowest grade among the best states, and how many of them have it.
    fn cut_off(&self, mut wanted: u64) -> (Grade, u64) {
        let mut lowest = Grade::MAX;
        while lowest > 0 && self.counts[usize::from(lowest)] < wanted {
            wanted -= self.counts[usize::from(lowest)];
            lowest -= 1;
        }
        (lowest, wanted)
    }

    fn of_best<C: Borrow<Chunk>>(
        depth: usize,
        chunks: &mut dyn Iterator<Item = C>,
        (lowest, mut ties): (Grade, u64),
    ) -> Layer {
        let mut layer = Layer::new(depth);
        for chunk in
            chunks.filter(|chunk| chunk.borrow().grades.iter().copied().fold(0, Grade::max) >= lowest)
        {
            layer.append_some(chunk.borrow(), |grade| {
                let is_a_tie = grade == lowest && ties > 0;
                ties -= u64::from(is_a_tie);
                grade > lowest || is_a_tie
            });
        }
        layer
    }

    /// The moves to each state, in order.
    pub fn paths(&self) -> impl Iterator<Item = Vec<MoveCode>> {
        self.chunks.iter().flat_map(|chunk| {
            let mut cursor = Cursor::new(self.depth());
            (0..chunk.len()).map(move |leaf| {
                cursor.seek(chunk, leaf);
                cursor.path.clone()
            })
        })
    }
}
