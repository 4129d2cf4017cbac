//! Estimates each depth's pruning threshold before the beam gets there.
//!
//! A stratified sample of the stored layer is expanded through the segment. The threshold at a depth is the value above
//! which the weighted sample counts `width` children.

use super::{
    candidates::Candidates,
    expand::Expander,
    layer::Layer,
    sample::Sample,
    schedule::{Schedule, UNITS_PER_NAT},
    segment::SegmentStep,
    storage::{Batch, PieceSet},
    tables::BeamTables,
    value::Evaluator,
};
use crate::search::{simd::Simd, survivors::BATCH};

/// A threshold that every child passes.
pub(super) const KEEP_ALL: i32 = i32::MIN / 2;
const STATES_FOR_GAINS: usize = 64;
/// Grades span 32 nats. Those not below the best of the sample are for the states that it has missed.
const GRADED_NATS: i32 = 26;
const NAT: i32 = UNITS_PER_NAT as i32;

/// The sample holds about this many members for each factor of e in rank.
fn density(layer_size: u64) -> usize {
    (layer_size.isqrt() * 2 / 3).clamp(48, 1024) as usize
}

/// The sample's children are thinned when there are more than this.
fn max_children(density: usize) -> usize {
    64 * density + 16 * BATCH
}

/// The sample and its children together, with room for their lists to grow.
pub(super) fn max_members(layer_size: u64) -> usize {
    2 * max_children(density(layer_size))
}

pub(super) struct ThresholdSampler<const N: usize> {
    sample: Sample<N>,
    density: usize,
    /// For the depth that the sample has reached.
    pub evaluator: Evaluator,
    /// Holds every piece that is free in some member of the layer.
    free_somewhere: PieceSet,
    children: Sample<N>,
    batches: [Box<Batch<N>>; 2],
    expander: Box<Expander>,
}

impl<const N: usize> ThresholdSampler<N> {
    pub fn new(evaluator: Evaluator) -> ThresholdSampler<N> {
        ThresholdSampler {
            sample: Sample::default(),
            density: 1,
            evaluator,
            free_somewhere: PieceSet::ALL,
            children: Sample::default(),
            batches: [Batch::new(), Batch::new()],
            expander: Expander::new(),
        }
    }

    pub fn begin(
        &mut self,
        simd: impl Simd,
        tables: &BeamTables,
        layer: &Layer,
        (evaluator, free): (&Evaluator, &PieceSet),
        layer_size: u64,
    ) {
        (self.density, self.evaluator, self.free_somewhere) = (density(layer_size), evaluator.clone(), *free);
        self.sample.draw_from(simd, tables, layer, self.density);
        self.children.members.clear_for(max_children(self.density) + BATCH);
    }

    /// A value from which the grades of the children of the last step can count.
    pub fn grade_base(&self, threshold: i32) -> i32 {
        let best = self.sample.members.values.iter().copied().max().unwrap_or(0);
        threshold.max(best - GRADED_NATS * NAT)
    }

    pub fn len(&self) -> usize {
        self.sample.members.len()
    }

    pub fn population(&self) -> u64 {
        self.sample.population()
    }

    /// Takes one step, and gives the candidates and the threshold that keep about `width` children.
    pub fn step(
        &mut self,
        simd: impl Simd,
        tables: &BeamTables,
        (start, depth): (usize, usize),
        width: u64,
    ) -> (SegmentStep, i32) {
        // A layer holds no values.
        let revalues = depth == start || Schedule::at(depth, tables.steps()).revalues();
        if revalues {
            self.revalue(simd, tables);
        }
        let few = self.sample.members.states.iter().step_by(self.len().div_ceil(STATES_FOR_GAINS));
        let gains = self.evaluator.gains(simd, &tables.classes, &few.copied().collect::<Vec<_>>());
        let candidates =
            Candidates::new(tables, depth, &self.evaluator, &gains, |piece| self.free_somewhere.has(piece));
        let threshold = self.threshold(simd, &candidates, width);
        self.children.thin(threshold, self.density);
        self.sample.copy_from(&self.children);
        let step = SegmentStep { candidates, evaluator: revalues.then(|| self.evaluator.clone()), width };
        self.evaluator.advance(tables, depth);
        (step, threshold)
    }

    fn revalue(&mut self, simd: impl Simd, tables: &BeamTables) {
        let (mut loose_sides, batch, members) = (Vec::new(), &mut self.batches[0], &mut self.sample.members);
        tables.classes.count_loose_sides(simd, &members.states, &mut loose_sides);
        for first in (0..members.len()).step_by(BATCH) {
            batch.load(members, first);
            self.evaluator.revalue(simd, &tables.classes, (&loose_sides, 0), batch);
            members.values[first..][..batch.len].copy_from_slice(&batch.values[..batch.len]);
        }
    }

    /// Lowers a floor until more than `width` children reach it. They are left in `children`.
    fn threshold(&mut self, simd: impl Simd, candidates: &Candidates, width: u64) -> i32 {
        let start = self.sample.value_at_rank(width.min(self.population()).div_ceil(2));
        let mut floor = start - NAT * 3 / 2;
        loop {
            self.expand(simd, candidates, floor);
            let found = self.children.population();
            if found > width {
                return self.children.value_at_rank(width);
            } else if floor == KEEP_ALL {
                return KEEP_ALL;
            }
            // The children double about every two thirds of a nat.
            let doublings = (2 * width / found.max(1)).ilog2().min(4) as i32;
            floor -= (NAT / 2 + doublings * NAT * 2 / 3).max((start - floor) / 3);
            if start - floor > 40 * NAT {
                floor = KEEP_ALL;
            }
        }
    }

    /// Makes the children that reach the floor, each with its parent's weight.
    fn expand(&mut self, simd: impl Simd, candidates: &Candidates, floor: i32) {
        let [parents, children] = &mut self.batches;
        self.children.clear();
        for first in (0..self.sample.members.len()).step_by(BATCH) {
            parents.load(&self.sample.members, first);
            let mut is_done = false;
            while !is_done {
                is_done = self.expander.expand(simd, (candidates, floor, 0), parents, children);
                self.children.take(children, &self.sample);
                if self.children.members.len() > max_children(self.density) {
                    self.children.make_room(self.density);
                }
            }
        }
    }
}
