//! Counting the perfect fillings of a scope, row by row, in tasks that threads or workers can share.

use std::{iter::Sum, ops::Add};

use serde::{Deserialize, Serialize};

use super::{
    Backtracker, Counter, Kernel, Scope,
    batch::{Batched, Purpose},
    counter::Engine,
    plan::{Choice, Facing, Plan},
    symmetry::Symmetry,
    tree_sample,
};
use crate::puzzle::{Board, Order, Side, Tile};

/// Enough for the threads to end together, though subtrees differ greatly in size.
const TASKS: usize = 1024;

/// Splitting stops short of a level whose prefixes hold more choices than this for each task asked for, or in all.
const CHOICES_FOR_A_TASK: usize = 1024;
const MAX_PREFIX_CHOICES: usize = 1 << 24;

/// Every piece and turn counts as different, even where two look alike, unless the count is of distinct boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Ways to fill every cell with no break.
    pub fillings: u64,
    /// Pieces laid, over the whole tree.
    pub placements: u64,
    /// The most unpinned pieces that were on the board at once.
    pub deepest: usize,
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            fillings: self.fillings.saturating_add(other.fillings),
            placements: self.placements.saturating_add(other.placements),
            deepest: self.deepest.max(other.deepest),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), Tally::add)
    }
}

/// A tree cut into a trunk and numbered tasks. The cut depends on the scope alone.
///
/// ```
/// use edgewise::puzzle::Puzzle;
/// use edgewise::search::{Count, Kernel, Scope};
///
/// let corner = Scope::block(&Puzzle::official(), "0,0,3,3".parse()?)?;
/// assert_eq!(Count::new(&corner).total(Kernel::Simd).fillings, 2_633_221);
/// # Ok::<(), edgewise::search::SearchError>(())
/// ```
pub struct Count {
    scope: Scope,
    plan: Plan,
    symmetry: Symmetry,
    trunk: Tally,
    prefixes: Vec<Vec<Choice>>,
}

impl Count {
    /// Cuts the tree into about a thousand tasks.
    pub fn new(scope: &Scope) -> Count {
        Count::with_tasks(scope, TASKS)
    }

    /// Cuts at the first depth that has at least this many subtrees, if memory allows.
    pub fn with_tasks(scope: &Scope, tasks: usize) -> Count {
        Count::cut_into(scope, tasks, false)
    }

    /// The same, but fillings that show one board, up to a turn of the whole, count once.
    #[doc(hidden)]
    pub fn distinct(scope: &Scope, tasks: usize) -> Count {
        // A rule may need the first piece, so every prefix must hold it.
        Count::cut_into(scope, tasks.max(2), true)
    }

    fn cut_into(scope: &Scope, tasks: usize, is_distinct: bool) -> Count {
        let plan = Plan::new(scope, &Order::row_major(scope.size()));
        let symmetry = if is_distinct { Symmetry::broken(scope, &plan) } else { Symmetry::default() };
        let prefixes = if scope.pins_clash() { Vec::new() } else { vec![Vec::new()] };
        let mut count = Count { scope: scope.clone(), plan, symmetry, trunk: Tally::default(), prefixes };
        let most_choices = tasks.max(TASKS).saturating_mul(CHOICES_FOR_A_TASK).min(MAX_PREFIX_CHOICES);
        while (1..tasks).contains(&count.prefixes.len()) && count.trunk.deepest + 1 < count.plan.steps.len() {
            let Some(longer) = count.longer_prefixes(most_choices) else { break };
            count.trunk.placements += longer.len() as u64;
            count.trunk.deepest += usize::from(!longer.is_empty());
            count.prefixes = longer;
        }
        count
    }

    fn longer_prefixes(&self, most_choices: usize) -> Option<Vec<Vec<Choice>>> {
        let depth = self.trunk.deepest;
        let step = self.plan.steps[depth];
        let kind = self.plan.kinds[step.kind];
        let buckets = self.symmetry.buckets(&self.plan, kind);
        let mut longer = Vec::new();
        for prefix in &self.prefixes {
            let colour = |side: Side| Some(prefix[step.earlier[side as usize]?].tile[side.opposite()]);
            let key =
                self.plan.key(kind.pair(Facing::Earlier).map(|side| side.and_then(colour).unwrap_or(0)));
            let is_free = |piece: u16| prefix.iter().all(|used| used.piece != piece);
            let first = prefix.first().map_or(0, |choice| choice.piece);
            for &choice in &buckets[key] {
                if is_free(choice.piece) && self.symmetry.allows(depth, choice.piece, first, &is_free) {
                    longer.push([prefix, &[choice][..]].concat());
                }
            }
            if longer.len() * (depth + 1) > most_choices {
                return None;
            }
        }
        Some(longer)
    }

