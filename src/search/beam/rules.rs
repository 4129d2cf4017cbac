//! The steering's hard rules, step by step: where no break is allowed, and by when a forbidden piece must be placed.

use crate::{
    puzzle::Tile,
    search::{Objective, Scope, plan::Plan, state::State},
};

/// A look-ahead for pieces that are forbidden in the last cells that could take them.
/// After a step, at most `max_free` of these may be left, as only so many cells remain for them.
#[derive(Clone)]
pub(super) struct Quota {
    pieces: Vec<u16>,
    max_free: usize,
}

impl Quota {
    pub fn is_met<const N: usize>(&self, state: &State<N>) -> bool {
        self.pieces.iter().filter(|&&piece| state.is_free(piece)).count() <= self.max_free
    }
}

pub(super) struct Rules {
    /// For each step, the cells before it in the order, pins included.
    pub cells_before: Vec<usize>,
    breaks_from: usize,
    /// For corner, edge and interior cells: the steps, and the pieces that must go before the last of them.
    sorts: Vec<Sort>,
}

struct Sort {
    steps: Vec<usize>,
    /// Each with how many of the steps it may wait for, the fewest first.
    deadlines: Vec<(usize, u16)>,
}

impl Rules {
    pub fn new(scope: &Scope, plan: &Plan) -> Rules {
        let cells_before = match scope.order().map(|order| order.ranks()) {
            Some(ranks) => plan.steps.iter().map(|step| ranks[step.cell]).collect(),
            None => (scope.puzzle().pins().len()..).take(plan.steps.len()).collect(),
        };
        let has_deadlines = !scope.forbidden().is_empty() && scope.steering().objective == Objective::Score;
        let rim_sides = (0..=2).filter(|_| has_deadlines);
        let sorts = rim_sides.map(|rim_sides| Sort::new(scope, plan, rim_sides)).collect();
        Rules { cells_before, breaks_from: scope.steering().breaks_from, sorts }
    }

    pub fn may_break(&self, depth: usize) -> bool {
        self.cells_before[depth] >= self.breaks_from
    }

    pub fn pieces_with_deadlines(&self) -> impl Iterator<Item = u16> {
        self.sorts.iter().flat_map(|sort| &sort.deadlines).map(|&(_, piece)| piece)
    }

    /// Those that a child made at this depth could fail.
    pub fn quotas(&self, depth: usize) -> Vec<Quota> {
        let mut quotas = Vec::new();
        for Sort { steps, deadlines } in &self.sorts {
            let Ok(place) = steps.binary_search(&depth) else { continue };
            let mut pieces = Vec::new();
            for due in deadlines.chunk_by(|a, b| a.0 == b.0).filter(|due| due[0].0 > place) {
                pieces.extend(due.iter().map(|&(_, piece)| piece));
                let max_free = due[0].0 - place - 1;
                if pieces.len() > max_free {
                    quotas.push(Quota { pieces: pieces.clone(), max_free });
                }
            }
        }
        quotas
    }
}

impl Sort {
    fn new(scope: &Scope, plan: &Plan, rim_sides: usize) -> Sort {
        let is_of_sort = |grey: [bool; 4]| grey.into_iter().filter(|&grey| grey).count() == rim_sides;
        let steps: Vec<usize> = (0..plan.steps.len())
            .filter(|&depth| is_of_sort(plan.kinds[plan.steps[depth].kind].rim()))
            .collect();
        let pieces = (0..).zip(plan.pool.iter().copied()).filter(|(_, tile)| is_of_sort(tile.grey_sides()));
        let deadline = |(piece, tile): (u16, Tile)| {
            let is_allowed = |&depth: &usize| !scope.forbidden().forbids(plan.steps[depth].cell, tile);
            (steps.iter().rposition(is_allowed).map_or(0, |last| last + 1), piece)
        };
        let mut deadlines: Vec<_> = pieces.map(deadline).collect();
        // Where there are pieces to spare, none has to be placed.
        let has_spares = deadlines.len() > steps.len();
        deadlines.retain(|&(deadline, _)| !has_spares && deadline < steps.len());
        crate::sorting::rising(&mut deadlines);
        Sort { steps, deadlines }
    }
}
