//! The scalar backtracker: any order, with a break budget. It is the reference for the SIMD search.

mod moves;
mod policy;
mod steering;

use moves::{Buckets, FreePieces, GROUP, Loose, Move, mismatches};
pub(crate) use policy::Guide;
pub use policy::{BreakBudget, Goal, Policy};

use super::{
    Scope,
    plan::{Choice, Facing, Plan},
};
use crate::puzzle::{Board, Cell, GREY, Order, Side, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// The goal is reached, and the board shows it.
    Found,
    /// The whole tree has been walked.
    Exhausted,
}

/// One depth of the search. Level 0 is a root that places nothing; level n holds the n-th placement.
#[derive(Clone, Copy)]
struct Level {
    made: Move,
    /// Where the untried moves that follow this one begin on the stack.
    base: usize,
    placements: u64,
    next: Lookup,
}

/// How to find the next cell's bucket.
#[derive(Clone, Copy, Default)]
struct Lookup {
    kind_start: usize,
    /// The level and side of each colour of the key. The root's sides are grey.
    inputs: [(u16, u8); 2],
    has_further_inputs: bool,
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
    buckets: Buckets,
    /// One for each kind of cell; none if no break is allowed.
    loose: Vec<Loose>,
    /// The guide's tile for each depth that it covers.
    guide: Vec<Tile>,
    levels: Vec<Level>,
    stack: Vec<Move>,
    top: usize,
    depth: usize,
    free: Box<FreePieces>,
    /// The most breaks that a filling may still have.
    ceiling: usize,
    best: Vec<Move>,
    fillings: u64,
    status: Status,
}

impl Backtracker {
    /// # Panics
    /// If the order is for a board of another size.
    pub fn new(scope: &Scope, order: &Order, policy: Policy) -> Backtracker {
        let mut plan = Plan::new(scope, order);
        if let Some(seed) = policy.shuffle {
            plan.shuffle_pool(seed);
        }
        let buckets = Buckets::new(&plan);
        let loose_kinds = if policy.breaks.is_zero() { &[] } else { plan.kinds.as_slice() };
        let level = |next| Level { made: Move::NONE, base: 0, placements: 0, next };
        let lookups = plan.steps.iter().map(|step| {
            let kind = plan.kinds[step.kind];
            let input = |side: Side| Some((step.earlier[side as usize]? as u16 + 1, side.opposite() as u8));
            Lookup {
                kind_start: buckets.kind_starts[step.kind],
                inputs: kind.pair(Facing::Earlier).map(|side| side.and_then(input).unwrap_or_default()),
                has_further_inputs: kind.sides(Facing::Earlier).count() > 2,
            }
        });
        let mut search = Backtracker {
            loose: loose_kinds.iter().map(|&kind| Loose::new(&plan, kind)).collect(),
            levels: lookups.chain([Lookup::default()]).map(level).collect(),
            guide: steering::guide_tiles(&plan, &policy),
            stack: Vec::new(),
            top: 0,
            depth: 0,
            free: Box::new([false; _]),
            ceiling: usize::MAX,
            best: Vec::new(),
            fillings: 0,
            status: Status::Running,
            plan,
            policy,
            buckets,
        };
        if scope.pins_clash() && search.loose.is_empty() {
            search.status = Status::Exhausted;
        } else {
            search.start_under(&[]);
        }
        search
    }

    /// Starts again, on the subtree under these first placements, with every count at zero.
    pub(super) fn start_under(&mut self, prefix: &[Choice]) {
        self.free[..self.plan.pool.len()].fill(true);
        self.levels.iter_mut().for_each(|level| (level.base, level.placements) = (0, 0));
        for (level, &choice) in self.levels[1..].iter_mut().zip(prefix) {
            level.made = Move::new(choice);
            self.free[level.made.slot()] = false;
        }
        (self.depth, self.fillings, self.status) = (prefix.len(), 0, Status::Running);
        self.keep_as_best(self.depth);
        self.top = self.list_moves::<false>(self.depth, 0);
    }

