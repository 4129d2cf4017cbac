//! Depth-first backtracking in scalar code, for any fill order and any budget of breaks.
//!
//! With the goal of fewest breaks it is branch and bound. It is also the reference for the batched SIMD search.

mod counting;
mod fast_path;
mod groups;
mod lookup;
mod moves;
mod policy;
mod probing;
mod steering;

use groups::{Groups, Untried};
use lookup::Lookup;
use moves::{BreakCandidates, CellMove, FreePieces, mismatches};
pub(crate) use policy::Guide;
pub use policy::{BreakBudget, Goal, Policy};

use super::{
    Scope,
    plan::{Choice, Facing, Plan},
    symmetry::Symmetry,
};
use crate::puzzle::{Board, Cell, GREY, Order, Side, Tile};

/// How far a [`Backtracker`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is more of the tree to search.
    Running,
    /// The goal is reached, and the board shows it.
    Found,
    /// The whole tree has been walked.
    Exhausted,
}

/// One depth of the search. Level 0 is a root that places nothing; level n holds the n-th placement.
#[derive(Clone, Copy)]
struct Level {
    made: CellMove,
    /// The moves that can follow this one.
    untried: Untried,
    placements: u64,
    next: Lookup,
    /// The part of the next cell's key that the levels above decide.
    older_key: u32,
}

/// Depth-first search, one placement a unit of work.
///
/// ```
/// use edgewise::puzzle::{Order, Puzzle};
/// use edgewise::search::{Backtracker, Goal, Policy, Scope};
///
/// let corner = Scope::block(&Puzzle::official(), "0,0,2,2".parse()?)?;
/// let mut search = Backtracker::new(&corner, &Order::row_major(corner.size()), Policy::new(Goal::All));
/// search.run(u64::MAX);
/// assert_eq!(search.fillings(), 1312);
/// # Ok::<(), edgewise::search::SearchError>(())
/// ```
pub struct Backtracker {
    plan: Plan,
    policy: Policy,
    symmetry: Symmetry,
    groups: Groups,
    /// One for each kind of cell; none if no break is allowed.
    break_candidates: Vec<BreakCandidates>,
    /// The guide's tile for each depth that it covers.
    guide: Vec<Tile>,
    levels: Vec<Level>,
    /// How many levels, from the root on, are followed by a cell that its bucket alone serves.
    plain_levels: usize,
    /// Room to list one cell's moves.
    listed: Vec<CellMove>,
    depth: usize,
    free: Box<FreePieces>,
    /// The most breaks that a filling may still have.
    ceiling: usize,
    best: Vec<CellMove>,
    fillings: u64,
    status: Status,
}

impl Backtracker {
    /// A search that has made no placement yet.
    ///
    /// # Panics
    /// If the order is for a board of another size.
    pub fn new(scope: &Scope, order: &Order, policy: Policy) -> Backtracker {
        Backtracker::breaking(scope, order, policy, Symmetry::default(), 0)
    }

    /// The rules against symmetry apply from the depth `top` on.
    fn breaking(scope: &Scope, order: &Order, policy: Policy, symmetry: Symmetry, top: usize) -> Backtracker {
        let mut plan = Plan::new(scope, order);
        if let Some(seed) = policy.shuffle {
            plan.shuffle_pool(seed);
        }
        let (groups, lookups) = Lookup::all(&plan, &symmetry, top);
        let kinds_with_breaks = if policy.breaks.is_zero() { &[] } else { plan.kinds.as_slice() };
        let level = |next| Level {
            made: CellMove::NONE,
            untried: Untried::default(),
            placements: 0,
            next,
            older_key: 0,
        };
        let mut search = Backtracker {
            break_candidates: kinds_with_breaks
                .iter()
                .map(|&kind| BreakCandidates::new(&plan, kind))
                .collect(),
            plain_levels: lookups.iter().take_while(|lookup| !lookup.is_filtered).count(),
            levels: lookups.into_iter().chain([Lookup::default()]).map(level).collect(),
            guide: steering::guide_tiles(&plan, &policy),
            listed: Vec::new(),
            depth: 0,
            free: Box::new([false; _]),
            ceiling: usize::MAX,
            best: Vec::new(),
            fillings: 0,
            status: Status::Running,
            plan,
            policy,
            symmetry,
            groups,
        };
        if scope.pins_clash() && search.break_candidates.is_empty() {
            search.status = Status::Exhausted;
        } else {
            search.start_under(&[]);
        }
        search
    }

    /// Starts again, on the subtree under these first placements, with every count at zero.
    pub(super) fn start_under(&mut self, prefix: &[Choice]) {
        self.free[..self.plan.pool.len()].fill(true);
        self.levels.iter_mut().for_each(|level| (level.untried, level.placements) = (Untried::default(), 0));
        for (level, &choice) in self.levels[1..].iter_mut().zip(prefix) {
            level.made = CellMove::new(choice);
            self.free[level.made.slot()] = false;
        }
        (self.depth, self.fillings, self.status) = (prefix.len(), 0, Status::Running);
        self.keep_as_best(self.depth);
        let (depth, Level { made, next, .. }) = (self.depth, self.levels[self.depth]);
        self.levels[depth].older_key = next.older_part(&self.levels);
        self.levels[depth].untried = self.open_next_cell::<false>(depth, made);
    }

    /// Makes up to `work` placements.
    pub fn run(&mut self, work: u64) -> Status {
        if self.break_candidates.is_empty() && self.guide.is_empty() {
            self.walk::<true>(work)
        } else {
            self.walk::<false>(work)
        }
        self.status
    }

