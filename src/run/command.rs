//! A subcommand of `e2`, as a feature declares it. Flags, help and `repeat` follow from the declaration.

use super::{Anytime, Best, Parameter, RunError, RunStatus, Settings, Tasks};

pub struct Declaration {
    pub name: &'static str,
    /// One line.
    pub about: &'static str,
    /// What `--help` says after the flags.
    pub after_help: &'static str,
    pub parameters: &'static [Parameter],
}

impl Declaration {
    /// The shell command that runs it with these settings.
    pub fn command_line(&self, settings: &Settings) -> String {
        settings.only(self.parameters).command_line(self.name)
    }
}

/// A subcommand that needs no files beyond its settings.
pub trait Command {
    const DECLARATION: &'static Declaration;

    fn run(settings: &Settings, driver: &impl Driver) -> Result<Printout, RunError>;

    /// Whether these are the settings of a `repeat` line whose result rests on the beam.
    fn repeats_a_beam(_settings: &Settings) -> bool {
        false
    }

    /// Whether this error answers the question with a no, rather than showing that it was badly put.
    fn is_refusal(_error: &RunError) -> bool {
        false
    }
}

/// The threads, the clock and the chance that a [`Command`] is given.
pub trait Driver {
    fn threads(&self) -> usize;

    /// Since the command began.
    fn seconds(&self) -> f64;

    /// As many of the wanted bytes as each of so many threads can have.
    fn memory(&self, threads: usize, wanted: u64) -> u64;

    /// Whether the user has asked it to stop.
    fn is_stopped(&self) -> bool;

    fn fresh_seed(&self) -> Result<u64, RunError>;

    fn run_tasks<T: Tasks>(&self, job: &T, threads: usize) -> Result<(T::Total, RunStatus), RunError>;

    fn run_search<A: Anytime>(
        &self,
        job: &A,
        threads: usize,
    ) -> Result<(Best<A::Found>, RunStatus), RunError>;
}

/// A command's result, in both of the forms in which it can be printed.
pub struct Printout {
    pub json: String,
    pub text: String,
    pub verdict: Verdict,
}

/// What the exit status says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes,
    No,
    /// It was stopped before it could tell.
    Stopped,
}
