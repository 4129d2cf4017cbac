//! What a partial board is worth: an estimate of the logarithm of the ways to finish it.

use std::sync::Arc;

use super::{
    course::Course,
    page::{BREAK, Page, Toll},
    pairings::{MOST_LOOSE, log_pairings},
    schedule::Schedule,
    strands::{MOST_STRANDS, Part, Strands, is_along_rim},
};
use crate::search::{
    plan::Facing,
    simd::{Bytes, Simd, apart},
    state::State,
    survivors::BATCH,
};

const ROW: usize = MOST_LOOSE + 1;
/// Pins' open sides of one strand are counted up to this; the frontier adds fewer than as many again.
const MOST_PIN_SIDES: usize = 64;
const ROWS: usize = 2 * MOST_PIN_SIDES;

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

/// Values the states of one depth.
#[derive(Clone)]
pub(super) struct Valuer {
    pin_sides: [u16; MOST_STRANDS],
    /// The places in a state of the open seams: the inner ones, and those along the rim.
    frontier: [Vec<u8>; 2],
    /// ln H for inner strands, then for rim strands.
    log_ways: Arc<[i32; 2 * ROWS * ROW]>,
    /// Where each strand's row for an empty frontier begins in `log_ways`.
    rows: [u16; MOST_STRANDS],
    extent: (usize, usize),
    slack: f64,
    break_price: i32,
    /// What a unit of urgency is worth, in 64ths.
    haste: i32,
}

impl Valuer {
    /// For the empty board.
    pub fn new(course: &Course) -> Valuer {
        let (plan, strands) = (&course.plan, &course.strands);
        let (mut pin_sides, mut totals) = ([0; MOST_STRANDS], [0; MOST_STRANDS]);
        for kind in plan.steps.iter().map(|step| plan.kinds[step.kind]) {
            kind.pins().for_each(|(side, colour)| pin_sides[strands.at(kind, side, colour)] += 1);
        }
        strands.of_pieces.iter().flatten().for_each(|&strand| totals[strand] += 1);
        let most = |counts: [u16; MOST_STRANDS]| usize::from(counts.into_iter().max().unwrap_or(0));
        let seams = course.wirings.iter().flat_map(|wiring| wiring.outputs).max().unwrap_or(0);
        let open = most(pin_sides).min(MOST_PIN_SIDES) + usize::from(seams) + 1;
        let mut valuer = Valuer {
            pin_sides,
            frontier: Default::default(),
            log_ways: blank_table().into(),
            rows: [0; MOST_STRANDS],
            extent: (most(totals).clamp(1, MOST_LOOSE), open),
            slack: 0.0,
            break_price: 0,
            haste: 0,
        };
        valuer.prepare(course, 0);
        valuer
    }

    /// Moves on past the step at this depth.
    pub fn pass(&mut self, course: &Course, depth: usize) {
        let (kind, wiring) = (course.plan.kinds[course.plan.steps[depth].kind], course.wirings[depth]);
        kind.pins().for_each(|(side, colour)| self.pin_sides[course.strands.at(kind, side, colour)] -= 1);
        self.frontier.iter_mut().for_each(|seams| seams.retain(|place| !wiring.inputs.contains(place)));
        for (side, place) in kind.sides(Facing::Later).zip(wiring.outputs) {
            self.frontier[usize::from(is_along_rim(kind.rim(), side))].push(place);
        }
        self.prepare(course, depth + 1);
    }

    fn prepare(&mut self, course: &Course, depth: usize) {
        let schedule = Schedule::at(depth, course.plan.steps.len());
        (self.break_price, self.haste) = (schedule.break_price(), schedule.haste());
        if self.slack != schedule.slack() {
            self.slack = schedule.slack();
            let mut table = blank_table();
            let (inner, rim) = table.split_at_mut(ROWS * ROW);
            log_pairings(self.slack, self.extent.0, self.extent.1, inner);
            log_pairings(self.slack / 10.0, self.extent.0, self.extent.1, rim);
            self.log_ways = table.into();
        }
        for (strand, &is_rim) in course.strands.is_rim.iter().enumerate() {
            let pins = usize::from(self.pin_sides[strand]).min(MOST_PIN_SIDES);
            self.rows[strand] = ((usize::from(is_rim) * ROWS + pins) * ROW) as u16;
        }
    }

