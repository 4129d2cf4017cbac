//! A further thread's part in whichever beam a queue serves.

use super::{AnySize, any_size, queue::TaskQueue, worker::Worker};
use crate::search::{
    Kernel,
    simd::{Job, Simd},
    state::{NARROW, WIDE, WIDEST},
};

/// A millisecond or two.
const SLICE: u64 = 1 << 15;

/// Takes a share of a beam's work, on a thread of the caller's. The boards are the same with any number of helpers.
///
/// Once it has been called, it must be called until the search is over, as the beam waits for the task that it holds.
#[doc(hidden)]
pub struct Helper {
    queue: TaskQueue,
    kernel: Kernel,
    worker: AnySize<Worker<NARROW>, Worker<WIDE>, Worker<WIDEST>>,
}

impl Helper {
    /// The most memory that one takes.
    pub const BYTES: u64 = 8_000_000;

    pub(in crate::search) fn new(queue: TaskQueue, kernel: Kernel) -> Helper {
        Helper { queue, kernel, worker: AnySize::Narrow(Box::new(Worker::new())) }
    }

    /// Works for a millisecond or two. Gives false if there is nothing to do just now.
    pub fn help(&mut self) -> bool {
        self.kernel.run(self)
    }
}

impl Job for &mut Helper {
    type Output = bool;

    fn run<S: Simd>(self, simd: S) -> bool {
        let mut work = 0;
        while work < SLICE {
            if !any_size!(&self.worker, worker => worker.is_busy()) {
                let Some(task) = self.queue.take_task() else { return false };
                match (task.segment.tables.state_size, &self.worker) {
                    (NARROW, AnySize::Narrow(_))
                    | (WIDE, AnySize::Wide(_))
                    | (WIDEST, AnySize::Widest(_)) => {}
                    (NARROW, _) => self.worker = AnySize::Narrow(Box::new(Worker::new())),
                    (WIDE, _) => self.worker = AnySize::Wide(Box::new(Worker::new())),
                    _ => self.worker = AnySize::Widest(Box::new(Worker::new())),
                }
                any_size!(&mut self.worker, worker => worker.begin(simd, task));
            }
            match any_size!(&mut self.worker, worker => worker.take_turn(simd, &self.queue)) {
                0 => return false,
                done => work += done,
            }
        }
        true
    }
}
