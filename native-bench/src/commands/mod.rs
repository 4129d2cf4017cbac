//! One module for each subcommand: its arguments, and a `run` that gives the exit status.

pub mod bench;
pub mod boards;
pub mod completions;
pub mod convert;
pub mod count;
pub mod declared;
pub mod diff;
pub mod generate;
pub mod merge;
pub mod puzzle;
pub mod score;
pub mod solve;
pub mod study;
