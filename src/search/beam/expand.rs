//! The beam's inner loop: expands a batch of states, and writes the children whose value reaches a threshold.
//!
//! Candidates are sorted by gain, so a parent is tested against eight at a time with SIMD, until one falls short.

use std::ops::Range;

use super::{
    candidates::{CandidateBlock, CandidateLists, Candidates, MAX_NEED},
    storage::{Batch, MAX_SEGMENT_STEPS},
};
use crate::search::{
    simd::{LANES, Simd, apart},
    survivors::{BATCH, MAX_PENDING, Survivors, parent_and_candidate, pending, sift},
};

/// A parent's next block of candidates.
type Cursor = u32;

/// Goes through the candidates list by list, and each list a block for every parent at a time.
/// It can stop wherever the children's batch fills up.
pub(super) struct Expander {
    lists_begun: usize,
    /// The gain that each parent needs.
    needs: [i16; BATCH],
    /// Each parent's value and need, given what the list at hand leaves unmatched.
    worths: [i32; BATCH],
    list_needs: [i16; BATCH],
    cursors: [Cursor; BATCH],
    open_cursors: usize,
    goes_on: [u8; BATCH],
    survivors: Survivors,
    is_new: [u8; MAX_PENDING],
    unwritten: Range<usize>,
}

impl Expander {
    pub fn new() -> Box<Expander> {
        Box::new(Expander {
            lists_begun: 0,
            needs: [0; _],
            worths: [0; _],
            list_needs: [0; _],
            cursors: [0; _],
            open_cursors: 0,
            goes_on: [0; _],
            survivors: Survivors::new(),
            is_new: [0; _],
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
            let first = self.unwritten.start;
            apart!(simd, self.write(simd, candidates, step, parents, children));
            if let Some(slow_path) = &candidates.slow_path {
                let written = &self.survivors.list[first..self.unwritten.start];
                slow_path.finish((written, threshold), parents, children);
                if !self.unwritten.is_empty() && children.len < BATCH {
                    continue;
                }
            }
            if !self.unwritten.is_empty() {
                return false;
            }
            let tested = if self.open_cursors > 0 {
                apart!(simd, self.test_next_blocks(simd, candidates, parents))
            } else if let Some(lists) = candidates.lists.get(self.lists_begun) {
                self.lists_begun += 1;
                if lists.broken == [false; 2] {
                    apart!(simd, self.open_matching(simd, candidates, lists, parents, threshold))
                } else {
                    apart!(simd, self.open_breaking(simd, candidates, lists, parents))
                }
            } else {
                self.lists_begun = 0;
                return true;
            };
            let lists = &candidates.lists[self.lists_begun - 1];
            let mut listed = self.survivors.list(simd, tested);
            self.open_cursors =
                if lists.fit_a_block { 0 } else { sift(&mut self.cursors, &self.goes_on, tested) };
            if lists.broken != [false; 2] {
                listed = apart!(simd, self.drop_matches(candidates, lists, parents, listed));
            }
            if !candidates.earlier_identical.is_empty() {
                listed = self.drop_identical(candidates, parents, listed);
            }
            self.unwritten = 0..listed;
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
        threshold: i32,
    ) -> usize {
        for (need, value) in self.needs.iter_mut().zip(&parents.values) {
            *need = (threshold - value).clamp(-MAX_NEED, MAX_NEED) as i16;
        }
        (self.worths, self.list_needs) = (parents.values, self.needs);
        let (len, wiring, blocks, first_block) =
            (parents.len.min(BATCH), candidates.wiring, &*candidates.blocks, lists.first_block());
        let block_of = |parent: usize| first_block(parents.states[parent].inputs(wiring));
        if lists.fit_a_block {
            for parent in 0..len {
                self.test(simd, parents, parent, parent as u8, &blocks[block_of(parent) as usize]);
            }
        } else {
            for parent in 0..len {
                self.test_and_advance(simd, blocks, parents, parent, pending(parent as u8, block_of(parent)));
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
        lists: &CandidateLists,
        parents: &Batch<N>,
    ) -> usize {
        self.needs[parents.len..].fill(MAX_NEED as i16);
        let mut any = 0;
        for (group, needs) in self.needs.as_chunks::<LANES>().0.iter().enumerate() {
            let mask = !simd.at_least(needs, lists.best_gain + 1);
            (self.survivors.masks[group], self.survivors.bases[group]) = (mask, (group * LANES) as u32);
            any |= mask;
        }
        let active = if any == 0 { 0 } else { self.survivors.list(simd, BATCH / LANES).min(BATCH) };
        let keep = lists.broken.map(|broken| if broken { 0 } else { u8::MAX });
        let (wiring, blocks, first_block) = (candidates.wiring, &*candidates.blocks, lists.first_block());
        for index in 0..active {
            let parent = usize::from(self.survivors.list[index] as u8);
            let [first, second] = parents.states[parent].inputs(wiring);
            let unmet = lists.unmet[0][usize::from(first)] + lists.unmet[1][usize::from(second)];
            self.worths[parent] = parents.values[parent] + i32::from(unmet);
            self.list_needs[parent] = self.needs[parent] - unmet;
            self.cursors[index] = pending(parent as u8, first_block([first & keep[0], second & keep[1]]));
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
    ) -> usize {
        let (active, blocks) = (self.open_cursors.min(BATCH), &*candidates.blocks);
        for index in 0..active {
            self.test_and_advance(simd, blocks, parents, index, self.cursors[index]);
        }
        active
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
            let (parent, candidate) = parent_and_candidate(child);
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
        let list = &self.survivors.list[self.unwritten.start..][..count];
        for (&child, state) in list.iter().zip(&mut children.states[start..]) {
            let (parent, candidate) = parent_and_candidate(child);
            parents.states[parent].place(simd, wiring, &table[candidate].placement, state);
        }
        for ((&child, pointer), value) in
            list.iter().zip(&mut children.pointers[start..]).zip(&mut children.values[start..])
        {
            let (parent, candidate) = parent_and_candidate(child);
            let (candidate, before) = (&table[candidate], &parents.pointers[parent]);
            *pointer = *before;
            (pointer.moves[step], pointer.cost) = (candidate.mov, before.cost + candidate.cost);
            *value = self.worths[parent] + candidate.gain;
        }
        self.unwritten.start += count;
        children.len += count;
    }
}
