//! The beam's inner loop: expands a batch of states, and writes the children whose value reaches a threshold.
//!
//! Candidates are sorted by gain, so a parent is tested against eight at a time with SIMD, until one falls short.

use std::ops::Range;

use super::{
    candidates::{
        CandidateBlock, CandidateLists, Candidates, ListHead, MAX_NEED, parent_and_lists, parent_and_place,
    },
    storage::{Batch, MAX_SEGMENT_STEPS},
};
use crate::search::{
    simd::{LANES, Simd, apart},
    survivors::{BATCH, MAX_PENDING, Pending, Survivors, parent_and_candidate, pending, sift},
};

/// Past this many children, fewer parents are taken at once. No one parent has as many.
const MAX_CHILDREN: usize = 8192;

/// A parent's next block of candidates.
type Cursor = u32;

/// Goes through the candidates list by list, and each list a block for every parent at a time. It then writes the
/// children in the order of their parents, and can stop wherever their batch fills up.
pub(super) struct Expander {
    /// The gain that each parent needs.
    needs: [i16; BATCH],
    /// Each parent's value, for each of the lists, given what those leave unmatched; and its need, for those at hand.
    worths: [[i32; 4]; BATCH],
    list_needs: [i16; BATCH],
    /// The most that each parent can gain with a break.
    best_breaking: [i16; BATCH],
    cursors: [Cursor; BATCH],
    goes_on: [u8; BATCH],
    survivors: Survivors,
    is_new: [u8; MAX_PENDING],
    parents_listed: usize,
    children: Vec<Pending>,
    unsorted: Vec<Pending>,
    unwritten: Range<usize>,
}

impl Expander {
    pub fn new() -> Box<Expander> {
        Box::new(Expander {
            needs: [0; _],
            worths: [[0; _]; _],
            list_needs: [0; _],
            best_breaking: [0; _],
            cursors: [0; _],
            goes_on: [0; _],
            survivors: Survivors::new(),
            is_new: [0; _],
            parents_listed: 0,
            children: Vec::new(),
            unsorted: Vec::new(),
            unwritten: 0..0,
        })
    }

    /// Adds children to their batch until it is full, and says whether the parents have no more.
    /// If so, it is ready for other parents. `step` is the place of this move in the back-pointers.
    pub fn expand<const N: usize>(
        &mut self,
        simd: impl Simd,
        (candidates, threshold, step): (&Candidates, i32, usize),
        parents: &Batch<N>,
        children: &mut Batch<N>,
    ) -> bool {
        loop {
            while !self.unwritten.is_empty() {
                if children.len == BATCH {
                    return false;
                }
                let first = self.unwritten.start;
                apart!(simd, self.write(simd, candidates, step, parents, children));
                if let Some(slow_path) = &candidates.slow_path {
                    slow_path.finish(
                        (&self.children[first..self.unwritten.start], threshold),
                        parents,
                        children,
                    );
                }
            }
            if self.parents_listed == parents.len {
                self.parents_listed = 0;
                return true;
            }
            let mut range = self.parents_listed..parents.len;
            while !self.list_children(simd, (candidates, threshold), parents, range.clone()) {
                range.end -= range.len() / 2;
            }
            (self.parents_listed, self.unwritten) = (range.end, 0..self.children.len());
        }
    }

    /// Of these parents, in their order. Gives false if there are too many.
    fn list_children<const N: usize>(
        &mut self,
        simd: impl Simd,
        (candidates, threshold): (&Candidates, i32),
        parents: &Batch<N>,
        range: Range<usize>,
    ) -> bool {
        apart!(
            simd,
            for (need, value) in self.needs.iter_mut().zip(&parents.values) {
                *need = (threshold - value).clamp(-MAX_NEED, MAX_NEED) as i16;
            }
        );
        self.needs[..range.start].fill(MAX_NEED as i16);
        self.needs[range.end..].fill(MAX_NEED as i16);
        self.children.clear();
        let (mut runs, mut least_need) = (0, i16::MIN);
        for (number, lists) in candidates.lists.iter().enumerate() {
            let breaks = number > 0 && !lists.is_hole;
            if number == 1 {
                least_need = apart!(simd, self.rule_out_breaks());
            }
            let mut tested = match number {
                0 => apart!(simd, self.open_matching(simd, candidates, lists, parents)),
                _ if least_need > lists.best_gain => continue,
                _ => apart!(simd, self.open_breaking(simd, candidates, number, parents)),
            };
            while tested > 0 {
                let mut listed = self.survivors.list(simd, tested);
                if breaks {
                    listed = apart!(simd, self.drop_matches(candidates, lists, parents, listed));
                }
                if !candidates.earlier_identical.is_empty() && !lists.is_hole {
                    listed = self.drop_identical(candidates, parents, listed);
                }
                if self.children.len() + listed > MAX_CHILDREN {
                    return false;
                }
                self.children.extend_from_slice(&self.survivors.list[..listed]);
                runs += usize::from(listed > 0);
                tested = if lists.fit_a_block { 0 } else { sift(&mut self.cursors, &self.goes_on, tested) };
                if tested > 0 {
                    apart!(simd, self.test_next_blocks(simd, candidates, parents, tested));
                }
            }
        }
        if runs > 1 {
            apart!(simd, self.sort_by_parent());
        }
        true
    }

