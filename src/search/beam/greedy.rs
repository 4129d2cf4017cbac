//! Ends a beam at once: from one state, each cell that is left takes the first piece that breaks least.
//!
//! Even the narrowest beam prepares every step, which takes seconds on the largest puzzles.

use super::{storage::MoveCode, tables::BeamTables};
use crate::{puzzle::Side, search::plan::Choice};

/// Adds moves until there is one for every step. `None` if the rules leave a cell no piece.
pub(super) fn finish(tables: &BeamTables, mut moves: Vec<MoveCode>) -> Option<Vec<MoveCode>> {
    let plan = &tables.plan;
    let mut is_used = vec![false; plan.pool.len() + 1];
    for &mov in moves.iter() {
        is_used[usize::from(mov / 4)] = true;
    }
    for (depth, step) in plan.steps.iter().enumerate().skip(moves.len()) {
        let wanted = Side::ALL.map(|side| {
            let mov = moves[step.earlier[side as usize]?];
            (!tables.is_hole(mov)).then(|| tables.tile(mov)[side.opposite()])
        });
        let breaks = |choice: &Choice| {
            let is_broken =
                |side: &Side| wanted[*side as usize].is_some_and(|colour| colour != choice.tile[*side]);
            Side::ALL.iter().filter(|side| is_broken(side)).count()
                + plan.kinds[step.kind].pin_breaks(choice.tile)
        };
        let free = tables.choices(depth).filter(|(choice, _)| !is_used[usize::from(choice.piece)]);
        let best = free.min_by_key(|(choice, _)| breaks(choice));
        let best = best.filter(|(choice, _)| tables.may_break(depth) || breaks(choice) == 0);
        let mov = best.map(|(_, mov)| mov).or(tables.hole_at(depth).map(|hole| hole.mov))?;
        is_used[usize::from(mov / 4)] = true;
        moves.push(mov);
    }
    Some(moves)
}