    #[inline(always)]
    pub fn worth_of(&self, toll: Toll) -> i32 {
        (((toll % BREAK) as i32 * self.haste) >> 6) - (toll / BREAK) as i32 * self.break_price
    }

    /// The places in `log_ways` of one part's strands, for a state with these loose sides.
    #[inline(always)]
    fn census<const N: usize>(
        &self,
        simd: impl Simd,
        (tables, part): (&Part, usize),
        state: &State<N>,
        loose: Bytes,
    ) -> [u16; 32] {
        let mut open = Bytes::ZERO;
        for (seams, by_colour) in self.frontier.iter().zip(&tables.by_colour) {
            for &place in seams {
                open = simd.saturating_add(&open, &by_colour[usize::from(state.seam(place))]);
            }
        }
        let (rows, mut places) = (&self.rows.as_chunks::<32>().0[part], [0; 32]);
        for strand in 0..32 {
            places[strand] =
                rows[strand].wrapping_add(u16::from(loose.0[strand]) | u16::from(open.0[strand]) << 8);
        }
        places
    }

    /// Replaces running estimates with true values. The states are `steps` from the camp that the stock is of.
    pub fn revalue<const N: usize>(
        &self,
        simd: impl Simd,
        strands: &Strands,
        (stock, steps): (&[Bytes], usize),
        page: &mut Page<N>,
    ) {
        let (log_ways, parts) = (&*self.log_ways, strands.parts.len());
        for (value, trail) in page.values.iter_mut().zip(&page.trails[..page.len]) {
            *value = self.worth_of(trail.toll);
        }
        let mut places = [[0; 32]; BATCH];
        for (part, tables) in strands.parts.iter().enumerate() {
            apart!(
                simd,
                for ((state, trail), places) in
                    page.states[..page.len].iter().zip(&page.trails).zip(&mut places)
                {
                    let mut loose = stock[trail.origin as usize * parts + part];
                    for &mov in &trail.moves[..steps] {
                        loose = simd.saturating_sub(&loose, &tables.by_piece[usize::from(mov / 4) % 1024]);
                    }
                    *places = self.census(simd, (tables, part), state, loose);
                }
            );
            // Past the last strand, the places are 0, where the table holds ln 1.
            let eights = (strands.is_rim.len() - 32 * part).min(32).div_ceil(8);
            for (value, places) in page.values[..page.len].iter_mut().zip(&places) {
                for &[a, b, c, d, e, f, g, h] in &places.as_chunks::<8>().0[..eights] {
                    let at = |place: u16| log_ways[usize::from(place)];
                    *value += at(a) + at(b) + at(c) + at(d) + at(e) + at(f) + at(g) + at(h);
                }
            }
        }
    }

    /// For each strand, averaged over these states.
    pub fn gains<const N: usize>(
        &self,
        simd: impl Simd,
        strands: &Strands,
        states: &[State<N>],
    ) -> Vec<SideGains> {
        let (mut sums, mut stock, parts) =
            (vec![SideGains::default(); strands.is_rim.len()], Vec::new(), strands.parts.len());
        strands.take_stock(simd, states, &mut stock);
        for (index, &sides) in stock.iter().enumerate() {
            let part = index % parts;
            let places =
                apart!(simd, self.census(simd, (&strands.parts[part], part), &states[index / parts], sides));
            for (sum, at) in sums[32 * part..].iter_mut().zip(places.map(usize::from)) {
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

fn blank_table() -> Box<[i32; 2 * ROWS * ROW]> {
    vec![0; 2 * ROWS * ROW].try_into().expect("the lengths agree")
}
