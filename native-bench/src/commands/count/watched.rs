//! A count as the command runs it: it lists its fillings, keeps to its limits, and shows the time left.

use std::{
    io::IsTerminal,
    sync::{Mutex, OnceLock},
};

use edgewise::{
    features::count::{CountJob, CountWorker, Counted, Forecast, Limits, Stop, Subtree, TimeLeft},
    run::{Clock, TaskReport, Tasks},
};

use super::list::List;
use crate::{driver::locked, interrupt};

pub struct Watched<'a> {
    job: &'a CountJob,
    list: Option<&'a List>,
    limits: Limits,
    /// The seconds since the command began to cut the tree, and how many of them that took.
    clock: &'a (dyn Fn() -> f64 + Sync),
    cutting: f64,
    forecast: Mutex<Forecast>,
    stop: OnceLock<Stop>,
}

impl<'a> Watched<'a> {
    pub fn new(
        job: &'a CountJob,
        counted: &Counted,
        list: Option<&'a List>,
        limits: Limits,
        clock: &'a (dyn Fn() -> f64 + Sync),
    ) -> Watched<'a> {
        let forecast = Mutex::new(Forecast::new(counted));
        Watched { job, list, limits, clock, cutting: clock(), forecast, stop: OnceLock::new() }
    }

    /// `None` after Ctrl-C too.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get().copied()
    }

    pub fn time_left(&self, counted: &Counted) -> Option<TimeLeft> {
        locked(&self.forecast).afresh(self.job, counted, (self.clock)() - self.cutting)
    }

    fn wind_up(&self, stop: Option<Stop>) {
        if let Some(stop) = stop.filter(|_| !interrupt::is_raised()) {
            self.stop.get_or_init(|| stop);
        }
        interrupt::raise();
    }
}

impl Tasks for Watched<'_> {
    type Worker = CountWorker;
    type Output = Subtree;
    type Total = Counted;

    fn count(&self) -> usize {
        self.job.count()
    }

    fn total(&self) -> Counted {
        self.job.total()
    }

    fn is_due(&self, counted: &Counted, task: usize) -> bool {
        self.job.is_due(counted, task)
    }

    fn reduce(&self, counted: &mut Counted, report: TaskReport<Subtree>) {
        self.job.reduce(counted, report);
        if let Some(stop) = self.limits.reached(counted.tally().fillings, (self.clock)()) {
            self.wind_up(Some(stop));
        }
    }

    fn worker(&self) -> CountWorker {
        self.job.worker()
    }

    fn begin(&self, worker: &mut CountWorker, task: usize) {
        self.job.begin(worker, task);
    }

    fn advance(&self, worker: &mut CountWorker, clock: Clock) -> Option<Subtree> {
        let mut ended = self.job.advance(worker, clock);
        let Some(list) = self.list else { return ended };
        let fillings = match &mut ended {
            Some(subtree) => std::mem::take(&mut subtree.fillings),
            None => worker.report().fillings,
        };
        let boards: Vec<_> = fillings.iter().map(|filling| self.job.count.board(filling)).collect();
        if !boards.is_empty() && !list.add(&boards) {
            let limit = self.limits.reached(list.lines(), (self.clock)());
            self.wind_up(if list.has_lost_reader() { Some(Stop::Reader) } else { limit });
        }
        ended
    }

    fn so_far(&self, worker: &mut CountWorker) -> Option<Subtree> {
        self.job.so_far(worker)
    }

    fn describe(&self, counted: &Counted) -> String {
        let figures = self.job.describe(counted);
        // Elsewhere no progress line is drawn, and samples would only take time from the count.
        let left = std::io::stderr()
            .is_terminal()
            .then(|| locked(&self.forecast).update(self.job, counted, (self.clock)() - self.cutting));
        match left.flatten() {
            Some(left) => format!("{} left, {figures}", left.describe()),
            None => figures,
        }
    }
}
