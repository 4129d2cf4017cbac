//! A search scheme: several narrow searches that between them meet every filling within a budget.
//!
//! The slots are dealt into groups that form a cycle, and the budget plus one is dealt out as their quotas. Charge each
//! cost to the group of one of its slots. A filling within the budget costs less than all the quotas, so by the cycle
//! lemma there is a group from which every run of groups costs less than its quotas. One search starts from each group,
//! and is held to that. Suffix filters do the same for approximate string matching.
//!
//! Any grouping is sound. It is chosen for a small estimate of the trees' sizes.

use super::hole::{COLOURS, Hole, Slot, grey_count};
use crate::{
    puzzle::{Board, Tile},
    sorting,
};

const MAX_GROUPS: usize = 16;
/// Keeps estimates finite.
const MAX_ESTIMATE: f64 = 1e100;
/// Reduced costs are below this.
const COSTS: usize = 9;

/// One slot of a search's order.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub slot: usize,
    /// The most that the slots up to this one may cost.
    pub cap: usize,
    /// The expected number of partial fillings that end here.
    pub nodes: f64,
}

/// Estimates a search as if the colours of the pieces were drawn at random, but for one known filling. That is far
/// better than chance, and much of a tree lies under its beginnings.
pub(super) struct Planner {
    /// In reduced costs.
    budget: usize,
    odds: Vec<Odds>,
    /// The pieces of each kind, by their number of grey sides.
    pieces: [f64; 3],
}

struct Odds {
    place: (usize, usize),
    neighbours: [Option<usize>; 4],
    kind: usize,
    /// How many tiles have each reduced cost here.
    tiles: [f64; COSTS],
    /// For each side, the chance that it matches a neighbour's.
    matching: [f64; 4],
    /// The known filling's tile, and its reduced cost.
    known_tile: Tile,
    known_cost: usize,
}

/// Whether this side's seam runs along the rim.
fn is_beside_grey(grey: [bool; 4], side: usize) -> bool {
    grey[(side + 1) % 4] || grey[(side + 3) % 4]
}

/// The chance that two sides have one colour: off the rim, and along it.
fn chances_to_match(hole: &Hole) -> [f64; 2] {
    let mut counts = [[0.0; COLOURS]; 2];
    for shape in &hole.shapes {
        for (side, colour) in shape.tile.0.into_iter().enumerate() {
            let class = usize::from(is_beside_grey(shape.tile.grey_sides(), side));
            counts[class][usize::from(colour)] += shape.copies as f64;
        }
    }
    counts.map(|counts| {
        let sides: f64 = counts[1..].iter().sum();
        let pairs: f64 = counts[1..].iter().map(|count| count * (count - 1.0)).sum();
        (pairs + 1.0) / (sides * (sides - 1.0) + 2.0)
    })
}

impl Planner {
    /// For fillings with at most so many breaks, which is no less than the assignment bound.
    pub fn new(hole: &Hole, known: &Board, limit: usize) -> Planner {
        let chances = chances_to_match(hole);
        let odds = |slot: &Slot| {
            let known_tile = known[slot.cell].expect("a filling leaves no slot empty");
            let (mut tiles, mut known_cost) = ([0.0; COSTS], 0);
            for shape in &hole.shapes {
                for (_, tile) in slot.turns(shape.tile) {
                    let cost = slot.reduced_cost(shape, tile);
                    tiles[cost.min(COSTS - 1)] += 1.0;
                    if tile == known_tile {
                        known_cost = cost;
                    }
                }
            }
            let matching = [0, 1, 2, 3].map(|side| chances[usize::from(is_beside_grey(slot.outward, side))]);
            Odds {
                place: known.size().xy(slot.cell),
                neighbours: slot.neighbours,
                kind: grey_count(slot.outward),
                tiles,
                matching,
                known_tile,
                known_cost,
            }
        };
        let mut pieces = [0.0; 3];
        for shape in &hole.shapes {
            pieces[grey_count(shape.tile.grey_sides())] += shape.copies as f64;
        }
        Planner { budget: limit - hole.assignment_bound, odds: hole.slots.iter().map(odds).collect(), pieces }
    }

    pub fn neighbours(&self, slot: usize) -> [Option<usize>; 4] {
        self.odds[slot].neighbours
    }

