//! The beam's outer loop: one pass over the board, as a state machine that can stop after any batch.
//!
//! For each segment of cells, it estimates the pruning thresholds, has the stored layer expanded through the segment,
//! by its own worker and any helpers, and stores the states that come out as the next layer.

use std::sync::Arc;

use super::{
    BeamSpec, DeadEnd,
    collector::{Collector, Totals},
    greedy,
    layer::Layer,
    queue::TaskQueue,
    rebuild::PathStack,
    segment::{Segment, SegmentStep, Thresholds},
    sharding,
    spec::{STEP_WORK, max_layer_bytes, max_waiting_bytes},
    storage::{BREAK, MAX_SEGMENT_STEPS, PieceSet},
    tables::BeamTables,
    thresholds::ThresholdSampler,
    tree::Cursor,
    value::Evaluator,
    worker::Worker,
};
use crate::{
    puzzle::Board,
    search::simd::{Job, Portable, Simd},
};

/// Of a layer with over this many states for each unit of width, as after a sharp narrowing, only the best go on.
const MAX_SURPLUS: u64 = 8;

/// All that a pass needs to go on from its stored layer. It is the same for every size of state.
pub(super) struct Stored {
    pub spec: BeamSpec,
    pub tables: Arc<BeamTables>,
    pub layer: Arc<Layer>,
    /// For the layer's depth.
    pub evaluator: Evaluator,
    /// Holds every piece that is free in some state of the layer.
    pub free: PieceSet,
    pub dropped_a_state: bool,
    /// The rules leave no state of the layer a child.
    is_stuck: bool,
}

enum Phase {
    /// The next segment has this many steps at most.
    Beginning(usize),
    Sampling {
        layer: Arc<Layer>,
        end: usize,
        steps: Vec<SegmentStep>,
        thresholds: Thresholds,
    },
    Expanding(Box<Collector>),
}

pub(super) struct Pass<const N: usize> {
    pub stored: Stored,
    phase: Phase,
    sampler: ThresholdSampler<N>,
    queue: TaskQueue,
    worker: Worker<N>,
    /// Of all threads.
    pub totals: Totals,
    /// Of this thread alone, with any task under way.
    pub own_work: u64,
}

impl Stored {
    pub fn depth(&self) -> usize {
        self.layer.depth()
    }

    pub fn is_finished(&self) -> bool {
        self.is_stuck || self.depth() == self.tables.steps() || self.spec.width_at(self.depth()) == 0
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        self.is_stuck.then(|| DeadEnd {
            cells: self.tables.rules.cells_before[self.depth()],
            cell: self.tables.plan.steps[self.depth()].cell,
            is_proved: !self.dropped_a_state,
        })
    }

    /// A beam that has kept every state stays whole, as it may yet prove its board the best.
    fn keep_own_part(&mut self) {
        if let Some(shard) = self.spec.shard.if_partial()
            && self.dropped_a_state
            && sharding::is_divided(self.depth(), self.tables.steps())
            && let Some(part) = sharding::part_of(&self.layer, shard)
        {
            self.layer = part.into();
        }
    }
}

impl<const N: usize> Pass<N> {
    pub fn new(tables: BeamTables, spec: BeamSpec, queue: TaskQueue) -> Pass<N> {
        let evaluator = Evaluator::new(&tables);
        Pass {
            phase: Phase::Beginning(MAX_SEGMENT_STEPS),
            sampler: ThresholdSampler::new(evaluator.clone()),
            stored: Stored {
                spec,
                tables: tables.into(),
                layer: Layer::root().into(),
                evaluator,
                free: PieceSet::ALL,
                dropped_a_state: false,
                is_stuck: false,
            },
            queue,
            worker: Worker::new(),
            totals: Totals::default(),
            own_work: 0,
        }
    }

    pub fn progress(&self) -> f64 {
        let steps = match &self.phase {
            Phase::Expanding(collector) => collector.segment.steps.len() as f64 * collector.progress(),
            _ => 0.0,
        };
        (self.stored.depth() as f64 + steps) / self.stored.tables.steps().max(1) as f64
    }

    /// Once finished: the best board, and whether no filling can be better.
    pub fn result(&self) -> Option<(Board, bool)> {
        let Stored { tables, layer, is_stuck, dropped_a_state, .. } = &self.stored;
        if *is_stuck || !self.stored.is_finished() {
            return None;
        } else if layer.depth() < tables.steps() {
            return Some((tables.board(&greedy::finish(tables, layer.best(1).paths().next()?)?), false));
        }
        self.boards().next().map(|(board, breaks)| (board, breaks == 0 || !dropped_a_state))
    }

    /// Once it has filled every cell: the boards of the last layer, each with its breaks, the fewest first.
    pub fn boards(&self) -> impl Iterator<Item = (Board, u16)> {
        let Stored { tables, layer, .. } = &self.stored;
        let chunks = if layer.depth() == tables.steps() { &layer.chunks[..] } else { &[] };
        let mut stack = PathStack::<N>::new(Portable, tables, layer.depth());
        let mut breaks = Vec::new();
        for chunk in chunks {
            let mut cursor = Cursor::new(layer.depth());
            let breaks_of = |leaf| {
                cursor.seek(chunk, leaf);
                (stack.follow(Portable, tables, &cursor.path).1 / BREAK) as u16
            };
            breaks.push((0..chunk.len()).map(breaks_of).collect::<Vec<_>>());
        }
        let all = || breaks.iter().flatten().copied();
        let counts = all().min().unwrap_or(1)..=all().max().unwrap_or(0);
        let places = counts.flat_map(move |count| (0..chunks.len()).map(move |index| (count, index)));
        places.flat_map(move |(count, index)| {
            let leaves: Vec<usize> =
                (0..chunks[index].len()).filter(|&leaf| breaks[index][leaf] == count).collect();
            let mut cursor = Cursor::new(layer.depth());
            leaves.into_iter().map(move |leaf| {
                cursor.seek(&chunks[index], leaf);
                (tables.board(&cursor.path), count)
            })
        })
    }

