//! Partial boards in the two forms that the beam holds them: pages on the move, and a camp at rest.

use crate::search::{state::State, survivors::BATCH};

/// The most steps between two camps.
pub(super) const LEG: usize = 12;

/// A piece of the pool times four, plus its quarter turns.
pub(super) type Move = u16;

/// How a state came from a member of the last camp.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Trail {
    pub moves: [Move; LEG],
    pub origin: u32,
    pub toll: Toll,
}

/// Two sums over a state's moves, in one word: the breaks, and below them the urgency of the pieces used.
pub(super) type Toll = u32;
pub(super) const BREAK: Toll = 1 << 20;

#[repr(C)]
pub(super) struct Page<const N: usize> {
    pub states: [State<N>; BATCH],
    pub trails: [Trail; BATCH],
    pub values: [i32; BATCH],
    pub len: usize,
}

impl<const N: usize> Page<N> {
    pub fn new() -> Box<Page<N>> {
        let (states, trails) = ([State::BLANK; _], [Trail::default(); _]);
        Box::new(Page { states, trails, values: [0; _], len: 0 })
    }

    /// Takes as many members as fit, from `first` on.
    pub fn load(&mut self, camp: &Camp<N>, first: usize) {
        self.len = BATCH.min(camp.len() - first);
        let members = first..first + self.len;
        self.states[..self.len].copy_from_slice(&camp.states[members.clone()]);
        self.values[..self.len].copy_from_slice(&camp.values[members.clone()]);
        for (trail, member) in self.trails.iter_mut().zip(members) {
            (trail.origin, trail.toll) = (member as u32, camp.trails[member].toll);
        }
    }
}

/// States of one depth, all in memory at once.
#[derive(Default)]
pub(super) struct Camp<const N: usize> {
    pub states: Vec<State<N>>,
    pub trails: Vec<Trail>,
    pub values: Vec<i32>,
}

impl<const N: usize> Camp<N> {
    pub fn with_room(members: usize) -> Camp<N> {
        Camp {
            states: Vec::with_capacity(members),
            trails: Vec::with_capacity(members),
            values: Vec::with_capacity(members),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn push(&mut self, state: State<N>, trail: Trail, value: i32) {
        self.states.push(state);
        self.trails.push(trail);
        self.values.push(value);
    }

    /// Empties the camp, and makes room for this many.
    pub fn clear_for(&mut self, members: usize) {
        self.truncate(0);
        if self.values.capacity() < members {
            // The old room goes first, so that the two are never held together.
            *self = Camp::default();
            *self = Camp::with_room(members);
        }
    }

    /// Empties a page into the camp.
    pub fn take(&mut self, page: &mut Page<N>) {
        let len = std::mem::take(&mut page.len);
        self.states.extend_from_slice(&page.states[..len]);
        self.trails.extend_from_slice(&page.trails[..len]);
        self.values.extend_from_slice(&page.values[..len]);
    }

    /// Keeps the best, of which there must be at least this many, and gives the lowest value kept.
    #[cold]
    pub fn thin_to(&mut self, wanted: usize) -> i32 {
        let lowest = *self.values.clone().select_nth_unstable(self.len() - wanted).1;
        let mut ties = wanted - self.values.iter().filter(|&&value| value > lowest).count();
        let mut kept = 0;
        for index in 0..self.len() {
            let value = self.values[index];
            if value > lowest || (value == lowest && ties > 0) {
                ties -= usize::from(value == lowest);
                self.copy(index, kept);
                kept += 1;
            }
        }
        self.truncate(kept);
        lowest
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        (self.states[to], self.trails[to], self.values[to]) =
            (self.states[from], self.trails[from], self.values[from]);
    }

    pub fn truncate(&mut self, len: usize) {
        self.states.truncate(len);
        self.trails.truncate(len);
        self.values.truncate(len);
    }
}
