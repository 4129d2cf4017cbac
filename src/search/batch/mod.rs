//! The exhaustive SIMD search: depth-first, a batch of states at a time.
//!
//! It walks the backtracker's tree in another order, so their counts agree exactly.

mod expand;
mod table;

use expand::{BATCH, Pending, Survivors, parent_and_candidate, write_children};
use table::Table;

use super::{
    Kernel, Tally,
    plan::{Choice, Facing, Plan},
    simd::{Job, Simd},
    state::{BySize, NARROW, Placement, State, WIDE, Wiring, either_size},
};
use crate::puzzle::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// States wait at their depth until they fill a batch.
    Count,
    /// The deepest states always go first, which leaves their ancestors in place to give the board.
    Find,
}

pub(super) struct Batched {
    kernel: Kernel,
    walk: BySize<Walk<NARROW>, Walk<WIDE>>,
}

impl Batched {
    pub fn new(plan: Plan, purpose: Purpose, kernel: Kernel) -> Batched {
        let walk = if Wiring::fits_narrow(&plan) {
            BySize::Narrow(Walk::new(plan, purpose))
        } else {
            BySize::Wide(Walk::new(plan, purpose))
        };
        Batched { kernel, walk }
    }

    /// Starts on the subtree under these first placements, with every count at zero.
    pub fn start_under(&mut self, prefix: &[Choice]) {
        either_size!(&mut self.walk, walk => self.kernel.run(Start { walk, prefix }));
    }

    /// Goes on, by whole batches, until it has made this many placements since the start.
    pub fn run_to(&mut self, placements: u64) {
        either_size!(&mut self.walk, walk => self.kernel.run(RunTo { walk, placements }));
    }

    pub fn tally(&self) -> Tally {
        either_size!(&self.walk, walk => walk.tally)
    }

    pub fn is_finished(&self) -> bool {
        either_size!(&self.walk, walk => walk.is_finished())
    }

    /// The filling that ended a search to find one from the empty prefix.
    pub fn found(&self) -> Option<Board> {
        either_size!(&self.walk, walk => walk.found())
    }
}

/// The states that wait to fill one cell.
struct Level<const N: usize> {
    /// A stack; what lies past `waiting` is spare room, or the batch last taken.
    states: Vec<State<N>>,
    waiting: usize,
    /// When finding: the children of the batch last taken.
    children: Vec<Pending>,
    wiring: Wiring,
}

struct Walk<const N: usize> {
    plan: Plan,
    purpose: Purpose,
    tables: Vec<Table>,
    levels: Vec<Level<N>>,
    /// No state waits above this depth.
    floor: usize,
    /// No batch is ready below this depth.
    cursor: usize,
    tally: Tally,
}

impl<const N: usize> Walk<N> {
    fn new(plan: Plan, purpose: Purpose) -> Walk<N> {
        let level = |wiring| Level { states: Vec::new(), waiting: 0, children: Vec::new(), wiring };
        Walk {
            tables: plan.kinds.iter().map(|&kind| Table::new(&plan, kind)).collect(),
            levels: Wiring::of(&plan).into_iter().map(level).collect(),
            floor: plan.steps.len(),
            cursor: 0,
            tally: Tally::default(),
            plan,
            purpose,
        }
    }

    fn is_finished(&self) -> bool {
        self.floor == self.levels.len() || (self.purpose == Purpose::Find && self.tally.fillings > 0)
    }

    /// Moves the cursor to the deepest batch that is ready, or else to the shallowest states left.
    #[inline(always)]
    fn choose_level(&mut self) {
        while self.levels.get(self.floor).is_some_and(|level| level.waiting == 0) {
            self.floor += 1;
        }
        let ready = if self.purpose == Purpose::Count { BATCH } else { 1 };
        self.cursor = (self.cursor + 1).min(self.levels.len() - 1).max(self.floor);
        while self.cursor > self.floor && self.levels[self.cursor].waiting < ready {
            self.cursor -= 1;
        }
    }

    #[inline(always)]
    fn expand_batch(&mut self, simd: impl Simd, survivors: &mut Survivors) {
        let (level, deeper) = self.levels[self.cursor..].split_first_mut().expect("the cursor is on a level");
        let table = &self.tables[self.plan.steps[self.cursor].kind];
        let taken = level.waiting.min(table.batch);
        level.waiting -= taken;
        let batch = &level.states[level.waiting..][..taken];

        let mut born = 0;
        level.children.clear();
        for probes in table.probes.chunks_exact(table.keys) {
            survivors.test(simd, &self.plan, level.wiring, probes, batch);
            if deeper.is_empty() && self.purpose == Purpose::Count {
                born += survivors.count();
                continue;
            }
            let list = survivors.list(simd);
            born += list.len();
            if self.purpose == Purpose::Find {
                level.children.extend(list);
            }
            if let Some(next) = deeper.first_mut() {
                let children = room(&mut next.states, next.waiting, list.len());
                write_children(simd, level.wiring, &table.placements, batch, list, children);
                next.waiting += list.len();
            }
        }
        self.tally.placements += born as u64;
        if born > 0 {
            self.tally.deepest = self.tally.deepest.max(self.cursor + 1);
        }
        if deeper.is_empty() {
            self.tally.fillings += born as u64;
        }
    }

    fn found(&self) -> Option<Board> {
        (self.purpose == Purpose::Find && self.tally.fillings > 0).then(|| {
            let (mut tiles, mut child) = (Vec::new(), 0);
            for (level, step) in self.levels.iter().zip(&self.plan.steps).rev() {
                let (parent, candidate) = parent_and_candidate(level.children[child]);
                tiles.push(self.tables[step.kind].tiles[candidate]);
                child = level.waiting + parent;
            }
            self.plan.board(tiles.into_iter().rev())
        })
    }
}

/// `length` places from `start` on, added if need be.
#[inline(always)]
fn room<const N: usize>(states: &mut Vec<State<N>>, start: usize, length: usize) -> &mut [State<N>] {
    if states.len() < start + length {
        states.resize(start + length, State::BLANK);
    }
    &mut states[start..start + length]
}

struct Start<'a, const N: usize> {
    walk: &'a mut Walk<N>,
    prefix: &'a [Choice],
}

impl<const N: usize> Job for Start<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Start { walk, prefix } = self;
        let mut state = State::start(&walk.plan);
        for ((&choice, step), level) in prefix.iter().zip(&walk.plan.steps).zip(&walk.levels) {
            let placement = Placement::new(choice, walk.plan.kinds[step.kind].pair(Facing::Later));
            { state }.place(simd, level.wiring, &placement, &mut state);
        }
        walk.levels.iter_mut().for_each(|level| level.waiting = 0);
        (walk.floor, walk.cursor) = (prefix.len(), prefix.len());
        walk.tally = Tally { deepest: prefix.len(), ..Tally::default() };
        match walk.levels.get_mut(prefix.len()) {
            Some(level) => (room(&mut level.states, 0, 1)[0], level.waiting) = (state, 1),
            None => walk.tally.fillings = 1,
        }
    }
}

struct RunTo<'a, const N: usize> {
    walk: &'a mut Walk<N>,
    placements: u64,
}

impl<const N: usize> Job for RunTo<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut survivors = Box::new(Survivors::new());
        while self.walk.tally.placements < self.placements && !self.walk.is_finished() {
            self.walk.expand_batch(simd, &mut survivors);
            self.walk.choose_level();
        }
    }
}
