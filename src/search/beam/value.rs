//! What a partial board is worth: an estimate of the logarithm of the ways to finish it.
//!
//! It is counted by *strand*: a colour on the seams along the rim, or on the others. The two never meet.

use super::{
    pairings::{MOST_LOOSE, log_pairings},
    schedule::Schedule,
};
use crate::{
    puzzle::{Colour, GREY, MAX_COLOURS, Side, Tile},
    search::{
        plan::{Facing, Kind, Plan},
        simd::{Bytes, Simd},
        state::{State, Wiring},
    },
};

const MOST_STRANDS: usize = 2 * MAX_COLOURS as usize;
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

/// Whether a side of a piece, or of a cell, lies on a seam along the rim.
fn is_along_rim(grey: [bool; 4], side: Side) -> bool {
    grey[(side as usize + 1) % 4] || grey[(side as usize + 3) % 4]
}

pub(super) struct Valuer {
    /// For inner and for rim seams, each colour's strand.
    strands: [[u8; 256]; 2],
    strand_is_rim: Vec<bool>,
    /// For each 32 strands and each byte of the free set: the sides of every set of those 8 pieces.
    loose_sides: Vec<Vec<[Bytes; 256]>>,
    pin_sides: [usize; MOST_STRANDS],
    /// The open seams: their places in a state, and whether they are along the rim.
    frontier: Vec<(u8, bool)>,
    /// ln H for inner strands, then for rim strands.
    log_ways: Box<[i32; 2 * ROWS * ROW]>,
    /// Where each strand's row for an empty frontier begins in `log_ways`.
    rows: [u16; MOST_STRANDS],
    extent: (usize, usize),
    slack: f64,
    pub break_price: i32,
}

impl Valuer {
    pub fn new(plan: &Plan, wirings: &[Wiring]) -> Valuer {
        let (mut strands, mut strand_is_rim) = ([[u8::MAX; 256]; 2], Vec::new());
        let mut strand = |colour: Colour, is_rim: bool| {
            let strand = &mut strands[usize::from(is_rim)][usize::from(colour)];
            if *strand == u8::MAX {
                *strand = strand_is_rim.len() as u8;
                strand_is_rim.push(is_rim);
            }
            usize::from(*strand)
        };
        let piece_strands = |&tile: &Tile| -> Vec<usize> {
            let coloured = Side::ALL.into_iter().filter(|&side| tile[side] != GREY);
            coloured.map(|side| strand(tile[side], is_along_rim(tile.grey_sides(), side))).collect()
        };
        let pieces: Vec<Vec<usize>> = plan.pool.iter().map(piece_strands).collect();
        let mut pin_sides = [0; MOST_STRANDS];
        for kind in plan.steps.iter().map(|step| plan.kinds[step.kind]) {
            kind.pins()
                .for_each(|(side, colour)| pin_sides[strand(colour, is_along_rim(kind.rim(), side))] += 1);
        }
        let mut totals = [0; MOST_STRANDS];
        pieces.iter().flatten().for_each(|&strand| totals[strand] += 1);
        let most = |counts: [usize; MOST_STRANDS]| counts.into_iter().max().unwrap_or(0);
        let seams = wirings.iter().flat_map(|wiring| wiring.outputs).max().unwrap_or(0);
        Valuer {
            loose_sides: (0..strand_is_rim.len().div_ceil(32))
                .map(|part| loose_sides(&pieces, part))
                .collect(),
            strands,
            strand_is_rim,
            pin_sides,
            frontier: Vec::new(),
            log_ways: vec![0; 2 * ROWS * ROW].try_into().expect("the lengths agree"),
            rows: [0; MOST_STRANDS],
            extent: (
                most(totals).clamp(1, MOST_LOOSE),
                most(pin_sides).min(MOST_PIN_SIDES) + usize::from(seams) + 1,
            ),
            slack: 0.0,
            break_price: 0,
        }
    }

    pub fn prepare(&mut self, schedule: Schedule) {
        self.break_price = schedule.break_price();
        if self.slack != schedule.slack() {
            self.slack = schedule.slack();
            let (inner, rim) = self.log_ways.split_at_mut(ROWS * ROW);
            log_pairings(self.slack, self.extent.0, self.extent.1, inner);
            log_pairings(self.slack / 10.0, self.extent.0, self.extent.1, rim);
        }
        for (strand, &is_rim) in self.strand_is_rim.iter().enumerate() {
            self.rows[strand] =
                ((usize::from(is_rim) * ROWS + self.pin_sides[strand].min(MOST_PIN_SIDES)) * ROW) as u16;
        }
    }

