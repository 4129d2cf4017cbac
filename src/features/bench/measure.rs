//! What is measured, as numbered tasks that threads or workers can share.

use serde::{Deserialize, Serialize};

use super::Sample;
use crate::{
    puzzle::{Analysis, Puzzle},
    run::{Clock, RunError, TaskReport, Tasks, remote::Portable},
    search::{Attempt, AttemptRun, Count, Counter, Kernel, Scope, workload},
};

const PINNED_CELLS: usize = 116;
const BEAM: &str = "beam:1:100000";
/// For each of the ten pinned puzzles.
pub(super) const SCORING_WIDTH: u64 = 20_000;
const PINNED_PUZZLES: usize = 10;
/// A few milliseconds of either engine.
const SLICE: u64 = 1 << 16;
/// How many of them `BEAM` takes, and the states that it keeps.
const BEAM_SLICES: usize = 374;
const BEAM_STATES: u64 = 15_632_041;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "measure", rename_all = "lowercase")]
pub enum Measure {
    /// Placements a second, on a fixed tree.
    Count { kernel: Kernel, threads: usize },
    /// States a second, over as much work as one beam for each thread. A task is a slice of the thread's own beam,
    /// so a fast core goes on to another beam rather than wait for a slow one.
    Beam { kernel: Kernel, threads: usize },
    /// The scores of beams of a fixed width.
    Score,
}

impl Measure {
    /// Those of one round. Only the first has the score, which never varies.
    pub fn of_round(round: usize, cores: usize) -> Vec<Measure> {
        let doubling = std::iter::successors(Some(2), |threads| Some(2 * threads))
            .take_while(|&threads| threads < cores);
        let simd = [1]
            .into_iter()
            .chain(doubling)
            .chain((cores > 1).then_some(cores))
            .map(|threads| (Kernel::Simd, threads));
        let ways = [(Kernel::Scalar, 1)].into_iter().chain(simd);
        let counts = ways.clone().map(|(kernel, threads)| Measure::Count { kernel, threads });
        let beams = ways.map(|(kernel, threads)| Measure::Beam { kernel, threads });
        counts.chain(beams).chain((round == 0).then_some(Measure::Score)).collect()
    }

    pub fn threads(self) -> usize {
        match self {
            Measure::Count { threads, .. } | Measure::Beam { threads, .. } => threads,
            Measure::Score => 1,
        }
    }
}

/// A task's output is its placements, its share of a beam's states, or its score.
pub struct MeasureJob {
    measure: Measure,
    /// The tree, for a measure that counts.
    count: Option<Count>,
}

pub enum Engine {
    /// With the placements above the subtrees, if they are this task's.
    Counting(Box<Counter>, u64),
    Beaming(Option<Box<(Scope, AttemptRun)>>),
}

impl MeasureJob {
    pub fn new(measure: Measure) -> MeasureJob {
        let count = matches!(measure, Measure::Count { .. }).then(|| Count::new(&workload(PINNED_CELLS)));
        MeasureJob { measure, count }
    }

    pub fn sample(&self, amounts: Vec<Option<u64>>, seconds: f64) -> Sample {
        Sample { measure: self.measure, amounts: amounts.into_iter().flatten().collect(), seconds }
    }

    fn beam(&self, task: usize) -> (Scope, AttemptRun) {
        let (puzzle, attempt, kernel) = match self.measure {
            Measure::Beam { kernel, .. } => ("five".into(), BEAM.into(), kernel),
            _ => (format!("pinned-{task}"), format!("beam:1:{SCORING_WIDTH}"), Kernel::Simd),
        };
        let scope = Scope::whole(&Puzzle::named(&puzzle).expect("it is built in")).expect("its pins fit");
        let run = attempt.parse::<Attempt>().and_then(|attempt| attempt.start(&scope, kernel, u64::MAX));
        (scope, run.expect("the attempt is sound"))
    }
}

