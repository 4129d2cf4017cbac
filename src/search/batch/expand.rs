//! The batched search's inner loops, which expand a batch of states. None has a branch that depends on the data.
//!
//! Most children are dead ends within the next stride, of one or two cells. So this looks one stride ahead: a child is
//! first tested in registers, from its parent and its move, and is written only if it has children of its own.

use super::{
    level::{Level, Lookup},
    pruning::Pruner,
    stride::Stride,
    table::{MoveHead, MoveTail, ProbeEntry, StrideTable, free_after, low_half},
};
use crate::search::{
    simd::{Bytes, LANES, Portable, Simd, Sixteen, Word, apart},
    state::State,
    survivors::{BATCH, MAX_PENDING, Pending, eight_of, parent_and_candidate, pending, room_at},
};

/// A batch, and the moves that its states' lanes stand for.
#[derive(Clone, Copy)]
pub(super) struct Parents<'a, const N: usize> {
    pub states: &'a [State<N>; BATCH],
    pub move_tails: &'a [MoveTail],
}

impl<const N: usize> Parents<'_, N> {
    /// The pieces that are free in a child.
    #[inline(always)]
    fn free_in(self, simd: impl Simd, child: Pending, head: &MoveHead) -> [Bytes; N] {
        let (parent, candidate) = parent_and_candidate(child);
        free_after(simd, &self.states[parent], head, if N > 1 { self.move_tails[candidate].banks } else { 0 })
    }
}

/// Children are tallied this many at a time.
const GROUP: usize = 32;
/// Lists have room to write the children of eight states past their last place.
const ROOM: usize = MAX_PENDING + 8 * LANES;

/// Tests children in rounds: a probe for each, then a next one for those that have more.
pub(super) struct Round {
    children: [Pending; ROOM],
    /// Of the move that makes each, with its parent's part of the key added.
    move_heads: [MoveHead; ROOM],
    pub len: usize,
    /// For each child, its [`ProbeEntry`], and the [`free_lanes`] of that. An array for each part would slow the test.
    entries: [Word; ROOM],
    lanes: [[u8; 2]; ROOM],
    /// The places of the children that can take a whole stride, and of those with another probe.
    expandable: Places,
    going_on: Places,
}

struct Places {
    list: [u32; ROOM],
    len: usize,
}

