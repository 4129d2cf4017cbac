//! The experiments. Each is a [`Spec`], cut into numbered trials whose outcomes make [`Findings`].
//!
//! Threads and workers only schedule the trials, so one spec gives the same rows everywhere.
//!
//! ```
//! use edgewise::study::{Run, Spec};
//!
//! let spec = Spec::new("race")?.with("orders", "snake")?.with("size", "4")?.with("seeds", "9")?;
//! let findings = Run::new(&spec)?.complete();
//! assert!(findings.to_csv("rows").starts_with("order,"));
//! # Ok::<(), edgewise::study::StudyError>(())
//! ```

pub(crate) mod bits;
mod breaks;
mod error;
mod fade;
pub(crate) mod findings;
mod fluid;
pub(crate) mod frame_lab;
mod frames;
mod hardness;
mod immediacy;
mod kind;
mod order_choice;
mod orders;
mod output;
mod paired;
mod race;
pub(crate) mod repair;
mod replay;
mod replay_lab;
mod run;
mod searches;
mod sketch;
pub(crate) mod spec;
pub(crate) mod statistics;
mod tree;
mod tree_estimate;
mod wall;
pub(crate) mod watch;

pub use error::StudyError;
pub use findings::Findings;
#[doc(hidden)]
pub use frame_lab::{FrameLab, FrameSettings};
pub use kind::{Input, Kind, Parameter};
pub use order_choice::OrderChoice;
#[doc(hidden)]
pub use repair::watch::RepairWatch;
pub use replay::{ReplayReport, ReplaySpec, Route};
#[doc(hidden)]
pub use replay_lab::{ReplayLab, ReplaySettings};
pub use run::{Outcome, Run, StudyReport, Trial};
#[doc(hidden)]
pub use sketch::Sketch;
pub use spec::Spec;
#[doc(hidden)]
pub use watch::Watch;

/// Every study. The command's subcommands and the labs' forms are made from this list.
#[rustfmt::skip]
pub static STUDIES: &[&Kind] = &[
    &orders::KIND,
    &race::KIND,
    &immediacy::KIND,
    &tree::KIND,
    &hardness::KIND,
    &wall::KIND,
    &frames::KIND,
    &fluid::KIND,
    &breaks::KIND,
    &fade::KIND,
    &repair::KIND,
];
