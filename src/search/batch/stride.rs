//! Splits the fill order into *strides*, the steps of the batched search: two neighbouring cells at once where the table
//! of their pairs is small enough, and otherwise one. Pairs halve the states that the search writes.

use crate::{
    puzzle::Side,
    search::{
        plan::{CellKind, Facing, Plan},
        state::{Place, State, Wiring},
    },
    sorting,
};

/// The most seams that a stride closes, and that it opens.
pub(super) const SEAMS: usize = 3;
/// The table of a pair has at most this many keys and candidates, and those of all pairs this many.
const LARGEST_TABLE: usize = 1 << 16;
const ALL_TABLES: usize = 1 << 18;

/// Strides of one shape share a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub first: CellKind,
    /// With its side that faces the first.
    pub second: Option<(CellKind, Side)>,
    /// What each colour that it opens is multiplied by in the next stride's key.
    pub feeds: [usize; SEAMS],
}

impl Shape {
    /// The sides that face this way and not each other, each with its cell: 0 or 1.
    pub fn sides(self, facing: Facing) -> impl Iterator<Item = (usize, Side)> {
        let link = self.second.map(|(_, link)| link);
        let of_first = self.first.sides(facing).filter(move |side| Some(side.opposite()) != link);
        let of_second = self.second.into_iter().flat_map(move |(kind, _)| kind.sides(facing));
        of_first
            .map(|side| (0, side))
            .chain(of_second.filter(move |&side| Some(side) != link).map(|side| (1, side)))
    }

    pub fn keys(self, plan: &Plan) -> usize {
        plan.colours.pow(self.sides(Facing::Earlier).count() as u32)
    }

    /// Its keys and candidates, if it is a pair that a table can hold.
    fn size(self, plan: &Plan) -> Option<usize> {
        let by_link = |kind: CellKind, side: Side| {
            let mut counts = vec![0; plan.colours];
            plan.matching_choices(kind).for_each(|choice| counts[usize::from(choice.tile[side])] += 1);
            counts
        };
        let (second, link) = self.second?;
        let (firsts, seconds) = (by_link(self.first, link.opposite()), by_link(second, link));
        // A first piece is listed for each colour beyond it, even with no second.
        let pairs: usize =
            firsts.iter().zip(seconds).map(|(firsts, seconds)| firsts * (seconds + plan.colours)).sum();
        Some(self.keys(plan).saturating_add(pairs)).filter(|&size| size <= LARGEST_TABLE)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// The cells filled before it, and by it.
    pub depth: usize,
    pub cells: usize,
    /// An index into the shapes.
    pub shape: usize,
    /// The places in a state of the seams that it closes, and of those that it opens; 0 for none.
    pub inputs: [Place; SEAMS],
    pub outputs: [Place; SEAMS],
    /// The next stride's inputs, with 0 for those that this one opens.
    ahead: [Place; SEAMS],
    colours: usize,
}

impl Stride {
    #[inline(always)]
    pub fn key<const N: usize>(&self, state: &State<N>, [first, second, third]: [Place; SEAMS]) -> usize {
        let colour = |place| usize::from(state.seam(place));
        colour(first) + self.colours * (colour(second) + self.colours * colour(third))
    }

    /// The part of its children's keys that a state decides, whatever its move.
    #[inline(always)]
    pub fn next_key<const N: usize>(&self, state: &State<N>) -> u16 {
        self.key(state, self.ahead) as u16
    }
}

/// The plan's steps from a depth on.
pub(super) fn strides(plan: &Plan, wirings: &[Wiring], mut depth: usize) -> (Vec<Stride>, Vec<Shape>) {
    let (mut strides, mut room) = (Vec::<(Stride, Shape)>::new(), ALL_TABLES);
    while let Some(step) = plan.steps.get(depth) {
        let single = Shape { first: plan.kinds[step.kind], second: None, feeds: [0; SEAMS] };
        // Pairs thus start afresh with each row, and no state is written where the tree is widest: after the rim.
        let pair = plan.steps.get(depth + 1).and_then(|next| {
            let link = Side::ALL.into_iter().find(|&side| next.earlier[side as usize] == Some(depth))?;
            Some(Shape {
                first: single.first,
                second: Some((plan.kinds[next.kind], link)),
                feeds: [0; SEAMS],
            })
        });
        let mut take_room =
            |pair: &Shape| pair.size(plan).filter(|&size| size <= room).map(|size| room -= size).is_some();
        let has_table = |pair: &Shape| {
            strides.iter().any(|(_, shape)| (shape.first, shape.second) == (pair.first, pair.second))
        };
        let shape = pair.filter(|pair| has_table(pair) || take_room(pair)).unwrap_or(single);
        let places = |facing, of: fn(Wiring) -> [Place; 2]| {
            let mut places = shape.sides(facing).map(|(cell, side)| {
                let kind = plan.kinds[plan.steps[depth + cell].kind];
                of(wirings[depth + cell])[usize::from(kind.pair(facing)[0] != Some(side))]
            });
            [(); SEAMS].map(|()| places.next().unwrap_or(0))
        };
        let (inputs, outputs) =
            (places(Facing::Earlier, |wiring| wiring.inputs), places(Facing::Later, |wiring| wiring.outputs));
        if let Some((before, shape)) = strides.last_mut() {
            let fed_by =
                |place: Place| before.outputs.iter().position(|&output| output == place && place != 0);
            for (power, output) in
                (0..).zip(inputs).filter_map(|(power, place)| Some((power, fed_by(place)?)))
            {
                shape.feeds[output] = plan.colours.pow(power);
            }
            before.ahead = inputs.map(|place| if fed_by(place).is_some() { 0 } else { place });
        }
        let cells = 1 + usize::from(shape.second.is_some());
        strides.push((
            Stride { depth, cells, shape: 0, inputs, outputs, ahead: [0; SEAMS], colours: plan.colours },
            shape,
        ));
        depth += cells;
    }
    let shapes: Vec<Shape> = sorting::distinct(strides.iter().map(|&(_, shape)| shape).collect());
    let numbered =
        |(stride, shape)| Stride { shape: shapes.partition_point(|&other| other < shape), ..stride };
    (strides.into_iter().map(numbered).collect(), shapes)
}