/// Adds to a list the places in a group that a mask has.
#[inline(always)]
fn list_places(simd: impl Simd, mask: u32, group: usize, list: &mut [u32; ROOM], len: &mut usize) {
    let (room, mut used) = (&mut list[*len % MAX_PENDING..][..GROUP], 0);
    for part in 0..GROUP / LANES {
        let mask = (mask >> (LANES * part)) as u8;
        simd.spread(mask, (GROUP * group + LANES * part) as u32, room_at(room, used));
        used += mask.count_ones() as usize;
    }
    *len += used;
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
            move_heads: [MoveHead::default(); _],
            len: 0,
            entries: [Word::default(); _],
            lanes: [[0; _]; _],
            expandable: places(),
            going_on: places(),
        })
    }

    /// Lists the children of the batch last taken from a level, which has so many states.
    pub fn list<const N: usize>(
        &mut self,
        simd: impl Simd,
        (level, taken): (&Level<N>, usize),
        move_heads: &[[MoveHead; LANES]],
    ) {
        let batch = (level.batch(&level.lanes), level.batch(&level.lookups));
        self.len = apart!(simd, self.spread(simd, batch, taken, move_heads));
    }

    #[inline(always)]
    fn spread(
        &mut self,
        simd: impl Simd,
        (lanes, lookups): (&[u8; BATCH], &[Lookup; BATCH]),
        taken: usize,
        move_heads: &[[MoveHead; LANES]],
    ) -> usize {
        let mut listed = 0;
        for group in 0..taken.min(BATCH).div_ceil(8) {
            let masks = eight_of(lanes, group, taken);
            let children = &mut self.children[listed % MAX_PENDING..][..8 * LANES];
            let (heads, mut used) = (&mut self.move_heads[listed % MAX_PENDING..][..8 * LANES], 0);
            macro_rules! unrolled {
                ($($index:literal)*) => {$(
                    let (parent, mask) = (8 * group + $index, (masks >> (8 * $index)) as u8);
                    let Lookup { probe, key } = lookups[parent];
                    let first = pending(parent as u8, u32::from(probe) * LANES as u32);
                    simd.spread(mask, first, room_at(children, used));
                    simd.compress(mask, key.into(), &move_heads[usize::from(probe)], room_at(heads, used));
                    used += mask.count_ones() as usize;
                )*};
            }
            unrolled!(0 1 2 3 4 5 6 7);
            listed += used;
        }
        listed
    }

    /// `table` is for the children's stride.
    pub fn first<const N: usize>(&mut self, simd: impl Simd, parents: Parents<N>, table: &StrideTable<N>) {
        apart!(simd, self.test_first(simd, parents, (&table.by_key, &table.probes)));
    }

    #[inline(always)]
    fn test_first<const N: usize>(
        &mut self,
        simd: impl Simd,
        parents: Parents<N>,
        (by_key, probes): (&[ProbeEntry], &[[Sixteen; N]]),
    ) {
        for index in 0..self.len.min(MAX_PENDING) {
            let head = &self.move_heads[index];
            let free = parents.free_in(simd, self.children[index], head);
            self.test(simd, index, &free, &by_key[usize::from(low_half(head))], probes);
        }
    }

    /// The next round, which may have no children.
    pub fn next<const N: usize>(&mut self, simd: impl Simd, parents: Parents<N>, table: &StrideTable<N>) {
        self.len = self.going_on.len;
        apart!(simd, self.test_next(simd, parents, (&table.entries, &table.probes)));
    }

    #[inline(always)]
    fn test_next<const N: usize>(
        &mut self,
        simd: impl Simd,
        parents: Parents<N>,
        (entries, probes): (&[ProbeEntry], &[[Sixteen; N]]),
    ) {
        for index in 0..self.len.min(MAX_PENDING) {
            let before = self.going_on.list[index] as usize % MAX_PENDING;
            let (child, head) = (self.children[before], self.move_heads[before]);
            (self.children[index], self.move_heads[index]) = (child, head);
            let entry = &entries[usize::from(low_half(&self.entries[before])) + 1];
            self.test(simd, index, &parents.free_in(simd, child, &head), entry, probes);
        }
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
        self.entries[index] = entry.to_word();
        self.lanes[index] = (free_lanes(simd, free, &probes[usize::from(entry.probe)]) as u16).to_le_bytes();
    }

    /// Takes from the children the moves that the rules against symmetry forbid. It alone branches on the data.
    #[inline(never)]
    pub fn prune<const N: usize>(&mut self, parents: Parents<N>, pruner: &Pruner<N>) {
        for index in 0..self.len.min(MAX_PENDING) {
            let (probe, lanes) = (low_half(&self.entries[index]), self.lanes[index]);
            if pruner.touches(probe, lanes[0]) {
                let free = parents.free_in(Portable, self.children[index], &self.move_heads[index]);
                self.lanes[index] = pruner.allowed(free, probe, lanes);
            }
        }
    }

    /// Gives the ways in which the children can fill their stride's first cell, and the whole of it.
    pub fn tally(&mut self, simd: impl Simd) -> (u64, u64) {
        apart!(simd, {
            let (len, [mut begun, mut whole], [mut expandable, mut going_on]) =
                (self.len.min(MAX_PENDING), [0; 2], [0; 2]);
            self.lanes[len..][..GROUP].fill([0; _]);
            self.entries[len..][..GROUP].fill(Word::default());
            let lanes = self.lanes.as_flattened().as_chunks::<GROUP>().0.as_chunks::<2>().0;
            let entries = self.entries.as_flattened().as_chunks::<GROUP>().0.as_chunks::<2>().0;
            for group in 0..len.div_ceil(GROUP) {
                let [firsts, seconds] = &simd.unzip(&lanes[group]);
                let (early, late) = (simd.unzip(&entries[2 * group]), simd.unzip(&entries[2 * group + 1]));
                let ([_, heads], [_, goes_on]) =
                    &(simd.unzip(&[early[0], late[0]]), simd.unzip(&[early[1], late[1]]));
                for word in 0..GROUP / 8 {
                    let word = |bytes: &[u8; GROUP]| u64::from_le_bytes(bytes.as_chunks().0[word]);
                    begun += u64::from((word(firsts) & word(heads)).count_ones());
                    whole += u64::from((word(firsts) & word(seconds)).count_ones());
                }
                let masks = (simd.overlaps(firsts, seconds), simd.overlaps(goes_on, goes_on));
                list_places(simd, masks.0, group, &mut self.expandable.list, &mut expandable);
                list_places(simd, masks.1, group, &mut self.going_on.list, &mut going_on);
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
        Parents { states, move_tails }: Parents<N>,
        from: Stride,
        next: &mut Level<N>,
    ) {
        let places = &self.expandable.list[..self.expandable.len];
        let new = next.push(places.len())..next.waiting;
        apart!(simd, {
            let (outputs, states, move_tails) = (from.outputs, states, move_tails);
            for (&index, child) in places.iter().zip(&mut next.states[new.clone()]) {
                let index = index as usize % MAX_PENDING;
                let (parent, candidate) = parent_and_candidate(self.children[index]);
                let (parent, tail) = (&states[parent], &move_tails[candidate]);
                child.free = free_after(simd, parent, &self.move_heads[index], tail.banks);
                child.follow(parent, outputs, &tail.outputs);
            }
        });
        apart!(simd, {
            let (stride, count) = (next.stride, places.len());
            let (children, lookups) =
                (&next.states[new.start..][..count], &mut next.lookups[new.start..][..count]);
            let lanes = &mut next.lanes[new.start..][..count];
            for child in 0..count {
                let index = places[child] as usize % MAX_PENDING;
                lookups[child] =
                    Lookup { probe: low_half(&self.entries[index]), key: stride.next_key(&children[child]) };
                lanes[child] = self.lanes[index][0] & self.lanes[index][1];
            }
        });
    }
}