    pub fn set_width(&mut self, width: u64) {
        let depth = self.stored.depth();
        if width == self.stored.spec.width_at(depth) || self.stored.is_finished() {
            return;
        }
        let spec = &mut self.stored.spec;
        spec.changes.retain(|&(from, _)| from < depth);
        if depth == 0 {
            spec.width = width
        } else {
            spec.changes.push((depth, width))
        }
        self.queue.close();
        self.worker.drop_task();
        self.phase = Phase::Beginning(MAX_SEGMENT_STEPS);
    }

    fn begin_segment(&mut self, simd: impl Simd, max_steps: usize) -> Phase {
        let Stored { spec, tables, layer, evaluator, free, .. } = &self.stored;
        let (depth, all) = (layer.depth(), tables.steps());
        let end = depth + (all - depth - 1) % max_steps + 1;
        let width = spec.width_at(depth);
        let layer = if layer.len() > MAX_SURPLUS * width.max(1024) {
            layer.best(2 * width).into()
        } else {
            layer.clone()
        };
        let layer_size = spec.layer_size(depth, end, all).max(spec.layer_size(depth, depth + 1, all));
        self.sampler.begin(simd, tables, &layer, (evaluator, free), layer_size);
        Phase::Sampling { layer, end, steps: Vec::new(), thresholds: Thresholds::default() }
    }

    fn sample_step(&mut self, simd: impl Simd) {
        let Phase::Sampling { layer, end, steps, thresholds } = &mut self.phase else { return };
        let Stored { spec, tables, .. } = &self.stored;
        let (start, depth) = (layer.depth(), layer.depth() + steps.len());
        let width = spec.children((start, *end), depth, tables.steps(), self.sampler.population());
        let (step, threshold) = self.sampler.step(simd, tables, (start, depth), width);
        thresholds[steps.len()] = threshold;
        steps.push(step);
        let work = STEP_WORK + 4 * self.sampler.len() as u64;
        self.totals.work += work;
        self.own_work += work;
        // If the rules have stopped the whole sample, the next one is drawn from whatever states get this far.
        if depth + 1 < *end && self.sampler.len() > 0 {
            return;
        }
        let (steps, grade_base) = (std::mem::take(steps), self.sampler.grade_base(threshold));
        let segment = Arc::new(Segment { tables: tables.clone(), layer: layer.clone(), steps, grade_base });
        let states = spec.layer_room(start);
        self.queue.open(segment.clone(), *thresholds, max_waiting_bytes(states));
        self.phase =
            Phase::Expanding(Box::new(Collector::new(segment, *thresholds, max_layer_bytes(states))));
    }

    fn end_segment(&mut self) {
        self.queue.close();
        let next = Phase::Beginning(MAX_SEGMENT_STEPS);
        let Phase::Expanding(collector) = std::mem::replace(&mut self.phase, next) else { return };
        let (stored, is_empty) = (&mut self.stored, collector.next_layer.len() == 0);
        if is_empty && collector.segment.steps.len() > 1 {
            // A raised threshold may have stopped every state that could go on. That cannot happen in a single step.
            self.phase = Phase::Beginning(1);
            return;
        }
        stored.dropped_a_state |=
            !collector.has_kept_all() || !Arc::ptr_eq(&collector.segment.layer, &stored.layer);
        stored.is_stuck = is_empty;
        if !is_empty {
            (stored.layer, stored.free) = (collector.next_layer.into(), collector.free);
            stored.evaluator = self.sampler.evaluator.clone();
            // It holds the layer before.
            drop(collector.segment);
            stored.keep_own_part();
        }
    }
}

impl<const N: usize> Drop for Pass<N> {
    fn drop(&mut self) {
        self.queue.close();
    }
}

/// Goes on until this thread has done this much work since the start. Gives false if it has to wait for a helper first.
pub(super) struct RunTo<'a, const N: usize> {
    pub pass: &'a mut Pass<N>,
    pub work: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = bool;

    fn run<S: Simd>(self, simd: S) -> bool {
        let RunTo { pass, work } = self;
        while pass.own_work < work && !pass.stored.is_finished() {
            match &mut pass.phase {
                &mut Phase::Beginning(max_steps) => pass.phase = pass.begin_segment(simd, max_steps),
                Phase::Sampling { .. } => pass.sample_step(simd),
                Phase::Expanding(collector) => {
                    let done = pass.worker.take_turn(simd, &pass.queue);
                    pass.own_work += done;
                    collector.collect(&pass.queue, &mut pass.totals);
                    if collector.is_complete() {
                        pass.end_segment();
                    } else if done == 0 {
                        return false;
                    }
                }
            }
        }
        true
    }
}
