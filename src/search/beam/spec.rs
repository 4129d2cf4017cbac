//! A beam's seed and widths, and what follows from them: the states kept at each step, the work and the memory.

use super::{
    schedule::Schedule,
    storage::{BackPointer, MAX_SEGMENT_STEPS},
    tables::{plan, state_size},
    thresholds,
};
use crate::search::{
    Scope, Shard,
    state::{NARROW, State, WIDE, WIDEST},
    survivors::BATCH,
};

/// A state takes five to nine bytes of its layer: the most in the middle of the board, where layers are smaller.
const LAYER_BYTES_A_STATE: u64 = 7;
/// Where the layers are capped, a segment widens and narrows by at most this factor a step.
const SPREAD: u64 = 4;
/// Only the best finished board counts, so the last step keeps one in this many, the one before twice that, and so on.
const LAST_THINNING: u64 = 64;
/// What preparing a step costs, in states made.
pub(super) const STEP_WORK: u64 = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::search) struct BeamSpec {
    pub seed: u64,
    /// Its part of the ways to begin the board.
    pub shard: Shard,
    pub width: u64,
    /// No layer is to be larger than this.
    pub layer_cap: Option<u64>,
    /// From each of these depths on, the beam has this width. The depths rise. A width of 0 is a greedy finish.
    pub changes: Vec<(usize, u64)>,
    /// It was begun by an earlier engine, so it cannot be repeated.
    pub is_migrated: bool,
}

impl BeamSpec {
    pub const MAX_WIDTH: u64 = 1 << 40;

    pub fn new(seed: u64, width: u64, layer_cap: Option<u64>) -> BeamSpec {
        BeamSpec { seed, shard: Shard::WHOLE, width, layer_cap, changes: Vec::new(), is_migrated: false }
    }

    pub fn width_at(&self, depth: usize) -> u64 {
        self.changes.iter().rfind(|&&(from, _)| from <= depth).map_or(self.width, |&(_, width)| width)
    }

    /// The same search, with no cap that changes nothing.
    pub fn simplified(&self) -> BeamSpec {
        let binds = |&cap: &u64| cap < self.widest_step();
        BeamSpec { layer_cap: self.layer_cap.filter(binds), ..self.clone() }
    }

    fn widest_step(&self) -> u64 {
        self.changes.iter().map(|&(_, width)| width).fold(self.width, u64::max)
    }

    pub(super) fn largest_layer(&self) -> u64 {
        self.capped(self.widest_step())
    }

    /// The states to allow memory for, in the layer that the segment from this depth makes.
    pub(super) fn layer_room(&self, start: usize) -> u64 {
        self.capped(self.width_at(start))
    }

    fn capped(&self, states: u64) -> u64 {
        states.min(self.layer_cap.unwrap_or(u64::MAX))
    }

    /// The size of the layer that the segment from `start` makes at `end`.
    pub(super) fn layer_size(&self, start: usize, end: usize, steps: usize) -> u64 {
        self.capped(step_width(self.width_at(start), end - 1, steps))
    }

    /// The children to keep at a depth of that segment, of so many parents.
    pub(super) fn children(
        &self,
        (start, end): (usize, usize),
        depth: usize,
        steps: usize,
        parents: u64,
    ) -> u64 {
        let width = step_width(self.width_at(start), depth, steps);
        let Some(cap) = self.layer_cap else { return width };
        let leaving = cap.saturating_mul(SPREAD.pow((end - 1 - depth) as u32));
        width.min(leaving).min(cap.max(SPREAD * parents))
    }
}

fn step_width(width: u64, depth: usize, steps: usize) -> u64 {
    let scheduled = (width as f64 * Schedule::at(depth, steps).width_share()) as u64;
    let ending = width.saturating_mul(1 << (steps - 1 - depth).min(MAX_SEGMENT_STEPS)) / LAST_THINNING;
    scheduled.min(ending.max(BATCH as u64)).max(1)
}

/// The work from a depth to the end: a fixed part, and a part for each unit of width.
pub(in crate::search) fn effort(depth: usize, steps: usize) -> (f64, f64) {
    const UNIT: u64 = 1 << 20;
    let work = |depth| Schedule::at(depth, steps).work_for(step_width(UNIT, depth, steps));
    (((steps - depth) as u64 * STEP_WORK) as f64, (depth..steps).map(work).sum::<u64>() as f64 / UNIT as f64)
}

/// Past this, a layer that is planned for so many states is pruned.
pub(super) fn max_layer_bytes(states: u64) -> u64 {
    LAYER_BYTES_A_STATE * states + 500_000
}

/// Past this, the outputs that wait for an earlier task hold the later ones up.
pub(super) fn max_waiting_bytes(states: u64) -> u64 {
    states / 2 + 500_000
}

/// The memory that a beam needs for one scope and seed.
pub(in crate::search) struct Footprint {
    banks: u64,
}

impl Footprint {
    /// A beam up to this many times as wide as its layers is as strong as one that they do not hold back.
    pub const REACH: u64 = 4;

    pub fn new(scope: &Scope, seed: u64) -> Footprint {
        let (plan, _) = plan(scope, seed);
        let banks = state_size(scope, &plan) as u64;
        Footprint { banks }
    }

    /// Enough for a narrow beam.
    pub fn min_bytes(&self) -> u64 {
        if self.banks == WIDEST as u64 { 64_000_000 } else { 32_000_000 }
    }

    pub fn fits(&self, spec: &BeamSpec, bytes: u64) -> bool {
        self.layer_fits(spec.largest_layer(), bytes)
    }

    fn layer_fits(&self, layer: u64, bytes: u64) -> bool {
        let member = self.banks * size_of::<State<NARROW>>() as u64 + size_of::<BackPointer>() as u64 + 4;
        let layers = 2 * max_layer_bytes(layer) + max_waiting_bytes(layer);
        // The tables grow with the pieces, and past those only the batches grow.
        let tables = 10_000_000
            + self.banks.min(WIDE as u64) * 3_000_000
            + self.banks.saturating_sub(WIDE as u64) * 300_000;
        layers + thresholds::max_members(layer) as u64 * member + tables <= bytes
    }

    /// The largest layer that fits, or 0.
    pub fn largest_layer(&self, bytes: u64) -> u64 {
        let bits = (0..=BeamSpec::MAX_WIDTH.ilog2()).rev().map(|bit| 1 << bit);
        bits.fold(0, |layer, bit| if self.layer_fits(layer + bit, bytes) { layer + bit } else { layer })
    }
}
