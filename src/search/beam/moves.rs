//! Makes any move of a step on a state, with no list of candidates.

use super::storage::{BREAK, MoveCode, PathCost};
use crate::{
    puzzle::{Colour, GREY, Side, Tile},
    search::{
        Objective,
        plan::{CellKind, Facing},
        simd::Simd,
        state::{Place, State},
    },
};

/// What a move does, at any step.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct MoveEffect {
    /// By side, and then grey, for [`NO_SIDE`].
    colours: [Colour; 8],
    /// How much it is worth to use its piece early. A hole costs a break here.
    pub priority: PathCost,
}

/// Goes with place 0, which is grey too.
const NO_SIDE: u8 = 4;

impl MoveEffect {
    pub fn new(Tile([up, right, down, left]): Tile, priority: PathCost) -> MoveEffect {
        MoveEffect { colours: [up, right, down, left, GREY, GREY, GREY, GREY], priority }
    }

    pub fn tile(&self) -> Tile {
        Tile(Side::ALL.map(|side| self.colours[side as usize]))
    }
}

/// A step's sides, laid out so that a move is made with no branch, unless it has some that few steps have.
pub(super) struct StepSides {
    pub places: [Place; 4],
    /// The first two sides that can break an open seam, and the first two that open one.
    inputs: [(Place, u8); 2],
    outputs: [(Place, u8); 2],
    others: Vec<(Side, OtherSide)>,
}

#[derive(Clone, Copy)]
enum OtherSide {
    Pin(Colour),
    Input(Place),
    Output(Place),
}

impl StepSides {
    pub fn new(kind: CellKind, places: [Place; 4], objective: Objective) -> StepSides {
        // For the most pieces, a side differs only from a wild one.
        let may_break = objective == Objective::Score;
        let seams = |facing| kind.sides(facing).filter(move |_| may_break || facing == Facing::Later);
        let first_two = |facing| {
            [0, 1].map(|nth| {
                seams(facing).nth(nth).map_or((0, NO_SIDE), |side| (places[side as usize], side as u8))
            })
        };
        let rest = |facing, other: fn(Place) -> OtherSide| {
            seams(facing).skip(2).map(move |side| (side, other(places[side as usize])))
        };
        let pins = kind.pins().filter(|_| may_break).map(|(side, colour)| (side, OtherSide::Pin(colour)));
        StepSides {
            places,
            inputs: first_two(Facing::Earlier),
            outputs: first_two(Facing::Later),
            others: pins
                .chain(rest(Facing::Earlier, OtherSide::Input))
                .chain(rest(Facing::Later, OtherSide::Output))
                .collect(),
        }
    }

    /// Writes the state that follows a move, and gives what the move adds to the path cost.
    #[inline(always)]
    pub fn make<const N: usize>(
        &self,
        simd: impl Simd,
        (mov, effect): (MoveCode, &MoveEffect),
        parent: &State<N>,
        child: &mut State<N>,
    ) -> PathCost {
        let (colour, mut breaks) = (|side: u8| effect.colours[usize::from(side) % 8], 0);
        for (place, side) in self.inputs {
            breaks += u32::from(parent.seam(place) != colour(side));
        }
        parent.take_piece(simd, mov / 4, child);
        let [(first, first_side), (second, second_side)] = self.outputs;
        child.follow(parent, [first, second], &[colour(first_side), colour(second_side)]);
        for &(side, other) in &self.others {
            let colour = colour(side as u8);
            match other {
                OtherSide::Pin(pinned) => breaks += u32::from(colour != pinned),
                OtherSide::Input(place) => breaks += u32::from(colour != parent.seam(place)),
                OtherSide::Output(place) => child.set_seam(place, colour),
            }
        }
        effect.priority + breaks * BREAK
    }
}
