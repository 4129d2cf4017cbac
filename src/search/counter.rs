//! One thread's or worker's part in a count: a subtree at a time, with its fillings if they are wanted.

use super::{Backtracker, Count, Goal, Status, Tally, batch::Batched, symmetry::Symmetry};
use crate::puzzle::Tile;

/// What a filling that is looked at counts for, in placements. The caller will take as long to write it.
const WORK_A_FILLING: u64 = 1024;

/// The tiles of a scope's open cells, row by row.
#[doc(hidden)]
pub type Filling = Vec<Tile>;

/// Counts one task at a time.
pub struct Counter {
    engine: Engine,
    symmetry: Symmetry,
    allowed: u64,
    prefix: Vec<Tile>,
    /// While the engine stops at each filling: how many have passed.
    visited: Option<u64>,
    /// How many more to keep.
    room: usize,
    kept: Vec<Filling>,
}

pub(super) enum Engine {
    Batched(Box<Batched>),
    Scalar(Box<Backtracker>),
}

impl Counter {
    pub(super) fn new(engine: Engine, symmetry: Symmetry) -> Counter {
        Counter { engine, symmetry, allowed: 0, prefix: Vec::new(), visited: None, room: 0, kept: Vec::new() }
    }

    /// Turns to a task of the count that made this counter, with the tally at zero.
    pub fn start(&mut self, count: &Count, task: usize) {
        self.start_listing(count, task, 0);
    }

    /// The same, and keeps the task's first fillings for [`Counter::take_fillings`].
    #[doc(hidden)]
    pub fn start_listing(&mut self, count: &Count, task: usize, most: usize) {
        let prefix = count.prefix(task);
        self.allowed = 0;
        self.room = most;
        self.kept.clear();
        self.prefix = prefix.iter().map(|choice| choice.tile).collect();
        self.visited = (most > 0 || self.symmetry.tests_fillings()).then_some(0);
        self.engine.stop_at_fillings(self.visited.is_some());
        match &mut self.engine {
            Engine::Batched(search) => search.start_under(prefix),
            Engine::Scalar(search) => search.start_under(prefix),
        }
    }

    /// Makes about `work` more placements, and says whether the task is done.
    pub fn run(&mut self, work: u64) -> bool {
        self.allowed = self.allowed.saturating_add(work);
        while let Some(filling) = self.engine.next_filling(&self.prefix, self.allowed) {
            self.visit(filling);
            self.allowed = self.allowed.saturating_sub(WORK_A_FILLING);
            if self.engine.tally().placements >= self.allowed {
                return false;
            }
        }
        self.engine.is_finished()
    }

    fn visit(&mut self, filling: Filling) {
        if !self.symmetry.is_leader(&filling) {
            return;
        }
        self.visited = self.visited.map(|visited| visited + 1);
        if self.room > 0 {
            self.room -= 1;
            self.kept.push(filling);
        }
        if self.room == 0 && !self.symmetry.tests_fillings() {
            self.visited = None;
            self.engine.stop_at_fillings(false);
        }
    }

    /// Those found since the last call.
    #[doc(hidden)]
    pub fn take_fillings(&mut self) -> Vec<Filling> {
        std::mem::take(&mut self.kept)
    }

    /// Of this task, so far.
    pub fn tally(&self) -> Tally {
        let tally = self.engine.tally();
        Tally { fillings: self.visited.unwrap_or(tally.fillings), ..tally }
    }
}

impl Engine {
    fn stop_at_fillings(&mut self, stops: bool) {
        match self {
            Engine::Batched(search) => search.stop_at_fillings(stops),
            Engine::Scalar(search) => search.aim_for(if stops { Goal::First } else { Goal::All }),
        }
    }

    /// Goes on until it has made this many placements since the start, or stops at a filling.
    fn next_filling(&mut self, prefix: &[Tile], placements: u64) -> Option<Filling> {
        match self {
            Engine::Batched(search) => {
                search.run_to(placements);
                search.take_filling(prefix)
            }
            Engine::Scalar(search) => {
                (search.run(placements.saturating_sub(search.placements())) == Status::Found).then(|| {
                    search.resume();
                    search.tiles().collect()
                })
            }
        }
    }

    fn is_finished(&self) -> bool {
        match self {
            Engine::Batched(search) => search.is_finished(),
            Engine::Scalar(search) => search.status() == Status::Exhausted,
        }
    }

    fn tally(&self) -> Tally {
        match self {
            Engine::Batched(search) => search.tally(),
            Engine::Scalar(search) => Tally {
                fillings: search.fillings(),
                placements: search.placements(),
                deepest: search.deepest(),
            },
        }
    }
}
