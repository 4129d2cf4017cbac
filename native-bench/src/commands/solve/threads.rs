//! How a solve uses its threads: all in one beam, or on a small puzzle each in a series of its own.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use anyhow::Context;
use edgewise::search::{Attempt, Helper, Scope};

use crate::{interrupt, memory::Share};

/// What the narrowest beam needs.
const SERIES_BYTES: u64 = 32_000_000;
/// Short beside a task of the beam.
const PAUSE: Duration = Duration::from_micros(100);

pub struct Threads {
    pub series: usize,
    /// For each series.
    pub bytes: u64,
    pub helpers: usize,
}

impl Threads {
    pub fn of_solve(scope: &Scope, memory: u64, wanted: usize) -> Threads {
        if scope.is_within_exact_reach() {
            let Share { threads, bytes } = Share::of(memory, wanted, SERIES_BYTES);
            return Threads { series: threads, bytes, helpers: 0 };
        }
        Threads::of_one_beam(memory, wanted)
    }

    /// Helpers give way to a beam that was planned with fewer threads, so that it fits the same memory.
    pub fn making_room_for(mut self, attempt: &Attempt, scope: &Scope) -> Threads {
        while self.helpers > 0 && !attempt.fits(scope, self.bytes) {
            self.helpers -= 1;
            self.bytes += Helper::BYTES;
        }
        self
    }

    pub fn of_one_beam(memory: u64, wanted: usize) -> Threads {
        // With this much a thread, two leave the series what it needs, and more leave it over half.
        let Share { threads, bytes } = Share::of(memory, wanted, (SERIES_BYTES + Helper::BYTES) / 2);
        let helpers = threads - 1;
        Threads { series: 1, bytes: threads as u64 * bytes - helpers as u64 * Helper::BYTES, helpers }
    }
}

/// For a thread that has to wait for another.
pub fn pause() {
    thread::sleep(PAUSE);
}

/// Keeps each helper at work on a thread of its own, for as long as the search runs.
pub fn with_helpers<T>(helpers: Vec<Helper>, search: impl FnOnce() -> T) -> anyhow::Result<T> {
    /// However the search ends.
    struct Dismissal<'a>(&'a AtomicBool);

    impl Drop for Dismissal<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    // Before any thread starts, or a signal could reach one that does not pass it on.
    interrupt::catch()?;
    let is_over = &AtomicBool::new(false);
    thread::scope(|scope| {
        let _dismissal = Dismissal(is_over);
        for mut helper in helpers {
            let work = move || {
                while !is_over.load(Ordering::Relaxed) {
                    if !helper.help() {
                        pause();
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        Ok(search())
    })
}
