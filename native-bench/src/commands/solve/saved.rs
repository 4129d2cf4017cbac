//! A solve that keeps each better board in a hunt's ledger, and its beam in a checkpoint.

use std::sync::Mutex;

use edgewise::{
    features::solve::{self, job::Solve},
    formats::numbers::grouped,
    run::{
        Anytime, Clock, Rank, RunError, Settings, Step,
        hunt::{Find, Finds},
    },
    search::{DeadEnd, Found, RestartSeries},
};

use super::{
    kept::KeptFile,
    threads::{self, Threads},
};
use crate::{
    checkpoints::Checkpoint,
    driver::{self, locked},
    journal::Journal,
    output,
};

/// A run of this many seconds or more says how wide a beam it can have, once it has measured its pace for so many.
const SECONDS_FOR_A_NOTE: f64 = 20.0;
const SECONDS_TO_MEASURE: f64 = 3.0;

pub struct SavedSolve<'a> {
    pub solve: Solve,
    pub journal: &'a Journal,
    pub settings: &'a Settings,
    pub kept: Option<KeptFile<'a>>,
    /// The furthest of any thread.
    pub dead_end: Mutex<Option<DeadEnd>>,
}

pub struct Worker<'a> {
    series: RestartSeries,
    checkpoint: Option<Checkpoint<'a>>,
    owes_a_note: bool,
}

/// A beam that is still under way stays saved, for the next run.
impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if let Some(checkpoint) = &mut self.checkpoint
            && self.series.layer().is_none()
        {
            checkpoint.remove();
        }
    }
}

impl SavedSolve<'_> {
    pub fn run(&self, threads: &Threads) -> anyhow::Result<()> {
        let mut workers = driver::workers(self, threads.series, &driver::stopwatch())?;
        let first = &mut workers[0];
        if let Some(checkpoint) = &mut first.checkpoint {
            checkpoint.queue_those_after(threads.series);
        }
        first.owes_a_note = threads.series == 1 && self.solve.seconds >= SECONDS_FOR_A_NOTE;
        let helpers = (0..threads.helpers).map(|_| first.series.helper()).collect();
        let target = self.solve.enough();
        let is_met = self.best_score() >= Some(target);
        self.with_finds(|finds, _| finds.unfinished = !is_met);
        self.journal.save()?;
        if is_met {
            output::message(&format!("note: this hunt already has a board that scores {target} or more"));
            return Ok(());
        }

        let tick = || {
            if self.journal.is_save_due() {
                self.journal.save_or_warn();
            }
            if let Some(kept) = &self.kept {
                kept.save_if_due();
            }
        };
        let (_, status) = threads::with_helpers(helpers, || driver::run_search(self, workers, tick))??;
        self.with_finds(|finds, _| finds.unfinished = !status.is_done());
        if self.solve.target > self.best_score() {
            output::message(&format!("note: no board reached the target of {target}"));
        }
        Ok(())
    }

    /// Also given the hunt's seconds so far.
    fn with_finds<T>(&self, use_finds: impl FnOnce(&mut Finds, f64) -> T) -> T {
        self.journal.with_part(|part| {
            let seconds = part.seconds;
            use_finds(part.finds_mut().expect("the hunt was checked to be a solve"), seconds)
        })
    }

    fn best_score(&self) -> Option<usize> {
        self.with_finds(|finds, _| finds.boards.iter().map(|find| find.score).max())
    }

    fn record(&self, Found { board, score, attempt, .. }: &Found) {
        let is_best = self.with_finds(|finds, seconds| {
            let is_best = finds.boards.iter().all(|find| find.score < *score);
            if is_best {
                let repeat = solve::repeat(self.settings, finds.seed, attempt);
                finds.boards.push(Find {
                    score: *score,
                    seconds,
                    states: finds.states,
                    repeat,
                    board: board.clone(),
                });
            }
            is_best
        });
        if is_best {
            self.journal.save_or_warn();
        }
    }
}

impl<'a> Anytime for SavedSolve<'a> {
    type Worker = Worker<'a>;
    type Found = Found;

    fn worker(&self, index: usize, clock: Clock) -> Result<Worker<'a>, RunError> {
        let shard = self.journal.with_part(|part| part.shard);
        let mut series = self
            .solve
            .worker(index, clock)?
            .in_shard(shard)
            .keeping(self.kept.as_ref().map(|kept| kept.keeping));
        let checkpoint =
            self.journal.folder.as_ref().map(|folder| Checkpoint::open(folder, index, &mut series));
        let checkpoint = checkpoint.transpose().map_err(|error| RunError::System(format!("{error:#}")))?;
        Ok(Worker { series, checkpoint, owes_a_note: false })
    }

    /// A board is saved before the checkpoint of its beam goes.
    fn advance(
        &self,
        Worker { series, checkpoint, owes_a_note }: &mut Worker<'a>,
        elapsed: f64,
    ) -> Step<Found> {
        if let Some(checkpoint) = checkpoint
            && series.is_between_attempts()
        {
            checkpoint.take_up_next(series);
        }
        if *owes_a_note
            && elapsed >= SECONDS_TO_MEASURE
            && let Some(widths) = series.widths()
        {
            *owes_a_note = false;
            let [time, memory] = [widths.for_time, widths.for_memory].map(grouped);
            output::message(&format!(
                "note: the time allows a beam about {time} wide, and the memory one of {memory}"
            ));
        }
        let states_before = series.states();
        let step = self.solve.advance(series, elapsed);
        if series.is_waiting() {
            threads::pause();
        }
        self.with_finds(|finds, _| {
            finds.states = finds.states.saturating_add(series.states() - states_before)
        });
        if let Some(found) = &step.found {
            self.record(found);
        }
        if let (Some(kept), boards @ [_, ..]) = (&self.kept, &series.take_kept()[..]) {
            kept.offer(boards);
            kept.save_if_due();
        }
        if series.dead_end().is_some() {
            let mut furthest = locked(&self.dead_end);
            *furthest = series.dead_end().max(*furthest);
        }
        checkpoint.take_if(|checkpoint| checkpoint.needs_more_time(series));
        if let Some(checkpoint) = checkpoint {
            checkpoint.follow(series);
        }
        step
    }

    /// The saved beam stays at its full width, for the next run.
    fn hurry(&self, Worker { series, checkpoint, .. }: &mut Worker<'a>) {
        if let Some(mut checkpoint) = checkpoint.take() {
            checkpoint.save(series);
        }
        self.solve.hurry(series);
    }

    fn rank(&self, found: &Found) -> Rank {
        self.solve.rank(found)
    }

    fn progress(&self, worker: &Worker<'a>, elapsed: f64) -> f64 {
        self.solve.progress(&worker.series, elapsed)
    }

    fn is_enough(&self, rank: Rank) -> bool {
        self.solve.is_enough(rank)
    }
}
