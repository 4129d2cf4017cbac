//! A partial board as the SIMD engines hold it: a bit set of the free pieces, and the colours of the frontier's seams.
//!
//! Each seam is given a place in the state while it is open, as registers are allocated, so the official puzzle's state
//! is one cache line.

use super::{
    plan::{Choice, Facing, Plan, Step, colours_on},
    simd::{Bytes, LANES, Portable, Simd},
};
use crate::puzzle::{Colour, Side};

const BANK_PIECES: usize = 256;

/// `N` is [`NARROW`], [`WIDE`] or [`WIDEST`]: that many banks of 256 pieces, and that many times 32 seams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct State<const N: usize> {
    pub free: [Bytes; N],
    seams: [[Colour; 32]; N],
}

/// One cache line, enough for the official puzzle.
pub(super) const NARROW: usize = 1;
/// Enough for every puzzle.
pub(super) const WIDE: usize = 4;
/// For the beam alone: enough for any fill order of the official puzzle.
pub(super) const WIDEST: usize = 16;

/// Where a state holds the colour of an open seam. Place 0 stands for no seam, and is always grey.
pub(super) type Place = u16;

/// The open seams that a state of this size can hold.
pub(super) fn seam_capacity(size: usize) -> usize {
    32 * size - 1
}

/// For each step, the place of the seam on each side that faces an earlier or a later cell.
pub(super) fn seam_places(plan: &Plan) -> Vec<[Place; 4]> {
    let mut by_step: Vec<[Place; 4]> = Vec::new();
    let (mut spare, mut used) = (Vec::new(), 0);
    for step in &plan.steps {
        let closed = |side: Side| Some(by_step[step.earlier[side as usize]?][side.opposite() as usize]);
        let mut places = Side::ALL.map(|side| closed(side).unwrap_or(0));
        spare.extend(places.into_iter().filter(|&place| place != 0));
        for side in plan.kinds[step.kind].sides(Facing::Later) {
            places[side as usize] = spare.pop().unwrap_or_else(|| {
                used += 1;
                used
            });
        }
        by_step.push(places);
    }
    by_step
}

pub(super) fn most_open_seams(plan: &Plan) -> usize {
    seam_places(plan).into_iter().flatten().max().map_or(0, usize::from)
}

/// The smallest size of state that holds this many pieces and open seams.
pub(super) fn size_for(pieces: usize, open_seams: usize) -> usize {
    let holds = |&size: &usize| pieces <= size * BANK_PIECES && open_seams <= seam_capacity(size);
    [NARROW, WIDE].into_iter().find(holds).unwrap_or(WIDEST)
}

/// One engine, compiled for both sizes of state.
pub(super) enum BySize<Narrow, Wide> {
    Narrow(Narrow),
    Wide(Wide),
}

/// Evaluates the same expression on whichever engine a [`BySize`] holds.
macro_rules! either_size {
    ($by_size:expr, $engine:ident => $body:expr) => {
        match $by_size {
            $crate::search::state::BySize::Narrow($engine) => $body,
            $crate::search::state::BySize::Wide($engine) => $body,
        }
    };
}
pub(super) use either_size;

/// The places in a state of the first two seams that a step closes, and of the first two that it opens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wiring {
    pub inputs: [Place; 2],
    pub outputs: [Place; 2],
}

impl Wiring {
    pub fn of(plan: &Plan) -> Vec<Wiring> {
        let wire = |(step, places): (&Step, [Place; 4])| {
            let pair = |facing| {
                plan.kinds[step.kind].pair(facing).map(|side| side.map_or(0, |side| places[side as usize]))
            };
            Wiring { inputs: pair(Facing::Earlier), outputs: pair(Facing::Later) }
        };
        plan.steps.iter().zip(seam_places(plan)).map(wire).collect()
    }

    pub fn fits_narrow(plan: &Plan) -> bool {
        size_for(plan.pool.len(), most_open_seams(plan)) == NARROW
    }
}

/// What a choice does to a state.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(super) struct Placement {
    piece: u8,
    bank: u8,
    outputs: [Colour; 2],
}

impl Placement {
    pub fn new(choice: Choice, outputs: [Option<Side>; 2]) -> Placement {
        let [piece, bank] = choice.piece.to_le_bytes();
        Placement { piece, bank, outputs: colours_on(choice.tile, outputs) }
    }
}