    /// Also the number of searches.
    pub fn group_count(&self) -> usize {
        (self.budget + 1).min(self.odds.len()).min(MAX_GROUPS)
    }

    /// Equal sectors round the middle of the hole, so that any run of groups is compact.
    pub fn sectors(&self) -> Vec<usize> {
        let slots = &self.odds;
        let middle =
            |part: fn(&Odds) -> usize| slots.iter().map(part).sum::<usize>() as f64 / slots.len() as f64;
        let (middle_x, middle_y) = (middle(|slot| slot.place.0), middle(|slot| slot.place.1));
        // It rises with the angle, and needs no trigonometry.
        let bearing = |slot: usize| {
            let (x, y) = (slots[slot].place.0 as f64 - middle_x, slots[slot].place.1 as f64 - middle_y);
            let slope = x / (x.abs() + y.abs() + f64::EPSILON);
            if y < 0.0 { slope } else { 2.0 - slope }
        };
        let mut around: Vec<usize> = (0..slots.len()).collect();
        sorting::by(&mut around, |&a, &b| bearing(a).total_cmp(&bearing(b)));
        let mut groups = vec![0; slots.len()];
        for (rank, slot) in around.into_iter().enumerate() {
            groups[slot] = rank * self.group_count() / slots.len();
        }
        groups
    }

    /// The order of the search from one group. Within each group, the slot with the fewest likely tiles goes next.
    pub fn search(&self, groups: &[usize], first: usize) -> Vec<Stop> {
        let count = self.group_count();
        let quotas_before = |group: usize| group * (self.budget + 1) / count;
        let (mut stops, mut waiting) = (Vec::with_capacity(groups.len()), Vec::new());
        let mut is_placed = vec![false; groups.len()];
        let mut fit: Vec<f64> = self.odds.iter().map(|odds| odds.tiles[0] + odds.tiles[1] / 16.0).collect();
        let mut left = self.pieces;
        let mut nodes_by_cost = vec![1.0];
        let mut known_spent = Some(0);
        for group in first..first + count {
            let cap = quotas_before(group + 1) - quotas_before(first) - 1;
            nodes_by_cost.resize(cap + 1, 0.0);
            waiting.extend((0..groups.len()).filter(|&slot| groups[slot] == group % count));
            while let Some(next) =
                (0..waiting.len()).min_by(|&a, &b| fit[waiting[a]].total_cmp(&fit[waiting[b]]))
            {
                let slot = waiting.swap_remove(next);
                let Odds { neighbours, kind, tiles, matching, known_tile, known_cost, .. } = self.odds[slot];
                spread(&mut nodes_by_cost, &tiles, left[kind] / self.pieces[kind]);
                left[kind] -= 1.0;
                is_placed[slot] = true;
                let mut known_breaks = 0;
                for (side, neighbour) in neighbours.into_iter().enumerate() {
                    match neighbour {
                        Some(other) if is_placed[other] => {
                            spread(&mut nodes_by_cost, &[matching[side], 1.0 - matching[side]], 1.0);
                            known_breaks +=
                                usize::from(known_tile.0[side] != self.odds[other].known_tile.0[side ^ 2]);
                        }
                        Some(other) => fit[other] *= matching[side],
                        None => {}
                    }
                }
                known_spent =
                    known_spent.map(|spent| spent + known_cost + known_breaks).filter(|&spent| spent <= cap);
                if let Some(spent) = known_spent {
                    nodes_by_cost[spent] += 1.0;
                }
                stops.push(Stop { slot, cap, nodes: nodes_by_cost.iter().sum() });
            }
        }
        stops
    }

    /// The expected nodes of all the searches.
    pub fn estimate(&self, groups: &[usize]) -> f64 {
        (0..self.group_count()).flat_map(|first| self.search(groups, first)).map(|stop| stop.nodes).sum()
    }
}

/// Multiplies two polynomials in the cost, and drops the terms past the cap.
fn spread(nodes_by_cost: &mut [f64], ways_by_cost: &[f64], factor: f64) {
    for cost in (0..nodes_by_cost.len()).rev() {
        let terms = nodes_by_cost[..=cost].iter().rev().zip(ways_by_cost).map(|(nodes, ways)| nodes * ways);
        nodes_by_cost[cost] = (factor * terms.sum::<f64>()).min(MAX_ESTIMATE);
    }
}
