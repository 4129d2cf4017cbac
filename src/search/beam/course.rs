//! What one pass knows before it starts: the route, the candidates and the pieces to be rid of.

use std::sync::Arc;

use super::{
    omens::{Omen, omens},
    page::{Move, Toll},
    route::route,
    strands::{Strands, is_corner},
    urgency::urgencies,
};
use crate::{
    puzzle::{Board, Random, Side},
    search::{
        Scope,
        plan::{Choice, Kind, Plan},
        state::Wiring,
    },
};

pub(super) struct Course {
    pub plan: Plan,
    pub wirings: Vec<Wiring>,
    /// For each kind of cell, without turns that look alike.
    pub choices: Vec<Vec<(Choice, Move)>>,
    omens: Vec<[Option<Omen>; 4]>,
    /// For each side of each step that faces a later cell, the depth at which that cell is filled.
    later: Vec<[Option<usize>; 4]>,
    pub strands: Strands,
    /// For each piece, how much it is worth to use it early.
    pub urgencies: Vec<Toll>,
    /// For each piece, an identical one that must be used first, or else itself. Empty if all differ.
    pub elder_twins: Arc<[u16]>,
    /// Each step draws from this and its depth, so that a leg can be begun again.
    pub seed: u64,
}

/// The seed's route, and the rest of its random numbers.
pub(super) fn plan(scope: &Scope, seed: u64) -> (Plan, Random) {
    let mut random = Random::new(seed);
    (Plan::new(scope, &route(scope, &mut random)), random)
}

impl Course {
    pub fn new(scope: &Scope, seed: u64) -> Course {
        let (plan, mut random) = plan(scope, seed);
        let distinct = |&kind| {
            let with_move = |choice: Choice| {
                let turns = plan.pool[usize::from(choice.piece)].turns_to(choice.tile);
                (choice, 4 * choice.piece + Move::from(turns.expect("a choice is its piece, turned")))
            };
            let mut choices: Vec<_> = plan.choices(kind).map(with_move).collect();
            choices.sort_unstable_by_key(|&(_, mov)| mov);
            choices.dedup();
            choices
        };
        let shapes: Vec<_> = plan.pool.iter().map(|tile| tile.shape()).collect();
        let elder = |piece: usize| {
            shapes[..piece].iter().rposition(|&shape| shape == shapes[piece]).unwrap_or(piece) as u16
        };
        let mut elder_twins: Vec<u16> = (0..shapes.len()).map(elder).collect();
        if elder_twins.iter().copied().eq(0..shapes.len() as u16) {
            elder_twins.clear();
        }
        let strands = Strands::new(&plan);
        let choices: Vec<_> = plan.kinds.iter().map(distinct).collect();
        let omens_of = |(&kind, choices): (&Kind, &Vec<_>)| omens(kind, choices, plan.colours);
        Course {
            wirings: Wiring::of(&plan),
            omens: plan.kinds.iter().zip(&choices).map(omens_of).collect(),
            later: later_depths(&plan),
            choices,
            urgencies: urgencies(&plan, &strands, &mut random),
            elder_twins: elder_twins.into(),
            seed: random.next_u64(),
            strands,
            plan,
        }
    }

    pub fn steps(&self) -> usize {
        self.plan.steps.len()
    }

    pub fn kind(&self, depth: usize) -> Kind {
        self.plan.kinds[self.plan.steps[depth].kind]
    }

    /// Whether a side of this step faces a corner cell that is yet to be filled.
    pub fn faces_a_corner(&self, depth: usize, side: Side) -> bool {
        self.later[depth][side as usize].is_some_and(|later| is_corner(self.kind(later).rim()))
    }

    /// Of the seam that a side of this step opens or closes.
    pub fn omen(&self, depth: usize, side: Side) -> Option<&Omen> {
        let (depth, side) =
            self.later[depth][side as usize].map_or((depth, side), |at| (at, side.opposite()));
        self.omens[self.plan.steps[depth].kind][side as usize].as_ref()
    }

    pub fn board(&self, moves: &[Move]) -> Board {
        self.plan.board(moves.iter().map(|&mov| self.plan.pool[usize::from(mov / 4)].turned(mov as u8 % 4)))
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
