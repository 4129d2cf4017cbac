//! The batched search's outer loop: it expands the deepest batch that is ready, and counts placements and fillings.

use std::cell::OnceCell;

use super::{
    Purpose,
    ancestry::{Ancestry, Node, ROOT},
    expand::{Parents, Round, free_lanes},
    level::{Level, Lookup},
    pruning::Pruner,
    stride::{Shape, Stride, strides},
    table::StrideTable,
};
use crate::{
    puzzle::{Board, Tile},
    search::{
        Filling, Tally,
        plan::{Choice, Facing, Plan},
        simd::{Job, LANES, Portable, Simd},
        state::{Placement, State, Wiring},
        survivors::{BATCH, parent_and_candidate},
        symmetry::Symmetry,
    },
};

/// States expanded at once. They have about three times as many children, and all stay in the first cache.
const FULL_BATCH: usize = BATCH;

/// Full buckets mean many children, so a batch is cut to lead to this many probes, which keeps the stacks small.
const PROBES_A_BATCH: usize = 8 * FULL_BATCH;
/// For the tables, which `stride` bounds, and the search's scratch space.
const FIXED_BYTES: u64 = 16_000_000;

/// Each table is made when the search first reaches its shape.
pub(super) struct LazyTables<const N: usize> {
    plan: Plan,
    pub symmetry: Symmetry,
    by_shape: Vec<(Shape, OnceCell<StrideTable<N>>)>,
}

impl<const N: usize> LazyTables<N> {
    fn of(&self, stride: Stride) -> &StrideTable<N> {
        let (shape, table) = &self.by_shape[stride.shape];
        table.get_or_init(|| StrideTable::new(&self.plan, &self.symmetry, *shape))
    }
}

pub(super) struct Walk<const N: usize> {
    pub tables: LazyTables<N>,
    wirings: Vec<Wiring>,
    purpose: Purpose,
    /// Whether a count keeps its states' ancestry, and its fillings on the last level until they are taken.
    pub is_listing: bool,
    ancestry: Ancestry,
    /// Of the subtree's prefix.
    first_piece: u16,
    probes_a_batch: usize,
    levels: Vec<Level<N>>,
    round: Box<Round>,
    /// No state waits above this level.
    floor: usize,
    /// No batch is ready below this level.
    cursor: usize,
    pub tally: Tally,
}

/// Counts the ways found to fill a stride's first cell, and the whole of it.
fn count(tally: &mut Tally, stride: Stride, is_last: bool, (begun, whole): (u64, u64)) {
    tally.placements += begun + if stride.cells == 2 { whole } else { 0 };
    let reached = if whole > 0 { stride.cells } else { usize::from(begun > 0) };
    tally.deepest = tally.deepest.max(stride.depth + reached);
    tally.fillings += if is_last { whole } else { 0 };
}

impl<const N: usize> Walk<N> {
    pub fn new(plan: Plan, depth: usize, purpose: Purpose) -> Walk<N> {
        let wirings = Wiring::of(&plan);
        let (strides, shapes) = strides(&plan, &wirings, depth);
        Walk {
            tables: LazyTables {
                plan,
                symmetry: Symmetry::default(),
                by_shape: shapes.into_iter().map(|shape| (shape, OnceCell::new())).collect(),
            },
            floor: strides.len(),
            levels: strides.into_iter().map(Level::new).collect(),
            round: Round::new(),
            cursor: 0,
            tally: Tally::default(),
            wirings,
            purpose,
            is_listing: false,
            ancestry: Ancestry::default(),
            first_piece: 0,
            probes_a_batch: PROBES_A_BATCH,
        }
    }

    /// A level holds what waits there, room for a batch, and what one batch adds: at the least, the children of one state.
    fn min_places(&self) -> usize {
        2 * BATCH + self.tables.plan.pool.len()
    }

    pub fn min_bytes(&self) -> u64 {
        FIXED_BYTES + (self.levels.len() * self.min_places() * Level::<N>::BYTES_A_PLACE) as u64
    }

    pub fn limit_to(&mut self, bytes: u64) {
        let places =
            bytes.saturating_sub(FIXED_BYTES) / (self.levels.len().max(1) * Level::<N>::BYTES_A_PLACE) as u64;
        self.probes_a_batch =
            (places.saturating_sub(2 * BATCH as u64) / LANES as u64).clamp(1, PROBES_A_BATCH as u64) as usize;
    }

    pub fn start_under(&mut self, prefix: &[Choice]) {
        let plan = &self.tables.plan;
        let mut state = State::start(plan);
        for ((&choice, step), &wiring) in prefix.iter().zip(&plan.steps).zip(&self.wirings) {
            state = state.after(wiring, &Placement::new(choice, plan.kinds[step.kind].pair(Facing::Later)));
        }
        self.levels.iter_mut().for_each(|level| level.waiting = 0);
        self.tally = Tally { deepest: prefix.len(), fillings: self.levels.is_empty().into(), placements: 0 };
        (self.floor, self.cursor) = (0, 0);
        self.ancestry.clear();
        self.first_piece = prefix.first().map_or(0, |choice| choice.piece);
        let is_last = self.levels.len() == 1;
        let Some(level) = self.levels.first_mut() else { return };
        let (stride, table) = (level.stride, self.tables.of(level.stride));
        let pruner = Pruner::new(&self.tables.symmetry, table, stride, self.first_piece);
        for entry in &table.entries[table.by_key[stride.key(&state, stride.inputs)].probe.into()..] {
            let free = free_lanes(Portable, &state.free, &table.probes[usize::from(entry.probe)]);
            let free = [free as u8, (free >> LANES) as u8];
            let [firsts, seconds] =
                pruner.as_ref().map_or(free, |pruner| pruner.allowed(state.free, entry.probe, free));
            let lanes = firsts & seconds;
            count(
                &mut self.tally,
                stride,
                is_last,
                ((firsts & entry.heads).count_ones().into(), lanes.count_ones().into()),
            );
            if lanes != 0 {
                let at = level.push(1);
                (level.states[at], level.lanes[at]) = (state, lanes);
                level.lookups[at] = Lookup { probe: entry.probe, key: stride.next_key(&state) };
            }
            if entry.goes_on == 0 {
                break;
            }
        }
        if self.is_listing {
            level.origins = vec![ROOT; level.waiting];
        }
        self.choose_level();
    }

