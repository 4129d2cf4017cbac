//! The backtracker's candidate index: from the colours of a cell's first two filled neighbours to its *bucket*, the list
//! of moves that match those colours and the pins.

use super::{Level, groups::Groups, moves::CellMove};
use crate::{
    puzzle::Tile,
    search::{
        plan::{Facing, Plan},
        symmetry::Symmetry,
    },
};

/// One colour of a key. The default adds nothing to it.
#[derive(Clone, Copy, Default)]
struct Input {
    level: u16,
    shift: u8,
    stride: u8,
}

impl Input {
    #[inline(always)]
    fn offset(self, tile: Tile) -> usize {
        (u32::from_le_bytes(tile.0) >> (self.shift % 32) & 0xff) as usize * usize::from(self.stride)
    }
}

/// For the cell that follows a level. The key is in two parts, as that level's moves all share the older one.
#[derive(Clone, Copy, Default)]
pub(super) struct Lookup {
    first_bucket: u32,
    older: [Input; 2],
    newest: Input,
    /// The bucket's moves may still break a third or fourth side, or a rule against symmetry.
    pub is_filtered: bool,
}

impl Lookup {
    /// Every bucket, and a lookup for each step. The rules against symmetry apply from the depth `top` on.
    pub fn all(plan: &Plan, symmetry: &Symmetry, top: usize) -> (Groups, Vec<Lookup>) {
        let (mut buckets, mut first_buckets) = (Vec::new(), Vec::new());
        for &kind in &plan.kinds {
            first_buckets.push(buckets.len() as u32);
            buckets.extend(
                symmetry
                    .buckets(plan, kind)
                    .into_iter()
                    .map(|bucket| bucket.into_iter().map(CellMove::new).collect()),
            );
        }
        let strides = [plan.key([1, 0]), plan.key([0, 1])];
        let has_copies = symmetry.has_copies();
        let lookups = plan.steps.iter().enumerate().map(|(depth, step)| {
            let kind = plan.kinds[step.kind];
            let mut lookup = Lookup {
                first_bucket: first_buckets[step.kind],
                is_filtered: kind.sides(Facing::Earlier).count() > 2
                    || (depth >= top && (has_copies || symmetry.restricts(depth))),
                ..Lookup::default()
            };
            for (index, side) in kind.sides(Facing::Earlier).take(2).enumerate() {
                let level = step.earlier[side as usize].map_or(0, |earlier| earlier + 1);
                let input = if level == depth { &mut lookup.newest } else { &mut lookup.older[index] };
                *input = Input {
                    level: level as u16,
                    shift: 8 * side.opposite() as u8,
                    stride: strides[index] as u8,
                };
            }
            lookup
        });
        (Groups::new(&buckets), lookups.collect())
    }

    #[inline(always)]
    pub fn older_part(&self, levels: &[Level]) -> u32 {
        let offset = |input: Input| input.offset(levels[usize::from(input.level)].made.tile) as u32;
        self.first_bucket + offset(self.older[0]) + offset(self.older[1])
    }

    #[inline(always)]
    pub fn bucket(&self, older_part: u32, newest: Tile) -> usize {
        older_part as usize + self.newest.offset(newest)
    }
}
