//! One search on part of a board.

use serde::Serialize;

use crate::{
    features::{
        count::{CountPlan, CountRun, Limits},
        repair::{Budget, Improve},
        solve::{
            job::{Solve, SolvePlan},
            steering,
        },
    },
    formats::{OpenedBoard, Report},
    lab::{Browser, PageRun},
    puzzle::{Analysis, Board, Cell, Puzzle},
    run::{
        Problem, RunError, RunStatus, Settings,
        remote::{Reducer, SearchReducer, to_json},
    },
    search::repair::Variant,
};

/// Of a count, to step through.
const FILLINGS_KEPT: usize = 1000;

pub(super) struct RegionRun {
    pub puzzle: Puzzle,
    /// Of the board as it was given.
    pub before: Analysis,
    /// As they were selected, pins and all.
    pub cells: Vec<Cell>,
    pub search: Search,
}

pub(super) enum Search {
    Refill(SearchReducer<Solve>),
    Count(Box<CountRun>),
    Improve(SearchReducer<Improve>),
}

/// The keys of `e2 score --json`, and the board itself.
#[derive(Serialize)]
struct Detail<'a> {
    #[serde(flatten)]
    report: Report,
    board: &'a Board,
}

/// The board with every piece in these cells lifted, but for those that a pin holds.
fn problem(board: &Board, puzzle: &Puzzle, cells: &[Cell]) -> Result<Problem, RunError> {
    let pinned = puzzle.starting_board();
    let is_held = |cell: Cell| pinned[cell].is_some() && pinned[cell] == board[cell];
    let cells: Vec<Cell> = cells.iter().copied().filter(|&cell| !is_held(cell)).collect();
    if cells.is_empty() {
        return Err(RunError::Setting("there is no free cell to fill".into()));
    }
    let mut board = board.clone();
    for &cell in &cells {
        board[cell] = None;
    }
    Ok(Problem::Region { puzzle: puzzle.clone(), board, cells })
}

impl RegionRun {
    pub fn has_hard_rules(&self) -> bool {
        matches!(&self.search, Search::Refill(search) if search.job.scope.steering().has_hard_rules())
    }

    /// The best board found, unless the given one is as good. Any legal board is better than one that is not, and
    /// one that keeps the rules of the steering is better than one that was made without them.
    pub fn better_board(&self) -> Option<&Board> {
        let board = match &self.search {
            Search::Refill(search) => &search.best.found()?.board,
            Search::Improve(search) => &search.best.found()?.outcome.board,
            Search::Count(_) => return None,
        };
        let (before, after) = (&self.before, Analysis::new(board, &self.puzzle));
        (!before.is_legal()
            || self.has_hard_rules()
            || (after.score, after.placed) > (before.score, before.placed))
            .then_some(board)
    }
}

impl PageRun for RegionRun {
    type Spec = Settings;

    fn check(settings: &Settings) -> Result<(), RunError> {
        settings.check()
    }

    fn begin(settings: &Settings, _browser: &Browser, seed: u64) -> Result<RegionRun, RunError> {
        let OpenedBoard { board, puzzle, .. } = settings.board()?;
        let (kind, seconds) = (settings.choice("search")?, settings.seconds("time")?);
        let selected: Vec<Cell> =
            settings.text("cells").split('-').filter_map(|cell| cell.parse().ok()).collect();
        let is_wanted =
            |cell: &Cell| if kind == "finish" { board[*cell].is_none() } else { selected.contains(cell) };
        let cells: Vec<Cell> = board.size().cells().filter(is_wanted).collect();
        let search = match kind {
            "count" => {
                let problem = problem(&board, &puzzle, &cells)?;
                let plan = CountPlan { problem, block: None, distinct: false, keep: FILLINGS_KEPT };
                Search::Count(Box::new(CountRun::new(plan, Limits::default())?))
            }
            "improve" => Search::Improve(SearchReducer::new(Improve {
                puzzle: puzzle.clone(),
                board: board.clone(),
                variant: Variant::improve(),
                seed,
                budget: Budget::Time { seconds, work: None },
                memory: None,
            })?),
            _ => Search::Refill(SearchReducer::new(SolvePlan {
                problem: problem(&board, &puzzle, &cells)?,
                steering: steering::rules(settings, &puzzle)?,
                seed,
                seconds,
            })?),
        };
        Ok(RegionRun { before: Analysis::new(&board, &puzzle), puzzle, cells, search })
    }

    fn reducer(&mut self) -> &mut dyn Reducer {
        match &mut self.search {
            Search::Refill(reducer) => reducer,
            Search::Count(reducer) => &mut **reducer,
            Search::Improve(reducer) => reducer,
        }
    }

    fn report(&self, _settings: &Settings, _status: &RunStatus) -> Option<String> {
        let board = self.better_board()?;
        Some(to_json(&Detail { report: Report::new(board, &self.puzzle), board }))
    }
}
