//! Lists the placements that can be made at a cell, the one to try first last.

use crate::{
    puzzle::{Colour, GREY, MAX_SIDE, Side, Tile},
    search::plan::{Choice, Facing, Kind, Plan, colours_on},
};

/// Indexed by piece. The upper half is never free, so it can pad a bucket.
pub(super) type FreePieces = [bool; 2 * MAX_SIDE * MAX_SIDE];

/// Buckets are read this many at a time: most then take one round, with no branch to mispredict.
pub(super) const GROUP: usize = 4;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(super) struct Move {
    pub tile: Tile,
    pub piece: u16,
    /// On the board once this move is made.
    pub breaks: u16,
}

impl Move {
    pub const NONE: Move = Move { tile: Tile([GREY; 4]), piece: (MAX_SIDE * MAX_SIDE) as u16, breaks: 0 };

    pub fn new(choice: Choice) -> Move {
        Move { tile: choice.tile, piece: choice.piece, breaks: 0 }
    }

    /// The remainder changes nothing, but spares a bounds check.
    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.piece) % size_of::<FreePieces>()
    }
}

/// For every kind of cell and key, the candidates that match the key's sides and the pins.
pub(super) struct Buckets {
    /// Where each kind's keys begin in `first_groups`.
    pub kind_starts: Vec<usize>,
    first_groups: Vec<Group>,
    further_groups: Vec<Group>,
}

#[derive(Clone, Copy)]
struct Group {
    moves: [Move; GROUP],
    next: Option<u32>,
}

impl Buckets {
    pub fn new(plan: &Plan) -> Buckets {
        let mut buckets =
            Buckets { kind_starts: Vec::new(), first_groups: Vec::new(), further_groups: Vec::new() };
        for &kind in &plan.kinds {
            buckets.kind_starts.push(buckets.first_groups.len());
            plan.buckets(kind).iter().for_each(|bucket| buckets.push(bucket));
        }
        buckets
    }

    fn push(&mut self, bucket: &[Choice]) {
        let mut group = Group { moves: [Move::NONE; GROUP], next: None };
        for (index, choices) in bucket.chunks(GROUP).enumerate() {
            if index > 0 {
                self.further_groups.push(group);
                group =
                    Group { moves: [Move::NONE; GROUP], next: Some(self.further_groups.len() as u32 - 1) };
            }
            group
                .moves
                .iter_mut()
                .zip(choices.iter().rev())
                .for_each(|(slot, &choice)| *slot = Move::new(choice));
        }
        self.first_groups.push(group);
    }

    /// Writes a bucket's free candidates from `stack[top]` on, and gives the new top.
    #[inline(always)]
    pub fn list(&self, bucket: usize, free: &FreePieces, stack: &mut [Move], mut top: usize) -> usize {
        let mut group = &self.first_groups[bucket];
        loop {
            let moves = group.moves;
            let is_free = moves.map(|candidate| free[candidate.slot()]);
            let room = &mut stack[top..top + GROUP];
            let mut kept = 0;
            for (candidate, is_free) in moves.into_iter().zip(is_free) {
                room[kept] = candidate;
                kept += usize::from(is_free);
            }
            top += kept;
            match group.next {
                Some(next) => group = &self.further_groups[next as usize],
                None => return top,
            }
        }
    }
}

/// The candidates of one kind of cell, for when a break is allowed.
pub(super) struct Loose {
    kind: Kind,
    all: Vec<Move>,
    /// For each of the first two earlier sides and each colour, places in `all`.
    by_colour: [Vec<Vec<u16>>; 2],
}

impl Loose {
    pub fn new(plan: &Plan, kind: Kind) -> Loose {
        let all: Vec<Move> = plan.choices(kind).map(Move::new).collect();
        let mut by_colour = [(); 2].map(|()| vec![Vec::new(); plan.colours]);
        for (candidate, place) in all.iter().zip(0..) {
            let colours = colours_on(candidate.tile, kind.pair(Facing::Earlier));
            by_colour
                .iter_mut()
                .zip(colours)
                .for_each(|(lists, colour)| lists[usize::from(colour)].push(place));
        }
        Loose { kind, all, by_colour }
    }

    /// Writes the free candidates that make at most `allowance` breaks against `asked`, which is grey
    /// on the sides that ask nothing. Each holds the breaks that it makes. Gives their number.
    pub fn list(&self, asked: Tile, allowance: usize, free: &FreePieces, room: &mut [Move]) -> usize {
        let mut count = 0;
        let mut offer = |candidate: Move| {
            let breaks = mismatches(candidate.tile, asked);
            room[count] = Move { breaks, ..candidate };
            count += usize::from(free[candidate.slot()] & (usize::from(breaks) <= allowance));
        };
        match self.kind.pair(Facing::Earlier) {
            // With one break at most, one of the two sides matches.
            [Some(first), Some(second)] if allowance == 1 => {
                let matching = |input: usize, side: Side| {
                    let colour: Colour = asked[side];
                    self.by_colour[input][usize::from(colour)]
                        .iter()
                        .rev()
                        .map(|&at| self.all[usize::from(at)])
                };
                matching(1, second)
                    .filter(|candidate| candidate.tile[first] != asked[first])
                    .for_each(&mut offer);
                matching(0, first).for_each(&mut offer);
            }
            _ => self.all.iter().rev().copied().for_each(offer),
        }
        room[..count].sort_by_key(|candidate| std::cmp::Reverse((candidate.breaks, candidate.piece)));
        count
    }
}

pub(super) fn mismatches(tile: Tile, asked: Tile) -> u16 {
    tile.0.into_iter().zip(asked.0).map(|(has, wants)| u16::from((wants != GREY) & (has != wants))).sum()
}
