//! How the beam holds whole states: in fixed-size batches while it expands them, and in a list for its sample.
//!
//! Both are structures of arrays, with a state, a back-pointer and a value for each member.

use crate::search::{
    state::{State, WIDE},
    survivors::BATCH,
};

/// The most steps between two layers.
pub(super) const MAX_SEGMENT_STEPS: usize = 12;

/// A piece of the pool times four, plus its quarter turns.
pub(super) type MoveCode = u16;

/// A state's ancestor in its chunk of the stored layer, the moves made since, and the path cost from the empty board.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct BackPointer {
    pub moves: [MoveCode; MAX_SEGMENT_STEPS],
    pub origin: u32,
    pub cost: PathCost,
}

/// Two sums over a state's moves, in one word: the breaks, and below them the priority of the pieces used.
pub(super) type PathCost = u32;
pub(super) const BREAK: PathCost = 1 << 20;

#[repr(C)]
pub(super) struct Batch<const N: usize> {
    pub states: [State<N>; BATCH],
    pub pointers: [BackPointer; BATCH],
    pub values: [i32; BATCH],
    pub len: usize,
}

impl<const N: usize> Batch<N> {
    pub fn new() -> Box<Batch<N>> {
        let (states, pointers) = ([State::BLANK; _], [BackPointer::default(); _]);
        Box::new(Batch { states, pointers, values: [0; _], len: 0 })
    }

    /// Takes as many members as fit, from `first` on.
    pub fn load(&mut self, members: &Members<N>, first: usize) {
        self.len = BATCH.min(members.len() - first);
        let range = first..first + self.len;
        self.states[..self.len].copy_from_slice(&members.states[range.clone()]);
        self.values[..self.len].copy_from_slice(&members.values[range.clone()]);
        for (pointer, member) in self.pointers.iter_mut().zip(range) {
            (pointer.origin, pointer.cost) = (member as u32, members.pointers[member].cost);
        }
    }
}

/// States of one depth.
#[derive(Default)]
pub(super) struct Members<const N: usize> {
    pub states: Vec<State<N>>,
    pub pointers: Vec<BackPointer>,
    pub values: Vec<i32>,
}

impl<const N: usize> Members<N> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push(&mut self, state: State<N>, pointer: BackPointer, value: i32) {
        self.states.push(state);
        self.pointers.push(pointer);
        self.values.push(value);
    }

    /// Empties it, and makes room for this many.
    pub fn clear_for(&mut self, members: usize) {
        self.truncate(0);
        self.states.reserve_exact(members);
        self.pointers.reserve_exact(members);
        self.values.reserve_exact(members);
    }

    /// Empties a batch into it.
    pub fn take(&mut self, batch: &mut Batch<N>) {
        let len = std::mem::take(&mut batch.len);
        self.states.extend_from_slice(&batch.states[..len]);
        self.pointers.extend_from_slice(&batch.pointers[..len]);
        self.values.extend_from_slice(&batch.values[..len]);
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        (self.states[to], self.pointers[to], self.values[to]) =
            (self.states[from], self.pointers[from], self.values[from]);
    }

    pub fn truncate(&mut self, len: usize) {
        self.states.truncate(len);
        self.pointers.truncate(len);
        self.values.truncate(len);
    }
}

/// A bit for each piece of the pool.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceSet(pub [[u64; 4]; WIDE]);

impl PieceSet {
    pub const ALL: PieceSet = PieceSet([[u64::MAX; 4]; WIDE]);

    pub fn has(&self, piece: u16) -> bool {
        self.0.as_flattened()[usize::from(piece / 64)] >> (piece % 64) & 1 == 1
    }

    pub fn add(&mut self, other: &PieceSet) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own |= other;
        }
    }

    #[inline(always)]
    pub fn add_free_of<const N: usize>(&mut self, states: &[State<N>]) {
        let mut sum = *self;
        for state in states {
            for (own, bank) in sum.0.iter_mut().zip(&state.free) {
                for (own, bytes) in own.iter_mut().zip(bank.0.as_chunks::<8>().0) {
                    *own |= u64::from_le_bytes(*bytes);
                }
            }
        }
        *self = sum;
    }
}
