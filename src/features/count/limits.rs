//! What ends a count before its tree does.

use crate::run::{RunError, Settings};

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub fillings: Option<u64>,
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit,
    Time,
    /// Whatever read the list has closed it.
    Reader,
}

impl Limits {
    pub fn of(settings: &Settings) -> Result<Limits, RunError> {
        Ok(Limits {
            fillings: settings.optional("limit", Settings::number)?,
            seconds: settings.optional("time", Settings::seconds)?,
        })
    }

    pub fn reached(self, fillings: u64, seconds: f64) -> Option<Stop> {
        if self.fillings.is_some_and(|limit| fillings >= limit) {
            return Some(Stop::Limit);
        }
        self.seconds.is_some_and(|limit| seconds >= limit).then_some(Stop::Time)
    }
}

impl Stop {
    pub fn name(self) -> &'static str {
        match self {
            Stop::Limit => "limit",
            Stop::Time => "time",
            Stop::Reader => "reader",
        }
    }
}