    fn walk<const STRICT: bool>(&mut self, mut work: u64) {
        let (mut depth, mut untried) = (self.depth, self.levels[self.depth].untried);
        while work > 0 && self.status == Status::Running {
            let end = self.plain_levels.min(self.best.len() + 1) + 1;
            if STRICT && depth + 2 < end {
                let (levels, from) = (&mut self.levels[..end], (depth, untried, work));
                (depth, untried, work) = fast_path::walk(levels, &self.groups, &mut self.free, from);
                if work == 0 {
                    break;
                }
            }
            let Some(mut chosen) = self.groups.take(&mut untried, &self.free) else {
                if depth == 0 {
                    self.status = Status::Exhausted;
                    break;
                }
                self.free[self.levels[depth].made.slot()] = true;
                depth -= 1;
                untried = self.levels[depth].untried;
                continue;
            };
            if !STRICT {
                chosen.breaks += self.levels[depth].made.breaks;
                if usize::from(chosen.breaks) > self.ceiling {
                    continue;
                }
            }
            self.levels[depth].untried = untried;
            work -= 1;
            depth += 1;
            self.free[chosen.slot()] = false;
            let level = &mut self.levels[depth];
            level.made = chosen;
            level.placements += 1;
            untried = self.open_next_cell::<STRICT>(depth, chosen);
            let breaks_less = || depth == self.best.len() && chosen.breaks < self.best[depth - 1].breaks;
            if depth > self.best.len() || (!STRICT && breaks_less()) {
                self.keep_as_best(depth);
            }
        }
        (self.depth, self.levels[depth].untried) = (depth, untried);
    }

    /// The moves that can follow `depth` placements, the last of which is `made`.
    #[inline(always)]
    fn open_next_cell<const STRICT: bool>(&mut self, depth: usize, made: CellMove) -> Untried {
        if depth + 1 >= self.levels.len() {
            self.note_filling(made.breaks);
            return Untried::default();
        }
        let level = &self.levels[depth];
        let mut untried = self.groups.open(level.next.bucket(level.older_key, made.tile), &self.free);
        let allowance = if STRICT { 0 } else { self.allowance(depth, made.breaks) };
        if level.next.is_filtered || allowance > 0 || (!STRICT && depth < self.guide.len()) {
            untried = self.list_moves(depth, untried, allowance);
        }
        self.levels[depth + 1].older_key = self.levels[depth + 1].next.older_part(&self.levels);
        untried
    }

    /// For the cells where the bucket alone will not do.
    #[inline(never)]
    fn list_moves(&mut self, depth: usize, bucket: Untried, allowance: usize) -> Untried {
        let asked = self.asked(depth);
        self.listed.clear();
        if allowance > 0 {
            self.break_candidates[self.plan.steps[depth].kind].list(
                asked,
                allowance,
                &self.free,
                &mut self.listed,
            );
        } else {
            let moves = self.groups.rest(bucket, &self.free);
            self.listed.extend(moves.filter(|candidate| mismatches(candidate.tile, asked) == 0));
        }
        if self.symmetry.is_broken() {
            self.drop_symmetric_moves(depth);
        }
        if depth < self.guide.len() {
            self.promote_guide_tile(depth);
        }
        let list = self.groups.stack(depth, &self.listed);
        self.groups.open(list, &self.free)
    }

    fn allowance(&self, depth: usize, breaks_so_far: u16) -> usize {
        let budget = &self.policy.breaks;
        budget.at(depth).min(self.ceiling).saturating_sub(breaks_so_far.into()).min(budget.per_cell)
    }

    /// The colours that face the cell at this depth; grey where there is none yet.
    fn asked(&self, depth: usize) -> Tile {
        let step = self.plan.steps[depth];
        Tile(Side::ALL.map(|side| {
            match (self.plan.kinds[step.kind].0[side as usize], step.earlier[side as usize]) {
                (Facing::Pin(colour), _) => colour,
                (_, Some(earlier)) => self.levels[earlier + 1].made.tile[side.opposite()],
                _ => GREY,
            }
        }))
    }

    fn note_filling(&mut self, breaks: u16) {
        self.fillings += 1;
        match self.policy.goal {
            Goal::All => {}
            Goal::FewestBreaks if breaks > 0 => self.ceiling = usize::from(breaks) - 1,
            Goal::First | Goal::FewestBreaks => self.status = Status::Found,
        }
    }

    #[cold]
    fn keep_as_best(&mut self, depth: usize) {
        self.best = self.levels[1..=depth].iter().map(|level| level.made).collect();
    }

    /// What the last [`run`](Self::run) returned, or the state at the start.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many unpinned pieces are on the board now.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The pins, and the pieces now placed.
    pub fn board(&self) -> Board {
        self.plan.board(self.tiles())
    }

    /// The most unpinned pieces that have been on the board at once.
    pub fn deepest(&self) -> usize {
        self.best.len()
    }

    /// Of the deepest boards so far, the first with the fewest breaks.
    pub fn deepest_board(&self) -> Board {
        self.plan.board(self.best.iter().map(|made| made.tile))
    }

    /// How often every cell of the scope has been filled.
    pub fn fillings(&self) -> u64 {
        self.fillings
    }

    /// The placements made so far: the nodes of the tree that have been visited.
    pub fn placements(&self) -> u64 {
        self.levels.iter().map(|level| level.placements).sum()
    }

    /// The cells to fill, in order, each with the placements made there.
    pub fn placements_by_cell(&self) -> impl Iterator<Item = (Cell, u64)> + '_ {
        self.plan.steps.iter().zip(&self.levels[1..]).map(|(step, level)| (step.cell, level.placements))
    }
}
