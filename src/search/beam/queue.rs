//! Hands a segment's chunks to threads as numbered tasks, and gives their outputs back in the order of those numbers.
//!
//! When a task's end raises a threshold, the later tasks that had begun are dropped and handed out again. So the result
//! is that of one thread which takes the tasks in turn.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use super::{
    segment::{Segment, Thresholds, Throttle},
    storage::{MAX_SEGMENT_STEPS, MoveCode, PieceSet},
    tree::Chunk,
};

pub(super) struct Task {
    pub segment: Arc<Segment>,
    /// Of the chunk to expand.
    pub index: usize,
    pub thresholds: Thresholds,
    /// Tasks of an earlier round are void.
    round: u64,
}

pub(super) enum Output {
    /// States of the next layer, and the moves to the last of them.
    States(Chunk, Vec<MoveCode>),
    End(Box<Summary>),
}

#[derive(Default)]
pub(super) struct Summary {
    pub throttles: [Throttle; MAX_SEGMENT_STEPS],
    pub work: u64,
    /// The pieces that are free in any state that it gave.
    pub free: PieceSet,
}

impl Output {
    fn bytes(&self) -> u64 {
        match self {
            Output::States(chunk, path) => chunk.bytes() + size_of_val(&**path) as u64,
            Output::End(_) => size_of::<Summary>() as u64,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Due,
    /// Too much output is waiting for an earlier task.
    Held,
    Void,
}

/// Clones share one queue.
#[derive(Clone, Default)]
pub(in crate::search) struct TaskQueue(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    segment: Option<Arc<Segment>>,
    thresholds: Thresholds,
    round: u64,
    /// The first task that has not ended, and the outputs of each one begun from there on.
    first: usize,
    outputs: VecDeque<VecDeque<Output>>,
    bytes: u64,
    max_bytes: u64,
}

impl Queue {
    fn standing(&self, index: usize) -> Standing {
        let has_room = self.bytes < self.max_bytes;
        let is_awaited = index == self.first && self.outputs.front().is_none_or(VecDeque::is_empty);
        if has_room || is_awaited { Standing::Due } else { Standing::Held }
    }

    fn void_tasks(&mut self) {
        self.outputs.clear();
        (self.round, self.bytes) = (self.round + 1, 0);
    }
}

impl TaskQueue {
    fn locked(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().expect("no thread panics with the lock")
    }

    pub(super) fn open(&self, segment: Arc<Segment>, thresholds: Thresholds, max_bytes: u64) {
        let mut queue = self.locked();
        *queue = Queue {
            segment: Some(segment),
            thresholds,
            round: queue.round + 1,
            max_bytes,
            ..Queue::default()
        };
    }

    pub(super) fn close(&self) {
        let mut queue = self.locked();
        queue.void_tasks();
        queue.segment = None;
    }

    /// For the tasks after the one whose end was last taken.
    pub(super) fn set_thresholds(&self, thresholds: Thresholds) {
        let mut queue = self.locked();
        if thresholds != queue.thresholds {
            queue.void_tasks();
            queue.thresholds = thresholds;
        }
    }

    pub(super) fn take_task(&self) -> Option<Task> {
        let mut queue = self.locked();
        let index = queue.first + queue.outputs.len();
        let is_due = |segment: &&Arc<Segment>| {
            index < segment.layer.chunks.len() && queue.standing(index) == Standing::Due
        };
        let segment = queue.segment.as_ref().filter(is_due)?.clone();
        queue.outputs.push_back(VecDeque::new());
        Some(Task { segment, index, thresholds: queue.thresholds, round: queue.round })
    }

    pub(super) fn standing(&self, task: &Task) -> Standing {
        let queue = self.locked();
        if task.round == queue.round { queue.standing(task.index) } else { Standing::Void }
    }

    pub(super) fn deliver(&self, task: &Task, output: Output) {
        let mut queue = self.locked();
        if task.round == queue.round {
            let place = task.index - queue.first;
            queue.bytes += output.bytes();
            queue.outputs[place].push_back(output);
        }
    }

    /// The next in order, if it has come.
    pub(super) fn take_output(&self) -> Option<Output> {
        let mut queue = self.locked();
        let output = queue.outputs.front_mut()?.pop_front()?;
        queue.bytes -= output.bytes();
        if let Output::End(_) = output {
            queue.outputs.pop_front();
            queue.first += 1;
        }
        Some(output)
    }
}
