//! The engines: the scalar backtracker, the batched SIMD count and the SIMD beam.
//!
//! Each advances by a budget of work, and small steps give the same result as one big step.

mod backtrack;
mod batch;
mod beam;
mod count;
mod counter;
mod error;
pub mod frame;
mod plan;
#[doc(hidden)]
pub mod prove;
mod relaxing;
pub mod repair;
pub mod replay;
mod scope;
#[doc(hidden)]
mod shard;
mod signature;
mod simd;
mod solve;
mod state;
#[doc(hidden)]
mod steering;
mod survivors;
mod symmetry;
mod tree_sample;

pub use backtrack::{Backtracker, BreakBudget, Goal, Policy, Status};
pub use count::{Count, Tally};
pub use counter::{Counter, Filling};
pub use error::SearchError;
pub(crate) use relaxing::{RelaxingSearch, finish_greedily};
pub use scope::{Block, Scope};
#[doc(hidden)]
pub use shard::Shard;
#[doc(hidden)]
pub use signature::FIRST_SIGNATURE;
pub use signature::{SIGNATURE, signature, workload};
pub use simd::Kernel;
pub(crate) use solve::CRC;
pub use solve::{Attempt, AttemptRun, BeamLayer, Found, OtherEngine, RestartSeries, SeriesSpec};
#[doc(hidden)]
pub use solve::{DeadEnd, Helper, Keeping, Widths};
#[doc(hidden)]
pub use steering::{Conflict, Objective, Rule, Steering};

pub use crate::deprecated::search::*;
