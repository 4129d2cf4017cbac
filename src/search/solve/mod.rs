//! The anytime solver: a quick board first, then wider beams that use up the time.

mod attempt;
mod checkpoint;
mod checksum;
mod pacer;

mod tree_size;

pub use super::beam::{DeadEnd, Helper};
pub use attempt::{Attempt, AttemptRun};
use attempt::{Engine, Method};
pub use checkpoint::{BeamLayer, OtherEngine};
pub(crate) use checksum::CRC;
use pacer::Pacer;

use serde::{Deserialize, Serialize};

use super::{
    Kernel, Scope, SearchError, Shard,
    beam::{self, BeamSpec, Footprint, TaskQueue},
};
use crate::{
    formats::numbers::to_two_figures,
    puzzle::{Analysis, Board, Cell, Random},
};

/// A millisecond or two of either engine.
const BEAM_SLICE: u64 = 1 << 15;
const EXACT_SLICE: u64 = 1 << 18;

/// The exhaustive search joins in where a perfect board is expected within e^this placements.
const EXACT_REACH: f64 = 24.0;
/// Its stacks grow with the cells to fill; up to this many, they stay small.
const EXACT_CELLS: usize = 144;
/// With more cells than this, even the narrowest beam keeps the user waiting, so a greedy board comes first.
const MAX_CELLS_FOR_A_FIRST_BEAM: usize = 400;
/// After each beam, it gets this many placements for each state that the beam kept: about as much time.
const PLACEMENTS_PER_STATE: u64 = 8;

/// One thread's or worker's part of a solve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesSpec {
    /// Where its random choices start.
    pub seed: u64,
    /// Series with one seed and different indexes search differently.
    pub index: usize,
    /// The time that it has.
    pub seconds: f64,
    /// The most bytes that this series may use.
    pub memory: u64,
}

/// A board, and the attempt that found it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    /// Legal; and full, unless the goal is the most pieces.
    pub board: Board,
    /// By the scorer. Where the goal is the most pieces, it is their number.
    pub score: usize,
    /// Gives this board again.
    pub attempt: Attempt,
    /// No filling can be better, so other series may stop.
    pub is_optimal: bool,
}

/// Asks a series for more than the best board of each attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Keeping {
    pub min_score: usize,
    /// Of one attempt; the best are kept.
    pub max_boards: usize,
}

/// The widest beam that a series' time allows, at its pace so far, and the widest that its memory does.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub for_time: u64,
    pub for_memory: u64,
}

/// A series of attempts. The caller holds the clock.
///
/// ```
/// use edgewise::puzzle::Puzzle;
/// use edgewise::search::{RestartSeries, SeriesSpec, Scope};
///
/// let scope = Scope::whole(&Puzzle::named("clue-1").unwrap())?;
/// let mut series = RestartSeries::new(&scope, SeriesSpec { seed: 1, index: 0, seconds: 60.0, memory: 256_000_000 })?;
/// let started = std::time::Instant::now();
/// while !series.is_finished() {
///     series.advance(started.elapsed().as_secs_f64());
/// }
/// assert_eq!(series.best().unwrap().score, 60);
/// # Ok::<(), edgewise::search::SearchError>(())
/// ```
pub struct RestartSeries {
    scope: Scope,
    spec: SeriesSpec,
    shard: Shard,
    seeds: Random,
    queue: TaskQueue,
    /// As the caller last gave it.
    elapsed: f64,
    pacer: Pacer,
    /// Whether each beam is only twice as wide as the last.
    widens_iteratively: bool,
    /// Whether the exhaustive search takes turns with the beam.
    tries_exact: bool,
    /// The placements that it may have next.
    exact_due: u64,
    current: Option<AttemptRun>,
    /// The attempt is over; it is closed on the next call, when its last slice has been timed.
    is_over: bool,
    has_closed_an_attempt: bool,
    best: Option<Found>,
    dead_end: Option<DeadEnd>,
    keeping: Option<Keeping>,
    kept: Vec<Found>,
    states: u64,
    is_finished: bool,
}

