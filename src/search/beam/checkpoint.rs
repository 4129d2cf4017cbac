//! A camp as bytes: its history, and its members' trails and values. The states follow from the moves.
//!
//! Numbers are little-endian. After the count of legs, each has its steps, the count of those who arrived, and
//! for each of them the origin, the toll and the moves. The camp's values come last.

use std::io::{self, Read, Write};

use super::{
    page::{Camp, LEG, Move, Trail},
    pass::Pass,
    scouts::KEEP_ALL,
    spec::most_arrivals,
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
        let legs = &self.history.legs;
        out.write_all(&(legs.len() as u32).to_le_bytes())?;
        let arrivals = legs.iter().skip(1).map(|(trails, _)| trails).chain([&self.camp.trails]);
        for (&(_, steps), trails) in legs.iter().zip(arrivals) {
            out.write_all([steps as u32, trails.len() as u32].map(u32::to_le_bytes).as_flattened())?;
            for trail in trails {
                out.write_all([trail.origin, trail.toll].map(u32::to_le_bytes).as_flattened())?;
                out.write_all(trail.moves.map(Move::to_le_bytes)[..steps].as_flattened())?;
            }
        }
        self.camp.values.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))
    }

    pub fn restore(&mut self, saved: &mut impl Read) -> io::Result<()> {
        for _ in 0..read_count(saved, self.course.steps())? {
            let steps = read_count(saved, LEG.min(self.course.steps() - self.depth))?;
            let members = read_count(saved, most_arrivals(self.spec.largest_camp() as usize))?;
            let arrived = self.retrace(saved, steps, members)?;
            self.history.legs.push((std::mem::replace(&mut self.camp, arrived).trails, steps));
            (self.depth..self.depth + steps).for_each(|depth| self.valuer.pass(&self.course, depth));
            self.depth += steps;
        }
        for value in &mut self.camp.values {
            let is_sound = |value: &i32| value.unsigned_abs() < KEEP_ALL.unsigned_abs() / 2;
            *value = Some(i32::from_le_bytes(read(saved)?)).filter(is_sound).ok_or_else(damaged)?;
        }
        self.dropped_a_state = true;
        Ok(())
    }

    /// Reads the trails of one leg, and makes their moves again.
    fn retrace(&self, saved: &mut impl Read, steps: usize, members: usize) -> io::Result<Camp<N>> {
        let course = &self.course;
        let placements_at = |depth: usize| {
            let kind = course.plan.steps[depth].kind;
            let mut by_move = vec![None; 4 * course.plan.pool.len()];
            for &(choice, mov) in &course.choices[kind] {
                by_move[usize::from(mov)] =
                    Some(Placement::new(choice, course.plan.kinds[kind].pair(Facing::Later)));
            }
            (course.wirings[depth], by_move)
        };
        let placements: Vec<_> = (self.depth..self.depth + steps).map(placements_at).collect();
        let mut arrived = Camp::with_room(members);
        for _ in 0..members {
            let [origin, toll] = [read(saved)?, read(saved)?].map(u32::from_le_bytes);
            let mut trail = Trail { origin, toll, moves: [0; LEG] };
            let mut state: State<N> = *self.camp.states.get(origin as usize).ok_or_else(damaged)?;
            for (mov, (wiring, by_move)) in trail.moves.iter_mut().zip(&placements) {
                *mov = Move::from_le_bytes(read(saved)?);
                let placement = by_move.get(usize::from(*mov)).copied().flatten();
                state =
                    state.after(*wiring, &placement.filter(|_| state.is_free(*mov / 4)).ok_or_else(damaged)?);
            }
            arrived.push(state, trail, 0);
        }
        Ok(arrived)
    }
}
