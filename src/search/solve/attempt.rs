//! One run of the beam or the exhaustive search, with the seed and widths that repeat it on any machine.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    puzzle::{Board, Order, OrderKind},
    search::{
        Kernel, Scope, SearchError, Shard,
        batch::{Batched, Purpose},
        beam::{Beam, BeamSpec, Footprint, Helper, TaskQueue},
        plan::Plan,
        steering::Forbidden,
    },
};

/// In place of `beam`, for one that was taken up from the checkpoint of an earlier engine.
const MIGRATED: &str = "migrated-beam";

/// One run of the beam or of the exhaustive search, which gives the same board on any machine.
///
/// Written `exact:SEED:PLACEMENTS` or `beam:SEED:WIDTH`. A beam adds `/STATES` if it may hold no more than that
/// in memory, and `@CELLS=WIDTH` for each change of width. A width of 0 finishes the board greedily.
/// The beam of a hunt's shard has `-I/N` after its seed.
///
/// ```
/// use edgewise::puzzle::{Analysis, Puzzle};
/// use edgewise::search::{Attempt, Kernel, Scope};
///
/// let five = Puzzle::named("five").unwrap();
/// let attempt: Attempt = "beam:1:100".parse()?;
/// let mut run = attempt.start(&Scope::whole(&five)?, Kernel::Simd, 1 << 30)?;
/// run.run(u64::MAX);
/// assert!(Analysis::new(&run.board().unwrap(), &five).figures().score > 440);
/// # Ok::<(), edgewise::search::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Attempt(pub(super) Method);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Beam(BeamSpec),
    /// The exhaustive search for a perfect board, given up after this many placements.
    Exact {
        seed: u64,
        placements: u64,
    },
}

impl Attempt {
    #[doc(hidden)]
    pub fn is_beam(&self) -> bool {
        matches!(self.0, Method::Beam(_))
    }

    /// Whether an earlier engine began it, so that no build gives its board again.
    #[doc(hidden)]
    pub fn is_migrated(&self) -> bool {
        matches!(&self.0, Method::Beam(spec) if spec.is_migrated)
    }

    /// Whether it takes no more than `memory` bytes.
    #[doc(hidden)]
    pub fn fits(&self, scope: &Scope, memory: u64) -> bool {
        match &self.0 {
            Method::Beam(spec) => Footprint::new(scope, spec.seed).fits(spec, memory),
            Method::Exact { .. } => true,
        }
    }

    /// Refuses a beam that would take more than `memory` bytes.
    pub fn start(&self, scope: &Scope, kernel: Kernel, memory: u64) -> Result<AttemptRun, SearchError> {
        self.start_with(scope, kernel, memory, TaskQueue::default())
    }

    pub(super) fn start_with(
        &self,
        scope: &Scope,
        kernel: Kernel,
        memory: u64,
        queue: TaskQueue,
    ) -> Result<AttemptRun, SearchError> {
        scope.check_supply()?;
        let engine = match self.0 {
            Method::Beam(ref spec) => {
                if !self.fits(scope, memory) {
                    return Err(SearchError::AttemptTooLarge { width: spec.width, cap: memory / 1_000_000 });
                }
                Engine::Beam(Box::new(Beam::new(scope, spec.clone(), kernel, queue.clone())))
            }
            Method::Exact { seed, placements } => {
                let size = scope.size();
                let along_short_side =
                    if size.width() > size.height() { OrderKind::ColumnMajor } else { OrderKind::RowMajor };
                let mut plan = Plan::new(scope, &Order::standard(along_short_side, scope.puzzle(), 0));
                plan.shuffle_pool(seed);
                let mut search = Box::new(Batched::new(plan, 0, Purpose::Find, kernel));
                search.start_under(&[]);
                Engine::Exact { search, seed, placements }
            }
        };
        Ok(AttemptRun {
            engine,
            allowed: 0,
            queue,
            kernel,
            is_waiting: false,
            forbidden: scope.forbidden().clone(),
        })
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Method::Beam(spec) => {
                write!(f, "{}:{}", if spec.is_migrated { MIGRATED } else { "beam" }, spec.seed)?;
                spec.shard.if_partial().iter().try_for_each(|shard| write!(f, "-{shard}"))?;
                write!(f, ":{}", spec.width)?;
                spec.layer_cap.iter().try_for_each(|cap| write!(f, "/{cap}"))?;
                spec.changes.iter().try_for_each(|(depth, width)| write!(f, "@{depth}={width}"))
            }
            Method::Exact { seed, placements } => write!(f, "exact:{seed}:{placements}"),
        }
    }
}

