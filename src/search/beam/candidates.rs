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
        survivors::Pending,
    },
};

/// Breaks ties.
const JITTER: usize = (0.04 * UNITS_PER_NAT) as usize;

/// A parent's *need* is the gain that takes it to the threshold. Gains are compared in 16 bits, so a need this far
/// below zero is met by every candidate, and one this far above by none.
pub(super) const MAX_NEED: i32 = MAX_GAIN + 2 * MAX_UNMET + 1;
const MAX_GAIN: i32 = 16_000;
const MAX_UNMET: i32 = 4000;

/// A pending child's candidate has the number of its lists from this bit up, and its place in the table below.
const LIST_SHIFT: u32 = 22;

/// A pending child's parent, and its candidate's place in the table.
#[inline(always)]
pub(super) fn parent_and_place(child: Pending) -> (usize, usize) {
    ((child >> 24) as usize, child as usize % (1 << LIST_SHIFT))
}

/// Four times a pending child's parent, plus the number of its candidate's lists.
#[inline(always)]
pub(super) fn parent_and_lists(child: Pending) -> usize {
    (child >> LIST_SHIFT) as usize
}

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

/// Where a list begins.
#[derive(Clone, Copy)]
pub(super) struct ListHead {
    pub block: u16,
    /// Only in the lists that break nothing: the best gain that the others have for a parent with this key.
    pub best_breaking: i16,
}

/// The candidates that break a given set of the earlier sides.
pub(super) struct CandidateLists {
    pub broken: [bool; 2],
    /// They hold a hole alone, which needs no free piece.
    pub is_hole: bool,
    /// By the colours that must match, with grey for a broken side.
    heads: Vec<ListHead>,
    colours: usize,
    /// For each earlier side, by the colour left unmatched there; all zero if it is not broken.
    unmet: [[i16; 256]; 2],
    /// No child gains more from these lists.
    pub best_gain: i16,
    /// No list goes on past its first block.
    pub fit_a_block: bool,
}

impl CandidateLists {
    #[inline(always)]
    pub fn head(&self) -> impl Fn([Colour; 2]) -> ListHead {
        let (heads, colours) = (&*self.heads, self.colours);
        move |[first, second]| heads[usize::from(first) + usize::from(second) * colours]
    }

