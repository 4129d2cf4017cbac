//! Move generation for one step of the beam: every piece and turn that may go in the cell, sorted best first.
//!
//! A candidate carries its *gain*, which is what it adds to its parent's value. Candidates are indexed by the colours
//! that they must match, with a separate set of lists for each choice of sides to break, and are stored in blocks of
//! eight for SIMD tests.

use std::sync::Arc;

use super::{
    colour_classes::is_corner,
    schedule::UNITS_PER_NAT,
    slow_path::SlowPath,
    storage::{BREAK, MoveCode, PathCost},
    tables::BeamTables,
    value::{Evaluator, SideGains},
};
use crate::{
    puzzle::{Colour, Random, Side},
    search::{
        plan::{Choice, Facing, Plan, colours_on},
        simd::LANES,
        state::{Placement, Probe, Wiring},
    },
};

/// Breaks ties, and makes each seed a different search.
const JITTER: usize = (0.06 * UNITS_PER_NAT) as usize;

/// A parent's *need* is the gain that takes it to the threshold. Gains are compared in 16 bits, so a need this far
/// below zero is met by every candidate, and one this far above by none.
pub(super) const MAX_NEED: i32 = MAX_GAIN + 2 * MAX_UNMET + 1;
const MAX_GAIN: i32 = 16_000;
const MAX_UNMET: i32 = 4000;

/// A candidate, with which of the two earlier sides it breaks taken as given.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Candidate {
    pub placement: Placement,
    pub gain: i32,
    pub cost: PathCost,
    /// Its colours on the earlier sides.
    pub inputs: [Colour; 2],
    pub mov: MoveCode,
}

impl Candidate {
    #[inline(always)]
    pub fn piece(&self) -> u16 {
        self.mov / 4
    }
}

/// Eight candidates of a list, which goes on in the next block if this one is full.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct CandidateBlock {
    pub probe: Probe,
    /// `i16::MIN` where there is no candidate.
    pub gains: [i16; LANES],
}

/// The candidates that break a given set of the earlier sides.
pub(super) struct CandidateLists {
    pub broken: [bool; 2],
    /// By the colours that must match, with grey for a broken side.
    first_blocks: Vec<u16>,
    colours: usize,
    /// For each earlier side, by the colour left unmatched there; all zero if it is not broken.
    pub unmet: [[i16; 256]; 2],
    /// No child gains more from these lists.
    pub best_gain: i16,
    /// No list goes on past its first block.
    pub fit_a_block: bool,
}

impl CandidateLists {
    #[inline(always)]
    pub fn first_block(&self) -> impl Fn([Colour; 2]) -> u32 {
        let (first_blocks, colours) = (&*self.first_blocks, self.colours);
        move |[first, second]| first_blocks[usize::from(first) + usize::from(second) * colours].into()
    }
}

pub(super) struct Candidates {
    pub wiring: Wiring,
    pub table: Vec<Candidate>,
    /// The first is empty, and serves every key with no candidates.
    pub blocks: Vec<CandidateBlock>,
    pub lists: Vec<CandidateLists>,
    pub earlier_identical: Arc<[u16]>,
    pub slow_path: Option<SlowPath>,
}

