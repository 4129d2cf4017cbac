//! A count in a page, which keeps its first fillings for the reader to step through.

use serde::Serialize;

use super::{CountJob, CountPlan, CountReport, Forecast, Limits, Stop, TimeLeft};
use crate::{
    formats::Report,
    lab::{self, Page, Request},
    puzzle::{Board, Puzzle},
    run::{
        RunError,
        remote::{JobOrder, Receipt, Reducer, TaskReducer, to_json},
    },
};

pub struct CountRun {
    pub(super) tasks: TaskReducer<CountJob>,
    limits: Limits,
    stop: Option<Stop>,
    forecast: Forecast,
    time_left: Option<TimeLeft>,
    /// The task of the filling on show, and its place among that task's. Those of earlier tasks may yet arrive.
    shown: Option<(usize, usize)>,
}

/// The keys of `e2 score --json`, the board itself, and its number from 1.
#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    report: Report,
    board: &'a Board,
    filling: usize,
}

impl CountRun {
    pub fn new(plan: CountPlan, limits: Limits) -> Result<CountRun, RunError> {
        let tasks = TaskReducer::new(plan, None)?;
        let forecast = Forecast::new(&tasks.total);
        Ok(CountRun { tasks, limits, stop: None, forecast, time_left: None, shown: None })
    }

    /// Has the first filling on show as soon as there is one.
    pub(super) fn showing_first(self) -> CountRun {
        CountRun { shown: Some((0, 0)), ..self }
    }

    pub(super) fn figures(&self, seconds: f64) -> CountReport {
        let (count, tally) = (&self.tasks.job.count, self.tasks.total.tally());
        CountReport::unsharded(
            count.scope(),
            tally,
            count.is_distinct(),
            self.tasks.is_complete(false),
            seconds,
        )
        .cut_short(self.limits, self.stop, self.time_left)
    }

    pub(super) fn kept(&self) -> usize {
        self.tasks.total.kept.len()
    }

    pub(super) fn board(&self, place: usize) -> Board {
        self.tasks.job.count.board(&self.tasks.total.kept[place].1)
    }

    fn first_of(&self, task: usize) -> usize {
        self.tasks.total.kept.partition_point(|&(other, _)| other < task)
    }

    /// Its place among those kept, unless earlier ones have pushed it out.
    pub(super) fn shown(&self) -> Option<usize> {
        self.shown.map(|(task, place)| self.first_of(task) + place).filter(|&place| place < self.kept())
    }

    pub fn shown_board(&self) -> Option<Board> {
        self.shown().map(|place| self.board(place))
    }

    /// An earlier filling that differs from this one only by pieces or turns that look alike.
    pub(super) fn earlier_alike(&self, place: usize) -> Option<usize> {
        let kept = &self.tasks.total.kept;
        kept[..place].iter().position(|(_, other)| *other == kept[place].1)
    }

    /// Runs `previous` or `next`, which go round at the ends, and fires `e2-change` with that filling.
    pub fn step(&mut self, verb: &str, puzzle: &Puzzle, page: &mut Page) -> Result<(), RunError> {
        let (kept, shown) = (self.kept(), self.shown());
        let place = match verb {
            "next" if kept > 0 => shown.map_or(0, |shown| (shown + 1) % kept),
            "previous" if kept > 0 => (shown.unwrap_or(0) + kept - 1) % kept,
            _ => return Err(lab::unknown_command(verb)),
        };
        let (task, board) = (self.tasks.total.kept[place].0, self.board(place));
        self.shown = Some((task, place - self.first_of(task)));
        let shown = Shown { report: Report::new(&board, puzzle), board: &board, filling: place + 1 };
        page.ask(Request::Emit { event: "e2-change", detail: to_json(&shown) });
        Ok(())
    }
}

impl Reducer for CountRun {
    fn order(&self) -> &JobOrder {
        self.tasks.order()
    }

    fn receive(&mut self, results: &str, elapsed: f64) -> Result<Receipt, RunError> {
        self.tasks.receive(results, elapsed)?;
        let TaskReducer { job, total, .. } = &self.tasks;
        self.time_left = self.forecast.update(job, total, elapsed);
        self.stop = self.limits.reached(total.tally().fillings, elapsed);
        Ok(Receipt { is_enough: self.stop.is_some(), ..Receipt::default() })
    }

    fn is_complete(&self, was_stopped: bool) -> bool {
        self.stop.is_some() || self.tasks.is_complete(was_stopped)
    }
}
