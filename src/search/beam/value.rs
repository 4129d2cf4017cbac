//! The beam's evaluation function: an estimate of the logarithm of the ways to finish a partial board.
//!
//! For each colour, it counts the ways to pair up the sides that are left, and it sums the logarithms. It adds the
//! priority of the pieces used and the pin look-ahead, and takes off a price for each break. That is computed in full
//! only every few steps; in between, a child's value is its parent's plus the average gain of its move.

use std::sync::Arc;

use super::{
    colour_classes::{ColourClasses, MAX_CLASSES, is_along_rim, is_corner},
    look_ahead::PinLookAhead,
    pairings::{MAX_LOOSE, log_pairings},
    schedule::Schedule,
    storage::{BREAK, Batch, MAX_SEGMENT_STEPS, PathCost},
    tables::BeamTables,
};
use crate::puzzle::Colour;
use crate::search::{
    plan::Facing,
    simd::{Bytes, Simd, apart},
    state::{self, NARROW, Place, State},
    survivors::BATCH,
};

const ROW: usize = MAX_LOOSE + 1;
/// The table's rows, for inner and for rim colour classes, by open sides. Any `u16` is a place in it.
const ROWS: usize = 128;
/// Pins' open sides of one colour class are counted up to this, which leaves rows for the frontier and the corners.
const MAX_PIN_SIDES: usize = 56;
/// So are the frontier's, in a fill order so wide that they could pass the rest of the rows.
const MAX_FRONTIER_SIDES: u8 = (ROWS - MAX_PIN_SIDES - 2) as u8;
/// An unmatched side along the rim weighs this share of the slack.
const RIM_SLACK: f64 = 0.3;
/// Of the corner pieces, and facing the corner cells.
const CORNER_SIDES: usize = 8;
/// So many states are valued side by side, to share the loops over their seams.
const GROUP: usize = 4;

/// What one side does to the value, on average over the beam.
#[derive(Clone, Copy, Default)]
pub(super) struct SideGains {
    /// A piece's side matches an open one.
    pub meets: i32,
    /// It faces an empty cell.
    pub opens: i32,
    /// It matches nothing.
    pub wasted: i32,
    /// An open side is closed without a match.
    pub unmet: i32,
}

impl SideGains {
    /// For a side of a corner piece, which counts as open from the start.
    pub fn reversed(self) -> SideGains {
        SideGains { meets: self.meets, opens: 0, wasted: self.unmet, unmet: self.wasted }
    }
}

/// Values the states of one depth.
#[derive(Clone)]
pub(super) struct Evaluator {
    /// The pins' sides that face an empty cell: the open ones, and the loose ones at corners.
    pin_sides: [[u16; MAX_CLASSES]; 2],
    /// The places in a state of the open seams: the inner ones, and those along the rim.
    frontier: [Vec<Place>; 2],
    /// Those that face a corner cell are here instead.
    at_corners: Vec<Place>,
    look_aheads: Vec<(Place, PinLookAhead)>,
    /// ln H for inner classes, then for rim classes.
    log_ways: Arc<[i32; 2 * ROWS * ROW]>,
    /// Where each class's row for an empty frontier begins in `log_ways`.
    rows: [u16; MAX_CLASSES],
    extent: (usize, usize),
    slack: f64,
    break_price: i32,
    pub wild_worth: i32,
    /// The wild colour at each open seam's place, and no colour elsewhere. Empty unless there are holes.
    wild_pattern: Vec<[Colour; 32]>,
    /// What a unit of priority is worth, in 64ths.
    priority_weight: i32,
}

impl Evaluator {
    /// For the empty board.
    pub fn new(tables: &BeamTables) -> Evaluator {
        let (plan, classes) = (&tables.plan, &tables.classes);
        let (mut pin_sides, mut totals) = ([[0; MAX_CLASSES]; 2], [0; MAX_CLASSES]);
        for kind in plan.steps.iter().map(|step| plan.kinds[step.kind]) {
            let pin_sides = &mut pin_sides[usize::from(is_corner(kind.rim()))];
            kind.pins().for_each(|(side, colour)| pin_sides[classes.at(kind, side, colour)] += 1);
        }
        classes.of_pieces.iter().flatten().for_each(|&class| totals[class] += 1);
        let most = |counts: [u16; MAX_CLASSES]| usize::from(counts.into_iter().max().unwrap_or(0));
        let frontier = (state::most_open_seams(plan) + CORNER_SIDES).min(MAX_FRONTIER_SIDES.into());
        let open = most(pin_sides[0]).min(MAX_PIN_SIDES) + frontier + 1;
        let mut evaluator = Evaluator {
            pin_sides,
            frontier: Default::default(),
            at_corners: Vec::new(),
            look_aheads: Vec::new(),
            log_ways: blank_table().into(),
            rows: [0; MAX_CLASSES],
            extent: ((most(totals) + CORNER_SIDES).min(MAX_LOOSE), open),
            slack: 0.0,
            break_price: 0,
            wild_worth: 0,
            wild_pattern: Vec::new(),
            priority_weight: 0,
        };
        evaluator.prepare(tables, 0);
        evaluator
    }

