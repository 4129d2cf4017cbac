//! Looks for a grouping with a smaller estimate, by threshold accepting. On the records' endings it saves
//! a factor of ten or more.

use super::scheme::Planner;
use crate::puzzle::Random;

/// What estimating one slot of one search costs, in nodes.
const STOP_WORK: f64 = 3.0;
/// It may cost this many times the estimate, since searches outgrow theirs. Tuned on the records' endings.
const EFFORT: f64 = 3.0;
/// In nodes: about a second.
const MAX_WORK: f64 = 3e7;
/// At first a change may raise the estimate by this share.
const TOLERANCE: f64 = 0.3;

pub(super) struct Tuning {
    pub groups: Vec<usize>,
    estimate: f64,
    random: Random,
    work: f64,
}

impl Tuning {
    pub fn new(planner: &Planner, seed: u64) -> Tuning {
        let groups = planner.sectors();
        Tuning { estimate: planner.estimate(&groups), groups, random: Random::new(seed), work: 0.0 }
    }

    /// Does about so much more, and says whether it is over. It stops before it costs more than the search would.
    pub fn run(&mut self, planner: &Planner, work: u64) -> bool {
        let end = self.work + work as f64;
        while self.work < end {
            let share_left = 1.0 - self.work / (EFFORT * self.estimate).min(MAX_WORK);
            if share_left <= 0.0 || share_left.is_nan() {
                return true;
            }
            let groups = self.changed(planner);
            let estimate = planner.estimate(&groups);
            if estimate <= self.estimate * (1.0 + TOLERANCE * share_left) {
                (self.groups, self.estimate) = (groups, estimate);
            }
            self.work += STOP_WORK * (planner.group_count() * self.groups.len()) as f64;
        }
        false
    }

    /// Moves a slot to a neighbour's group, or else to the next or the last in the cycle.
    fn changed(&mut self, planner: &Planner) -> Vec<usize> {
        let (groups, random, count) = (&self.groups, &mut self.random, planner.group_count());
        let slot = random.below(groups.len());
        let beside = planner.neighbours(slot)[random.below(4)].map(|other| groups[other]);
        let in_cycle = (groups[slot] + [1, count - 1][random.below(2)]) % count;
        let mut changed = groups.clone();
        changed[slot] = beside.filter(|&group| group != groups[slot]).unwrap_or(in_cycle);
        // Half the time that group gives a slot back, and so keeps its size.
        let members: Vec<usize> = (0..groups.len()).filter(|&other| groups[other] == changed[slot]).collect();
        if let Some(&other) = members.get(random.below(2 * members.len() + 1)) {
            changed[other] = groups[slot];
        }
        changed
    }
}