/// Up to eight candidates, ready to be tested against a state at once.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct Probe {
    pieces: [u8; LANES],
    /// For each bank, the lanes whose piece is in it.
    lanes: [u8; WIDE],
    /// The first candidate's place in its engine's table; the others follow it.
    pub first: u32,
}

impl Probe {
    pub fn new(pieces: impl IntoIterator<Item = u16>, first: usize) -> Probe {
        let mut probe = Probe { first: first as u32, ..Probe::default() };
        for (lane, piece) in pieces.into_iter().enumerate() {
            let [piece, bank] = piece.to_le_bytes();
            probe.pieces[lane] = piece;
            probe.lanes[usize::from(bank)] |= 1 << lane;
        }
        probe
    }
}

impl<const N: usize> State<N> {
    pub const BLANK: State<N> = State { free: [Bytes::ZERO; N], seams: [[0; 32]; N] };

    pub fn start(plan: &Plan) -> State<N> {
        let mut state = State::BLANK;
        (0..plan.pool.len())
            .for_each(|piece| state.free[piece / BANK_PIECES].0[piece % BANK_PIECES / 8] |= 1 << (piece % 8));
        state
    }

    // The remainders below change nothing, but spare bounds checks.

    #[inline(always)]
    pub fn seam(&self, place: Place) -> Colour {
        self.seams.as_flattened()[usize::from(place) % (32 * N)]
    }

    /// How many places hold the colour that the pattern has there.
    #[inline(always)]
    pub fn seams_like(&self, pattern: &[[Colour; 32]]) -> i32 {
        let like = |(own, pattern): (&[Colour; 32], &[Colour; 32])| {
            own.iter()
                .zip(pattern)
                .fold(0u8, |count, (own, other)| count.wrapping_add(u8::from(own == other)))
        };
        self.seams.iter().zip(pattern).map(like).map(i32::from).sum()
    }

    #[inline(always)]
    pub fn inputs(&self, wiring: Wiring) -> [Colour; 2] {
        [self.seam(wiring.inputs[0]), self.seam(wiring.inputs[1])]
    }

    #[inline(always)]
    pub fn is_free(&self, piece: u16) -> bool {
        let [piece, bank] = piece.to_le_bytes().map(usize::from);
        self.free[bank % N].0[piece / 8] >> (piece % 8) & 1 == 1
    }

    /// The lanes of a probe whose pieces are free.
    #[inline(always)]
    pub fn free_lanes(&self, simd: impl Simd, probe: &Probe) -> u8 {
        let mut lanes = 0;
        for bank in 0..N.min(WIDE) {
            lanes |= simd.members(&self.free[bank], &probe.pieces) & probe.lanes[bank];
        }
        lanes
    }

    /// The same as [`State::place`], where speed does not matter.
    pub fn after(&self, wiring: Wiring, placement: &Placement) -> State<N> {
        let mut child = State::BLANK;
        self.place(Portable, wiring, placement, &mut child);
        child
    }

    /// Writes the state that follows a placement.
    #[inline(always)]
    pub fn place(&self, simd: impl Simd, wiring: Wiring, placement: &Placement, child: &mut State<N>) {
        self.take_piece(simd, u16::from_le_bytes([placement.piece, placement.bank]), child);
        child.follow(self, wiring.outputs, &placement.outputs);
    }

    /// Gives a child this state's free pieces, less one.
    #[inline(always)]
    pub fn take_piece(&self, simd: impl Simd, piece: u16, child: &mut State<N>) {
        let [piece, bank] = piece.to_le_bytes();
        let bank = usize::from(bank) % N;
        let free = simd.without(&self.free[bank], piece);
        if N > 1 {
            child.free = self.free;
        }
        child.free[bank] = free;
    }

    /// Takes a parent's seams, with these colours in these places.
    #[inline(always)]
    pub fn follow<const SEAMS: usize>(
        &mut self,
        parent: &State<N>,
        places: [Place; SEAMS],
        colours: &[Colour; SEAMS],
    ) {
        self.seams = parent.seams;
        for index in 0..SEAMS {
            self.set_seam(places[index], colours[index]);
        }
    }

    #[inline(always)]
    pub fn set_seam(&mut self, place: Place, colour: Colour) {
        self.seams.as_flattened_mut()[usize::from(place) % (32 * N)] = colour;
    }
}
