//! The beam's parameters, as piecewise linear functions of the share of cells left. They were tuned on the official set.

use super::priority::PRIORITY_PER_NAT;
use crate::search::Objective;

/// Values are natural logarithms, in integers, so that every platform ranks alike.
pub(super) const UNITS_PER_NAT: f64 = 512.0;

/// The parameters of one step.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// Cells left after this one, as a count and in 256ths of all.
    to_go: usize,
    left: f64,
}

impl Schedule {
    pub fn at(depth: usize, steps: usize) -> Schedule {
        let to_go = steps.saturating_sub(depth + 1);
        Schedule { to_go, left: to_go as f64 * 256.0 / steps.max(1) as f64 }
    }

    /// The weight of a side left unmatched. It moves in steps, as each new value costs a new table.
    pub fn slack(self, objective: Objective) -> f64 {
        let factor = if objective == Objective::Score { 1.0 } else { 1.45 };
        libm::round(factor * self.follow(&[(0.0, 0.46), (30.0, 0.8), (110.0, 1.6)]) * 32.0) / 32.0
    }

    /// Of a break; or for the most pieces, of a hole.
    pub fn break_price(self, objective: Objective) -> i32 {
        let nats = self.follow(match objective {
            Objective::Score => {
                &[(0.0, 3.75), (18.0, 4.25), (40.0, 5.8), (90.0, 5.5), (130.0, 12.0), (185.0, 14.0)]
            }
            Objective::Pieces => &[(0.0, 9.9), (15.0, 12.8), (40.0, 15.6), (90.0, 18.6), (130.0, 24.0)],
        });
        (UNITS_PER_NAT * nats) as i32
    }

    /// What each open seam beside a hole is worth, as any colour meets it.
    pub fn wild_worth(self) -> i32 {
        (UNITS_PER_NAT * self.follow(&[(0.0, 2.2), (20.0, 2.9), (40.0, 3.4)])) as i32
    }

    /// What a unit of priority is worth, in 64ths. By the last cells, the counts of colours say it all.
    pub fn priority_weight(self) -> i32 {
        (64.0 * UNITS_PER_NAT / PRIORITY_PER_NAT * self.follow(&[(98.0, 0.0), (150.0, 0.72), (230.0, 0.6)]))
            as i32
    }

    /// The share of the full width that this step keeps.
    pub fn width_share(self) -> f64 {
        self.follow(&[(45.0, 1.0), (75.0, 0.92), (110.0, 0.68), (150.0, 0.62), (195.0, 0.19), (256.0, 0.12)])
    }

    /// The work that making this many states takes. Late ones cost more, as more of them need a break.
    pub fn work_for(self, states: u64) -> u64 {
        (states as f64 * self.follow(&[(9.0, 2.9), (18.0, 2.0), (40.0, 1.55), (70.0, 1.5), (100.0, 1.0)]))
            as u64
    }

    /// Whether true values replace the running estimates before this step.
    /// They also do at each layer, so each period divides the twelve steps between two.
    pub fn revalues(self) -> bool {
        (self.to_go + 1).is_multiple_of(match self.left {
            ..36.0 => 3,
            ..100.0 => 4,
            _ => 6,
        })
    }

    /// Straight lines between points of (cells left, value), and level beyond them.
    fn follow(self, points: &[(f64, f64)]) -> f64 {
        let rise = |pair: &[(f64, f64)]| {
            let ((from, low), (to, high)) = (pair[0], pair[1]);
            (high - low) * ((self.left - from) / (to - from)).clamp(0.0, 1.0)
        };
        points[0].1 + points.windows(2).map(rise).sum::<f64>()
    }
}
