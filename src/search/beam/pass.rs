//! The beam's outer loop: one pass over the board, as a state machine that can stop after any batch.
//!
//! For each segment of cells, it estimates the pruning thresholds, expands the stored layer through the segment, and
//! stores the states that come out as the next layer.

use super::{
    BeamSpec, DeadEnd,
    ancestry::Ancestry,
    greedy,
    schedule::Schedule,
    segment::Segment,
    spec::STEP_WORK,
    storage::{BREAK, BackPointer, Layer, MAX_SEGMENT_STEPS},
    tables::BeamTables,
    thresholds::ThresholdSampler,
    value::Evaluator,
};
use crate::{
    puzzle::Board,
    search::{
        simd::{Job, Simd},
        state::State,
        survivors::BATCH,
    },
};

/// What turning to a batch costs, in states made.
const BATCH_WORK: u64 = 8;

pub(super) struct Pass<const N: usize> {
    pub spec: BeamSpec,
    pub tables: BeamTables,
    pub ancestry: Ancestry,
    /// The stored layer, its depth, and the evaluator for that depth.
    pub layer: Layer<N>,
    pub depth: usize,
    pub evaluator: Evaluator,
    sampler: ThresholdSampler<N>,
    segment: Segment<N>,
    /// Where the segment under way ends; `None` if it is yet to begin.
    segment_end: Option<usize>,
    pub work: u64,
    pub states_kept: u64,
    pub dropped_a_state: bool,
    /// The rules leave no state of the layer a child.
    is_stuck: bool,
}

impl<const N: usize> Pass<N> {
    pub fn new(tables: BeamTables, spec: BeamSpec) -> Pass<N> {
        let (evaluator, mut layer) = (Evaluator::new(&tables), Layer::default());
        layer.push(State::start(&tables.plan), BackPointer::default(), 0);
        Pass {
            ancestry: Ancestry::default(),
            depth: 0,
            sampler: ThresholdSampler::new(evaluator.clone()),
            segment: Segment::new(),
            segment_end: None,
            work: 0,
            states_kept: 0,
            dropped_a_state: false,
            is_stuck: false,
            spec,
            tables,
            layer,
            evaluator,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_stuck || self.depth == self.tables.steps() || self.spec.width_at(self.depth) == 0
    }

    pub fn progress(&self) -> f64 {
        let loaded = self.segment.loaded as f64 / self.layer.len() as f64;
        let steps = self.segment_end.map_or(0.0, |end| (end - self.depth) as f64 * loaded);
        (self.depth as f64 + steps) / self.tables.steps().max(1) as f64
    }

    /// Once finished: the best board, and whether no filling can be better.
    pub fn result(&self) -> Option<(Board, bool)> {
        let layer = (self.is_finished() && !self.is_stuck).then_some(&self.layer)?;
        if self.depth < self.tables.steps() {
            let (&best, _) = layer.pointers.iter().zip(&layer.values).max_by_key(|&(_, value)| value)?;
            let moves = greedy::finish(&self.tables, self.ancestry.moves(best))?;
            return Some((self.tables.board(&moves), false));
        }
        let &best = layer.pointers.iter().min_by_key(|pointer| pointer.cost / BREAK)?;
        Some((self.tables.board(&self.ancestry.moves(best)), best.cost < BREAK || !self.dropped_a_state))
    }

    /// Once it has filled every cell: the boards of the last layer, those with the fewest breaks first.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let pointers = if self.depth == self.tables.steps() { &self.layer.pointers[..] } else { &[] };
        let breaks = |pointer: &BackPointer| pointer.cost / BREAK;
        let fewest = pointers.iter().map(breaks).min().unwrap_or(0);
        let most = pointers.iter().map(breaks).max().unwrap_or(0);
        let with = move |count| pointers.iter().filter(move |pointer| breaks(pointer) == count);
        (fewest..=most).flat_map(with).map(|&pointer| self.tables.board(&self.ancestry.moves(pointer)))
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        self.is_stuck.then(|| DeadEnd {
            cells: self.tables.rules.cells_before[self.depth],
            cell: self.tables.plan.steps[self.depth].cell,
            is_proved: !self.dropped_a_state,
        })
    }

    pub fn set_width(&mut self, width: u64) {
        if width == self.spec.width_at(self.depth) || self.is_finished() {
            return;
        }
        self.spec.changes.retain(|&(from, _)| from < self.depth);
        if self.depth == 0 {
            self.spec.width = width
        } else {
            self.spec.changes.push((self.depth, width))
        }
        self.segment_end = None;
    }

    fn begin_segment(&mut self, steps: usize) {
        let (end, all) = (self.depth + steps, self.tables.steps());
        let layer_size = self.spec.layer_size(self.depth, end, all);
        self.segment.begin(layer_size, self.spec.room(), self.tables.classes.parts.len());
        self.sampler.begin(
            &self.layer,
            &self.evaluator,
            layer_size.max(self.spec.layer_size(self.depth, self.depth + 1, all)),
        );
        self.segment_end = Some(end);
    }

    fn sample_step(&mut self, simd: impl Simd, end: usize) {
        let depth = self.depth + self.segment.steps.len();
        let width =
            self.spec.children((self.depth, end), depth, self.tables.steps(), self.sampler.population());
        self.segment.steps.push(self.sampler.step(simd, &self.tables, depth, width));
        self.work += STEP_WORK + 4 * self.sampler.len() as u64;
        if self.sampler.len() == 0 {
            // The rules have stopped the whole sample, so the next one is drawn from whatever states get this far.
            self.segment_end = Some(depth + 1);
        }
    }

    fn end_segment(&mut self, end: usize) {
        let next_layer = &mut self.segment.next_layer;
        if next_layer.len() == 0 && end > self.depth + 1 {
            // A raised threshold may have stopped every state that could go on. That cannot happen in a single step.
            return self.begin_segment(1);
        }
        self.dropped_a_state |= !self.segment.steps.iter().all(|step| step.keeps_all());
        if next_layer.len() == 0 {
            self.is_stuck = true;
            return;
        }
        // Lines of descent that do not merge would make the ancestry too large; pruning the layer ends some.
        while next_layer.len() > BATCH
            && self.ancestry.pointers_with(self.layer.len(), &next_layer.pointers)
                > self.spec.max_pointers(self.depth)
        {
            next_layer.prune_to(next_layer.len() / 2);
            self.dropped_a_state = true;
        }
        self.ancestry.add_segment(&self.layer.pointers, end - self.depth, &mut next_layer.pointers);
        std::mem::swap(&mut self.layer, next_layer);
        (self.evaluator, self.depth, self.segment_end) = (self.sampler.evaluator.clone(), end, None);
    }
}

/// Goes on, a batch at a time, until this much work has been done since the start.
pub(super) struct RunTo<'a, const N: usize> {
    pub pass: &'a mut Pass<N>,
    pub work: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let RunTo { pass, work } = self;
        while pass.work < work && !pass.is_finished() {
            match pass.segment_end {
                None => pass.begin_segment((pass.tables.steps() - pass.depth - 1) % MAX_SEGMENT_STEPS + 1),
                Some(end) if pass.depth + pass.segment.steps.len() < end => pass.sample_step(simd, end),
                Some(end) if pass.segment.is_over() => pass.end_segment(end),
                Some(_) => {
                    let (step, made) = pass.segment.advance(simd, &pass.tables.classes, &pass.layer);
                    pass.states_kept += made;
                    pass.work +=
                        BATCH_WORK + Schedule::at(pass.depth + step, pass.tables.steps()).work_for(made);
                }
            }
        }
    }
}
