//! Makes a layer's moves again, to get its states back.

use super::{
    storage::{Batch, MoveCode, PathCost},
    tables::BeamTables,
    tree::{self, Chunk, common_prefix},
};
use crate::search::{
    simd::{Bytes, Simd, apart},
    state::State,
    survivors::BATCH,
};

/// A state on a path, with its path cost and its counts of loose sides for the first 32 colour classes.
#[derive(Clone, Copy)]
struct Level<const N: usize> {
    state: State<N>,
    loose_sides: Bytes,
    cost: PathCost,
}

/// The states along one path, from the empty board.
pub(super) struct PathStack<const N: usize> {
    levels: Vec<Level<N>>,
    /// Of [`PathStack::follow`].
    path: Vec<MoveCode>,
    /// Of [`PathStack::load`]: where it stands in the tree and in the chunk.
    depth: usize,
    nodes_read: usize,
    pub leaves_read: usize,
}

impl<const N: usize> PathStack<N> {
    pub fn new(simd: impl Simd, tables: &BeamTables, leaf_depth: usize) -> PathStack<N> {
        let (state, mut counts) = (State::start(&tables.plan), Vec::new());
        tables.classes.count_loose_sides(simd, &[state], &mut counts);
        let levels = vec![Level { state, loose_sides: counts[0], cost: 0 }; leaf_depth + 1];
        PathStack { levels, path: Vec::new(), depth: 0, nodes_read: 0, leaves_read: 0 }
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
                let [parent, child] =
                    self.levels[depth..].first_chunk_mut().expect("a move is above the leaves");
                let effect = &tables.effects[usize::from(mov)];
                child.cost = parent.cost
                    + tables.sides[depth].make(simd, (mov, effect), &parent.state, &mut child.state);
            }
        );
        self.path.truncate(shared);
        self.path.extend_from_slice(&path[shared..]);
        let Level { state, cost, .. } = &self.levels[path.len()];
        (state, *cost)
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
        let (parts, known) = (&*tables.classes.parts, loose_sides.len());
        batch.len = BATCH.min(chunk.len() - self.leaves_read);
        // A count that was too large for its byte cannot be counted down.
        if parts.len() == 1 && !self.levels[0].loose_sides.0.contains(&u8::MAX) {
            loose_sides.resize(known + batch.len, Bytes::ZERO);
            apart!(simd, self.read_leaves(simd, tables, chunk, batch, &mut loose_sides[known..]));
        } else {
            apart!(
                simd,
                self.read_leaves(simd, tables, chunk, batch, &mut [Bytes::ZERO; BATCH][..batch.len])
            );
            tables.classes.count_loose_sides(simd, &batch.states[..batch.len], loose_sides);
        }
    }

    /// As many as there is room for in `loose_sides`, which gets those of the first part.
    #[inline(always)]
    fn read_leaves(
        &mut self,
        simd: impl Simd,
        tables: &BeamTables,
        chunk: &Chunk,
        batch: &mut Batch<N>,
        loose_sides: &mut [Bytes],
    ) {
        let (levels, effects) = (&mut *self.levels, &*tables.effects);
        let by_piece = &*tables.classes.parts[0].by_piece;
        let (leaf_depth, first) = (levels.len() - 1, self.leaves_read as u32);
        let (sides, mut depth, mut nodes) =
            (&tables.sides[..leaf_depth], self.depth, chunk.nodes[self.nodes_read..].iter());
        self.leaves_read += loose_sides.len();
        for (leaf, loose_sides) in (0..BATCH).zip(loose_sides) {
            for &node in &mut nodes {
                let (climb, mov) = tree::read(node);
                depth -= climb;
                let Some(mov) = mov else { continue };
                let [parent, child] = levels[depth..].first_chunk_mut().expect("a move is above the leaves");
                let effect = &effects[usize::from(mov)];
                child.cost =
                    parent.cost + sides[depth].make(simd, (mov, effect), &parent.state, &mut child.state);
                child.loose_sides =
                    simd.saturating_sub(&parent.loose_sides, &by_piece[usize::from(mov / 4) % 1024]);
                depth += 1;
                if depth == leaf_depth {
                    break;
                }
            }
            let level = &levels[leaf_depth];
            (batch.states[leaf], *loose_sides) = (level.state, level.loose_sides);
            (batch.pointers[leaf].origin, batch.pointers[leaf].cost) = (first + leaf as u32, level.cost);
        }
        (self.depth, self.nodes_read) = (depth, chunk.nodes.len() - nodes.len());
    }
}