impl Tasks for MeasureJob {
    type Worker = Engine;
    type Output = u64;
    type Total = Vec<Option<u64>>;

    /// The tree is walked once for each thread, so that a large machine has time to show its speed.
    fn count(&self) -> usize {
        match (&self.count, self.measure) {
            (Some(count), measure) => count.tasks() * measure.threads(),
            (_, Measure::Score) => PINNED_PUZZLES,
            (_, measure) => BEAM_SLICES * measure.threads(),
        }
    }

    fn total(&self) -> Self::Total {
        vec![None; self.count()]
    }

    fn is_due(&self, amounts: &Self::Total, task: usize) -> bool {
        amounts[task].is_none()
    }

    fn reduce(&self, amounts: &mut Self::Total, report: TaskReport<u64>) {
        amounts[report.task] = Some(report.output);
    }

    fn worker(&self) -> Engine {
        match (&self.count, self.measure) {
            (Some(count), Measure::Count { kernel, .. }) => {
                Engine::Counting(Box::new(count.counter(kernel)), 0)
            }
            _ => Engine::Beaming(None),
        }
    }

    fn begin(&self, engine: &mut Engine, task: usize) {
        match (engine, &self.count) {
            (Engine::Counting(counter, trunk), Some(count)) => {
                counter.start(count, task % count.tasks());
                *trunk = if task.is_multiple_of(count.tasks()) { count.trunk().placements } else { 0 };
            }
            (Engine::Beaming(Some(_)), _) if self.measure != Measure::Score => {}
            (engine, _) => *engine = Engine::Beaming(Some(Box::new(self.beam(task)))),
        }
    }

    fn advance(&self, engine: &mut Engine, _clock: Clock) -> Option<u64> {
        match engine {
            Engine::Counting(counter, trunk) => {
                counter.run(8 * SLICE).then(|| *trunk + counter.tally().placements)
            }
            Engine::Beaming(beam) => {
                let (scope, run) = beam.as_deref_mut()?;
                let is_over = run.run(SLICE);
                let amount = match self.measure {
                    Measure::Score if !is_over => return None,
                    Measure::Score => Analysis::new(&run.board()?, scope.puzzle()).score as u64,
                    // Early slices keep more states than late ones in the same time, so each counts as the mean.
                    _ => BEAM_STATES / BEAM_SLICES as u64,
                };
                beam.take_if(|_| is_over);
                Some(amount)
            }
        }
    }

    fn describe(&self, _amounts: &Self::Total) -> String {
        super::table::label(self.measure)
    }
}

impl Portable for MeasureJob {
    const NAME: &str = "measure";
    type Plan = Measure;

    fn from_plan(measure: Measure) -> Result<MeasureJob, RunError> {
        Ok(MeasureJob::new(measure))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_share_the_work_of_one_beam_each() {
        let job = MeasureJob::new(Measure::Beam { kernel: Kernel::Simd, threads: 2 });
        let (mut fast, mut states) = (job.worker(), 0);
        let mut run_task = |worker: &mut Engine, task| {
            job.begin(worker, task);
            states += job.advance(worker, &|| 0.0).unwrap();
        };
        (0..BEAM_SLICES - 1).for_each(|task| run_task(&mut fast, task));
        assert!(matches!(fast, Engine::Beaming(Some(_))));
        run_task(&mut fast, BEAM_SLICES - 1);
        assert!(matches!(fast, Engine::Beaming(None)), "one thread's share is one whole beam");

        // The fast core goes on to another, and the slow one never ends its first.
        let mut cores = [job.worker(), fast];
        (BEAM_SLICES..job.count()).for_each(|task| run_task(&mut cores[task % 2], task));
        assert!(cores.iter().all(|core| matches!(core, Engine::Beaming(Some(_)))));
        let (_, mut whole) = job.beam(0);
        whole.run(u64::MAX);
        assert_eq!(whole.states(), BEAM_STATES);
        assert!(states.abs_diff(2 * BEAM_STATES) < job.count() as u64);
    }
}
