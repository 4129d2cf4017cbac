//! The three inner loops of the batched search. None has a branch that depends on the data.
//!
//! They are kept apart on purpose: in one loop, each load would wait for the address of the store
//! before it, which depends on how many candidates survived.

use crate::search::{
    plan::Plan,
    simd::{LANES, Simd},
    state::{Placement, Probe, State, Wiring},
};

/// The most states expanded at once.
pub(super) const BATCH: usize = 128;

/// A child to be: its parent's place in the batch in the high half, its candidate's in the low half.
pub(super) type Pending = u32;

pub(super) fn parent_and_candidate(pending: Pending) -> (usize, usize) {
    ((pending >> 16) as usize, pending as u16 as usize)
}

/// For each state of a batch, which lanes of its probe are free, and the pending child of lane 0.
pub(super) struct Survivors {
    masks: [u8; BATCH],
    /// In bytes, so that the candidate's half can be written alone.
    bases: [[u8; 4]; BATCH],
    states: usize,
    list: [Pending; (BATCH + 8) * LANES],
}

impl Survivors {
    pub fn new() -> Survivors {
        let bases = std::array::from_fn(|parent| ((parent as Pending) << 16).to_le_bytes());
        Survivors { masks: [0; _], bases, states: 0, list: [0; _] }
    }

    #[inline(always)]
    pub fn test<const N: usize>(
        &mut self,
        simd: impl Simd,
        plan: &Plan,
        wiring: Wiring,
        probes: &[Probe],
        batch: &[State<N>],
    ) {
        (self.masks, self.states) = ([0; BATCH], batch.len());
        for ((state, mask), base) in batch.iter().zip(&mut self.masks).zip(&mut self.bases) {
            let probe = &probes[plan.key(state.inputs(wiring))];
            *mask = state.free_lanes(simd, probe);
            base[..2].copy_from_slice(&(probe.first as u16).to_le_bytes());
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        let mut count = 0;
        for masks in self.masks.as_chunks::<8>().0 {
            count += u64::from_le_bytes(*masks).count_ones() as usize;
        }
        count
    }

    #[inline(always)]
    pub fn list(&mut self, simd: impl Simd) -> &[Pending] {
        let mut listed = 0;
        let groups = self.masks.as_chunks::<8>().0.iter().zip(self.bases.as_chunks::<8>().0);
        for (masks, bases) in groups.take(self.states.div_ceil(8)) {
            let masks = u64::from_le_bytes(*masks);

            // The remainder changes nothing, but spares eight bounds checks.
            let (room, mut used) = (&mut self.list[listed % (BATCH * LANES)..][..8 * LANES], 0);
            for (index, &base) in bases.iter().enumerate() {
                let mask = (masks >> (8 * index)) as u8;
                simd.spread(
                    mask,
                    Pending::from_le_bytes(base),
                    room[used..].first_chunk_mut().expect("there is room for every lane"),
                );
                used += mask.count_ones() as usize;
            }
            listed += used;
        }
        &self.list[..listed]
    }
}

#[inline(always)]
pub(super) fn write_children<const N: usize>(
    simd: impl Simd,
    wiring: Wiring,
    placements: &[Placement],
    batch: &[State<N>],
    list: &[Pending],
    children: &mut [State<N>],
) {
    for (&pending, child) in list.iter().zip(children) {
        let (parent, candidate) = parent_and_candidate(pending);
        batch[parent].place(simd, wiring, &placements[candidate], child);
    }
}
