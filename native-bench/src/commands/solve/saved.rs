//! A solve that keeps each better board in a hunt's ledger, and each thread's beam in a checkpoint.

use std::sync::Mutex;

use edgewise::{
    features::solve::{self, job::Solve},
    run::{
        Anytime, Clock, Rank, RunError, Settings, Step,
        hunt::{Find, Finds},
    },
    search::{DeadEnd, Found, RestartSeries},
};

use super::kept::KeptFile;
use crate::{
    checkpoints::{self, Checkpoint},
    driver::{self, locked},
    folder::Folder,
    journal::Journal,
    output,
};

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
    pub fn run(&self, threads: usize) -> anyhow::Result<()> {
        let workers = driver::workers(self, threads, &driver::stopwatch())?;
        let has_more = |folder: &Folder| folder.path().join(checkpoints::file_name(threads)).exists();
        if self.journal.folder.as_ref().is_some_and(has_more) {
            output::message("note: some saved beams wait for a run with more threads");
        }
        let target = self.solve.target.unwrap_or(self.solve.scope.size().seam_count());
        let is_met = self.best_score() >= Some(target);
        self.with_finds(|finds, _| finds.unfinished = !is_met);
        self.journal.save()?;
        if is_met {
            output::message(&format!("note: this hunt already has a board that scores {target} or more"));
            return Ok(());
        }

        let (_, status) = driver::run_search(self, workers, || {
            if self.journal.is_save_due() {
                self.journal.save_or_warn();
            }
            if let Some(kept) = &self.kept {
                kept.save_if_due();
            }
        })?;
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
        let mut series =
            self.solve.worker(index, clock)?.keeping(self.kept.as_ref().map(|kept| kept.keeping));
        let checkpoint =
            self.journal.folder.as_ref().map(|folder| Checkpoint::open(folder, index, &mut series));
        let checkpoint = checkpoint.transpose().map_err(|error| RunError::System(format!("{error:#}")))?;
        Ok(Worker { series, checkpoint })
    }

    /// A board is saved before the checkpoint of its beam goes.
    fn advance(&self, Worker { series, checkpoint }: &mut Worker<'a>, elapsed: f64) -> Step<Found> {
        let states_before = series.states();
        let step = self.solve.advance(series, elapsed);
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
    fn hurry(&self, Worker { series, checkpoint }: &mut Worker<'a>) {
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