impl RestartSeries {
    /// Refuses a scope that has too few pieces, or too little memory.
    pub fn new(scope: &Scope, spec: SeriesSpec) -> Result<RestartSeries, SearchError> {
        scope.check_supply()?;
        let least = Footprint::new(scope, 0).min_bytes();
        if spec.memory < least {
            let (given, least) = (spec.memory / 1_000_000, least / 1_000_000);
            return Err(SearchError::TooLittleMemory { given, least });
        }
        Ok(RestartSeries {
            scope: scope.clone(),
            spec,
            shard: Shard::WHOLE,
            seeds: Random::new(Random::new(spec.seed).next_u64() ^ spec.index as u64),
            queue: TaskQueue::default(),
            elapsed: 0.0,
            pacer: Pacer::new(scope.open_cells().len()),
            tries_exact: scope.is_within_exact_reach(),
            widens_iteratively: false,
            exact_due: 0,
            current: None,
            is_over: false,
            has_closed_an_attempt: false,
            best: None,
            dead_end: None,
            keeping: None,
            kept: Vec::new(),
            states: 0,
            is_finished: false,
        })
    }

    /// For a caller who will stop at some score: each beam is twice as wide as the last, where a series
    /// would otherwise give nearly all its time to one.
    #[must_use]
    pub fn with_iterative_widening(self) -> RestartSeries {
        RestartSeries { widens_iteratively: true, ..self }
    }

    /// Keeps its beams apart from those of the other shards.
    #[doc(hidden)]
    #[must_use]
    pub fn in_shard(self, shard: Shard) -> RestartSeries {
        RestartSeries { shard, ..self }
    }

    /// Works for a few milliseconds, given the seconds since the solve began. Says whether the best board changed.
    /// However short the time, the series finishes with a full board, unless the scope is steered by rules.
    pub fn advance(&mut self, elapsed: f64) -> bool {
        self.elapsed = elapsed;
        let Some(run) = &mut self.current else {
            if !self.is_finished {
                self.current = self.next_attempt(elapsed);
                self.is_finished = self.current.is_none();
            }
            return false;
        };
        let slice = match &mut run.engine {
            Engine::Beam(beam) => {
                let width = beam.spec().width_at(beam.depth());
                beam.set_width(self.pacer.check(
                    elapsed,
                    self.spec.seconds,
                    (beam.depth(), beam.work()),
                    width,
                ));
                BEAM_SLICE
            }
            Engine::Exact { .. } => {
                self.is_over |= elapsed >= self.spec.seconds;
                EXACT_SLICE
            }
        };
        if std::mem::take(&mut self.is_over) {
            return self.close_attempt();
        }
        self.is_over = run.run(slice);
        false
    }

    /// Ends the solve early. The beam under way may hold a better board, so it narrows and finishes, greedily if that
    /// takes over a tenth of a second.
    pub fn hurry(&mut self) {
        self.spec.seconds = 0.0;
    }

    fn next_attempt(&mut self, elapsed: f64) -> Option<AttemptRun> {
        // Short enough to type.
        let seed = self.seeds.next_u64() >> 32;
        let is_large = self.scope.open_cells().len() > MAX_CELLS_FOR_A_FIRST_BEAM;
        let method = match std::mem::take(&mut self.exact_due) {
            0 if !self.has_closed_an_attempt && is_large => Method::Beam(BeamSpec::new(seed, 0, None)),
            _ if self.has_closed_an_attempt && elapsed >= self.spec.seconds => return None,
            0 => {
                let layer_cap = self.layer_cap(seed);
                let mut widest = Footprint::REACH * layer_cap;
                if self.tries_exact || self.widens_iteratively {
                    widest = widest.min(self.pacer.doubled_width());
                }
                let width = self.pacer.begin(elapsed, self.spec.seconds, widest)?;
                Method::Beam(BeamSpec { shard: self.shard, ..BeamSpec::new(seed, width, Some(layer_cap)) })
            }
            placements => Method::Exact { seed, placements },
        };
        self.start(&Attempt(method)).ok()
    }

    fn start(&self, attempt: &Attempt) -> Result<AttemptRun, SearchError> {
        attempt.start_with(&self.scope, Kernel::Simd, self.spec.memory, self.queue.clone())
    }

    fn layer_cap(&self, seed: u64) -> u64 {
        to_two_figures(Footprint::new(&self.scope, seed).largest_layer(self.spec.memory) / 21 * 20)
    }

    fn figure(&self, board: &Board) -> usize {
        self.scope.steering().objective.figure(&Analysis::new(board, self.scope.puzzle()))
    }

