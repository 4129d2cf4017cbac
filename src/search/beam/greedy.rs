//! Ends a beam at once: from one state, each cell that is left takes the first piece that breaks least.
//!
//! Even the narrowest beam prepares every step, which takes seconds on the largest puzzles.

use super::{storage::MoveCode, tables::BeamTables};
use crate::{puzzle::Side, search::plan::Choice};

/// Adds moves until there is one for every step. `None` if the rules leave a cell no piece.
pub(super) fn finish(tables: &BeamTables, mut moves: Vec<MoveCode>) -> Option<Vec<MoveCode>> {
    let plan = &tables.plan;
    let mut is_used = vec![false; plan.pool.len()];
    for &mov in moves.iter() {
        is_used[usize::from(mov / 4)] = true;
    }
    for (depth, step) in plan.steps.iter().enumerate().skip(moves.len()) {
        let wanted =
            Side::ALL.map(|side| Some(tables.tile(moves[step.earlier[side as usize]?])[side.opposite()]));
        let breaks = |choice: &Choice| {
            let is_broken =
                |side: &Side| wanted[*side as usize].is_some_and(|colour| colour != choice.tile[*side]);
            Side::ALL.iter().filter(|side| is_broken(side)).count()
                + plan.kinds[step.kind].pin_breaks(choice.tile)
        };
        let free = tables.choices(depth).filter(|(choice, _)| !is_used[usize::from(choice.piece)]);
        let (choice, mov) = free.min_by_key(|(choice, _)| breaks(choice))?;
        if !tables.rules.may_break(depth) && breaks(&choice) > 0 {
            return None;
        }
        is_used[usize::from(choice.piece)] = true;
        moves.push(mov);
    }
    Some(moves)
}
