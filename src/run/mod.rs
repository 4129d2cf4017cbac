//! How anything runs: its settings, the two kinds of job, a run's life cycle, and hunts.
//!
//! Nothing here has a clock, a thread or a file. The command and the page bring those, each in one driver for
//! [`Tasks`] and one for [`Anytime`] searches.

mod anytime;
mod command;
mod error;
pub mod hunt;
mod order_choice;
mod outcome;
mod problem;
mod region;
pub mod remote;
mod settings;
mod state;
mod tasks;

pub use anytime::{Anytime, Best, Gain, Rank, Step, search_slice};
pub use command::{Command, Declaration, Driver, Printout, Verdict};
pub use error::RunError;
pub use order_choice::OrderChoice;
pub use outcome::{Outcome, SavedOutcome};
pub use problem::Problem;
pub use region::{BLOCK, CELLS, CellList};
pub use settings::{Flag, Input, OnPage, Options, Parameter, SettingError, Settings, Speed, parses};
pub use state::{RunState, RunStatus};
pub use tasks::{TaskReport, TaskRunner, Tasks};

/// Seconds since some fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// A thread or worker looks up this often, so that jobs can share it and can be stopped.
const SLICE_SECONDS: f64 = 0.025;