    /// Moves the frontier past a step.
    pub fn pass(&mut self, kind: Kind, wiring: Wiring) {
        for (side, colour) in kind.pins() {
            self.pin_sides[self.strand(kind, side, colour)] -= 1;
        }
        self.frontier.retain(|(place, _)| !wiring.inputs.contains(place));
        let opened = kind.sides(Facing::Later).zip(wiring.outputs);
        self.frontier.extend(opened.map(|(side, place)| (place, is_along_rim(kind.rim(), side))));
    }

    /// Past the last strand for a colour that no piece shows on such a seam.
    pub fn strand(&self, kind: Kind, side: Side, colour: Colour) -> usize {
        self.strands[usize::from(is_along_rim(kind.rim(), side))][usize::from(colour)].into()
    }

    /// Calls `visit` with each strand and its place in `log_ways`.
    #[inline(always)]
    fn census<const N: usize>(&self, simd: impl Simd, state: &State<N>, mut visit: impl FnMut(usize, usize)) {
        let mut open = [Bytes::ZERO; MOST_STRANDS / 32];
        for &(place, is_rim) in &self.frontier {
            let strand = usize::from(self.strands[usize::from(is_rim)][usize::from(state.seam(place))]);
            open[strand / 32 % open.len()].0[strand % 32] += 1;
        }
        for (part, (tables, open)) in self.loose_sides.iter().zip(&open).enumerate() {
            let mut loose = Bytes::ZERO;
            for (tables, bank) in tables.as_chunks::<32>().0.iter().zip(&state.free) {
                for (table, &pieces) in tables.iter().zip(&bank.0) {
                    loose = simd.saturating_add(&loose, &table[usize::from(pieces)]);
                }
            }
            let rows = &self.rows[32 * part..self.strand_is_rim.len()];
            for (strand, ((&row, &loose), &open)) in rows.iter().zip(&loose.0).zip(&open.0).enumerate() {
                visit(32 * part + strand, row.wrapping_add(u16::from_le_bytes([loose, open])).into());
            }
        }
    }

    #[inline(always)]
    pub fn value<const N: usize>(&self, simd: impl Simd, state: &State<N>, breaks: u16) -> i32 {
        let mut value = -self.break_price * i32::from(breaks);
        self.census(simd, state, |_, at| value += self.log_ways[at]);
        value
    }

    /// For each strand, averaged over these states.
    #[inline(always)]
    pub fn gains<const N: usize>(&self, simd: impl Simd, states: &[State<N>]) -> Vec<SideGains> {
        let mut sums = vec![SideGains::default(); 256];
        for state in states {
            self.census(simd, state, |strand, at| {
                // A side cannot be taken from a count of zero, so such a state is read as if it had one.
                let with_loose = at + usize::from(at.is_multiple_of(ROW));
                let with_open = if (at / ROW).is_multiple_of(ROWS) { ROW } else { 0 };
                let change = |from: usize, to: usize| self.log_ways[to] - self.log_ways[from];
                let sum = &mut sums[strand];
                sum.meets += change(with_loose + with_open, with_loose + with_open - ROW - 1);
                sum.opens += change(with_loose, with_loose + ROW - 1);
                sum.wasted += change(with_loose, with_loose - 1);
                sum.unmet += change(at + with_open, at + with_open - ROW);
            });
        }
        for sum in &mut sums {
            [&mut sum.meets, &mut sum.opens, &mut sum.wasted, &mut sum.unmet]
                .into_iter()
                .for_each(|sum| *sum /= states.len() as i32);
        }
        sums
    }
}

/// One table for each byte of whole banks of pieces, counting the strands from `32 * part` on.
fn loose_sides(pieces: &[Vec<usize>], part: usize) -> Vec<[Bytes; 256]> {
    let mut tables = vec![[Bytes::ZERO; 256]; pieces.len().div_ceil(256) * 32];
    for (table, eight) in tables.iter_mut().zip(pieces.chunks(8)) {
        for set in 1..1usize << eight.len() {
            table[set] = table[set & (set - 1)];
            for strand in eight[set.trailing_zeros() as usize].iter().filter(|&strand| strand / 32 == part) {
                table[set].0[strand % 32] += 1;
            }
        }
    }
    tables
}