    /// Puts every break out of the reach of the parents that can afford none. Gives the least need that is left.
    #[inline(always)]
    fn rule_out_breaks(&mut self) -> i16 {
        let mut least = MAX_NEED as i16;
        for (need, &best) in self.needs.iter_mut().zip(&self.best_breaking) {
            *need = if best < *need { MAX_NEED as i16 } else { *need };
            least = least.min(*need);
        }
        least
    }

    /// A stable counting sort.
    #[inline(always)]
    fn sort_by_parent(&mut self) {
        std::mem::swap(&mut self.children, &mut self.unsorted);
        self.children.resize(self.unsorted.len(), 0);
        let (mut places, mut total) = ([0u16; BATCH], 0);
        for &child in &self.unsorted {
            places[parent_and_place(child).0] += 1;
        }
        for place in &mut places {
            total += std::mem::replace(place, total);
        }
        for &child in &self.unsorted {
            let place = &mut places[parent_and_place(child).0];
            self.children[usize::from(*place)] = child;
            *place += 1;
        }
    }

    /// Tests the first block of the candidates that break nothing, for every parent.
    #[inline(always)]
    fn open_matching<const N: usize>(
        &mut self,
        simd: impl Simd,
        candidates: &Candidates,
        lists: &CandidateLists,
        parents: &Batch<N>,
    ) -> usize {
        for (worths, &value) in self.worths.iter_mut().zip(&parents.values) {
            *worths = [value; 4];
        }
        self.list_needs = self.needs;
        let (len, wiring, blocks, head) =
            (parents.len.min(BATCH), candidates.wiring, &*candidates.blocks, lists.head());
        if lists.fit_a_block {
            for parent in 0..len {
                let ListHead { block, best_breaking } = head(parents.states[parent].inputs(wiring));
                self.best_breaking[parent] = best_breaking;
                self.test(simd, parents, parent, parent as u8, &blocks[usize::from(block)]);
            }
        } else {
            for parent in 0..len {
                let ListHead { block, best_breaking } = head(parents.states[parent].inputs(wiring));
                self.best_breaking[parent] = best_breaking;
                self.test_and_advance(simd, blocks, parents, parent, pending(parent as u8, block.into()));
            }
        }
        len
    }

    /// Tests the first block for each parent that can afford the list's best candidate.
    #[inline(always)]
    fn open_breaking<const N: usize>(
        &mut self,
        simd: impl Simd,
        candidates: &Candidates,
        number: usize,
        parents: &Batch<N>,
    ) -> usize {
        let lists = &candidates.lists[number];
        let out_of_reach = lists.best_gain + 1;
        for (group, needs) in self.needs.as_chunks::<LANES>().0.iter().enumerate() {
            let mask = !simd.at_least(needs, out_of_reach);
            (self.survivors.masks[group], self.survivors.bases[group]) = (mask, (group * LANES) as u32);
        }
        let active = self.survivors.list(simd, BATCH / LANES).min(BATCH);
        let (wiring, blocks, block_and_unmet) =
            (candidates.wiring, &*candidates.blocks, lists.block_and_unmet());
        for index in 0..active {
            let parent = usize::from(self.survivors.list[index] as u8);
            let (block, unmet) = block_and_unmet(parents.states[parent].inputs(wiring));
            self.worths[parent][number % 4] = parents.values[parent] + i32::from(unmet);
            self.list_needs[parent] = self.needs[parent] - unmet;
            self.cursors[index] = pending(parent as u8, block.into());
        }
        if lists.is_hole {
            for index in 0..active {
                let (parent, block) = parent_and_candidate(self.cursors[index]);
                self.survivors.masks[index] = (blocks[block].gains[0] >= self.list_needs[parent]).into();
                self.survivors.bases[index] = pending(parent as u8, blocks[block].probe.first);
            }
            return active;
        }
        for index in 0..active {
            self.test_and_advance(simd, blocks, parents, index, self.cursors[index]);
        }
        active
    }

