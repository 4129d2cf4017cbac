//! Destroy and repair: lift some cells, refill them, and keep the result or undo it.
//!
//! One loop makes five decisions: start, destroy, refill, accept and restart. A [`Variant`] chooses each.

mod accept;
mod assignment;
mod cycle;
mod destroy;
mod engines;
mod error;
mod exact;
mod greedy;
mod grid;
pub(super) mod hungarian;
pub(crate) mod menus;
mod mix;
mod pace;

mod run;
mod start;
pub(crate) mod table;
mod variant;
mod word;
mod work;

pub use cycle::Iteration;
pub use error::RepairError;
pub use pace::Pace;
pub(crate) use pace::QUICK_START;
pub(crate) use start::WIDEST_START;

pub(crate) use run::check;
pub use run::{Outcome, Repair};
pub use variant::Variant;
pub use work::Work;

pub use crate::deprecated::repair::*;
