//! Proves that no filling of a region scores more: branch and bound, with iterative deepening on the breaks.
//!
//! 1. An assignment of pieces to cells, and a count of colours, give a first limit on the breaks (`hole`).
//! 2. A round looks for a filling within the limit. If there is none the limit rises by one, so the upper bound on the
//!    score falls by one. The first filling that a round finds is the best.
//! 3. Most of a plain search's tree spends its breaks in the first few cells. So a round is several searches, from
//!    different places, each of which may spend them only as fast as it fills cells (`scheme`, `tuning`, `walk`).
//! 4. Before a long round, a beam looks for a better board, in case the time runs out.
//!
//! The steps follow from the board and the region alone, so any number of threads gives the same board.

mod hole;
mod scheme;
mod step;
mod tuning;
mod walk;

use hole::Hole;
use scheme::Planner;
pub use step::{Finding, Method, Step, Task};

use super::{Scope, SearchError};
use crate::puzzle::{Analysis, Board, Cell, Puzzle};

/// Each is tried once, before the first round that is likely to cost more than it does.
const BEAM_WIDTHS: [u64; 5] = [512, 2048, 8192, 32_768, 131_072];
/// What a beam's tables cost for each cell, in nodes.
const BEAM_TABLES: u64 = 4000;
/// A round with a smaller estimate is not tuned.
const TUNE_FROM: f64 = 2e4;
/// One with a larger estimate is tuned with several seeds.
const SEEDS_FROM: f64 = 1e9;
const SEEDS: usize = 4;

fn score(scope: &Scope, board: &Board) -> usize {
    Analysis::new(board, scope.puzzle()).score
}

/// What is known of a region so far, and what to do next.
pub struct Proof {
    scope: Scope,
    hole: Hole,
    best: Board,
    score: usize,
    /// The score of a filling with no break.
    perfect: usize,
    /// No filling has fewer breaks.
    limit: usize,
    /// For the round at that limit, once it is tuned.
    groups: Option<Vec<usize>>,
    /// What the last round took.
    last_moves: u64,
    beams: usize,
    steps: usize,
    next: Option<Method>,
}

impl Proof {
    /// Refuses an illegal board, and a region that the free pieces cannot fill. The puzzle's pins stay.
    pub fn new(puzzle: &Puzzle, board: &Board, cells: &[Cell]) -> Result<Proof, SearchError> {
        Scope::region(puzzle, board, &[])?;
        let scope = Scope::region(puzzle, board, cells)?;
        scope.check_supply()?;
        let hole = Hole::new(&scope);
        Ok(Proof {
            best: board.clone(),
            score: score(&scope, board),
            perfect: score(&scope, &hole.rest) + hole.seams(),
            limit: hole.assignment_bound.max(hole.colour_bound()),
            groups: None,
            last_moves: 0,
            beams: 0,
            steps: 0,
            next: Some(Method::Start),
            scope,
            hole,
        })
    }

    /// The given board, until there is one with a higher score or more pieces.
    pub fn best(&self) -> &Board {
        &self.best
    }

    pub fn score(&self) -> usize {
        self.score
    }

    /// No filling scores more.
    pub fn upper_bound(&self) -> usize {
        self.perfect - self.limit
    }

    pub fn is_proved(&self) -> bool {
        self.score == self.upper_bound()
    }

    /// The cells of the region that no pin holds.
    pub fn free_cells(&self) -> usize {
        self.hole.slots.len()
    }

    /// How many steps give this score and this bound.
    pub fn steps(&self) -> usize {
        let was_offered_the_best = matches!(self.next, Some(Method::Search { .. })) && self.is_proved();
        self.steps + usize::from(was_offered_the_best)
    }

    /// `None` once a step has concluded the proof.
    pub fn next(&self) -> Option<&Method> {
        self.next.as_ref()
    }

    /// Keeps a board of the next step if it is better, in case that step is never concluded.
    pub fn offer(&mut self, board: &Board) {
        let score = score(&self.scope, board);
        if score > self.score {
            (self.best, self.score) = (board.clone(), score);
        }
    }

    /// Takes in the next step's findings, in the order of its tasks: all of them, or those up to the first board.
    pub fn conclude(&mut self, findings: &[&Finding]) {
        let Some(method) = self.next.take() else { return };
        match (method, findings.iter().find_map(|finding| finding.board.as_ref())) {
            (Method::Beam(_), board) => {
                if let Some(board) = board {
                    self.offer(board);
                }
                self.beams += 1;
            }
            (_, Some(board)) => (self.best, self.score) = (board.clone(), score(&self.scope, board)),
            (Method::Start, None) => unreachable!("the first step gives a board"),
            (Method::Tune { .. }, None) => {
                let planner = Planner::new(&self.hole, &self.best, self.limit);
                let estimates =
                    findings.iter().map(|finding| (planner.estimate(&finding.groups), &finding.groups));
                self.groups = estimates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, groups)| groups.clone());
            }
            (Method::Search { .. }, None) => {
                self.limit += 1;
                self.last_moves = findings.iter().map(|finding| finding.moves).sum();
                self.groups = None;
            }
        }
        self.steps += 1;
        self.next = (!self.is_proved()).then(|| self.choose());
    }

    /// The next beam, if it costs no more than so many nodes.
    fn beam_within(&self, nodes: f64) -> Option<Method> {
        let width = *BEAM_WIDTHS.get(self.beams)?;
        (((width + BEAM_TABLES) * self.free_cells() as u64) as f64 <= nodes).then_some(Method::Beam(width))
    }

    fn choose(&self) -> Method {
        let Proof { limit, last_moves, .. } = *self;
        // A better board also gives better estimates.
        if let Some(beam) = self.beam_within(last_moves as f64) {
            return beam;
        }
        let planner = Planner::new(&self.hole, &self.best, limit);
        let groups = self.groups.clone().unwrap_or_else(|| planner.sectors());
        let estimate = planner.estimate(&groups);
        if self.groups.is_none() && planner.group_count() > 1 && estimate >= TUNE_FROM {
            return Method::Tune { limit, seeds: if estimate >= SEEDS_FROM { SEEDS } else { 1 } };
        }
        self.beam_within(estimate).unwrap_or(Method::Search { limit, groups, last_moves })
    }
}