    /// The last level's moves are counted as soon as they are known, so nothing is taken from it.
    pub fn is_finished(&self) -> bool {
        self.floor + 1 >= self.levels.len() || (self.purpose == Purpose::Find && self.tally.fillings > 0)
    }

    /// Moves the cursor to the deepest batch that is ready, or else to the shallowest states left.
    fn choose_level(&mut self) {
        while self.levels.get(self.floor).is_some_and(|level| level.waiting == 0) {
            self.floor += 1;
        }
        let ready = if self.purpose == Purpose::Count { FULL_BATCH } else { 1 };
        self.cursor = (self.cursor + 1).min(self.levels.len().saturating_sub(2)).max(self.floor);
        while self.cursor > self.floor && self.levels[self.cursor].waiting < ready {
            self.cursor -= 1;
        }
    }

    fn expand_batch(&mut self, simd: impl Simd) {
        let is_last = self.cursor + 2 == self.levels.len();
        let [level, next] =
            self.levels.get_disjoint_mut([self.cursor, self.cursor + 1]).expect("a level follows");
        let (table, round) = (self.tables.of(next.stride), &mut *self.round);
        let taken = level.waiting.min((self.probes_a_batch / table.max_probes).clamp(1, FULL_BATCH));
        level.waiting -= taken;
        let own_table = self.tables.of(level.stride);
        let parents =
            Parents { states: level.batch(&level.states), move_tails: own_table.move_tails.as_flattened() };
        round.list(simd, (level, taken), &own_table.move_heads);
        round.first(simd, parents, table);
        let pruner = Pruner::new(&self.tables.symmetry, table, next.stride, self.first_piece);
        while round.len > 0 {
            if let Some(pruner) = &pruner {
                round.prune(parents, pruner);
            }
            count(&mut self.tally, next.stride, is_last, round.tally(simd));
            if self.purpose == Purpose::Find {
                next.origins.truncate(next.waiting);
                next.origins.extend(round.expandable());
            } else if self.is_listing {
                let origins = &level.origins[level.waiting..];
                let node = |(parent, candidate): (usize, usize)| Node {
                    parent: origins[parent],
                    candidate: candidate as u32,
                };
                next.origins.truncate(next.waiting);
                next.origins
                    .extend(self.ancestry.add(round.expandable().map(parent_and_candidate).map(node)));
            }
            if self.purpose == Purpose::Find || self.is_listing || !is_last {
                round.write(simd, parents, level.stride, next);
            }
            round.next(simd, parents, table);
        }
        if self.ancestry.is_full() && self.is_listing {
            self.ancestry
                .collect(&mut self.levels.iter_mut().flat_map(|level| &mut level.origins[..level.waiting]));
        }
    }

    fn has_filling(&self) -> bool {
        self.is_listing && self.levels.last().is_some_and(|level| level.waiting > 0)
    }

    pub fn take_filling(&mut self, prefix: &[Tile]) -> Option<Filling> {
        let has_filling = self.has_filling();
        let last = self.levels.last_mut().filter(|_| has_filling)?;
        let place = last.waiting - 1;
        let candidate =
            LANES * usize::from(last.lookups[place].probe) + last.lanes[place].trailing_zeros() as usize;
        last.lanes[place] &= last.lanes[place] - 1;
        last.waiting -= usize::from(last.lanes[place] == 0);
        let candidates = [candidate].into_iter().chain(self.ancestry.candidates(last.origins[place]));
        let mut tiles = prefix.to_vec();
        tiles.resize(self.tables.plan.steps.len(), Tile([0; 4]));
        for (&Level { stride, .. }, candidate) in self.levels.iter().rev().zip(candidates) {
            let pair = &self.tables.of(stride).tiles.as_flattened()[candidate];
            tiles[stride.depth..][..stride.cells].copy_from_slice(&pair[..stride.cells]);
        }
        Some(tiles)
    }

    pub fn found(&self) -> Option<Board> {
        (self.purpose == Purpose::Find && self.tally.fillings > 0).then(|| {
            let (mut tiles, mut below) = (Vec::new(), None);
            for level in self.levels.iter().rev() {
                let (place, candidate) = match below {
                    Some((parent, candidate)) => (level.waiting + parent, candidate),
                    None => (
                        0,
                        LANES * usize::from(level.lookups[0].probe)
                            + level.lanes[0].trailing_zeros() as usize,
                    ),
                };
                let pair = self.tables.of(level.stride).tiles.as_flattened()[candidate];
                tiles.extend(pair[..level.stride.cells].iter().rev());
                below = level.origins.get(place).copied().map(parent_and_candidate);
            }
            self.tables.plan.board(tiles.into_iter().rev())
        })
    }
}

pub(super) struct RunTo<'a, const N: usize> {
    pub walk: &'a mut Walk<N>,
    pub placements: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        while self.walk.tally.placements < self.placements
            && !self.walk.is_finished()
            && !self.walk.has_filling()
        {
            self.walk.expand_batch(simd);
            self.walk.choose_level();
        }
    }
}