impl FromStr for Attempt {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Attempt, SearchError> {
        let width = |text: &str| text.parse().ok().filter(|width| *width <= BeamSpec::MAX_WIDTH);
        let change =
            |text: &str| text.split_once('=').and_then(|(depth, to)| Some((depth.parse().ok()?, width(to)?)));
        let read = || {
            let (method, rest) = text.trim().split_once(':')?;
            let (seed, amount) = rest.split_once(':')?;
            match method {
                "beam" | MIGRATED => {
                    let (seed, shard) = match seed.split_once('-') {
                        Some((seed, shard)) => (seed, shard.parse().ok()?),
                        None => (seed, Shard::WHOLE),
                    };
                    let mut parts = amount.split('@');
                    let first = parts.next()?;
                    let (first, layer_cap) = match first.split_once('/') {
                        Some((first, cap)) => (first, Some(width(cap).filter(|&cap| cap > 0)?)),
                        None => (first, None),
                    };
                    let changes: Vec<(usize, u64)> = parts.map(change).collect::<Option<_>>()?;
                    let spec = BeamSpec {
                        seed: seed.parse().ok()?,
                        shard,
                        width: width(first)?,
                        layer_cap,
                        changes,
                        is_migrated: method == MIGRATED,
                    };
                    spec.changes.is_sorted_by_key(|&(depth, _)| depth).then_some(Method::Beam(spec))
                }
                "exact" => Some(Method::Exact { seed: seed.parse().ok()?, placements: amount.parse().ok()? }),
                _ => None,
            }
        };
        read().map(Attempt).ok_or(SearchError::NotAnAttempt)
    }
}

impl TryFrom<String> for Attempt {
    type Error = SearchError;

    fn try_from(text: String) -> Result<Attempt, SearchError> {
        text.parse()
    }
}

impl From<Attempt> for String {
    fn from(attempt: Attempt) -> String {
        attempt.to_string()
    }
}

/// An [`Attempt`] under way.
pub struct AttemptRun {
    pub(super) engine: Engine,
    allowed: u64,
    queue: TaskQueue,
    kernel: Kernel,
    is_waiting: bool,
    /// The exhaustive search does not know of it. A board with no break keeps every other rule.
    forbidden: Forbidden,
}

pub(super) enum Engine {
    Beam(Box<Beam>),
    Exact { search: Box<Batched>, seed: u64, placements: u64 },
}

impl AttemptRun {
    /// Does about `work` more, counted in states made or placements, and says whether it is over.
    pub fn run(&mut self, work: u64) -> bool {
        self.allowed = self.allowed.saturating_add(work);
        match &mut self.engine {
            Engine::Beam(beam) => {
                self.is_waiting = !beam.run_to(self.allowed);
                // Time spent waiting earns no longer turn.
                self.allowed = self.allowed.min(beam.own_work());
                beam.is_finished()
            }
            Engine::Exact { search, placements, .. } => {
                search.run_to(self.allowed.min(*placements));
                search.is_finished() || search.tally().placements >= *placements
            }
        }
    }

    /// For another thread.
    #[doc(hidden)]
    pub fn helper(&self) -> Helper {
        Helper::new(self.queue.clone(), self.kernel)
    }

    /// Whether the last [`AttemptRun::run`] stopped short, to wait for a helper.
    #[doc(hidden)]
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// The board, once the attempt is over. An exact attempt, or a steered one, may have found none.
    pub fn board(&self) -> Option<Board> {
        self.result().map(|(board, _)| board)
    }

    /// The share of the attempt that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.engine {
            Engine::Beam(beam) => beam.progress(),
            Engine::Exact { placements, .. } => (self.states() as f64 / (*placements).max(1) as f64).min(1.0),
        }
    }

    /// States kept, or placements made.
    pub fn states(&self) -> u64 {
        match &self.engine {
            Engine::Beam(beam) => beam.states_kept(),
            Engine::Exact { search, .. } => search.tally().placements,
        }
    }

    /// The board, and whether no filling can be better.
    pub(super) fn result(&self) -> Option<(Board, bool)> {
        match &self.engine {
            Engine::Beam(beam) => beam.result(),
            Engine::Exact { search, .. } => {
                let is_allowed =
                    |board: &Board| !board.placed().any(|(cell, tile)| self.forbidden.forbids(cell, tile));
                search.found().filter(is_allowed).map(|board| (board, true))
            }
        }
    }

    /// With the changes of width made on the way.
    pub(super) fn attempt(&self) -> Attempt {
        Attempt(match self.engine {
            Engine::Beam(ref beam) => Method::Beam(beam.spec().simplified()),
            Engine::Exact { seed, placements, .. } => Method::Exact { seed, placements },
        })
    }
}
