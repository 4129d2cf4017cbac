//! One depth of the batched search: the stack of states that wait to be expanded there, as a structure of arrays.

use super::stride::Stride;
use crate::search::{
    state::State,
    survivors::{BATCH, Pending},
};

/// Stacks, with a place for each state and probe that gives it moves.
/// What lies past `waiting` is spare room, or the batch last taken.
pub(super) struct Level<const N: usize> {
    pub stride: Stride,
    pub states: Vec<State<N>>,
    pub probes: Vec<u16>,
    pub lanes: Vec<u8>,
    /// What the state's own seams add to its children's keys.
    pub keys: Vec<u16>,
    /// When finding: its parent in the batch last taken above, and its move. When listing: its node in the ancestry.
    pub origins: Vec<Pending>,
    pub waiting: usize,
}

impl<const N: usize> Level<N> {
    /// What a place on the stacks takes, with an eighth more for the allocator.
    pub const BYTES_A_PLACE: usize = (size_of::<State<N>>() + 5) * 9 / 8;

    pub fn new(stride: Stride) -> Level<N> {
        let (states, probes, lanes, keys, origins) = Default::default();
        Level { stride, states, probes, lanes, keys, origins, waiting: 0 }
    }

    /// Adds places for this many more, and gives the first. A whole batch always fits past the last.
    pub fn push(&mut self, count: usize) -> usize {
        self.waiting += count;
        let room = self.waiting + BATCH;
        if self.states.len() < room {
            self.states.resize(room, State::BLANK);
            self.probes.resize(room, 0);
            self.lanes.resize(room, 0);
            self.keys.resize(room, 0);
        }
        self.waiting - count
    }

    /// What a stack holds from the batch last taken on.
    pub fn batch<'a, T>(&self, stack: &'a [T]) -> &'a [T; BATCH] {
        stack[self.waiting..].first_chunk().expect("a whole batch fits")
    }
}
