//! What is measured, as numbered tasks that threads or workers can share.

use serde::{Deserialize, Serialize};

use crate::{
    puzzle::{Analysis, Puzzle},
    search::{Attempt, AttemptRun, Count, Counter, Kernel, Scope, workload},
};

const PINNED_CELLS: usize = 116;
const BEAM: &str = "beam:1:100000";
/// For each of the ten pinned puzzles.
pub(super) const SCORING_WIDTH: u64 = 20_000;
const PINNED_PUZZLES: usize = 10;
/// A few milliseconds of either engine.
const SLICE: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "measure", rename_all = "lowercase")]
pub enum Measure {
    /// Placements a second, on a fixed tree.
    Count { kernel: Kernel, threads: usize },
    /// States a second, with a beam for each thread.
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

/// One thread's or worker's part in a measure.
pub struct Runner {
    measure: Measure,
    task: usize,
    engine: Engine,
}

enum Engine {
    Counting(Box<(Count, Counter)>),
    Beaming(Option<(Scope, AttemptRun)>),
}

impl Runner {
    pub fn new(measure: Measure) -> Runner {
        let engine = match measure {
            Measure::Count { kernel, .. } => {
                let count = Count::new(&workload(PINNED_CELLS));
                let counter = count.counter(kernel);
                Engine::Counting(Box::new((count, counter)))
            }
            _ => Engine::Beaming(None),
        };
        Runner { measure, task: 0, engine }
    }

    /// The tree is walked once for each thread, so that a large machine has time to show its speed.
    pub fn tasks(&self) -> usize {
        match (&self.engine, self.measure) {
            (Engine::Counting(counting), measure) => counting.0.tasks() * measure.threads(),
            (_, Measure::Score) => PINNED_PUZZLES,
            (_, measure) => measure.threads(),
        }
    }

    pub fn begin(&mut self, task: usize) {
        self.task = task;
        let (puzzle, attempt, kernel) = match (&mut self.engine, self.measure) {
            (Engine::Counting(counting), _) => {
                let (count, counter) = &mut **counting;
                return counter.start(count, task % count.tasks());
            }
            (_, Measure::Beam { kernel, .. }) => ("five".into(), BEAM.into(), kernel),
            _ => (format!("pinned-{task}"), format!("beam:1:{SCORING_WIDTH}"), Kernel::Simd),
        };
        let scope = Scope::whole(&Puzzle::named(&puzzle).expect("it is built in")).expect("its pins fit");
        let run = attempt.parse::<Attempt>().and_then(|attempt| attempt.start(&scope, kernel, u64::MAX));
        self.engine = Engine::Beaming(Some((scope, run.expect("the attempt is sound"))));
    }

    /// Works on the task that was begun. At its end, gives its placements, its states or its score.
    pub fn advance(&mut self) -> Option<u64> {
        match &mut self.engine {
            Engine::Counting(counting) => {
                let (count, counter) = &mut **counting;
                let trunk =
                    if self.task.is_multiple_of(count.tasks()) { count.trunk().placements } else { 0 };
                counter.run(8 * SLICE).then(|| trunk + counter.tally().placements)
            }
            Engine::Beaming(beaming) => {
                let (scope, run) = beaming.as_mut()?;
                let board = run.run(SLICE).then(|| run.board())??;
                let is_scored = self.measure == Measure::Score;
                Some(if is_scored {
                    Analysis::new(&board, scope.puzzle()).score as u64
                } else {
                    run.states()
                })
            }
        }
    }
}
