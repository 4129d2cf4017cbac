//! One module for each subcommand: its arguments, and a `run` that gives the exit status.

pub mod bench;
pub mod count;
pub mod score;
pub mod solve;