    /// For a parent that shows these colours: the first block of its list, and the gain of what that leaves unmatched.
    #[inline(always)]
    pub fn block_and_unmet(&self) -> impl Fn([Colour; 2]) -> (u16, i16) {
        let (head, keep) = (self.head(), self.broken.map(|broken| if broken { 0 } else { u8::MAX }));
        #[inline(always)]
        move |[first, second]| {
            let unmet = self.unmet[0][usize::from(first)] + self.unmet[1][usize::from(second)];
            (head([first & keep[0], second & keep[1]]).block, unmet)
        }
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
        let by_side =
            Side::ALL.map(|side| gains_by_colour(tables, depth, side, (gains, evaluator.wild_worth)));
        let of = |side: Side, colour: Colour| by_side[side as usize][usize::from(colour)].unwrap_or_default();
        let cost = |choice: &Choice| {
            let pin_breaks = if tables.hole.is_some() { 0 } else { kind.pin_breaks(choice.tile) };
            pin_breaks as PathCost * BREAK + tables.effects[4 * usize::from(choice.piece)].priority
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
        let hole = tables
            .hole_at(depth)
            .map(|hole| (Choice { tile: tables.tile(hole.mov), piece: hole.mov / 4 }, hole.mov));
        let mut matched: Vec<_> =
            choices.chain(hole).map(|(choice, mov)| (choice, mov, gain_if_matched(&choice))).collect();
        // Only differences count; this keeps the gains within 16 bits.
        let best = matched.iter().map(|&(.., gain)| gain).max().unwrap_or(0);
        matched.iter_mut().for_each(|(.., gain)| *gain -= best);
        let hole = hole.and_then(|_| matched.pop());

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
        let sides_of = |chosen: [bool; 2]| [0, 1].map(|input| inputs[input].filter(|_| chosen[input]));
        let subsets = || {
            let all = [[false, false], [true, false], [false, true], [true, true]];
            all.into_iter().filter(|&subset| sides_of(subset).map(|side| side.is_some()) == subset)
        };
        // With these earlier sides unmatched: each a break, or else against a wild seam.
        let candidate = |&(choice, mov, gain): &(Choice, MoveCode, i32), unmatched: [bool; 2]| {
            let (mut gain, mut cost, mut colours) = (gain, cost(&choice), colours_on(choice.tile, inputs));
            for (colour, side) in colours.iter_mut().zip(sides_of(unmatched)) {
                let Some(side) = side else { continue };
                gain += of(side, *colour).wasted - of(side, *colour).meets;
                match tables.hole {
                    Some(hole) => (gain, *colour) = (gain + of(side, hole.wild).unmet, hole.wild),
                    None => (gain, cost) = (gain + evaluator.worth_of(BREAK), cost + BREAK),
                }
            }
            let (placement, gain) = (Placement::new(choice, outputs), gain.clamp(-MAX_GAIN, MAX_GAIN));
            Candidate { placement, gain, cost, inputs: colours, mov }
        };
        let candidates = |unmatched| matched.iter().map(move |choice| candidate(choice, unmatched));
        let unmet = |broken| {
            sides_of(broken).map(|side| side.map_or([0; 256], |side| unmet_gains(&by_side[side as usize])))
        };
        if tables.hole.is_some() {
            all.push_lists(
                plan,
                ([false; 2], false),
                unmet([false; 2]),
                &subsets().flat_map(candidates).collect::<Vec<_>>(),
            );
        }
        if let Some(hole) = hole {
            let closed = inputs.map(|side| side.is_some());
            all.push_lists(plan, (closed, true), unmet(closed), &[candidate(&hole, [false; 2])]);
        }
        let lists = if tables.hole.is_some() {
            0
        } else if tables.may_break(depth) {
            4
        } else {
            1
        };
        for broken in subsets().take(lists) {
            all.push_lists(plan, (broken, false), unmet(broken), &candidates(broken).collect::<Vec<_>>());
        }
        all.note_best_breaking();
        all.slow_path = SlowPath::new(tables, depth, &all.table, (&by_side, evaluator.worth_of(BREAK)));
        all
    }

    fn note_best_breaking(&mut self) {
        let (matching, others) = self.lists.split_first_mut().expect("there are lists that break nothing");
        for block_and_unmet in others.iter().map(CandidateLists::block_and_unmet) {
            for (second, heads) in (0..).zip(matching.heads.chunks_mut(matching.colours)) {
                for (first, head) in (0..).zip(heads) {
                    let (block, unmet) = block_and_unmet([first, second]);
                    let best = self.blocks[usize::from(block)].gains[0].saturating_add(unmet);
                    head.best_breaking = head.best_breaking.max(best);
                }
            }
        }
    }

    fn push_lists(
        &mut self,
        plan: &Plan,
        (broken, is_hole): ([bool; 2], bool),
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

        let (mut heads, mut fit_a_block) =
            (vec![ListHead { block: 0, best_breaking: i16::MIN }; colours * colours], true);
        for list in sorted.chunk_by(|a, b| key(a) == key(b)) {
            heads[key(&list[0])].block = self.blocks.len() as u16;
            fit_a_block &= list.len() <= LANES;
            let (full, rest) = list.as_chunks::<LANES>();
            full.iter().for_each(|candidates| self.push_block(candidates));
            self.push_block(rest);
        }
        let best_unmet: i16 = unmet.iter().filter_map(|by_colour| by_colour[..colours].iter().max()).sum();
        let best_gain =
            candidates.iter().map(|candidate| candidate.gain as i16).max().unwrap_or(0) + best_unmet;
        self.lists.push(CandidateLists { broken, is_hole, heads, colours, unmet, best_gain, fit_a_block });
    }

    fn push_block(&mut self, candidates: &[Candidate]) {
        let gains = std::array::from_fn(|lane| {
            candidates.get(lane).map_or(i16::MIN, |candidate| candidate.gain as i16)
        });
        let probe = Probe::new(
            candidates.iter().map(Candidate::piece),
            self.lists.len() << LIST_SHIFT | self.table.len(),
        );
        self.blocks.push(CandidateBlock { probe, gains });
        self.table.extend(candidates);
    }
}

/// For each colour, what it does to the value to close its seam unmatched.
fn unmet_gains(gains: &[Option<SideGains>]) -> [i16; 256] {
    let mut by_colour = [0; 256];
    for (unmet, gains) in by_colour.iter_mut().zip(gains) {
        // No seam here shows a colour that has no class, so that must not count as the best.
        *unmet = gains.map_or(-MAX_UNMET, |gains| gains.unmet).clamp(-MAX_UNMET, MAX_UNMET) as i16;
    }
    by_colour
}

/// What each colour does to the value on one side of a step; `None` if it has no class there.
fn gains_by_colour(
    tables: &BeamTables,
    depth: usize,
    side: Side,
    (gains, wild_worth): (&[SideGains], i32),
) -> Vec<Option<SideGains>> {
    let (kind, look_ahead) = (tables.kind(depth), tables.look_ahead(depth, side));
    let of = |colour: Colour| {
        if tables.hole.is_some_and(|hole| hole.wild == colour) {
            return Some(SideGains { opens: wild_worth, unmet: -wild_worth, ..SideGains::default() });
        }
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
