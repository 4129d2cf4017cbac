//! The SIMD beam: fills the board cell by cell, keeping the partial boards with the most ways to finish.

mod gather;
mod generation;
mod history;
mod offers;
mod pairings;
mod pass;
mod route;
mod schedule;
mod value;

use pass::{Pass, RunTo};

use super::{
    Kernel, Scope,
    plan::Plan,
    state::{BySize, NARROW, WIDE, Wiring, either_size},
};
use crate::puzzle::{Board, Random};

/// Places in the history are 32 bits.
const MOST_WIDTH: usize = 1 << 27;

/// Tables, whose size does not depend on the width, take less than this.
const TABLE_BYTES: u64 = 24 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BeamSpec {
    pub seed: u64,
    pub width: usize,
    /// From each of these depths on, the beam is no wider than this.
    pub narrowings: Vec<(usize, usize)>,
}

impl BeamSpec {
    pub fn width_at(&self, depth: usize) -> usize {
        self.narrowings
            .iter()
            .filter(|&&(from, _)| from <= depth)
            .fold(self.width, |width, &(_, to)| width.min(to))
    }
}

pub(super) struct Beam {
    kernel: Kernel,
    pass: BySize<Pass<NARROW>, Pass<WIDE>>,
}

/// The memory that a beam needs for one scope and seed.
pub(super) struct Footprint {
    is_narrow: bool,
    steps: usize,
}

impl Footprint {
    /// Enough for a narrow beam on any puzzle.
    pub const LEAST_BYTES: u64 = 32_000_000;

    pub fn new(scope: &Scope, seed: u64) -> Footprint {
        let (plan, _) = plan(scope, seed);
        Footprint { is_narrow: Wiring::fits_narrow(&plan), steps: plan.steps.len() }
    }

    pub fn fits(&self, width: usize, bytes: u64) -> bool {
        let needs = if self.is_narrow { Pass::<NARROW>::bytes } else { Pass::<WIDE>::bytes };
        width <= MOST_WIDTH && TABLE_BYTES + needs(width, self.steps) <= bytes
    }

    /// The widest beam that fits, or 0.
    pub fn widest(&self, bytes: u64) -> usize {
        let bits = (0..=MOST_WIDTH.ilog2()).rev().map(|bit| 1 << bit);
        bits.fold(0, |width, bit| if self.fits(width + bit, bytes) { width + bit } else { width })
    }
}

fn plan(scope: &Scope, seed: u64) -> (Plan, Random) {
    let mut random = Random::new(seed);
    (Plan::new(scope, &route::route(scope, &mut random)), random)
}

impl Beam {
    /// The scope must have passed [`Scope::check_supply`].
    pub fn new(scope: &Scope, spec: BeamSpec, kernel: Kernel) -> Beam {
        let (plan, random) = plan(scope, spec.seed);
        let pass = if Wiring::fits_narrow(&plan) {
            BySize::Narrow(Pass::new(plan, spec, random))
        } else {
            BySize::Wide(Pass::new(plan, spec, random))
        };
        Beam { kernel, pass }
    }

    /// Goes on until about this many parents have been expanded since the start.
    pub fn run_to(&mut self, work: u64) {
        either_size!(&mut self.pass, pass => self.kernel.run(RunTo { pass, work }));
    }

    /// Narrows the beam from the next step to begin, and notes that in the spec.
    pub fn narrow(&mut self, width: usize) {
        either_size!(&mut self.pass, pass => {
            let depth = pass.depth + usize::from(pass.step.is_some());
            if width < pass.spec.width_at(depth) && depth < pass.plan.steps.len() {
                pass.spec.narrowings.retain(|&(from, _)| from < depth);
                pass.spec.narrowings.push((depth, width));
            }
        });
    }

    pub fn spec(&self) -> &BeamSpec {
        either_size!(&self.pass, pass => &pass.spec)
    }

    pub fn depth(&self) -> usize {
        either_size!(&self.pass, pass => pass.depth)
    }

    pub fn steps(&self) -> usize {
        either_size!(&self.pass, pass => pass.plan.steps.len())
    }

    pub fn states_kept(&self) -> u64 {
        either_size!(&self.pass, pass => pass.states_kept)
    }

    pub fn is_finished(&self) -> bool {
        either_size!(&self.pass, pass => pass.is_finished())
    }

    /// Once finished: the best board, and whether no filling can be better.
    pub fn result(&self) -> Option<(Board, bool)> {
        either_size!(&self.pass, pass => pass.best().map(|(board, breaks)| (board, breaks == 0 || !pass.dropped_a_state)))
    }
}
