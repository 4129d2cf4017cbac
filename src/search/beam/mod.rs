//! Beam search: fills the board cell by cell, and at each depth keeps the partial boards of highest value.
//!
//! A state's value estimates the logarithm of the ways to finish it. Only every twelfth depth is held in memory whole,
//! as a *layer*. The steps between two layers are a *segment*, and each segment goes as follows.
//!
//! 1. A weighted sample of the layer is expanded first, to estimate each depth's pruning threshold (`thresholds`).
//! 2. The whole layer is expanded depth-first, in batches, and children below the threshold are dropped (`segment`).
//! 3. The states that reach the end are the next layer. Their back-pointers lead back to the first cell (`ancestry`).

mod ancestry;
mod candidates;
mod checkpoint;
mod colour_classes;
mod expand;
mod fill_order;
mod greedy;
mod look_ahead;
mod pairings;
mod pass;
mod priority;
mod rules;
mod sample;
mod schedule;
mod segment;
mod slow_path;
mod spec;
mod storage;
mod tables;
mod thresholds;
mod value;

use std::io;

use pass::{Pass, RunTo};
pub(super) use spec::{BeamSpec, Footprint, effort};
use tables::BeamTables;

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

/// The one beam, compiled for each size of state.
enum SizedPass {
    Narrow(Box<Pass<NARROW>>),
    Wide(Box<Pass<WIDE>>),
    Widest(Box<Pass<WIDEST>>),
}

/// Evaluates the same expression on whichever pass a [`SizedPass`] holds.
macro_rules! any_size {
    ($sized:expr, $pass:ident => $body:expr) => {
        match $sized {
            SizedPass::Narrow($pass) => $body,
            SizedPass::Wide($pass) => $body,
            SizedPass::Widest($pass) => $body,
        }
    };
}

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
    pass: SizedPass,
}

impl Beam {
    /// The scope must have passed [`Scope::check_supply`].
    pub fn new(scope: &Scope, spec: BeamSpec, kernel: Kernel) -> Beam {
        let tables = BeamTables::new(scope, spec.seed);
        let pass = match state::size_for(tables.plan.pool.len(), state::most_open_seams(&tables.plan)) {
            NARROW => SizedPass::Narrow(Box::new(Pass::new(tables, spec))),
            WIDE => SizedPass::Wide(Box::new(Pass::new(tables, spec))),
            _ => SizedPass::Widest(Box::new(Pass::new(tables, spec))),
        };
        Beam { kernel, pass }
    }

    /// Goes on until about this many states have been made since the start.
    pub fn run_to(&mut self, work: u64) {
        any_size!(&mut self.pass, pass => self.kernel.run(RunTo { pass, work }));
    }

    /// Goes back to the stored layer, to go on from there at another width, and notes that in the spec.
    /// A width of 0 ends it there, with a greedy finish.
    pub fn set_width(&mut self, width: u64) {
        any_size!(&mut self.pass, pass => pass.set_width(width));
    }

    pub fn spec(&self) -> &BeamSpec {
        any_size!(&self.pass, pass => &pass.spec)
    }

    /// The depth of the stored layer.
    pub fn depth(&self) -> usize {
        any_size!(&self.pass, pass => pass.depth)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        any_size!(&self.pass, pass => pass.progress())
    }

    pub fn work(&self) -> u64 {
        any_size!(&self.pass, pass => pass.work)
    }

    pub fn states_kept(&self) -> u64 {
        any_size!(&self.pass, pass => pass.states_kept)
    }

    pub fn is_finished(&self) -> bool {
        any_size!(&self.pass, pass => pass.is_finished())
    }

    /// Once finished: the best board, and whether no filling can be better.
    pub fn result(&self) -> Option<(Board, bool)> {
        any_size!(&self.pass, pass => pass.result())
    }

    /// Once it has filled every cell: all its boards, the best first.
    pub fn boards(&self) -> Box<dyn Iterator<Item = Board> + '_> {
        any_size!(&self.pass, pass => Box::new(pass.boards()))
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        any_size!(&self.pass, pass => pass.dead_end())
    }

    /// Writes the layer and its ancestry.
    pub fn save(&self, out: &mut impl io::Write) -> io::Result<()> {
        any_size!(&self.pass, pass => pass.save(out))
    }

    /// Moves a new beam to the layer that one of the same spec saved.
    pub fn restore(&mut self, saved: &mut impl io::Read) -> io::Result<()> {
        any_size!(&mut self.pass, pass => pass.restore(saved))
    }
}
