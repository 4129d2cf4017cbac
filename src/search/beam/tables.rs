//! What a beam computes once, before its first step: the fill order, each cell's choices, and the tables of its value.

use std::sync::Arc;

use super::{
    colour_classes::{ColourClasses, is_corner},
    fill_order::fill_order,
    look_ahead::{PinLookAhead, look_aheads},
    moves::{MoveEffect, StepSides},
    priority::{priorities, with_deadline},
    rules::Rules,
    storage::{BREAK, MoveCode},
};
use crate::{
    puzzle::{Board, Colour, Random, Side, Tile},
    search::{
        Objective, Scope,
        plan::{CellKind, Choice, Facing, Plan},
        state::{self, Place, Wiring},
        steering::Forbidden,
    },
};

/// A hole's move is that of one piece more, and must fit a node of the tree.
pub(in crate::search) const MAX_PIECES_WITH_HOLES: usize = 1023;

/// The move that leaves a cell empty. It places a piece that is never free, and whose sides are all of a *wild* colour.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    pub mov: MoveCode,
    pub wild: Colour,
}

pub(super) struct BeamTables {
    pub objective: Objective,
    /// Only for the most pieces.
    pub hole: Option<Hole>,
    pub plan: Plan,
    pub wirings: Vec<Wiring>,
    pub sides: Vec<StepSides>,
    /// Of each move.
    pub effects: Vec<MoveEffect>,
    pub state_size: usize,
    pub rules: Rules,
    forbidden: Forbidden,
    /// For each kind of cell, without turns that look alike.
    choices: Vec<Vec<(Choice, MoveCode)>>,
    look_aheads: Vec<[Option<PinLookAhead>; 4]>,
    /// For each side of each step that faces a later cell, the depth at which that cell is filled.
    later: Vec<[Option<usize>; 4]>,
    pub classes: ColourClasses,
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

/// The size of state that a beam needs.
pub(super) fn state_size(scope: &Scope, plan: &Plan) -> usize {
    let holes = usize::from(scope.steering().objective == Objective::Pieces);
    state::size_for(plan.pool.len() + holes, state::most_open_seams(plan))
}

impl BeamTables {
    pub fn new(scope: &Scope, seed: u64) -> BeamTables {
        let ((mut plan, mut random), objective) = (plan(scope, seed), scope.steering().objective);
        let hole = Hole { mov: 4 * plan.pool.len() as MoveCode, wild: plan.colours as Colour };
        let hole = (objective == Objective::Pieces).then_some(hole);
        plan.colours += usize::from(hole.is_some());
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
        let turned = |(tile, priority): (&Tile, _)| {
            [0, 1, 2, 3].map(|turns| MoveEffect::new(tile.turned(turns), priority))
        };
        let effects = plan.pool.iter().zip(priorities).flat_map(turned);
        BeamTables {
            objective,
            hole,
            wirings: Wiring::of(&plan),
            sides: plan
                .steps
                .iter()
                .zip(state::seam_places(&plan))
                .map(|(step, places)| StepSides::new(plan.kinds[step.kind], places, objective))
                .collect(),
            effects: effects.chain(hole.map(|hole| MoveEffect::new(Tile([hole.wild; 4]), BREAK))).collect(),
            state_size: state_size(scope, &plan),
            rules,
            forbidden: scope.forbidden().clone(),
            look_aheads: plan.kinds.iter().zip(&choices).map(look_aheads_of).collect(),
            later: later_depths(&plan),
            choices,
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

    pub fn may_break(&self, depth: usize) -> bool {
        self.hole.is_none() && self.rules.may_break(depth)
    }

    /// If this step may leave its cell empty.
    pub fn hole_at(&self, depth: usize) -> Option<Hole> {
        self.hole.filter(|_| self.rules.may_break(depth))
    }

    pub fn is_hole(&self, mov: MoveCode) -> bool {
        self.hole.is_some_and(|hole| hole.mov == mov)
    }

    /// Those that the rules allow at this step, whatever the earlier cells hold.
    pub fn choices(&self, depth: usize) -> impl Iterator<Item = (Choice, MoveCode)> {
        let (step, kind, may_break) = (self.plan.steps[depth], self.kind(depth), self.may_break(depth));
        self.choices[step.kind].iter().copied().filter(move |(choice, _)| {
            (may_break || kind.pin_breaks(choice.tile) == 0)
                && !self.forbidden.forbids(step.cell, choice.tile)
        })
    }

    /// The sides of this step that face earlier cells, or later ones, each with the place of its seam.
    pub fn seams(&self, depth: usize, facing: Facing) -> impl Iterator<Item = (Side, Place)> {
        self.kind(depth).sides(facing).map(move |side| (side, self.sides[depth].places[side as usize]))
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

    /// Whether a move could be made at this step, were its piece free.
    pub fn allows(&self, depth: usize, mov: MoveCode) -> bool {
        let fits = |tile: Tile| {
            tile.grey_sides() == self.kind(depth).rim()
                && !self.forbidden.forbids(self.plan.steps[depth].cell, tile)
        };
        self.is_hole(mov) || self.effects.get(usize::from(mov)).map(MoveEffect::tile).is_some_and(fits)
    }

    pub fn tile(&self, mov: MoveCode) -> Tile {
        self.effects[usize::from(mov)].tile()
    }

    pub fn board(&self, moves: &[MoveCode]) -> Board {
        let mut board = self.plan.board([]);
        for (step, &mov) in self.plan.steps.iter().zip(moves).filter(|&(_, &mov)| !self.is_hole(mov)) {
            board[step.cell] = Some(self.tile(mov));
        }
        board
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
