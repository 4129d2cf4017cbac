//! The backtracker as the scalar engine of a count, which may list its fillings or break symmetry.

use super::{Backtracker, Goal, Policy};
use crate::{
    puzzle::{Order, Tile},
    search::{Scope, symmetry::Symmetry},
};

impl Backtracker {
    /// For subtrees under prefixes of `top` placements, row by row.
    pub(in crate::search) fn counting(scope: &Scope, symmetry: &Symmetry, top: usize) -> Backtracker {
        let order = Order::row_major(scope.size());
        Backtracker::breaking(scope, &order, Policy::new(Goal::All), symmetry.clone(), top)
    }

    pub(in crate::search) fn aim_for(&mut self, goal: Goal) {
        self.policy.goal = goal;
    }

    /// Those now placed, in the order of their cells.
    pub(in crate::search) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.levels[1..=self.depth].iter().map(|level| level.made.tile)
    }

    /// Of the moves just listed.
    pub(super) fn drop_symmetric_moves(&mut self, depth: usize) {
        let (first, is_free) = (self.levels[1].made.piece, |piece: u16| self.free[usize::from(piece)]);
        self.listed.retain(|listed| self.symmetry.allows(depth, listed.piece, first, &is_free));
    }
}
