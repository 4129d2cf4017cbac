//! Exhaustive search for perfect fillings with SIMD: depth-first over batches of up to 256 states.
//!
//! Each depth has a stack of states, and a batch is expanded in loops with no branch on the data. It visits the same
//! nodes as the scalar backtracker in another order, so their counts agree exactly.

mod ancestry;
mod expand;
mod level;
mod pruning;
mod stride;
mod table;
mod walk;

use walk::{RunTo, Walk};

use super::{
    Filling, Kernel, Tally,
    plan::{Choice, Plan},
    state::{BySize, NARROW, WIDE, Wiring, either_size},
    symmetry::Symmetry,
};
use crate::puzzle::{Board, Tile};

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
    /// For subtrees under prefixes of `depth` placements.
    pub fn new(plan: Plan, depth: usize, purpose: Purpose, kernel: Kernel) -> Batched {
        let walk = if Wiring::fits_narrow(&plan) {
            BySize::Narrow(Walk::new(plan, depth, purpose))
        } else {
            BySize::Wide(Walk::new(plan, depth, purpose))
        };
        Batched { kernel, walk }
    }

    /// Keeps to these rules. It must not have started yet.
    pub fn breaking(mut self, symmetry: &Symmetry) -> Batched {
        either_size!(&mut self.walk, walk => walk.tables.symmetry = symmetry.clone());
        self
    }

    /// Has a count wait at each filling until it is taken. Within a subtree, this can only be turned off.
    pub fn stop_at_fillings(&mut self, stops: bool) {
        either_size!(&mut self.walk, walk => walk.is_listing = stops);
    }

    /// A filling that the count waits at, given the tiles of the subtree's prefix.
    pub fn take_filling(&mut self, prefix: &[Tile]) -> Option<Filling> {
        either_size!(&mut self.walk, walk => walk.take_filling(prefix))
    }

    pub fn min_bytes(&self) -> u64 {
        either_size!(&self.walk, walk => walk.min_bytes())
    }

    /// Keeps to so many bytes, or else to [`Batched::min_bytes`].
    pub fn within(mut self, bytes: u64) -> Batched {
        either_size!(&mut self.walk, walk => walk.limit_to(bytes));
        self
    }

    /// Starts on the subtree under these first placements, with every count at zero.
    pub fn start_under(&mut self, prefix: &[Choice]) {
        either_size!(&mut self.walk, walk => walk.start_under(prefix));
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