    /// Makes up to `work` placements.
    pub fn run(&mut self, work: u64) -> Status {
        if self.loose.is_empty() && self.guide.is_empty() {
            self.walk::<true>(work)
        } else {
            self.walk::<false>(work)
        }
        self.status
    }

    fn walk<const STRICT: bool>(&mut self, mut work: u64) {
        let (mut depth, mut top) = (self.depth, self.top);
        'search: while work > 0 && self.status == Status::Running {
            while top == self.levels[depth].base {
                if depth == 0 {
                    self.status = Status::Exhausted;
                    break 'search;
                }
                self.free[self.levels[depth].made.slot()] = true;
                depth -= 1;
            }
            top -= 1;
            let chosen = self.stack[top];
            if !STRICT && usize::from(chosen.breaks) > self.ceiling {
                continue;
            }
            work -= 1;
            depth += 1;
            self.free[chosen.slot()] = false;
            let level = &mut self.levels[depth];
            (level.made, level.base) = (chosen, top);
            level.placements += 1;
            let breaks_less = || depth == self.best.len() && chosen.breaks < self.best[depth - 1].breaks;
            if depth > self.best.len() || (!STRICT && breaks_less()) {
                self.keep_as_best(depth);
            }
            top = self.list_moves::<STRICT>(depth, top);
        }
        (self.depth, self.top) = (depth, top);
    }

    /// Stacks the moves that can follow `depth` placements, and gives the new top.
    #[inline(always)]
    fn list_moves<const STRICT: bool>(&mut self, depth: usize, base: usize) -> usize {
        if depth + 1 == self.levels.len() {
            self.note_filling(self.levels[depth].made.breaks);
            return base;
        }
        let room = base + 4 * self.plan.pool.len() + GROUP;
        if self.stack.len() < room {
            self.stack.resize(2 * room, Move::NONE);
        }
        let Level { made, next, .. } = self.levels[depth];
        let allowance = if STRICT { 0 } else { self.allowance(depth, made.breaks) };
        let top = if allowance > 0 {
            let (loose, asked) = (&self.loose[self.plan.steps[depth].kind], self.asked(depth));
            base + loose.list(asked, allowance, &self.free, &mut self.stack[base..])
        } else {
            let colour =
                |(level, side): (u16, u8)| self.levels[usize::from(level)].made.tile.0[usize::from(side % 4)];
            let bucket = next.kind_start + self.plan.key(next.inputs.map(colour));
            let top = self.buckets.list(bucket, &self.free, &mut self.stack, base);
            if next.has_further_inputs { self.keep_matching(depth, base, top) } else { top }
        };
        if !STRICT {
            self.stack[base..top].iter_mut().for_each(|listed| listed.breaks += made.breaks);
            if depth < self.guide.len() {
                self.heed_guide(depth, base, top);
            }
        }
        top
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

    #[inline(never)]
    fn keep_matching(&mut self, depth: usize, base: usize, top: usize) -> usize {
        let (asked, mut kept) = (self.asked(depth), base);
        for listed in base..top {
            self.stack[kept] = self.stack[listed];
            kept += usize::from(mismatches(self.stack[kept].tile, asked) == 0);
        }
        kept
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

    pub fn status(&self) -> Status {
        self.status
    }

    /// How many unpinned pieces are on the board now.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn board(&self) -> Board {
        self.plan.board(self.levels[1..=self.depth].iter().map(|level| level.made.tile))
    }

    pub fn deepest(&self) -> usize {
        self.best.len()
    }

    /// Of the deepest boards so far, the first with the fewest breaks.
    pub fn deepest_board(&self) -> Board {
        self.plan.board(self.best.iter().map(|made| made.tile))
    }

    pub fn fillings(&self) -> u64 {
        self.fillings
    }

    pub fn placements(&self) -> u64 {
        self.levels.iter().map(|level| level.placements).sum()
    }

    /// The cells to fill, in order, each with the placements made there.
    pub fn placements_by_cell(&self) -> impl Iterator<Item = (Cell, u64)> + '_ {
        self.plan.steps.iter().zip(&self.levels[1..]).map(|(step, level)| (step.cell, level.placements))
    }
}
