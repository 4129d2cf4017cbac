//! A weighted sample of the beam's states, stratified by value, with its weighted quantiles.
//!
//! Most children come from the few best parents, so those are all in it, and lower ranks ever more thinly: it has about
//! `density` members for each factor of e in rank.

use super::{
    layer::Layer,
    rebuild::PathStack,
    schedule::UNITS_PER_NAT,
    storage::{BackPointer, Batch, Members},
    tables::BeamTables,
    tree::Cursor,
};
use crate::search::simd::Simd;

/// Values are ranked in bins of an eighth of a nat, from the best down.
pub(super) const BIN: i32 = UNITS_PER_NAT as i32 / 8;
const BINS: usize = 512;

#[derive(Default)]
pub(super) struct Sample<const N: usize> {
    pub members: Members<N>,
    /// How many states each stands for.
    weights: Vec<u64>,
}

impl<const N: usize> Sample<N> {
    /// The states that it stands for.
    pub fn population(&self) -> u64 {
        self.weights.iter().sum()
    }

    pub fn clear(&mut self) {
        self.members.truncate(0);
        self.weights.clear();
    }

    pub fn copy_from(&mut self, other: &Sample<N>) {
        self.weights.clone_from(&other.weights);
        self.members.states.clone_from(&other.members.states);
        self.members.pointers.clone_from(&other.members.pointers);
        self.members.values.clone_from(&other.members.values);
    }

    /// The members are left to be valued.
    pub fn draw_from(&mut self, simd: impl Simd, tables: &BeamTables, layer: &Layer, density: usize) {
        self.clear();
        let mut strata = Strata::new(layer.counts.iter().rev().copied(), density);
        let mut stack = PathStack::new(simd, tables, layer.depth());
        for chunk in &layer.chunks {
            let mut cursor = Cursor::new(layer.depth());
            for (leaf, &grade) in chunk.grades.iter().enumerate() {
                if let Some(weight) = strata.pick(usize::from(!grade), 1) {
                    cursor.seek(chunk, leaf);
                    let (&state, cost) = stack.follow(simd, tables, &cursor.path);
                    self.members.push(state, BackPointer { cost, ..BackPointer::default() }, 0);
                    self.weights.push(weight);
                }
            }
        }
    }

    /// Empties a batch of the children of another sample into this one.
    pub fn take(&mut self, batch: &mut Batch<N>, parents: &Sample<N>) {
        self.weights.extend(
            batch.pointers[..batch.len].iter().map(|pointer| parents.weights[pointer.origin as usize]),
        );
        self.members.take(batch);
    }

    /// Drops the members under `least`, and has fewer stand for the rest.
    pub fn thin(&mut self, least: i32, density: usize) {
        let (values, mut totals) = (&self.members.values, [0; BINS]);
        let best = values.iter().copied().max().unwrap_or(0);
        let binned = || {
            let reaching = values.iter().enumerate().filter(|&(_, &value)| value >= least);
            reaching.map(|(index, &value)| (index, (((best - value) / BIN) as usize).min(BINS - 1)))
        };
        binned().for_each(|(index, bin)| totals[bin] += self.weights[index]);
        let mut strata = Strata::new(totals.into_iter(), density);
        let pick = |(index, bin): (usize, usize)| Some((index, strata.pick(bin, self.weights[index])?));
        let drawn: Vec<(usize, u64)> = binned().filter_map(pick).collect();
        for (place, &(index, weight)) in drawn.iter().enumerate() {
            self.members.copy(index, place);
            self.weights[place] = weight;
        }
        self.members.truncate(drawn.len());
        self.weights.truncate(drawn.len());
    }

    /// Halves the members at least, and stands for as many states as before.
    pub fn make_room(&mut self, density: usize) {
        let (before, mut density) = (self.members.len(), 2 * density);
        while self.members.len() > before / 2 && density > 0 {
            self.thin(i32::MIN, density);
            density /= 2;
        }
    }

    /// The value that the best `rank` reach, counted by weight.
    pub fn value_at_rank(&self, rank: u64) -> i32 {
        let values = || self.members.values.iter().copied();
        let (mut high, mut low, mut above) = (values().max().unwrap_or(0), values().min().unwrap_or(0), 0);
        while high > low {
            let (mut bins, shift) = ([0; 256], (high - low).ilog2().saturating_sub(7));
            for (value, weight) in
                values().zip(&self.weights).filter(|(value, _)| (low..=high).contains(value))
            {
                bins[((high - value) >> shift) as usize] += weight;
            }
            let mut bin = 0;
            while above + bins[bin] < rank {
                (above, bin) = (above + bins[bin], bin + 1);
            }
            high -= (bin as i32) << shift;
            low = low.max(high - (1 << shift) + 1);
        }
        high
    }
}

/// Systematic sampling: picks at even steps of weight within each bin.
struct Strata {
    strides: [u64; BINS],
    owed: [u64; BINS],
}

impl Strata {
    /// Given the weight in each bin, from the best down.
    fn new(totals: impl Iterator<Item = u64>, density: usize) -> Strata {
        let (mut strides, mut above) = ([1; BINS], 0);
        for (stride, total) in strides.iter_mut().zip(totals) {
            above += total;
            *stride = ((above - total / 2) / density as u64).max(1);
        }
        Strata { strides, owed: strides.map(|stride| stride / 2) }
    }

    /// The new weight of a member, if it is picked.
    #[inline(always)]
    fn pick(&mut self, bin: usize, weight: u64) -> Option<u64> {
        let stride = self.strides[bin];
        if weight < stride {
            self.owed[bin] += weight;
            self.owed[bin] = self.owed[bin].checked_sub(stride)?;
        }
        Some(weight.max(stride))
    }
}