    #[inline(always)]
    fn test_next_blocks<const N: usize>(
        &mut self,
        simd: impl Simd,
        candidates: &Candidates,
        parents: &Batch<N>,
        active: usize,
    ) {
        let blocks = &*candidates.blocks;
        for index in 0..active.min(BATCH) {
            self.test_and_advance(simd, blocks, parents, index, self.cursors[index]);
        }
    }

    /// Tests a cursor's block. If even its last candidate is good enough, the cursor goes on to the next.
    #[inline(always)]
    fn test_and_advance<const N: usize>(
        &mut self,
        simd: impl Simd,
        blocks: &[CandidateBlock],
        parents: &Batch<N>,
        index: usize,
        cursor: Cursor,
    ) {
        let (parent, block) = parent_and_candidate(cursor);
        self.goes_on[index] = self.test(simd, parents, index, parent as u8, &blocks[block]) >> (LANES - 1);
        self.cursors[index] = cursor + 1;
    }

    /// Notes the candidates that a parent can take, and gives those that are good enough, free or not.
    #[inline(always)]
    fn test<const N: usize>(
        &mut self,
        simd: impl Simd,
        parents: &Batch<N>,
        index: usize,
        parent: u8,
        block: &CandidateBlock,
    ) -> u8 {
        let good = simd.at_least(&block.gains, self.list_needs[usize::from(parent)]);
        self.survivors.masks[index] =
            good & parents.states[usize::from(parent)].free_lanes(simd, &block.probe);
        self.survivors.bases[index] = pending(parent, block.probe.first);
        good
    }

    /// Drops the children that match on a side taken as broken: another list gives them.
    #[inline(always)]
    fn drop_matches<const N: usize>(
        &mut self,
        candidates: &Candidates,
        lists: &CandidateLists,
        parents: &Batch<N>,
        mut listed: usize,
    ) -> usize {
        let table = &*candidates.table;
        for input in (0..2).filter(|&input| lists.broken[input]) {
            let seam = candidates.wiring.inputs[input];
            listed = self.retain(listed, |parent, candidate| {
                table[candidate].inputs[input] != parents.states[parent].seam(seam)
            });
        }
        listed
    }

    /// Of identical pieces, only the first that is free is tried.
    fn drop_identical<const N: usize>(
        &mut self,
        candidates: &Candidates,
        parents: &Batch<N>,
        listed: usize,
    ) -> usize {
        self.retain(listed, |parent, candidate| {
            let piece = candidates.table[candidate].piece();
            let earlier = candidates.earlier_identical[usize::from(piece)];
            (earlier == piece) | !parents.states[parent].is_free(earlier)
        })
    }

    #[inline(always)]
    fn retain(&mut self, listed: usize, keeps: impl Fn(usize, usize) -> bool) -> usize {
        let list = self.survivors.list.first_chunk_mut::<MAX_PENDING>().expect("the list is longer");
        for (&child, is_new) in list[..listed].iter().zip(&mut self.is_new) {
            let (parent, candidate) = parent_and_place(child);
            *is_new = keeps(parent, candidate).into();
        }
        sift(list, &self.is_new, listed)
    }

    /// In two loops, as one has too many addresses for the registers of x86.
    #[inline(always)]
    fn write<const N: usize>(
        &mut self,
        simd: impl Simd,
        candidates: &Candidates,
        step: usize,
        parents: &Batch<N>,
        children: &mut Batch<N>,
    ) {
        let (start, count) = (children.len, self.unwritten.len().min(BATCH - children.len));
        let (wiring, table, step) = (candidates.wiring, &*candidates.table, step.min(MAX_SEGMENT_STEPS - 1));
        let list = &self.children[self.unwritten.start..][..count];
        for (&child, state) in list.iter().zip(&mut children.states[start..]) {
            let (parent, candidate) = parent_and_place(child);
            parents.states[parent].place(simd, wiring, &table[candidate].placement, state);
        }
        for ((&child, pointer), value) in
            list.iter().zip(&mut children.pointers[start..]).zip(&mut children.values[start..])
        {
            let (parent, candidate) = parent_and_place(child);
            let candidate = &table[candidate];
            *pointer = parents.pointers[parent];
            pointer.moves[step] = candidate.mov;
            pointer.cost += candidate.cost;
            *value = self.worths.as_flattened()[parent_and_lists(child)] + candidate.gain;
        }
        self.unwritten.start += count;
        children.len += count;
    }
}
