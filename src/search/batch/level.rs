//! One depth of the batched search: the stack of states that wait to be expanded there, as a structure of arrays.

use super::stride::Stride;
use crate::search::{
    state::State,
    survivors::{BATCH, Pending},
};

/// Where a state's moves are, and theirs. The two are written with one store.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct Lookup {
    pub probe: u16,
    /// What the state's own seams add to its children's keys.
    pub key: u16,
}

/// Stacks, with a place for each state and probe that gives it moves.
/// What lies past `waiting` is spare room, or the batch last taken.
pub(super) struct Level<const N: usize> {
    pub stride: Stride,
    pub states: Vec<State<N>>,
    pub lookups: Vec<Lookup>,
    pub lanes: Vec<u8>,
    /// When finding: its parent in the batch last taken above, and its move. When listing: its node in the ancestry.
    pub origins: Vec<Pending>,
    pub waiting: usize,
}

impl<const N: usize> Level<N> {
    /// What a place on the stacks takes, with an eighth more for the allocator.
    pub const BYTES_A_PLACE: usize = (size_of::<State<N>>() + 5) * 9 / 8;

    pub fn new(stride: Stride) -> Level<N> {
        let (states, lookups, lanes, origins) = Default::default();
        Level { stride, states, lookups, lanes, origins, waiting: 0 }
    }

    /// Adds places for this many more, and gives the first. A whole batch always fits past the last.
    pub fn push(&mut self, count: usize) -> usize {
        self.waiting += count;
        let room = self.waiting + BATCH;
        if self.states.len() < room {
            self.states.resize(room, State::BLANK);
            self.lookups.resize(room, Lookup::default());
            self.lanes.resize(room, 0);
        }
        self.waiting - count
    }

    /// What a stack holds from the batch last taken on.
    pub fn batch<'a, T>(&self, stack: &'a [T]) -> &'a [T; BATCH] {
        stack[self.waiting..].first_chunk().expect("a whole batch fits")
    }
}
