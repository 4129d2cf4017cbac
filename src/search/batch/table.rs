//! The candidates of one kind of cell, laid out for the batched search.

use super::expand::BATCH;
use crate::{
    puzzle::Tile,
    search::{
        plan::{Facing, Kind, Plan},
        simd::LANES,
        state::{Placement, Probe},
    },
};

pub(super) struct Table {
    pub keys: usize,
    /// The most states to expand at once. Full buckets mean many children, so fewer parents keep the stacks small.
    pub batch: usize,
    /// The keys of pass 0, then those of pass 1, and so on: as many passes as the fullest bucket needs.
    pub probes: Vec<Probe>,
    pub placements: Vec<Placement>,
    pub tiles: Vec<Tile>,
}

impl Table {
    pub fn new(plan: &Plan, kind: Kind) -> Table {
        let buckets = plan.buckets(kind);
        let passes = buckets.iter().map(|bucket| bucket.len().div_ceil(LANES)).max().unwrap_or(0).max(1);
        let probes = vec![Probe::default(); passes * buckets.len()];
        let batch = (2 * BATCH / passes).clamp(1, BATCH);
        let mut table =
            Table { keys: buckets.len(), batch, probes, placements: Vec::new(), tiles: Vec::new() };
        for (key, bucket) in buckets.iter().enumerate() {
            for (pass, choices) in bucket.chunks(LANES).enumerate() {
                let pieces = choices.iter().map(|choice| choice.piece);
                table.probes[pass * buckets.len() + key] = Probe::new(pieces, table.tiles.len());
                table
                    .placements
                    .extend(choices.iter().map(|&choice| Placement::new(choice, kind.pair(Facing::Later))));
                table.tiles.extend(choices.iter().map(|choice| choice.tile));
            }
        }
        table
    }
}
