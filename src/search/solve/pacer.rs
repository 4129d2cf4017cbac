//! Turns the time left into beam widths, from what earlier passes cost.

use crate::formats::numbers::to_two_figures;

/// Small enough for a full board in well under a second.
const FIRST_WIDTH: usize = 256;
/// Each pass of the ladder is this many times as wide as the last.
const GROWTH: f64 = 8.0;
/// The pass before the last may take this share of the time left.
const LADDER_SHARE: f64 = 0.07;
/// A pass can only narrow, so it starts a little wider than seems to fit.
const OPTIMISM: f64 = 1.1;
/// Of the time left, the share that a pass aims to fill.
const AIM: f64 = 0.98;
/// The pace is checked this many times in a pass.
const CHECKS: usize = 16;

/// To two figures, which keeps an attempt's narrowings few and short.
fn rounded(width: f64) -> usize {
    to_two_figures(width.clamp(1.0, u32::MAX as f64 / 2.0) as u64) as usize
}

pub(super) struct Pacer {
    steps: usize,
    /// The last pass: its width, and the seconds that each depth took for each unit of width.
    last: Option<(usize, Vec<f64>)>,
    /// The same for the pass under way, as far as it has come.
    costs: Vec<f64>,
    noted_at: f64,
}

impl Pacer {
    pub fn new(steps: usize) -> Pacer {
        Pacer { steps, last: None, costs: Vec::new(), noted_at: 0.0 }
    }

    /// The next width of a ladder that never leaps to use up the time.
    pub fn next_rung(&self) -> usize {
        self.last.as_ref().map_or(FIRST_WIDTH, |(width, _)| 2 * width)
    }

    /// The width of the next pass, or `None` if there is no time for a useful one.
    pub fn begin(&mut self, now: f64, deadline: f64, widest: usize) -> Option<usize> {
        (self.costs, self.noted_at) = (Vec::new(), now);
        let Some((last_width, costs)) = &self.last else { return Some(FIRST_WIDTH.min(widest)) };
        let fits = (deadline - now) / costs.iter().sum::<f64>().max(1e-9);
        let (last_width, rung) = (*last_width as f64, *last_width as f64 * GROWTH);
        let width = if rung <= fits * LADDER_SHARE {
            rung
        } else if 2.0 * last_width <= fits * LADDER_SHARE {
            fits * LADDER_SHARE
        } else {
            fits * OPTIMISM
        };
        (fits >= (last_width / 64.0).max(FIRST_WIDTH as f64)).then(|| rounded(width).min(widest))
    }

    /// Notes that the pass has reached a depth at this width, and gives a narrower one if it would end late.
    pub fn check(&mut self, now: f64, deadline: f64, depth: usize, width: usize) -> Option<usize> {
        let noted = self.costs.len();
        if depth > noted {
            self.costs.resize(depth, (now - self.noted_at) / ((depth - noted) as f64 * width as f64));
            self.noted_at = now;
        }
        if now >= deadline {
            return Some(FIRST_WIDTH);
        }
        let (_, expected) = self.last.as_ref()?;
        let interval = self.steps.div_ceil(CHECKS);
        if depth == self.steps || depth / interval == noted / interval {
            return None;
        }
        // Early steps are too cheap to say much, so a share of the whole is taken to have gone as expected.
        let prior = expected.iter().sum::<f64>() / 8.0;
        let pace = (self.costs.iter().sum::<f64>() + prior) / (expected[..depth].iter().sum::<f64>() + prior);
        let fits = AIM * (deadline - now) / (pace * expected[depth..].iter().sum::<f64>());
        Some(rounded(fits).max(FIRST_WIDTH)).filter(|&narrower| narrower < width)
    }

    pub fn end(&mut self, width: usize) {
        self.last = Some((width, std::mem::take(&mut self.costs)));
    }
}
