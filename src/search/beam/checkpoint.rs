//! Saves and restores a beam's stored layer. Only moves and values are written; restoring replays the moves.
//!
//! Numbers are little-endian. First comes the count of segments. Each segment then has its number of steps, the count
//! of states at its end, and for each of those a back-pointer: parent, path cost and moves. The layer's values come last.

use std::io::{self, Read, Write};

use super::{
    pass::Pass,
    spec::max_unpruned,
    storage::{BackPointer, Layer, MAX_SEGMENT_STEPS, MoveCode},
    thresholds::KEEP_ALL,
};
use crate::search::{
    plan::Facing,
    state::{Placement, State},
};

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is damaged")
}

fn read<const BYTES: usize>(saved: &mut impl Read) -> io::Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    let cause =
        |error: io::Error| if error.kind() == io::ErrorKind::UnexpectedEof { damaged() } else { error };
    saved.read_exact(&mut bytes).map(|()| bytes).map_err(cause)
}

/// A count from 1 to `most`.
fn read_count(saved: &mut impl Read, most: usize) -> io::Result<usize> {
    Some(u32::from_le_bytes(read(saved)?) as usize)
        .filter(|count| (1..=most).contains(count))
        .ok_or_else(damaged)
}

impl<const N: usize> Pass<N> {
    pub fn save(&self, out: &mut impl Write) -> io::Result<()> {
        let segments = &self.ancestry.segments;
        out.write_all(&(segments.len() as u32).to_le_bytes())?;
        let later_layers =
            segments.iter().skip(1).map(|(pointers, _)| pointers).chain([&self.layer.pointers]);
        for (&(_, steps), pointers) in segments.iter().zip(later_layers) {
            out.write_all([steps as u32, pointers.len() as u32].map(u32::to_le_bytes).as_flattened())?;
            for pointer in pointers {
                out.write_all([pointer.origin, pointer.cost].map(u32::to_le_bytes).as_flattened())?;
                out.write_all(pointer.moves.map(MoveCode::to_le_bytes)[..steps].as_flattened())?;
            }
        }
        self.layer.values.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))
    }

    pub fn restore(&mut self, saved: &mut impl Read) -> io::Result<()> {
        for _ in 0..read_count(saved, self.tables.steps())? {
            let steps = read_count(saved, MAX_SEGMENT_STEPS.min(self.tables.steps() - self.depth))?;
            let members = read_count(saved, max_unpruned(self.spec.largest_layer() as usize))?;
            let next_layer = self.retrace(saved, steps, members)?;
            self.ancestry.segments.push((std::mem::replace(&mut self.layer, next_layer).pointers, steps));
            (self.depth..self.depth + steps).for_each(|depth| self.evaluator.advance(&self.tables, depth));
            self.depth += steps;
        }
        for value in &mut self.layer.values {
            let is_sound = |value: &i32| value.unsigned_abs() < KEEP_ALL.unsigned_abs() / 2;
            *value = Some(i32::from_le_bytes(read(saved)?)).filter(is_sound).ok_or_else(damaged)?;
        }
        self.dropped_a_state = true;
        Ok(())
    }

    /// Reads the back-pointers of one segment, and makes their moves again.
    fn retrace(&self, saved: &mut impl Read, steps: usize, members: usize) -> io::Result<Layer<N>> {
        let tables = &self.tables;
        let placements_at = |depth: usize| {
            let mut by_move = vec![None; 4 * tables.plan.pool.len()];
            for (choice, mov) in tables.choices(depth) {
                by_move[usize::from(mov)] =
                    Some(Placement::new(choice, tables.kind(depth).pair(Facing::Later)));
            }
            (tables.wirings[depth], by_move, tables.unwired_seams(depth, Facing::Later).collect::<Vec<_>>())
        };
        let placements: Vec<_> = (self.depth..self.depth + steps).map(placements_at).collect();
        let mut next_layer = Layer::with_room(members);
        for _ in 0..members {
            let [origin, cost] = [read(saved)?, read(saved)?].map(u32::from_le_bytes);
            let mut pointer = BackPointer { origin, cost, moves: [0; MAX_SEGMENT_STEPS] };
            let mut state: State<N> = *self.layer.states.get(origin as usize).ok_or_else(damaged)?;
            for (mov, (wiring, by_move, unwired)) in pointer.moves.iter_mut().zip(&placements) {
                *mov = MoveCode::from_le_bytes(read(saved)?);
                let placement = by_move.get(usize::from(*mov)).copied().flatten();
                state =
                    state.after(*wiring, &placement.filter(|_| state.is_free(*mov / 4)).ok_or_else(damaged)?);
                for &(side, place) in unwired {
                    state.set_seam(place, tables.tile(*mov)[side]);
                }
            }
            next_layer.push(state, pointer, 0);
        }
        Ok(next_layer)
    }
}