    fn close_attempt(&mut self) -> bool {
        let Some(run) = self.current.take() else { return false };
        self.states += run.states();
        self.has_closed_an_attempt = true;
        match &run.engine {
            Engine::Beam(beam) => {
                self.pacer.end(beam.spec().width);
                self.exact_due = if self.tries_exact { PLACEMENTS_PER_STATE * run.states() } else { 0 };
                self.dead_end = self.dead_end.max(beam.dead_end());
                self.is_finished = self.dead_end.is_some_and(|dead_end| dead_end.is_proved);
            }
            Engine::Exact { search, .. } => self.tries_exact = !search.is_finished(),
        }
        let Some((board, is_optimal)) = run.result() else { return false };
        let score = self.figure(&board);
        let is_optimal = is_optimal || score == self.scope.steering().objective.perfect(self.scope.size());
        self.is_finished = is_optimal;
        self.keep_boards(&run, &board);
        let is_better = self.best.as_ref().is_none_or(|best| score > best.score || is_optimal);
        if is_better {
            self.best = Some(Found { board, score, attempt: run.attempt(), is_optimal });
        }
        is_better
    }

    fn keep_boards(&mut self, run: &AttemptRun, best: &Board) {
        let Some(Keeping { min_score, max_boards }) = self.keeping else { return };
        let others = match &run.engine {
            Engine::Beam(beam) => Some(beam.boards().filter(|board| board != best)),
            Engine::Exact { .. } => None,
        };
        let found = |board: Board| Found {
            score: self.figure(&board),
            board,
            attempt: run.attempt(),
            is_optimal: false,
        };
        let boards = [best.clone()].into_iter().chain(others.into_iter().flatten()).map(found);
        let boards: Vec<Found> =
            boards.take_while(|found| found.score >= min_score).take(max_boards).collect();
        self.kept.extend(boards);
    }

    /// Has [`RestartSeries::take_kept`] give such boards of every attempt.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping(self, keeping: Option<Keeping>) -> RestartSeries {
        RestartSeries { keeping, ..self }
    }

    /// Those since the last call. An attempt that is repeated gives only the first of its own.
    #[doc(hidden)]
    pub fn take_kept(&mut self) -> Vec<Found> {
        std::mem::take(&mut self.kept)
    }

    /// The furthest place at which the scope's rules stopped a beam.
    #[doc(hidden)]
    pub fn dead_end(&self) -> Option<DeadEnd> {
        self.dead_end
    }

    /// For another thread, which then shares each of its beams.
    #[doc(hidden)]
    pub fn helper(&self) -> Helper {
        Helper::new(self.queue.clone(), Kernel::Simd)
    }

    /// Whether the last call stopped short, to wait for a helper.
    #[doc(hidden)]
    pub fn is_waiting(&self) -> bool {
        self.current.as_ref().is_some_and(AttemptRun::is_waiting)
    }

    /// Whether it has time left, and no attempt under way: it could [resume](RestartSeries::resume) a beam.
    #[doc(hidden)]
    pub fn is_between_attempts(&self) -> bool {
        self.current.is_none() && !self.is_finished && self.elapsed < self.spec.seconds
    }

    #[doc(hidden)]
    pub fn widths(&self) -> Option<Widths> {
        Some(Widths {
            for_time: self.pacer.width_in(self.spec.seconds)?,
            for_memory: to_two_figures(Footprint::REACH * self.layer_cap(0)),
        })
    }

    /// The best board of the attempts that have ended.
    pub fn best(&self) -> Option<&Found> {
        self.best.as_ref()
    }

    /// States kept and placements made, in all.
    pub fn states(&self) -> u64 {
        self.states + self.current.as_ref().map_or(0, AttemptRun::states)
    }

    /// The time is used up, or no better board exists.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}

impl Scope {
    /// The cells that a beam with this seed fills, in its order.
    #[doc(hidden)]
    pub fn beam_order(&self, seed: u64) -> Vec<Cell> {
        beam::cells_in_order(self, seed)
    }

    /// Whether the exhaustive search takes turns with the beam. It has no use for helpers.
    #[doc(hidden)]
    pub fn is_within_exact_reach(&self) -> bool {
        self.open_cells().len() <= EXACT_CELLS && tree_size::log_placements_to_a_filling(self) < EXACT_REACH
    }

    /// Says so, if the steering's fill order makes the solver slower.
    #[doc(hidden)]
    pub fn slow_order_note(&self) -> Option<String> {
        beam::slow_order_note(self)
    }
}
