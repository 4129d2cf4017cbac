//! A solve as an anytime search, with a restart series for each worker; and one attempt, run again.

use serde::{Deserialize, Serialize};

use crate::{
    puzzle::{Analysis, Board},
    run::{Anytime, Clock, Problem, Rank, RunError, Step, remote::Portable},
    search::{Attempt, AttemptRun, Found, Kernel, RestartSeries, Scope, SeriesSpec, Steering},
};

const ATTEMPT_STEP: u64 = 1 << 18;

pub struct Solve {
    pub scope: Scope,
    pub seed: u64,
    pub seconds: f64,
    /// Bytes, for each worker.
    pub memory: u64,
    /// A score that ends the search.
    pub target: Option<usize>,
}

impl Solve {
    /// The figure that ends the search.
    pub fn enough(&self) -> usize {
        self.target.unwrap_or(self.scope.steering().objective.perfect(self.scope.size()))
    }
}

impl Anytime for Solve {
    type Worker = RestartSeries;
    type Found = Found;

    fn worker(&self, index: usize, _clock: Clock) -> Result<RestartSeries, RunError> {
        let spec = SeriesSpec { seed: self.seed, index, seconds: self.seconds, memory: self.memory };
        let series = RestartSeries::new(&self.scope, spec)?;
        Ok(if self.target.is_some() { series.with_iterative_widening() } else { series })
    }

    fn advance(&self, series: &mut RestartSeries, elapsed: f64) -> Step<Found> {
        let found = if series.advance(elapsed) { series.best().cloned() } else { None };
        Step { found, is_finished: series.is_finished() }
    }

    fn hurry(&self, series: &mut RestartSeries) {
        series.hurry();
    }

    fn rank(&self, found: &Found) -> Rank {
        Rank { score: found.score, is_optimal: found.is_optimal }
    }

    fn progress(&self, _series: &RestartSeries, elapsed: f64) -> f64 {
        elapsed / self.seconds
    }

    fn is_enough(&self, rank: Rank) -> bool {
        rank.is_optimal || rank.score >= self.enough()
    }
}

#[derive(Serialize, Deserialize)]
pub struct SolvePlan {
    pub problem: Problem,
    pub steering: Steering,
    pub seed: u64,
    pub seconds: f64,
}

impl Portable for Solve {
    const NAME: &str = "solve";
    const TAKES_MEMORY: bool = true;
    type Plan = SolvePlan;

    fn from_plan(SolvePlan { problem, steering, seed, seconds }: SolvePlan) -> Result<Solve, RunError> {
        let scope =
            problem.scope()?.steered(steering).map_err(|conflict| RunError::Setting(conflict.to_string()))?;
        Ok(Solve { scope, seed, seconds, memory: 0, target: None })
    }

    fn within(self, memory: u64) -> Solve {
        Solve { memory, ..self }
    }
}

/// For one worker. An attempt has no board before its end, so one that is hurried gives none.
pub struct RepeatAttempt {
    pub scope: Scope,
    pub attempt: Attempt,
    pub memory: u64,
}

impl Anytime for RepeatAttempt {
    type Worker = Option<AttemptRun>;
    type Found = Board;

    fn worker(&self, _index: usize, _clock: Clock) -> Result<Self::Worker, RunError> {
        Ok(Some(self.attempt.start(&self.scope, Kernel::Simd, self.memory)?))
    }

    fn advance(&self, worker: &mut Self::Worker, _elapsed: f64) -> Step<Board> {
        let ended = worker.take_if(|run| run.run(ATTEMPT_STEP));
        Step { found: ended.and_then(|run| run.board()), is_finished: worker.is_none() }
    }

    fn hurry(&self, worker: &mut Self::Worker) {
        *worker = None;
    }

    fn rank(&self, board: &Board) -> Rank {
        Rank {
            score: self.scope.steering().objective.figure(&Analysis::new(board, self.scope.puzzle())),
            is_optimal: false,
        }
    }

    fn progress(&self, worker: &Self::Worker, _elapsed: f64) -> f64 {
        worker.as_ref().map_or(1.0, AttemptRun::progress)
    }
}
