//! Builds the next layer from the outputs of a segment's tasks, in order, and keeps it within its memory.

use std::sync::Arc;

use super::{
    layer::Layer,
    queue::{Output, TaskQueue},
    segment::{Segment, Thresholds, Throttle},
    storage::{MAX_SEGMENT_STEPS, PieceSet},
    tree::Grade,
};

pub(super) struct Collector {
    pub segment: Arc<Segment>,
    pub next_layer: Layer,
    /// The pieces that are free in any of its states.
    pub free: PieceSet,
    max_bytes: u64,
    /// Once the layer has been pruned: the grade that a state must pass to join it.
    floor: Option<Grade>,
    throttles: [Throttle; MAX_SEGMENT_STEPS],
    tasks_ended: usize,
}

/// What the tasks that have ended came to.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub work: u64,
    pub states: u64,
}

impl Collector {
    pub fn new(segment: Arc<Segment>, thresholds: Thresholds, max_bytes: u64) -> Collector {
        Collector {
            next_layer: Layer::new(segment.layer.depth() + segment.steps.len()),
            free: PieceSet::default(),
            max_bytes,
            floor: None,
            throttles: thresholds.map(Throttle::new),
            tasks_ended: 0,
            segment,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.tasks_ended as f64 / self.segment.layer.chunks.len() as f64
    }

    pub fn is_complete(&self) -> bool {
        self.tasks_ended == self.segment.layer.chunks.len()
    }

    pub fn has_kept_all(&self) -> bool {
        self.throttles[..self.segment.steps.len()].iter().all(Throttle::keeps_all)
    }

    /// Takes every output that is next in order.
    pub fn collect(&mut self, queue: &TaskQueue, totals: &mut Totals) {
        while let Some(output) = queue.take_output() {
            match (output, self.floor) {
                (Output::States(chunk, last_path), None) => self.next_layer.append(&chunk, &last_path),
                (Output::States(chunk, _), Some(floor)) => {
                    self.next_layer.append_some(&chunk, |grade| grade > floor)
                }
                (Output::End(summary), _) => {
                    for ((total, own), step) in
                        self.throttles.iter_mut().zip(&summary.throttles).zip(&self.segment.steps)
                    {
                        total.add(own, step.width);
                        totals.states += own.made;
                    }
                    totals.work += summary.work;
                    self.free.add(&summary.free);
                    self.tasks_ended += 1;
                    queue.set_thresholds(self.throttles.map(|throttle| throttle.threshold));
                }
            }
            while self.next_layer.bytes > self.max_bytes {
                self.prune();
            }
        }
    }

    #[cold]
    fn prune(&mut self) {
        let floor = self.next_layer.prune_to(self.next_layer.len() * 3 / 4);
        let last = &mut self.throttles[self.segment.steps.len() - 1];
        last.threshold = last.threshold.max(self.segment.value_above(floor));
        self.floor = Some(floor);
    }
}
