//! The batched search's inner loops, which expand a batch of states. None has a branch that depends on the data.
//!
//! Most children are dead ends within the next stride, of one or two cells. So this looks one stride ahead: a child is
//! first tested in registers, from its parent and its move, and is written only if it has children of its own.

use super::{
    level::Level,
    pruning::Pruner,
    stride::Stride,
    table::{ProbeEntry, StrideMove, StrideTable},
};
use crate::search::{
    simd::{Bytes, LANES, Portable, Simd, Sixteen, apart},
    state::State,
    survivors::{BATCH, MAX_PENDING, Pending, eight_of, parent_and_candidate},
};

/// A batch, and the moves that its states' lanes stand for.
#[derive(Clone, Copy)]
pub(super) struct Parents<'a, const N: usize> {
    pub states: &'a [State<N>; BATCH],
    pub keys: &'a [u16; BATCH],
    pub moves: &'a [StrideMove],
}

/// Tests children in rounds: a probe for each, then a next one for those that have more.
pub(super) struct Round {
    children: [Pending; MAX_PENDING],
    pub len: usize,
    /// For each child, its probe's [`ProbeEntry`], and the lanes whose first and whose second piece is free.
    probes: [u16; MAX_PENDING],
    heads: [u8; MAX_PENDING],
    goes_on: [u8; MAX_PENDING],
    firsts: [u8; MAX_PENDING],
    seconds: [u8; MAX_PENDING],
    /// The places of the children that can take a whole stride, and of those with another probe.
    expandable: Places,
    going_on: Places,
}

struct Places {
    list: [u32; MAX_PENDING + LANES],
    len: usize,
}

