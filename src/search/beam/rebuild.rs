//! Makes a layer's moves again, to get its states back.

use super::{
    storage::{BREAK, Batch, MoveCode, PathCost},
    tables::BeamTables,
    tree::{self, Chunk, common_prefix},
};
use crate::{
    puzzle::{Side, Tile},
    search::{
        Objective,
        plan::{CellKind, Facing},
        simd::{Bytes, Simd, apart},
        state::{Place, State},
        survivors::BATCH,
    },
};

/// A step's four sides, laid out so that any move is made with no branch. A word holds a byte for each side.
pub(super) struct StepSides {
    /// Place 0 for a side that closes, or opens, no seam.
    inputs: [Place; 4],
    outputs: [Place; 4],
    pin_colours: u32,
    /// All ones for the sides that can break a seam, and for those that open a seam.
    closing: u32,
    opening: u32,
}

impl StepSides {
    pub fn new(kind: CellKind, places: [Place; 4], objective: Objective) -> StepSides {
        // For the most pieces, a side differs only from a wild one.
        let may_break =
            |facing| objective == Objective::Score && matches!(facing, Facing::Pin(_) | Facing::Earlier);
        let word = |byte: &dyn Fn(Facing) -> u8| u32::from_le_bytes(kind.0.map(byte));
        let facing = |wanted| {
            Side::ALL.map(|side| if kind.0[side as usize] == wanted { places[side as usize] } else { 0 })
        };
        StepSides {
            inputs: facing(Facing::Earlier),
            outputs: facing(Facing::Later),
            pin_colours: word(&|facing| if let Facing::Pin(colour) = facing { colour } else { 0 }),
            closing: word(&|facing| u8::MAX * u8::from(may_break(facing))),
            opening: word(&|facing| u8::MAX * u8::from(facing == Facing::Later)),
        }
    }

    /// The place of the seam that a side closes or opens.
    pub fn place(&self, side: Side) -> Place {
        self.inputs[side as usize] | self.outputs[side as usize]
    }
}

/// The states along one path, from the empty board.
pub(super) struct PathStack<const N: usize> {
    states: Vec<State<N>>,
    costs: Vec<PathCost>,
    /// For each depth, the counts of loose sides, part by part.
    loose_sides: Vec<Bytes>,
    /// Of [`PathStack::follow`].
    path: Vec<MoveCode>,
    /// Of [`PathStack::load`]: where it stands in the tree and in the chunk.
    depth: usize,
    nodes_read: usize,
    pub leaves_read: usize,
}

impl<const N: usize> PathStack<N> {
    pub fn new(simd: impl Simd, tables: &BeamTables, leaf_depth: usize) -> PathStack<N> {
        let (states, mut loose_sides) = (vec![State::start(&tables.plan); leaf_depth + 1], Vec::new());
        tables.classes.count_loose_sides(simd, &states[..1], &mut loose_sides);
        loose_sides.resize(loose_sides.len() * states.len(), Bytes::ZERO);
        let costs = vec![0; states.len()];
        PathStack { states, costs, loose_sides, path: Vec::new(), depth: 0, nodes_read: 0, leaves_read: 0 }
    }

    #[inline(always)]
    fn place(&mut self, simd: impl Simd, tables: &BeamTables, depth: usize, mov: MoveCode) {
        let (sides, Tile(colours), piece) = (&tables.sides[depth], tables.tile(mov), mov / 4);
        let [parent, child] = self.states[depth..].first_chunk_mut().expect("a move is above the leaves");
        let [up, right, down, left] = sides.inputs;
        let shown =
            u32::from_le_bytes([parent.seam(up), parent.seam(right), parent.seam(down), parent.seam(left)]);
        let colours = u32::from_le_bytes(colours);
        // Colours are below 128, so the sum sets the top bit of each byte that differs.
        let breaks = (((((shown | sides.pin_colours) ^ colours) & sides.closing) + 0x7f7f_7f7f)
            & 0x8080_8080)
            .count_ones();
        self.costs[depth + 1] = self.costs[depth] + tables.priorities[usize::from(piece)] + breaks * BREAK;
        parent.take_piece(simd, piece, child);
        child.follow(parent, sides.outputs, &(colours & sides.opening).to_le_bytes());
    }

    /// The state and the path cost that these moves lead to. It is quickest if they begin as the last did.
    pub fn follow(
        &mut self,
        simd: impl Simd,
        tables: &BeamTables,
        path: &[MoveCode],
    ) -> (&State<N>, PathCost) {
        let shared = common_prefix(path, &self.path);
        apart!(
            simd,
            for (depth, &mov) in path.iter().enumerate().skip(shared) {
                self.place(simd, tables, depth, mov);
            }
        );
        self.path.truncate(shared);
        self.path.extend_from_slice(&path[shared..]);
        (&self.states[path.len()], self.costs[path.len()])
    }

    /// Fills a batch with the chunk's next states, and adds their counts of loose sides to the list.
    pub fn load(
        &mut self,
        simd: impl Simd,
        tables: &BeamTables,
        chunk: &Chunk,
        batch: &mut Batch<N>,
        loose_sides: &mut Vec<Bytes>,
    ) {
        let (leaf_depth, parts) = (self.states.len() - 1, &*tables.classes.parts);
        let (mut depth, mut nodes) = (self.depth, chunk.nodes[self.nodes_read..].iter());
        batch.len = BATCH.min(chunk.len() - self.leaves_read);
        apart!(
            simd,
            for (state, pointer) in batch.states[..batch.len].iter_mut().zip(&mut batch.pointers) {
                for &node in &mut nodes {
                    let (climb, mov) = tree::read(node);
                    depth -= climb;
                    let Some(mov) = mov else { continue };
                    self.place(simd, tables, depth, mov);
                    for (index, part) in (depth * parts.len()..).zip(parts) {
                        let used = &part.by_piece[usize::from(mov / 4) % 1024];
                        self.loose_sides[index + parts.len()] =
                            simd.saturating_sub(&self.loose_sides[index], used);
                    }
                    depth += 1;
                    if depth == leaf_depth {
                        break;
                    }
                }
                *state = self.states[leaf_depth];
                (pointer.origin, pointer.cost) = (self.leaves_read as u32, self.costs[leaf_depth]);
                for &sides in &self.loose_sides[leaf_depth * parts.len()..] {
                    loose_sides.push(sides);
                }
                self.leaves_read += 1;
            }
        );
        if self.loose_sides[..parts.len()].iter().any(|counts| counts.0.contains(&u8::MAX)) {
            // A count that was too large for its byte cannot be counted down.
            loose_sides.truncate(loose_sides.len() - batch.len * parts.len());
            tables.classes.count_loose_sides(simd, &batch.states[..batch.len], loose_sides);
        }
        (self.depth, self.nodes_read) = (depth, chunk.nodes.len() - nodes.len());
    }
}
