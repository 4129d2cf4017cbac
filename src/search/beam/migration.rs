//! Reads the layer of a checkpoint of version 1 or 2, which held back-pointers in place of a tree.
//!
//! Numbers are little-endian. First comes the count of segments. Each segment then has its number of steps, the count
//! of states at its end, and for each of those its parent, path cost and moves. The last layer's values come last.

use std::io::{self, Read};

use super::{
    checkpoint::{damaged, is_sound, read, read_count},
    layer::Layer,
    pass::Stored,
    sample::BIN,
    spec::max_layer_bytes,
    storage::{BackPointer, MAX_SEGMENT_STEPS, MoveCode, PieceSet},
    tree::Grade,
};

struct Level {
    steps: usize,
    pointers: Vec<BackPointer>,
}

impl Stored {
    pub fn restore_back_pointers(&mut self, saved: &mut dyn Read) -> io::Result<()> {
        let (mut levels, mut depth, mut parents) = (Vec::new(), 0, 1);
        let max_states = 2 * self.spec.largest_layer() + 512;
        for _ in 0..read_count(saved, self.tables.steps() as u64)? {
            let steps = read_count(saved, MAX_SEGMENT_STEPS.min(self.tables.steps() - depth) as u64)?;
            let states = read_count(saved, max_states)?;
            let pointers = (0..states).map(|_| self.read_pointer(saved, depth..depth + steps, parents));
            levels.push(Level { steps, pointers: pointers.collect::<io::Result<_>>()? });
            (depth, parents) = (depth + steps, states);
        }
        let values =
            (0..parents).map(|_| read(saved).map(i32::from_le_bytes)).collect::<io::Result<Vec<_>>>()?;
        let best = values.iter().copied().max().unwrap_or(0);

        let mut layer = Layer::new(depth);
        for state in depth_first(&levels) {
            let below = (best.abs_diff(values[state]) / BIN as u32).min(Grade::MAX.into()) as Grade;
            layer.push(&path(&levels, state), Grade::MAX - below);
        }
        if !layer.chunks.iter().all(|chunk| is_sound(&self.tables, depth, chunk)) {
            return Err(damaged());
        }
        while layer.bytes > max_layer_bytes(self.spec.largest_layer()) {
            layer.prune_to(layer.len() * 3 / 4);
        }
        self.spec.is_migrated = true;
        self.take_up(layer, PieceSet::ALL);
        Ok(())
    }

    fn read_pointer(
        &self,
        saved: &mut dyn Read,
        depths: std::ops::Range<usize>,
        parents: usize,
    ) -> io::Result<BackPointer> {
        let [origin, cost] = [read(saved)?, read(saved)?].map(u32::from_le_bytes);
        let mut pointer = BackPointer { origin, cost, moves: [0; MAX_SEGMENT_STEPS] };
        for (mov, depth) in pointer.moves.iter_mut().zip(depths) {
            *mov = Some(MoveCode::from_le_bytes(read(saved)?))
                .filter(|&mov| self.tables.allows(depth, mov))
                .ok_or_else(damaged)?;
        }
        if (origin as usize) < parents { Ok(pointer) } else { Err(damaged()) }
    }
}

/// The states of the last level, in the order of their tree.
fn depth_first(levels: &[Level]) -> Vec<usize> {
    let (mut order, mut ranks) = (Vec::new(), vec![0]);
    for Level { pointers, .. } in levels {
        order = (0..pointers.len()).collect();
        order.sort_unstable_by_key(|&state| {
            (ranks[pointers[state].origin as usize], pointers[state].moves, state)
        });
        ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &state)| ranks[state] = rank);
    }
    order
}

fn path(levels: &[Level], mut state: usize) -> Vec<MoveCode> {
    let mut moves = Vec::new();
    for Level { steps, pointers } in levels.iter().rev() {
        moves.extend(pointers[state].moves[..*steps].iter().rev());
        state = pointers[state].origin as usize;
    }
    moves.reverse();
    moves
}