impl Candidates {
    /// Lists only the pieces that `may_be_free`.
    pub fn new(
        tables: &BeamTables,
        depth: usize,
        evaluator: &Evaluator,
        gains: &[SideGains],
        may_be_free: impl Fn(u16) -> bool,
    ) -> Candidates {
        let plan = &tables.plan;
        let (kind, mut random) = (tables.kind(depth), Random::new(tables.seed ^ depth as u64));
        let by_side = Side::ALL.map(|side| gains_by_colour(tables, depth, side, gains));
        let of = |side: Side, colour: Colour| by_side[side as usize][usize::from(colour)].unwrap_or_default();
        let cost = |choice: &Choice| {
            kind.pin_breaks(choice.tile) as PathCost * BREAK + tables.priorities[usize::from(choice.piece)]
        };
        let mut gain_if_matched = |choice: &Choice| {
            let side_gain = |side: Side| {
                let own = of(side, choice.tile[side]);
                match kind.0[side as usize] {
                    Facing::Rim => 0,
                    Facing::Pin(colour) if colour != choice.tile[side] => own.wasted + of(side, colour).unmet,
                    Facing::Pin(_) | Facing::Earlier => own.meets,
                    Facing::Later => own.opens,
                    Facing::Outside | Facing::Fixed(_) => own.wasted,
                }
            };
            Side::ALL.into_iter().map(side_gain).sum::<i32>()
                + evaluator.worth_of(cost(choice))
                + random.below(JITTER) as i32
        };
        let choices = tables.choices(depth).filter(|(choice, _)| may_be_free(choice.piece));
        let mut matched: Vec<_> =
            choices.map(|(choice, mov)| (choice, mov, gain_if_matched(&choice))).collect();
        // Only differences count; this keeps the gains within 16 bits.
        let best = matched.iter().map(|&(.., gain)| gain).max().unwrap_or(0);
        matched.iter_mut().for_each(|(.., gain)| *gain -= best);

        let (inputs, outputs) = (kind.pair(Facing::Earlier), kind.pair(Facing::Later));
        let (wiring, earlier_identical) = (tables.wirings[depth], tables.earlier_identical.clone());
        let table = Vec::with_capacity(4 * matched.len());
        let mut all = Candidates {
            wiring,
            table,
            blocks: Vec::new(),
            lists: Vec::new(),
            earlier_identical,
            slow_path: None,
        };
        all.push_block(&[]);
        for broken in [[false, false], [true, false], [false, true], [true, true]] {
            let broken_sides = [0, 1].map(|input| inputs[input].filter(|_| broken[input]));
            if broken_sides.map(|side| side.is_some()) != broken
                || (broken.contains(&true) && !tables.rules.may_break(depth))
            {
                continue;
            }
            let breaks = broken_sides.iter().flatten().count() as PathCost * BREAK;
            let candidate = |&(choice, mov, gain): &(Choice, MoveCode, i32)| {
                let loss = |&side: &Side| {
                    let own = of(side, choice.tile[side]);
                    own.meets - own.wasted
                };
                let gain =
                    gain + evaluator.worth_of(breaks) - broken_sides.iter().flatten().map(loss).sum::<i32>();
                Candidate {
                    placement: Placement::new(choice, outputs),
                    gain: gain.clamp(-MAX_GAIN, MAX_GAIN),
                    cost: cost(&choice) + breaks,
                    inputs: colours_on(choice.tile, inputs),
                    mov,
                }
            };
            let unmet = broken_sides.map(|side| {
                let mut by_colour = [0; 256];
                for (colour, unmet) in (0..plan.colours as Colour).zip(&mut by_colour) {
                    // No seam here shows a colour that has no class, so that must not count as the best.
                    let shown = |side: Side| by_side[side as usize][usize::from(colour)].map(|own| own.unmet);
                    *unmet = side
                        .map_or(0, |side| shown(side).unwrap_or(-MAX_UNMET).clamp(-MAX_UNMET, MAX_UNMET))
                        as i16;
                }
                by_colour
            });
            all.push_lists(plan, broken, unmet, &matched.iter().map(candidate).collect::<Vec<_>>());
        }
        all.slow_path = SlowPath::new(tables, depth, &all.table, (&by_side, evaluator.worth_of(BREAK)));
        all
    }

    fn push_lists(
        &mut self,
        plan: &Plan,
        broken: [bool; 2],
        unmet: [[i16; 256]; 2],
        candidates: &[Candidate],
    ) {
        let colours = plan.colours;
        let key = |candidate: &Candidate| {
            plan.key([0, 1].map(|input| if broken[input] { 0 } else { candidate.inputs[input] }))
        };
        let rank = |(index, candidate): (usize, &Candidate)| {
            (key(candidate) as u64) << 32
                | ((i32::from(i16::MAX) - candidate.gain) as u64) << 16
                | index as u64
        };
        let mut ranks: Vec<u64> = candidates.iter().enumerate().map(rank).collect();
        ranks.sort_unstable();
        let sorted: Vec<Candidate> =
            ranks.into_iter().map(|rank| candidates[usize::from(rank as u16)]).collect();

        let (mut first_blocks, mut fit_a_block) = (vec![0; colours * colours], true);
        for list in sorted.chunk_by(|a, b| key(a) == key(b)) {
            first_blocks[key(&list[0])] = self.blocks.len() as u16;
            fit_a_block &= list.len() <= LANES;
            let (full, rest) = list.as_chunks::<LANES>();
            full.iter().for_each(|candidates| self.push_block(candidates));
            self.push_block(rest);
        }
        let best_unmet: i16 = unmet.iter().filter_map(|by_colour| by_colour[..colours].iter().max()).sum();
        let best_gain =
            candidates.iter().map(|candidate| candidate.gain as i16).max().unwrap_or(0) + best_unmet;
        self.lists.push(CandidateLists { broken, first_blocks, colours, unmet, best_gain, fit_a_block });
    }

    fn push_block(&mut self, candidates: &[Candidate]) {
        let gains = std::array::from_fn(|lane| {
            candidates.get(lane).map_or(i16::MIN, |candidate| candidate.gain as i16)
        });
        let probe = Probe::new(candidates.iter().map(Candidate::piece), self.table.len());
        self.blocks.push(CandidateBlock { probe, gains });
        self.table.extend(candidates);
    }
}

/// What each colour does to the value on one side of a step; `None` if it has no class there.
fn gains_by_colour(
    tables: &BeamTables,
    depth: usize,
    side: Side,
    gains: &[SideGains],
) -> Vec<Option<SideGains>> {
    let (kind, look_ahead) = (tables.kind(depth), tables.look_ahead(depth, side));
    let of = |colour: Colour| {
        let mut own = *gains.get(tables.classes.at(kind, side, colour))?;
        if is_corner(kind.rim()) {
            own = own.reversed();
        } else if tables.faces_a_corner(depth, side) {
            own.opens = 0;
        }
        let look_ahead = look_ahead.map_or(0, |look_ahead| i32::from(look_ahead[usize::from(colour)]));
        Some(SideGains {
            opens: own.opens + look_ahead,
            meets: own.meets - look_ahead,
            unmet: own.unmet - look_ahead,
            ..own
        })
    };
    (0..tables.plan.colours as Colour).map(of).collect()
}
