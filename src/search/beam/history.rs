//! How each member of the camp came to be. Lines of descent merge fast, so pruning dead ones keeps this small.

use super::page::{Move, Trail};

#[derive(Default)]
pub(super) struct History {
    /// For each leg so far: the trails of the camp that it left, if they still have descendants, and its steps.
    pub legs: Vec<(Vec<Trail>, usize)>,
}

impl History {
    /// The most trails that would be held after a leg from a camp of this size.
    pub fn trails_with(&self, left: usize, arrived: &[Trail]) -> usize {
        let held: usize = self.legs.iter().map(|(trails, _)| trails.len()).sum();
        held + have_children(left, arrived).into_iter().filter(|&has| has).count()
    }

    /// Drops the trails that lead to none that has arrived, and renumbers the rest.
    pub fn add_leg(&mut self, left: &[Trail], steps: usize, arrived: &mut [Trail]) {
        let (lives, count) = renumber(left.len(), arrived);
        let mut parents = Vec::with_capacity(count);
        parents.extend(left.iter().zip(lives).filter(|&(_, lives)| lives).map(|(&trail, _)| trail));
        self.legs.push((parents, steps));
        for newer in (1..self.legs.len()).rev() {
            let [(parents, _), (children, _)] =
                self.legs.get_disjoint_mut([newer - 1, newer]).expect("they differ");
            let (lives, count) = renumber(parents.len(), children);
            if count == parents.len() {
                break;
            }
            let mut lives = lives.into_iter();
            parents.retain(|_| lives.next() == Some(true));
            parents.shrink_to_fit();
        }
    }

    /// The moves that led to a member of the camp, first to last.
    pub fn moves(&self, mut trail: Trail) -> Vec<Move> {
        let mut moves = Vec::new();
        for (parents, steps) in self.legs.iter().rev() {
            moves.extend(trail.moves[..*steps].iter().rev());
            trail = parents[trail.origin as usize];
        }
        moves.reverse();
        moves
    }
}

fn have_children(parents: usize, children: &[Trail]) -> Vec<bool> {
    let mut have = vec![false; parents];
    children.iter().for_each(|child| have[child.origin as usize] = true);
    have
}

/// Tells children their parents' places once the childless are gone. Gives which parents stay, and how many.
fn renumber(parents: usize, children: &mut [Trail]) -> (Vec<bool>, usize) {
    let (lives, mut count) = (have_children(parents, children), 0);
    let place = |&lives: &bool| {
        count += u32::from(lives);
        count.wrapping_sub(1)
    };
    let places: Vec<u32> = lives.iter().map(place).collect();
    children.iter_mut().for_each(|child| child.origin = places[child.origin as usize]);
    (lives, count as usize)
}
