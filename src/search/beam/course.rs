//! What one pass knows before it starts: the route, the candidates and the pieces to be rid of.

use std::sync::Arc;

use super::{
    page::{Move, Toll},
    route::route,
    strands::Strands,
    urgency::urgencies,
};
use crate::{
    puzzle::{Board, Random},
    search::{
        Scope,
        plan::{Choice, Plan},
        state::Wiring,
    },
};

pub(super) struct Course {
    pub plan: Plan,
    pub wirings: Vec<Wiring>,
    /// For each kind of cell, without turns that look alike.
    pub choices: Vec<Vec<(Choice, Move)>>,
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
        Course {
            wirings: Wiring::of(&plan),
            choices: plan.kinds.iter().map(distinct).collect(),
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

    pub fn board(&self, moves: &[Move]) -> Board {
        self.plan.board(moves.iter().map(|&mov| self.plan.pool[usize::from(mov / 4)].turned(mov as u8 % 4)))
    }
}
