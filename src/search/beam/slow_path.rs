//! What only a steered step needs, done to children after the SIMD loop has written them.
//!
//! That loop matches two earlier sides and opens two later ones. A user's fill order may give a cell three or four of
//! either, which the loop takes to match, and forbidden placements add quotas.

use super::{
    candidates::{Candidate, parent_and_place},
    rules::Quota,
    storage::{BREAK, Batch},
    tables::BeamTables,
    value::SideGains,
};
use crate::{
    puzzle::{Side, Tile},
    search::{plan::Facing, state::Place, survivors::Pending},
};

pub(super) struct SlowPath {
    /// Each with the gains of every colour on that side.
    inputs: Vec<(Side, Place, Vec<SideGains>)>,
    outputs: Vec<(Side, Place)>,
    /// What a break adds to the value; `None` if none is allowed.
    break_worth: Option<i32>,
    wild: Option<usize>,
    quotas: Vec<Quota>,
    /// Of each candidate.
    tiles: Vec<Tile>,
}

impl SlowPath {
    /// `None` if the SIMD loop does all that this step needs.
    pub fn new(
        tables: &BeamTables,
        depth: usize,
        candidates: &[Candidate],
        (by_side, break_worth): (&[Vec<Option<SideGains>>; 4], i32),
    ) -> Option<SlowPath> {
        let with_gains = |(side, place): (Side, Place)| {
            (side, place, by_side[side as usize].iter().map(|gains| gains.unwrap_or_default()).collect())
        };
        let inputs: Vec<_> = tables.unwired_seams(depth, Facing::Earlier).map(with_gains).collect();
        let outputs: Vec<_> = tables.unwired_seams(depth, Facing::Later).collect();
        let quotas = tables.rules.quotas(depth);
        (inputs.len() + outputs.len() + quotas.len() > 0).then(|| SlowPath {
            inputs,
            outputs,
            break_worth: tables.may_break(depth).then_some(break_worth),
            wild: tables.hole.map(|hole| hole.wild.into()),
            quotas,
            tiles: candidates.iter().map(|candidate| tables.tile(candidate.mov)).collect(),
        })
    }

    /// Completes the last children of a batch, which are those of `written`, and drops the ones that fall short.
    #[inline(never)]
    pub fn finish<const N: usize>(
        &self,
        (written, threshold): (&[Pending], i32),
        parents: &Batch<N>,
        children: &mut Batch<N>,
    ) {
        let first = children.len - written.len();
        children.len = first;
        'children: for (child, &pending) in (first..).zip(written) {
            let (parent, candidate) = parent_and_place(pending);
            let (tile, mut value, mut pointer) =
                (self.tiles[candidate], children.values[child], children.pointers[child]);
            for (side, place, gains) in &self.inputs {
                let [own, other] = [tile[*side], parents.states[parent].seam(*place)].map(usize::from);
                let worth = match self.break_worth {
                    _ if self.wild == Some(own) || self.wild == Some(other) => 0,
                    _ if own == other => continue,
                    Some(worth) => {
                        pointer.cost += BREAK;
                        worth
                    }
                    None => continue 'children,
                };
                // The SIMD loop has pruned by the value of a match, so nothing else may be worth more.
                value += (worth + gains[own].wasted - gains[own].meets + gains[other].unmet).min(0);
            }
            if value < threshold || !self.quotas.iter().all(|quota| quota.is_met(&children.states[child])) {
                continue;
            }
            let place = children.len;
            children.states.copy_within(child..=child, place);
            for &(side, seam) in &self.outputs {
                children.states[place].set_seam(seam, tile[side]);
            }
            (children.values[place], children.pointers[place]) = (value, pointer);
            children.len += 1;
        }
    }
}
