//! One step of a proof, as numbered tasks that share nothing.

use serde::{Deserialize, Serialize};

use super::{
    hole::Hole,
    scheme::{Planner, Stop},
    tuning::Tuning,
    walk::{Ending, Share, Walk},
};
use crate::{
    puzzle::Board,
    search::{Attempt, AttemptRun, Kernel, Scope, SearchError},
};

/// A search is cut into a share for every so many nodes of its estimate.
const SHARE_NODES: f64 = 65_536.0;
/// An estimate can be far too low, so it is also cut for every so many moves that the last round took.
const SHARE_MOVES: f64 = 262_144.0;
const MAX_SHARES: usize = 256;
/// It is cut where each share is likely to get this many subtrees, which evens them out.
const SUBTREES_A_SHARE: usize = 16;
/// Keeps a beam within what a phone's worker may take.
const MAX_LAYER: u64 = 32_768;

/// What a step does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Method {
    /// Gives a first filling, by assignment.
    Start,
    /// Looks for a better filling with a beam of this width.
    Beam(u64),
    /// Looks for a good grouping for a limit on the breaks.
    Tune { limit: usize, seeds: usize },
    /// Finds a filling within the limit, or shows that there is none.
    Search { limit: usize, groups: Vec<usize>, last_moves: u64 },
}

/// What a task has come to. A share with no filling gives neither.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    pub board: Option<Board>,
    pub(super) groups: Vec<usize>,
    /// Of a search.
    pub(super) moves: u64,
}

/// A step's tasks. Those after the first that gives a board are not needed.
pub struct Step {
    scope: Scope,
    hole: Hole,
    tasks: StepTasks,
}

enum StepTasks {
    Start(Board),
    Beam(Attempt),
    Tune { planner: Planner, seeds: usize },
    Search { limit: usize, searches: Vec<Vec<Stop>>, shares: Vec<(usize, Share)> },
}

/// A task under way.
pub struct Task(Engine);

enum Engine {
    Given(Option<Board>),
    Beam(AttemptRun),
    Tuning(Tuning),
    Walk(Walk),
}

impl Step {
    /// Given the best board so far.
    pub fn new(scope: Scope, best: &Board, method: &Method) -> Result<Step, SearchError> {
        let hole = Hole::new(&scope);
        let tasks = match *method {
            Method::Start => StepTasks::Start(first_filling(&scope, &hole, best)?),
            Method::Beam(width) => StepTasks::Beam(format!("beam:{width}:{width}/{MAX_LAYER}").parse()?),
            Method::Tune { limit, seeds } => {
                StepTasks::Tune { planner: Planner::new(&hole, best, limit), seeds }
            }
            Method::Search { limit, ref groups, last_moves } => {
                let planner = Planner::new(&hole, best, limit);
                let searches: Vec<Vec<Stop>> =
                    (0..planner.group_count()).map(|first| planner.search(groups, first)).collect();
                let mut shares = Vec::new();
                for (search, stops) in searches.iter().enumerate() {
                    shares.extend(shares_of(stops, last_moves).map(|share| (search, share)));
                }
                StepTasks::Search { limit, searches, shares }
            }
        };
        Ok(Step { scope, hole, tasks })
    }

    pub fn tasks(&self) -> usize {
        match &self.tasks {
            StepTasks::Start(_) | StepTasks::Beam(_) => 1,
            StepTasks::Tune { seeds, .. } => *seeds,
            StepTasks::Search { shares, .. } => shares.len(),
        }
    }

    pub fn begin(&self, task: usize) -> Task {
        Task(match &self.tasks {
            StepTasks::Start(board) => Engine::Given(Some(board.clone())),
            // A proof needs no beam, so it goes on without one that cannot start.
            StepTasks::Beam(attempt) => {
                attempt.start(&self.scope, Kernel::Simd, u64::MAX).map_or(Engine::Given(None), Engine::Beam)
            }
            StepTasks::Tune { planner, .. } => Engine::Tuning(Tuning::new(planner, task as u64)),
            StepTasks::Search { limit, searches, shares } => {
                let (search, share) = shares[task];
                Engine::Walk(Walk::new(&self.hole, &searches[search], *limit, share))
            }
        })
    }

    /// Does about so much more of one of its tasks, counted in nodes, and gives the finding at its end.
    pub fn advance(&self, task: &mut Task, work: u64) -> Option<Finding> {
        let board = match &mut task.0 {
            Engine::Given(board) => board.take(),
            Engine::Beam(beam) => beam.run(work).then(|| beam.board())?,
            Engine::Tuning(tuning) => {
                let StepTasks::Tune { planner, .. } = &self.tasks else {
                    unreachable!("the task is this step's")
                };
                return tuning
                    .run(planner, work)
                    .then(|| Finding { groups: tuning.groups.clone(), ..Finding::default() });
            }
            Engine::Walk(walk) => match walk.run(work)? {
                Ending::Found => Some(walk.board(&self.hole)),
                Ending::Exhausted => return Some(Finding { moves: walk.moves, ..Finding::default() }),
            },
        };
        Some(Finding { board, ..Finding::default() })
    }
}

/// The board with its empty slots filled, unless it is better to assign every slot anew.
fn first_filling(scope: &Scope, hole: &Hole, board: &Board) -> Result<Board, SearchError> {
    let empty: Vec<_> = scope.open_cells().into_iter().filter(|&cell| board[cell].is_none()).collect();
    let completed = Hole::new(&Scope::region(scope.puzzle(), board, &empty)?).assigned_board();
    let assigned = hole.assigned_board();
    Ok(if super::score(scope, &assigned) > super::score(scope, &completed) { assigned } else { completed })
}

fn shares_of(stops: &[Stop], last_moves: u64) -> impl Iterator<Item = Share> {
    let nodes: f64 = stops.iter().map(|stop| stop.nodes).sum();
    let count = ((nodes / SHARE_NODES).max(last_moves as f64 / SHARE_MOVES) as usize).clamp(1, MAX_SHARES);
    let widest = stops.iter().map(|stop| stop.nodes).fold(0.0, f64::max);
    let enough = widest.min((SUBTREES_A_SHARE * count) as f64);
    let depth = stops.iter().position(|stop| stop.nodes >= enough).unwrap_or(0);
    (0..count).map(move |index| Share { depth, index, count })
}
