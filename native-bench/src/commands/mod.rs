//! One module for each subcommand: its arguments, and a `run` that gives the exit status.

pub mod score;