/// Adds to a list the places of a group's bytes that are not zero.
#[inline(always)]
fn list_nonzero(
    simd: impl Simd,
    bytes: u64,
    group: usize,
    list: &mut [u32; MAX_PENDING + LANES],
    len: &mut usize,
) {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let top_bits = (((bytes & LOW) + LOW) | bytes) & !LOW;
    // The product has those eight bits in its top byte.
    let mask = (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8;
    let room = list[*len % MAX_PENDING..].first_chunk_mut().expect("there is room for every lane");
    simd.spread(mask, 8 * group as u32, room);
    *len += mask.count_ones() as usize;
}

/// The lanes of a probe whose first piece is free, and above them those whose second is.
#[inline(always)]
pub(super) fn free_lanes<const N: usize>(simd: impl Simd, free: &[Bytes; N], probe: &[Sixteen; N]) -> u32 {
    let mut lanes = 0;
    for bank in 0..N {
        lanes |= simd.sixteen_members(&free[bank], &probe[bank]);
    }
    lanes
}

impl Round {
    pub fn new() -> Box<Round> {
        let places = || Places { list: [0; _], len: 0 };
        Box::new(Round {
            children: [0; _],
            len: 0,
            probes: [0; _],
            heads: [0; _],
            goes_on: [0; _],
            firsts: [0; _],
            seconds: [0; _],
            expandable: places(),
            going_on: places(),
        })
    }

    /// `table` is for the children's stride.
    pub fn first<const N: usize>(
        &mut self,
        simd: impl Simd,
        children: &[Pending],
        parents: Parents<N>,
        table: &StrideTable<N>,
    ) {
        self.len = children.len();
        self.children[..self.len].copy_from_slice(children);
        apart!(
            simd,
            self.test_first(
                simd,
                (parents.states, parents.keys),
                parents.moves,
                (&table.by_key, &table.probes)
            )
        );
    }

    #[inline(always)]
    fn test_first<const N: usize>(
        &mut self,
        simd: impl Simd,
        (states, keys): (&[State<N>; BATCH], &[u16; BATCH]),
        moves: &[StrideMove],
        (by_key, probes): (&[ProbeEntry], &[[Sixteen; N]]),
    ) {
        for index in 0..self.len.min(MAX_PENDING) {
            let (parent, candidate) = parent_and_candidate(self.children[index]);
            let mov = &moves[candidate];
            let entry = &by_key[usize::from(keys[parent]) + usize::from(mov.key)];
            self.test(simd, index, &mov.leaves(simd, &states[parent]), entry, probes);
        }
    }

    /// The next round, which may have no children.
    pub fn next<const N: usize>(&mut self, simd: impl Simd, parents: Parents<N>, table: &StrideTable<N>) {
        self.len = self.going_on.len;
        apart!(
            simd,
            for index in 0..self.len.min(MAX_PENDING) {
                let before = self.going_on.list[index] as usize % MAX_PENDING;
                self.children[index] = self.children[before];
                let (parent, candidate) = parent_and_candidate(self.children[before]);
                let free = parents.moves[candidate].leaves(simd, &parents.states[parent]);
                self.test(
                    simd,
                    index,
                    &free,
                    &table.entries[usize::from(self.probes[before]) + 1],
                    &table.probes,
                );
            }
        );
    }

    #[inline(always)]
    fn test<const N: usize>(
        &mut self,
        simd: impl Simd,
        index: usize,
        free: &[Bytes; N],
        entry: &ProbeEntry,
        probes: &[[Sixteen; N]],
    ) {
        let &ProbeEntry { probe, heads, goes_on } = entry;
        let lanes = free_lanes(simd, free, &probes[usize::from(probe)]);
        (self.firsts[index], self.seconds[index]) = (lanes as u8, (lanes >> LANES) as u8);
        (self.probes[index], self.heads[index], self.goes_on[index]) = (probe, heads, goes_on);
    }

    /// Takes from the children the moves that the rules against symmetry forbid. It alone branches on the data.
    #[inline(never)]
    pub fn prune<const N: usize>(&mut self, parents: Parents<N>, pruner: &Pruner<N>) {
        for index in 0..self.len.min(MAX_PENDING) {
            let (probe, lanes) = (self.probes[index], [self.firsts[index], self.seconds[index]]);
            if pruner.touches(probe, lanes[0]) {
                let (parent, candidate) = parent_and_candidate(self.children[index]);
                let free = parents.moves[candidate].leaves(Portable, &parents.states[parent]);
                [self.firsts[index], self.seconds[index]] = pruner.allowed(free, probe, lanes);
            }
        }
    }

    /// Gives the ways in which the children can fill their stride's first cell, and the whole of it.
    pub fn tally(&mut self, simd: impl Simd) -> (u64, u64) {
        apart!(simd, {
            let (len, [mut begun, mut whole], [mut expandable, mut going_on]) =
                (self.len.min(MAX_PENDING), [0; 2], [0; 2]);
            for group in 0..len.div_ceil(8) {
                let word = |bytes: &[u8; MAX_PENDING]| u64::from_le_bytes(bytes.as_chunks::<8>().0[group]);
                let firsts = eight_of(&self.firsts, group, len);
                let both = firsts & word(&self.seconds);
                begun += u64::from((firsts & word(&self.heads)).count_ones());
                whole += u64::from(both.count_ones());
                list_nonzero(simd, both, group, &mut self.expandable.list, &mut expandable);
                list_nonzero(
                    simd,
                    eight_of(&self.goes_on, group, len),
                    group,
                    &mut self.going_on.list,
                    &mut going_on,
                );
            }
            (self.expandable.len, self.going_on.len) = (expandable, going_on);
            (begun, whole)
        })
    }

    /// The children that can take a whole stride.
    pub fn expandable(&self) -> impl ExactSizeIterator<Item = Pending> {
        self.expandable.list[..self.expandable.len].iter().map(|&index| self.children[index as usize])
    }

    /// Adds those children to the next level. `from` is their parents' stride.
    pub fn write<const N: usize>(
        &self,
        simd: impl Simd,
        Parents { states, moves, .. }: Parents<N>,
        from: Stride,
        next: &mut Level<N>,
    ) {
        let places = &self.expandable.list[..self.expandable.len];
        let new = next.push(places.len())..next.waiting;
        apart!(simd, {
            let (outputs, states, moves) = (from.outputs, states, moves);
            for (&index, child) in places.iter().zip(&mut next.states[new.clone()]) {
                let (parent, candidate) = parent_and_candidate(self.children[index as usize % MAX_PENDING]);
                let (parent, mov) = (&states[parent], &moves[candidate]);
                child.free = mov.leaves(simd, parent);
                child.follow(parent, outputs, &mov.outputs);
            }
        });
        apart!(simd, {
            let (stride, count) = (next.stride, places.len());
            let (children, keys) = (&next.states[new.start..][..count], &mut next.keys[new.start..][..count]);
            let (probes, lanes) =
                (&mut next.probes[new.start..][..count], &mut next.lanes[new.start..][..count]);
            for child in 0..count {
                let index = places[child] as usize % MAX_PENDING;
                (probes[child], lanes[child]) =
                    (self.probes[index], self.firsts[index] & self.seconds[index]);
                keys[child] = stride.next_key(&children[child]);
            }
        });
    }
}
