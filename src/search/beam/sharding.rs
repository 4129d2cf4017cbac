//! Keeps the beams of a hunt's shards apart: each goes on from its own part of one early layer.
//!
//! A state's part follows from its moves alone, so no two shards share a later state, whatever their seeds and widths.

use super::{
    layer::Layer,
    storage::{MAX_SEGMENT_STEPS, MoveCode},
    tree::Cursor,
};
use crate::{puzzle::Random, search::Shard};

/// By this depth there are many states for each shard, and the choice among them hardly matters yet.
const MIN_DEPTH: usize = 8;

/// Of the depths at which every beam of so many steps stores a layer, one is that which the shards divide.
pub(super) fn is_divided(depth: usize, steps: usize) -> bool {
    (MIN_DEPTH..steps.min(MIN_DEPTH + MAX_SEGMENT_STEPS)).contains(&depth)
        && (steps - depth).is_multiple_of(MAX_SEGMENT_STEPS)
}

/// `None` if the beam is so narrow that the shard has no state.
pub(super) fn part_of(layer: &Layer, shard: Shard) -> Option<Layer> {
    let mut part = Layer::new(layer.depth());
    for chunk in &layer.chunks {
        let mut cursor = Cursor::new(layer.depth());
        for (leaf, &grade) in chunk.grades.iter().enumerate() {
            cursor.seek(chunk, leaf);
            if shard.has(hash(&cursor.path)) {
                part.push(&cursor.path, grade);
            }
        }
    }
    (part.len() > 0).then_some(part)
}

/// Of 32 bits, to be the same on every platform.
fn hash(path: &[MoveCode]) -> usize {
    let sum = path.iter().fold(0u64, |sum, &mov| sum.wrapping_mul(4099).wrapping_add(mov.into()));
    Random::new(sum).next_u64() as u32 as usize
}