    /// Moves on past the step at this depth.
    pub fn advance(&mut self, tables: &BeamTables, depth: usize) {
        let kind = tables.kind(depth);
        let stays_open = |open: &Place| tables.seams(depth, Facing::Earlier).all(|(_, place)| place != *open);
        let pin_sides = &mut self.pin_sides[usize::from(is_corner(kind.rim()))];
        kind.pins().for_each(|(side, colour)| pin_sides[tables.classes.at(kind, side, colour)] -= 1);
        for seams in self.frontier.iter_mut().chain([&mut self.at_corners]) {
            seams.retain(stays_open);
        }
        self.look_aheads.retain(|(place, _)| stays_open(place));
        for (side, place) in tables.seams(depth, Facing::Later) {
            if tables.faces_a_corner(depth, side) {
                self.at_corners.push(place);
            } else {
                self.frontier[usize::from(is_along_rim(kind.rim(), side))].push(place);
            }
            self.look_aheads
                .extend(tables.look_ahead(depth, side).map(|look_ahead| (place, look_ahead.clone())));
        }
        self.prepare(tables, depth + 1);
    }

    fn prepare(&mut self, tables: &BeamTables, depth: usize) {
        let schedule = Schedule::at(depth, tables.plan.steps.len());
        (self.break_price, self.priority_weight) =
            (schedule.break_price(tables.objective), schedule.priority_weight());
        if let Some(hole) = tables.hole {
            (self.wild_worth, self.wild_pattern) =
                (schedule.wild_worth(), vec![[Colour::MAX; 32]; tables.state_size]);
            for &place in self.frontier.iter().flatten().chain(&self.at_corners) {
                self.wild_pattern.as_flattened_mut()[usize::from(place)] = hole.wild;
            }
        }
        if self.slack != schedule.slack(tables.objective) {
            self.slack = schedule.slack(tables.objective);
            let mut table = blank_table();
            let (inner, rim) = table.split_at_mut(ROWS * ROW);
            log_pairings(self.slack, self.extent.0, self.extent.1, inner);
            log_pairings(self.slack * RIM_SLACK, self.extent.0, self.extent.1, rim);
            self.log_ways = table.into();
        }
        for (class, &is_rim) in tables.classes.is_rim.iter().enumerate() {
            let [open, loose] = self.pin_sides.each_ref().map(|sides| usize::from(sides[class]));
            self.rows[class] = ((usize::from(is_rim) * ROWS + open.min(MAX_PIN_SIDES)) * ROW + loose) as u16;
        }
    }

    #[inline(always)]
    pub fn worth_of(&self, cost: PathCost) -> i32 {
        (((cost % BREAK) as i32 * self.priority_weight) >> 6) - (cost / BREAK) as i32 * self.break_price
    }

    /// The places in `log_ways` of one part's colour classes, for states with these loose sides.
    #[inline(always)]
    fn table_places<const N: usize, const STATES: usize>(
        &self,
        simd: impl Simd,
        (classes, part): (&ColourClasses, usize),
        (states, mut loose): (&[State<N>; STATES], [Bytes; STATES]),
        places: &mut [[u16; 32]; STATES],
    ) {
        let (tables, mut open) = (&classes.parts[part], [Bytes::ZERO; STATES]);
        for member in 0..STATES {
            open[member] = tables.by_corners[classes.free_corners(simd, &states[member])];
        }
        count_seams(simd, (&self.at_corners, &tables.by_colour[1]), states, &mut loose);
        count_seams(simd, (&self.frontier[0], &tables.by_colour[0]), states, &mut open);
        count_seams(simd, (&self.frontier[1], &tables.by_colour[1]), states, &mut open);
        if N > NARROW {
            open = open.map(|open| Bytes(open.0.map(|sides| sides.min(MAX_FRONTIER_SIDES))));
        }
        let rows = &self.rows.as_chunks::<32>().0[part];
        for member in 0..STATES {
            for class in 0..32 {
                let counts = u16::from_le_bytes([loose[member].0[class], open[member].0[class]]);
                places[member][class] = rows[class].wrapping_add(counts);
            }
        }
    }

