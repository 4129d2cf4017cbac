//! Time management for the solver: turns the time left into beam widths, from the speed measured so far.
//!
//! It widens iteratively while passes are cheap, and then sizes one to the time left, or several if memory is short.
//! A pass's width is corrected at each stored layer.

use crate::{
    formats::numbers::to_two_figures,
    search::beam::{BeamSpec, effort},
};

/// Small enough for a full board in well under a second.
const FIRST_WIDTH: u64 = 256;
/// While widening, each pass is this many times as wide as the last.
const GROWTH: f64 = 8.0;
/// The pass before the last may take this share of the time left.
const WIDENING_SHARE: f64 = 0.05;
/// Of the time left, the share that a pass aims to fill.
const AIM: f64 = 0.98;
/// Too narrow an ending costs far more than it saves, so a pass may plan to end this late, as a share of all the time.
const GRACE: f64 = 1.03;
/// A pass that is this late is cut short.
const CUT_OFF: f64 = 1.08;
/// It then has this share of all the time for a narrower finish, and as much again for the narrowest, but for that at
/// least these seconds. What is left is greedy.
const FINISH_SHARE: f64 = 0.01;
const FINISH_SECONDS: f64 = 0.1;
/// A width changes only by more than this factor, which keeps an attempt's changes few.
const LEEWAY: f64 = 1.15;
/// At each layer, what came before counts this much towards the pace.
const MEMORY: f64 = 0.7;

/// To two figures, which keeps an attempt short.
fn rounded(width: f64) -> u64 {
    to_two_figures((width as u64).min(BeamSpec::MAX_WIDTH)).max(FIRST_WIDTH)
}

pub(super) struct Pacer {
    steps: usize,
    /// Recent seconds, and the work done in them.
    recent: (f64, f64),
    /// The time, the depth and the pass's work at the last layer.
    noted: (f64, usize, u64),
    /// The pass under way should end by this time, and be no wider than this.
    end_by: f64,
    widest: u64,
    last_width: Option<u64>,
    /// When a pass was first cut short.
    cut_at: Option<f64>,
}

impl Pacer {
    pub fn new(steps: usize) -> Pacer {
        Pacer {
            steps,
            recent: (0.0, 0.0),
            noted: (0.0, 0, 0),
            end_by: 0.0,
            widest: 0,
            last_width: None,
            cut_at: None,
        }
    }

    /// Twice the last width, for iterative widening that never leaps to use up the time.
    pub fn doubled_width(&self) -> u64 {
        self.last_width.map_or(FIRST_WIDTH, |width| 2 * width)
    }

    /// The width at which a pass goes from this depth to the end in so many seconds.
    fn width_for(&self, seconds: f64, depth: usize) -> f64 {
        let (fixed, for_each_unit) = effort(depth, self.steps);
        (AIM * seconds * self.recent.1 / self.recent.0.max(1e-9) - fixed) / for_each_unit
    }

    /// The width of a whole pass that would take so many seconds, once there is a pace to go by.
    pub fn width_in(&self, seconds: f64) -> Option<u64> {
        (self.recent.1 > 0.0).then(|| rounded(self.width_for(seconds, 0)))
    }

    /// The width of the next pass, or `None` if there is no time for a useful one.
    pub fn begin(&mut self, now: f64, deadline: f64, widest: u64) -> Option<u64> {
        self.take_up(now, deadline, 0, widest);
        let Some(last) = self.last_width else {
            self.widest = FIRST_WIDTH.min(widest);
            return Some(self.widest);
        };
        let (fits, last) = (self.width_for(deadline - now, 0), last as f64);
        if fits < (last / 32.0).max(FIRST_WIDTH as f64) {
            return None;
        }
        let wider = (last * GROWTH).min(fits * WIDENING_SHARE);
        if wider >= 2.0 * last {
            self.widest = rounded(wider).min(widest);
            return Some(self.widest);
        }
        let passes = (fits / widest as f64).ceil();
        self.end_by = deadline - (deadline - now) * (1.0 - 1.0 / passes);
        Some(rounded(fits / passes).min(widest))
    }

    /// Paces a pass that stands at this depth.
    pub fn take_up(&mut self, now: f64, deadline: f64, depth: usize, widest: u64) {
        (self.noted, self.end_by, self.widest) = ((now, depth, 0), deadline, widest);
    }

    /// Notes the pass's layer and work, and gives the width to go on at.
    pub fn check(&mut self, now: f64, deadline: f64, (depth, work): (usize, u64), width: u64) -> u64 {
        let (noted_at, noted_depth, noted_work) = self.noted;
        if depth > noted_depth {
            let (seconds, done) = self.recent;
            self.recent = (MEMORY * seconds + now - noted_at, MEMORY * done + (work - noted_work) as f64);
            self.noted = (now, depth, work);
        }
        if now >= CUT_OFF * deadline {
            let finishing = now - *self.cut_at.get_or_insert(now);
            let share = FINISH_SHARE * deadline;
            return width.min(if finishing > share + FINISH_SECONDS.max(share) {
                0
            } else if finishing >= share {
                FIRST_WIDTH
            } else {
                rounded(self.width_for(share / 2.0, depth))
            });
        } else if depth == noted_depth || depth == self.steps || width == 0 || self.recent.0 == 0.0 {
            return width;
        }
        let within = |seconds: f64| rounded(self.width_for(seconds, depth));
        let planned = within(self.end_by - now).min(2 * width).min(self.widest);
        // A pass that has fallen behind its share of the time narrows only so far, unless the deadline is near.
        let mut fits = planned.max(within(deadline - now).min(width / 2));
        if self.end_by >= deadline {
            // The ending is short and counts most, so it may use the grace, with a margin.
            fits = fits.max(within((GRACE * deadline - now) / 1.3).min(width));
        }
        let ratio = fits as f64 / width as f64;
        if (1.0 / LEEWAY.sqrt()..LEEWAY).contains(&ratio) { width } else { fits }
    }

    pub fn end(&mut self, width: u64) {
        if width > 0 {
            self.last_width = Some(width);
        }
    }
}
