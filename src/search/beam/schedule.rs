//! How the beam's parameters change as the board fills. They were tuned on the official set.

/// Values are natural logarithms, in integers, so that every platform ranks alike.
pub(super) const UNITS_PER_NAT: f64 = 512.0;

/// The parameters of one step.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// Cells left after this one, in 256ths of all.
    left: f64,
    depth: usize,
}

impl Schedule {
    pub fn at(depth: usize, steps: usize) -> Schedule {
        Schedule { left: (steps - 1 - depth) as f64 * 256.0 / steps as f64, depth }
    }

    /// The weight of a side left unmatched. It moves in steps, as each new value costs a new table.
    pub fn slack(self) -> f64 {
        let slack = self.follow(&[(0.0, 0.48), (30.0, 0.7), (110.0, 1.0)]);
        libm::round(slack * 64.0) / 64.0
    }

    pub fn break_price(self) -> i32 {
        (UNITS_PER_NAT * self.follow(&[(0.0, 3.7), (40.0, 5.7), (90.0, 5.5), (185.0, 8.0)])) as i32
    }

    /// The share of the full width that this step keeps.
    pub fn width_share(self) -> f64 {
        self.follow(&[(45.0, 1.0), (75.0, 0.6), (150.0, 0.55), (195.0, 0.3), (220.0, 0.35), (256.0, 0.1)])
    }

    /// Whether true values replace the running estimates before this step.
    pub fn revalues(self) -> bool {
        self.depth.is_multiple_of(if self.left < 40.0 { 2 } else { 6 })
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
