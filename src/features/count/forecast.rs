//! The time that a count has left: a sample's estimate of the subtrees that have not ended, at the pace so far.

use super::{CountJob, Counted};
use crate::{
    formats::numbers::{decimal, figure, rounded, time_from_log10},
    run::Tasks,
};

/// The pace is unsure before this, and a sample, which takes some hundredths of a second, is taken no more often.
const SECONDS_BETWEEN_SAMPLES: f64 = 1.0;
/// A new sample is due when this share of the last one's placements or subtrees has ended.
const SHARE_BETWEEN_SAMPLES: f64 = 0.25;
/// Of an estimate that the subtrees under way have outrun.
const MIN_SHARE_LEFT: f64 = 0.05;

/// As the logarithm of its seconds, which may be past what a float holds.
#[derive(Clone, Copy)]
pub struct TimeLeft(f64);

impl TimeLeft {
    /// For JSON, which has no infinity.
    pub fn seconds(self) -> f64 {
        libm::exp10(self.0.min(308.0))
    }

    /// Such as “about 2.5 hours”.
    pub fn describe(self) -> String {
        if self.0 < 0.0 {
            return "under a second".into();
        }
        let exact = time_from_log10(self.0);
        let (number, unit) = exact.split_once(' ').unwrap_or_default();
        let Some(number) = decimal(number).filter(|_| !unit.starts_with('×')) else {
            return format!("about {exact}");
        };
        let number = rounded(number, 1 - libm::log10(number) as i32);
        let is_singular = number == 1.0 && !unit.contains(' ');
        format!("about {} {}", figure(number), if is_singular { unit.trim_end_matches('s') } else { unit })
    }
}

pub struct Forecast {
    /// Those of earlier runs, which say nothing of this one's pace.
    placements_before: u64,
    sample: Option<Sample>,
}

/// An estimate of the subtrees that had not ended, and how things stood then.
#[derive(Clone, Copy)]
struct Sample {
    log10_placements: f64,
    subtrees: usize,
    placements_ended: u64,
    seconds: f64,
}

impl Forecast {
    /// For a run that begins with this total.
    pub fn new(counted: &Counted) -> Forecast {
        Forecast { placements_before: counted.tally().placements, sample: None }
    }

    /// While it runs, so many seconds in.
    pub fn update(&mut self, job: &CountJob, counted: &Counted, seconds: f64) -> Option<TimeLeft> {
        let is_stale = |sample: Sample| {
            let placements = (counted.ended.tally.placements - sample.placements_ended) as f64;
            let subtrees = sample.subtrees + counted.ended.ended() - job.count();
            placements > SHARE_BETWEEN_SAMPLES * libm::exp10(sample.log10_placements)
                || subtrees as f64 > SHARE_BETWEEN_SAMPLES * sample.subtrees as f64
        };
        let since = seconds - self.sample.map_or(0.0, |sample| sample.seconds);
        if since >= SECONDS_BETWEEN_SAMPLES && self.sample.is_none_or(is_stale) {
            return self.afresh(job, counted, seconds);
        }
        self.time_left(counted, seconds)
    }

    /// From a new sample. `None` if nothing is left, or nothing has been done to give a pace.
    pub fn afresh(&mut self, job: &CountJob, counted: &Counted, seconds: f64) -> Option<TimeLeft> {
        let due = (0..job.count()).filter(|&task| job.is_due(counted, task));
        let tasks: Vec<usize> = due.map(|task| job.shard.task(task)).collect();
        self.sample = Some(Sample {
            log10_placements: job.count.log10_placements(&tasks).max(0.0),
            subtrees: tasks.len(),
            placements_ended: counted.ended.tally.placements,
            seconds,
        });
        self.time_left(counted, seconds)
    }

    fn time_left(&self, counted: &Counted, seconds: f64) -> Option<TimeLeft> {
        let (sample, placements) = (self.sample?, counted.tally().placements);
        let share_done = (placements - sample.placements_ended) as f64 / libm::exp10(sample.log10_placements);
        let share_left = (1.0 - share_done).max(MIN_SHARE_LEFT);
        let made = placements - self.placements_before;
        (made > 0 && sample.subtrees > 0 && seconds > 0.0)
            .then(|| TimeLeft(sample.log10_placements + libm::log10(share_left * seconds / made as f64)))
    }
}
