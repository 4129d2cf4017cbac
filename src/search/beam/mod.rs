//! Beam search: fills the board cell by cell, and at each depth keeps the partial boards of highest value.
//!
//! A state's value estimates the logarithm of the ways to finish it. Only every twelfth depth is held in memory whole,
//! as a *layer*. The steps between two layers are a *segment*, and each segment goes as follows.
//!
//! 1. A weighted sample of the layer is expanded first, to estimate each depth's pruning threshold (`thresholds`).
//! 2. Each chunk of the layer is expanded depth-first, in batches, and children below the threshold are dropped
//!    (`worker`). Any number of threads can share the chunks (`queue`).
//! 3. The states that reach the end are the next layer (`collector`). It is stored as the tree of their moves (`tree`).

mod candidates;
mod checkpoint;
mod collector;
mod colour_classes;
mod expand;
mod fill_order;
mod greedy;
mod helper;
mod layer;
mod look_ahead;
mod migration;
mod moves;
mod pairings;
mod pass;
mod priority;
mod queue;
mod rebuild;
mod rules;
mod sample;
mod schedule;
mod segment;
mod sharding;
mod slow_path;
mod spec;
mod storage;
mod tables;
mod thresholds;
mod tree;
mod value;
mod worker;

use std::io;

pub use helper::Helper;
use pass::{Pass, RunTo, Stored};
pub(super) use queue::TaskQueue;
pub(super) use spec::{BeamSpec, Footprint, effort};
use tables::BeamTables;
pub(super) use tables::MAX_PIECES_WITH_HOLES;

use super::{
    Kernel, Scope,
    state::{self, NARROW, WIDE, WIDEST},
};
use crate::puzzle::{Board, Cell};

/// Where the steering's rules left a beam no way on. Of two, the greater says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct DeadEnd {
    /// The beam had dropped no state, so no board keeps the rules.
    pub is_proved: bool,
    /// The cells before it in the order, as `Steering::breaks_from` counts them.
    pub cells: usize,
    pub cell: Cell,
}

/// Something that is compiled for each size of state.
enum AnySize<Narrow, Wide, Widest> {
    Narrow(Box<Narrow>),
    Wide(Box<Wide>),
    Widest(Box<Widest>),
}

/// Evaluates the same expression on whatever an [`AnySize`] holds.
macro_rules! any_size {
    ($sized:expr, $held:ident => $body:expr) => {
        match $sized {
            AnySize::Narrow($held) => $body,
            AnySize::Wide($held) => $body,
            AnySize::Widest($held) => $body,
        }
    };
}
use any_size;

/// The cells that a beam with this seed fills, in its order.
pub(super) fn cells_in_order(scope: &Scope, seed: u64) -> Vec<Cell> {
    tables::plan(scope, seed).0.steps.iter().map(|step| step.cell).collect()
}

/// Says so, if the steering's fill order needs a larger state than the pieces do.
pub(super) fn slow_order_note(scope: &Scope) -> Option<String> {
    let plan = super::plan::Plan::new(scope, scope.order()?);
    let (open, usual) = (state::most_open_seams(&plan), state::size_for(plan.pool.len(), 0));
    (state::size_for(plan.pool.len(), open) > usual).then(|| {
        let most = state::seam_capacity(usual);
        format!("this order leaves {open} seams open at once, and the fast state holds {most}, so the search is slower")
    })
}

pub(super) struct Beam {
    kernel: Kernel,
    pass: AnySize<Pass<NARROW>, Pass<WIDE>, Pass<WIDEST>>,
}

impl Beam {
    /// The scope must have passed [`Scope::check_supply`]. The queue serves no other beam while this one lives.
    pub fn new(scope: &Scope, spec: BeamSpec, kernel: Kernel, queue: TaskQueue) -> Beam {
        let tables = BeamTables::new(scope, spec.seed);
        let pass = match tables.state_size {
            NARROW => AnySize::Narrow(Box::new(Pass::new(tables, spec, queue))),
            WIDE => AnySize::Wide(Box::new(Pass::new(tables, spec, queue))),
            _ => AnySize::Widest(Box::new(Pass::new(tables, spec, queue))),
        };
        Beam { kernel, pass }
    }

    fn stored(&self) -> &Stored {
        any_size!(&self.pass, pass => &pass.stored)
    }

    fn stored_mut(&mut self) -> &mut Stored {
        any_size!(&mut self.pass, pass => &mut pass.stored)
    }

    /// Goes on until this thread has made about this many states since the start.
    /// Gives false if it has to wait for a helper first.
    pub fn run_to(&mut self, work: u64) -> bool {
        any_size!(&mut self.pass, pass => self.kernel.run(RunTo { pass, work }))
    }

    /// Goes back to the stored layer, to go on from there at another width, and notes that in the spec.
    /// A width of 0 ends it there, with a greedy finish.
    pub fn set_width(&mut self, width: u64) {
        any_size!(&mut self.pass, pass => pass.set_width(width));
    }

    pub fn spec(&self) -> &BeamSpec {
        &self.stored().spec
    }

    /// The depth of the stored layer.
    pub fn depth(&self) -> usize {
        self.stored().depth()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        any_size!(&self.pass, pass => pass.progress())
    }

    /// Of all threads.
    pub fn work(&self) -> u64 {
        any_size!(&self.pass, pass => pass.totals.work)
    }

    /// Of this thread alone.
    pub fn own_work(&self) -> u64 {
        any_size!(&self.pass, pass => pass.own_work)
    }

    pub fn states_kept(&self) -> u64 {
        any_size!(&self.pass, pass => pass.totals.states)
    }

    pub fn is_finished(&self) -> bool {
        self.stored().is_finished()
    }

    /// Once finished: the best board, and whether no filling can be better.
    pub fn result(&self) -> Option<(Board, bool)> {
        any_size!(&self.pass, pass => pass.result())
    }

    /// Once it has filled every cell: all its boards, the best first.
    pub fn boards(&self) -> Box<dyn Iterator<Item = Board> + '_> {
        any_size!(&self.pass, pass => Box::new(pass.boards().map(|(board, _)| board)))
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        self.stored().dead_end()
    }

    /// Writes the layer.
    pub fn save(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.stored().save(out)
    }

    /// Moves a new beam to the layer that one of the same spec saved.
    pub fn restore(&mut self, saved: &mut impl io::Read) -> io::Result<()> {
        self.stored_mut().restore(saved)
    }

    /// The same, from a checkpoint of version 1 or 2.
    pub fn restore_back_pointers(&mut self, saved: &mut impl io::Read) -> io::Result<()> {
        self.stored_mut().restore_back_pointers(saved)
    }
}
