//! The result of a count, whole or partial.

use serde::Serialize;

use super::{Limits, Stop, TimeLeft};
use crate::{
    formats::numbers::grouped,
    run::hunt::{Hunt, Job, Shard},
    search::{Scope, Tally},
    view::text,
};

#[derive(Serialize)]
pub struct CountReport {
    pub(super) fillings: u64,
    pub(super) placements: u64,
    /// Pins included.
    most_cells_filled: usize,
    pub(super) distinct: bool,
    /// False if any subtree of any shard is left out, and the figures are lower bounds.
    pub(super) complete: bool,
    /// Whether the shards at hand have done all their own subtrees.
    finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_left: Option<f64>,
    #[serde(skip)]
    pub(super) time_left: Option<TimeLeft>,
}

impl CountReport {
    /// The tally may add what the hunt's ledger leaves out: subtrees that were cut short.
    pub fn new(scope: &Scope, hunt: &Hunt, tally: Tally, seconds: f64) -> CountReport {
        let distinct = matches!(hunt.job, Job::Count { distinct: true, .. });
        CountReport {
            complete: hunt.gaps().is_empty(),
            shard: hunt.own_shard(),
            ..CountReport::unsharded(scope, tally, distinct, hunt.is_finished(), seconds)
        }
    }

    pub(super) fn unsharded(
        scope: &Scope,
        tally: Tally,
        distinct: bool,
        finished: bool,
        seconds: f64,
    ) -> CountReport {
        CountReport {
            fillings: tally.fillings,
            placements: tally.placements,
            most_cells_filled: scope.pins_inside() + tally.deepest,
            distinct,
            complete: finished,
            finished,
            shard: None,
            seconds,
            stopped_by: None,
            seconds_left: None,
            time_left: None,
        }
    }

    /// Says why it ended early, if it did, and how long the rest would take.
    #[must_use]
    pub fn cut_short(
        mut self,
        limits: Limits,
        mut stop: Option<Stop>,
        left: Option<TimeLeft>,
    ) -> CountReport {
        self.time_left = left.filter(|_| !self.finished);
        self.seconds_left = self.time_left.map(TimeLeft::seconds);
        // How far the workers ran past the limit is chance, which the report leaves out.
        if let Some(limit) = limits.fillings.filter(|&limit| self.fillings >= limit) {
            (self.fillings, self.complete, self.finished) = (limit, false, false);
            stop = Some(Stop::Limit);
        }
        self.stopped_by = stop.filter(|_| !self.finished).map(Stop::name);
        self
    }

    pub fn describe(&self) -> String {
        let bound = if self.complete { "" } else { "at least " };
        let distinct = if self.distinct { " distinct" } else { "" };
        let rate = self.placements as f64 / self.seconds / 1e6;
        let rate = if rate >= 1.0 { format!(", at {rate:.0} M placements/s") } else { String::new() };
        let mut lines = vec![
            format!("fillings    {bound}{}{distinct}", grouped(self.fillings)),
            format!("placements  {bound}{}", grouped(self.placements)),
            format!("deepest     {bound}{} cells", self.most_cells_filled),
            format!("seconds     {}{rate}", text::seconds(self.seconds, self.finished)),
        ];
        lines.extend(self.time_left.map(|left| format!("time left   {}", left.describe())));
        lines.extend(self.shard.map(|shard| format!("shard       {shard}")));
        lines.join("\n")
    }
}