    /// What lies above the tasks. Add it once to their tallies.
    pub fn trunk(&self) -> Tally {
        self.trunk
    }

    /// How many subtrees it was cut into.
    pub fn tasks(&self) -> usize {
        self.prefixes.len()
    }

    pub(super) fn prefix(&self, task: usize) -> &[Choice] {
        &self.prefixes[task]
    }

    /// What is filled.
    #[doc(hidden)]
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// Whether it was made by [`Count::distinct`].
    #[doc(hidden)]
    pub fn is_distinct(&self) -> bool {
        self.symmetry.is_broken()
    }

    /// False also if the count is distinct, but no turn of a filling can be a filling.
    #[doc(hidden)]
    pub fn leaves_out_turns(&self) -> bool {
        self.symmetry.has_turns()
    }

    /// The pins, and a filling that a counter has kept.
    #[doc(hidden)]
    pub fn board(&self, filling: &[Tile]) -> Board {
        self.plan.board(filling.iter().copied())
    }

    /// The logarithm to base 10 of the placements in these tasks, as a sample estimates them; −∞ for none.
    #[doc(hidden)]
    pub fn log10_placements(&self, tasks: &[usize]) -> f64 {
        let prefixes: Vec<&[Choice]> = tasks.iter().map(|&task| self.prefix(task)).collect();
        tree_sample::log10_placements(&self.plan, &self.symmetry, &prefixes)
    }

    /// A checksum of the cut. Where two agree, a task's number stands for the same subtree.
    pub fn cut(&self) -> u32 {
        let mut checksum = super::CRC.digest();
        for choice in self.prefixes.iter().flatten() {
            checksum.update(&choice.tile.0);
            checksum.update(&choice.piece.to_le_bytes());
        }
        checksum.finalize()
    }

    /// What one thread or worker needs. The scalar kernel is the [`Backtracker`].
    pub fn counter(&self, kernel: Kernel) -> Counter {
        self.counter_within(kernel, u64::MAX)
    }

    /// The memory that a counter needs at the least.
    #[doc(hidden)]
    pub fn min_counter_bytes(&self, kernel: Kernel) -> u64 {
        const BACKTRACKER_BYTES: u64 = 8_000_000;
        match kernel {
            Kernel::Simd => self.batched(kernel).min_bytes(),
            Kernel::Scalar => BACKTRACKER_BYTES,
        }
    }

    /// The memory that the cut itself takes.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        (self.tasks() * (size_of::<Vec<Choice>>() + 16 + self.trunk.deepest * size_of::<Choice>())) as u64
    }

    fn batched(&self, kernel: Kernel) -> Batched {
        Batched::new(self.plan.clone(), self.trunk.deepest, Purpose::Count, kernel).breaking(&self.symmetry)
    }

    /// A counter that expands fewer states at once, if that is what it takes to stay within so many bytes.
    #[doc(hidden)]
    pub fn counter_within(&self, kernel: Kernel, bytes: u64) -> Counter {
        let engine = match kernel {
            // With no cell to fill, the batched search has no stack to hold the one filling.
            Kernel::Simd if !self.plan.steps.is_empty() => {
                Engine::Batched(Box::new(self.batched(kernel).within(bytes)))
            }
            _ => Engine::Scalar(Box::new(Backtracker::counting(
                &self.scope,
                &self.symmetry,
                self.trunk.deepest,
            ))),
        };
        Counter::new(engine, self.symmetry.clone())
    }

    /// The whole count, in one go.
    pub fn total(&self, kernel: Kernel) -> Tally {
        let mut counter = self.counter(kernel);
        let count_task = |task| {
            counter.start(self, task);
            counter.run(u64::MAX);
            counter.tally()
        };
        self.trunk + (0..self.tasks()).map(count_task).sum()
    }
}
