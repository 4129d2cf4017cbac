//! The steps from one stored layer to the next, with the pruning threshold of each.
//!
//! The thresholds are known beforehand, so each chunk of the layer can be expanded by itself, on any thread.

use std::sync::Arc;

use super::{
    candidates::Candidates, layer::Layer, sample::BIN, schedule::UNITS_PER_NAT, storage::MAX_SEGMENT_STEPS,
    tables::BeamTables, thresholds::KEEP_ALL, tree::Grade, value::Evaluator,
};
use crate::search::survivors::BATCH;

pub(super) struct SegmentStep {
    pub candidates: Candidates,
    /// Where true values replace the parents' running estimates.
    pub evaluator: Option<Evaluator>,
    /// The children wanted.
    pub width: u64,
}

pub(super) struct Segment {
    pub tables: Arc<BeamTables>,
    pub layer: Arc<Layer>,
    pub steps: Vec<SegmentStep>,
    /// The value of grade 0 in the next layer.
    pub grade_base: i32,
}

impl Segment {
    #[inline(always)]
    pub fn grade(&self, value: i32) -> Grade {
        ((value - self.grade_base) / BIN).clamp(0, Grade::MAX.into()) as Grade
    }

    /// The least value whose grade is above this one.
    pub fn value_above(&self, grade: Grade) -> i32 {
        self.grade_base + (i32::from(grade) + 1) * BIN
    }
}

pub(super) type Thresholds = [i32; MAX_SEGMENT_STEPS];

/// Counts one step's children, and raises its threshold when far more pass than the sample foretold.
#[derive(Clone, Copy, Default)]
pub(super) struct Throttle {
    pub threshold: i32,
    pub made: u64,
    /// The lowest value lately seen, which says where a threshold that keeps all should rise to.
    lowest: i32,
    raises: u64,
}

impl Throttle {
    pub fn new(threshold: i32) -> Throttle {
        Throttle { threshold, lowest: threshold, ..Throttle::default() }
    }

    pub fn keeps_all(&self) -> bool {
        self.threshold == KEEP_ALL
    }

    pub fn count(&mut self, values: &[i32], width: u64) {
        self.made += values.len() as u64;
        if self.keeps_all() || self.is_over(width) {
            self.lowest = values.iter().copied().min().unwrap_or(self.lowest);
            self.raise(width);
        }
    }

    /// Adds what one task has counted.
    pub fn add(&mut self, task: &Throttle, width: u64) {
        self.made += task.made;
        self.threshold = self.threshold.max(task.threshold);
        if task.made > 0 {
            self.lowest = task.lowest;
        }
        self.raise(width);
    }

    fn is_over(&self, width: u64) -> bool {
        self.made > 2 * width + BATCH as u64 + self.raises * (width / 4)
    }

    fn raise(&mut self, width: u64) {
        if self.is_over(width) {
            self.threshold = self.threshold.max(self.lowest) + (UNITS_PER_NAT / 4.0) as i32;
            self.raises += 1;
        }
    }
}
