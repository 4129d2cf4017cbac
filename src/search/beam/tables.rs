//! What a beam computes once, before its first step: the fill order, each cell's choices, and the tables of its value.

use std::sync::Arc;

use super::{
    colour_classes::{ColourClasses, is_corner},
    fill_order::fill_order,
    look_ahead::{PinLookAhead, look_aheads},
    priority::{priorities, with_deadline},
    rules::Rules,
    storage::{MoveCode, PathCost},
};
use crate::{
    puzzle::{Board, Random, Side, Tile},
    search::{
        Scope,
        plan::{CellKind, Choice, Facing, Plan},
        state::{self, Place, Wiring},
        steering::Forbidden,
    },
};

pub(super) struct BeamTables {
    pub plan: Plan,
    pub wirings: Vec<Wiring>,
    places: Vec<[Place; 4]>,
    pub rules: Rules,
    forbidden: Forbidden,
    /// For each kind of cell, without turns that look alike.
    choices: Vec<Vec<(Choice, MoveCode)>>,
    look_aheads: Vec<[Option<PinLookAhead>; 4]>,
    /// For each side of each step that faces a later cell, the depth at which that cell is filled.
    later: Vec<[Option<usize>; 4]>,
    pub classes: ColourClasses,
    /// For each piece, how much it is worth to use it early.
    pub priorities: Vec<PathCost>,
    /// For each piece, an identical one that must be used first, or else itself. Empty if all differ.
    pub earlier_identical: Arc<[u16]>,
    /// Each step draws from this and its depth, so that a segment can be begun again.
    pub seed: u64,
}

/// The seed's fill order, and the rest of its random numbers.
pub(super) fn plan(scope: &Scope, seed: u64) -> (Plan, Random) {
    let mut random = Random::new(seed);
    let order = scope.order().cloned().unwrap_or_else(|| fill_order(scope, &mut random));
    (Plan::new(scope, &order), random)
}

impl BeamTables {
    pub fn new(scope: &Scope, seed: u64) -> BeamTables {
        let (plan, mut random) = plan(scope, seed);
        let distinct = |&kind| {
            let with_move = |choice: Choice| {
                let turns = plan.pool[usize::from(choice.piece)].turns_to(choice.tile);
                (choice, 4 * choice.piece + MoveCode::from(turns.expect("a choice is its piece, turned")))
            };
            let mut choices: Vec<_> = plan.choices(kind).map(with_move).collect();
            choices.sort_unstable_by_key(|&(_, mov)| mov);
            choices.dedup();
            choices
        };
        let shapes: Vec<_> = plan.pool.iter().map(|tile| tile.shape()).collect();
        let earlier = |piece: usize| {
            shapes[..piece].iter().rposition(|&shape| shape == shapes[piece]).unwrap_or(piece) as u16
        };
        let mut earlier_identical: Vec<u16> = (0..shapes.len()).map(earlier).collect();
        if earlier_identical.iter().copied().eq(0..shapes.len() as u16) {
            earlier_identical.clear();
        }
        let classes = ColourClasses::new(&plan);
        let choices: Vec<_> = plan.kinds.iter().map(distinct).collect();
        let look_aheads_of =
            |(&kind, choices): (&CellKind, &Vec<_>)| look_aheads(kind, choices, plan.colours);
        let rules = Rules::new(scope, &plan);
        let mut priorities = priorities(&plan, &classes, &scope.steering().use_early, &mut random);
        for piece in rules.pieces_with_deadlines() {
            priorities[usize::from(piece)] = with_deadline(priorities[usize::from(piece)]);
        }
        BeamTables {
            wirings: Wiring::of(&plan),
            places: state::seam_places(&plan),
            rules,
            forbidden: scope.forbidden().clone(),
            look_aheads: plan.kinds.iter().zip(&choices).map(look_aheads_of).collect(),
            later: later_depths(&plan),
            choices,
            priorities,
            earlier_identical: earlier_identical.into(),
            seed: random.next_u64(),
            classes,
            plan,
        }
    }

    pub fn steps(&self) -> usize {
        self.plan.steps.len()
    }

    pub fn kind(&self, depth: usize) -> CellKind {
        self.plan.kinds[self.plan.steps[depth].kind]
    }

    /// Those that the rules allow at this step, whatever the earlier cells hold.
    pub fn choices(&self, depth: usize) -> impl Iterator<Item = (Choice, MoveCode)> {
        let (step, kind, may_break) = (self.plan.steps[depth], self.kind(depth), self.rules.may_break(depth));
        self.choices[step.kind].iter().copied().filter(move |(choice, _)| {
            (may_break || kind.pin_breaks(choice.tile) == 0)
                && !self.forbidden.forbids(step.cell, choice.tile)
        })
    }

    /// The sides of this step that face earlier cells, or later ones, each with the place of its seam.
    pub fn seams(&self, depth: usize, facing: Facing) -> impl Iterator<Item = (Side, Place)> {
        self.kind(depth).sides(facing).map(move |side| (side, self.places[depth][side as usize]))
    }

    /// Those of them that the step's [`Wiring`] has no room for.
    pub fn unwired_seams(&self, depth: usize, facing: Facing) -> impl Iterator<Item = (Side, Place)> {
        self.seams(depth, facing).skip(2)
    }

    /// Whether a side of this step faces a corner cell that is yet to be filled.
    pub fn faces_a_corner(&self, depth: usize, side: Side) -> bool {
        self.later[depth][side as usize].is_some_and(|later| is_corner(self.kind(later).rim()))
    }

    /// Of the seam that a side of this step opens or closes.
    pub fn look_ahead(&self, depth: usize, side: Side) -> Option<&PinLookAhead> {
        let (depth, side) =
            self.later[depth][side as usize].map_or((depth, side), |at| (at, side.opposite()));
        self.look_aheads[self.plan.steps[depth].kind][side as usize].as_ref()
    }

    pub fn tile(&self, mov: MoveCode) -> Tile {
        self.plan.pool[usize::from(mov / 4)].turned(mov as u8 % 4)
    }

    pub fn board(&self, moves: &[MoveCode]) -> Board {
        self.plan.board(moves.iter().map(|&mov| self.tile(mov)))
    }
}

fn later_depths(plan: &Plan) -> Vec<[Option<usize>; 4]> {
    let mut later = vec![[None; 4]; plan.steps.len()];
    for (depth, step) in plan.steps.iter().enumerate() {
        for side in Side::ALL {
            if let Some(earlier) = step.earlier[side as usize] {
                later[earlier][side.opposite() as usize] = Some(depth);
            }
        }
    }
    later
}