    /// Replaces running estimates with true values. `loose_sides` are of the layer `steps` before these states.
    pub fn revalue<const N: usize>(
        &self,
        simd: impl Simd,
        classes: &ColourClasses,
        (loose_sides, steps): (&[Bytes], usize),
        batch: &mut Batch<N>,
    ) {
        let (log_ways, parts) = (&*self.log_ways, classes.parts.len());
        apart!(
            simd,
            for (value, pointer) in batch.values.iter_mut().zip(&batch.pointers[..batch.len]) {
                *value = self.worth_of(pointer.cost);
            }
        );
        for (place, look_ahead) in &self.look_aheads {
            let (place, look_ahead) = (*place, &**look_ahead);
            for (value, state) in batch.values.iter_mut().zip(&batch.states[..batch.len]) {
                *value += i32::from(look_ahead[usize::from(state.seam(place))]);
            }
        }
        if !self.wild_pattern.is_empty() {
            apart!(
                simd,
                for (value, state) in batch.values.iter_mut().zip(&batch.states[..batch.len]) {
                    *value += self.wild_worth * state.seams_like(&self.wild_pattern);
                }
            );
        }
        let mut places = [[0; 32]; BATCH];
        for (part, tables) in classes.parts.iter().enumerate() {
            apart!(
                simd,
                for group in 0..batch.len.min(BATCH).div_ceil(GROUP) {
                    let (pointers, mut loose) =
                        (&batch.pointers.as_chunks::<GROUP>().0[group], [Bytes::ZERO; GROUP]);
                    for member in 0..GROUP {
                        // Past the end of the batch, a pointer is stale.
                        if let Some(&sides) = loose_sides.get(pointers[member].origin as usize * parts + part)
                        {
                            loose[member] = sides;
                        }
                    }
                    for step in 0..steps.min(MAX_SEGMENT_STEPS) {
                        for member in 0..GROUP {
                            let used = &tables.by_piece[usize::from(pointers[member].moves[step] / 4) % 1024];
                            loose[member] = simd.saturating_sub(&loose[member], used);
                        }
                    }
                    let (states, places) =
                        (&batch.states.as_chunks().0[group], &mut places.as_chunks_mut().0[group]);
                    self.table_places(simd, (classes, part), (states, loose), places);
                }
            );
            // Past the last colour class, the places are 0, where the table holds ln 1.
            let values = &mut batch.values[..batch.len];
            match classes.is_rim.len() - 32 * part {
                ..=12 => add_entries::<12>(log_ways, &places, values),
                13..=22 => add_entries::<22>(log_ways, &places, values),
                _ => add_entries::<32>(log_ways, &places, values),
            }
        }
    }

    /// For each colour class, averaged over these states.
    pub fn gains<const N: usize>(
        &self,
        simd: impl Simd,
        classes: &ColourClasses,
        states: &[State<N>],
    ) -> Vec<SideGains> {
        let (mut sums, mut loose_sides, parts) =
            (vec![SideGains::default(); classes.is_rim.len()], Vec::new(), classes.parts.len());
        classes.count_loose_sides(simd, states, &mut loose_sides);
        for (index, &sides) in loose_sides.iter().enumerate() {
            let (part, state, mut places) =
                (index % parts, std::array::from_ref(&states[index / parts]), [[0; 32]]);
            apart!(simd, self.table_places(simd, (classes, part), (state, [sides]), &mut places));
            for (sum, at) in sums[32 * part..].iter_mut().zip(places[0].map(usize::from)) {
                // A side cannot be taken from a count of zero, so such a state is read as if it had one.
                let with_loose = at + usize::from(at.is_multiple_of(ROW));
                let with_open = if (at / ROW).is_multiple_of(ROWS) { ROW } else { 0 };
                let change = |from: usize, to: usize| self.log_ways[to] - self.log_ways[from];
                sum.meets += change(with_loose + with_open, with_loose + with_open - ROW - 1);
                sum.opens += change(with_loose, with_loose + ROW - 1);
                sum.wasted += change(with_loose, with_loose - 1);
                sum.unmet += change(at + with_open, at + with_open - ROW);
            }
        }
        for sum in &mut sums {
            [&mut sum.meets, &mut sum.opens, &mut sum.wasted, &mut sum.unmet]
                .into_iter()
                .for_each(|sum| *sum /= states.len() as i32);
        }
        sums
    }
}

/// Adds the colours at these places of each state to its counts.
#[inline(always)]
fn count_seams<const N: usize, const STATES: usize>(
    simd: impl Simd,
    (places, by_colour): (&[Place], &[Bytes; 256]),
    states: &[State<N>; STATES],
    counts: &mut [Bytes; STATES],
) {
    for &place in places {
        for member in 0..STATES {
            counts[member] =
                simd.saturating_add(&counts[member], &by_colour[usize::from(states[member].seam(place))]);
        }
    }
}

/// Adds to each value the table's entries at its first so many places. The count is fixed, so that the loop unrolls.
#[inline(never)]
fn add_entries<const CLASSES: usize>(
    table: &[i32; 2 * ROWS * ROW],
    places: &[[u16; 32]],
    values: &mut [i32],
) {
    for (value, places) in values.iter_mut().zip(places) {
        *value += places[..CLASSES].iter().map(|&place| table[usize::from(place)]).sum::<i32>();
    }
}

fn blank_table() -> Box<[i32; 2 * ROWS * ROW]> {
    vec![0; 2 * ROWS * ROW].try_into().expect("the lengths agree")
}
