//! The numbered work that a shard has ended: a count's subtrees, or a study's trials.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::HuntError;
use crate::{
    puzzle::{Board, Random},
    search::Tally,
    study::{Outcome, Run},
};

/// A shard's own tasks, numbered from 0. A task counts once it has ended, so none is ever counted twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tasks {
    /// Those below this have ended, but for the `open` ones.
    next: usize,
    open: BTreeSet<usize>,
    pub tally: Tally,
}

impl Tasks {
    /// For the shard that counts what lies above the tasks.
    pub fn with_trunk(tally: Tally) -> Tasks {
        Tasks { tally, ..Tasks::default() }
    }

    pub fn ended(&self) -> usize {
        self.next - self.open.len()
    }

    /// Those of so many that have not ended.
    pub fn left(&self, tasks: usize) -> Vec<usize> {
        self.open.iter().copied().chain(self.next..tasks).collect()
    }

    pub fn end(&mut self, task: usize, tally: Tally) {
        self.open.extend(self.next..task);
        self.open.remove(&task);
        (self.next, self.tally) = (self.next.max(task + 1), self.tally + tally);
    }

    pub(super) fn check(&self, tasks: usize) -> Result<(), HuntError> {
        let is_countable =
            self.tally.placements.max(self.tally.fillings) < 1 << 62 && self.tally.deepest <= 1 << 20;
        let fit = self.next <= tasks && self.open.last().is_none_or(|&last| last < self.next);
        (is_countable && fit)
            .then_some(())
            .ok_or_else(|| HuntError::Damaged("its tasks do not add up".into()))
    }
}

/// An outcome, with its numbers as text: JSON has none for infinity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ended {
    trial: usize,
    numbers: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    /// Studies trust their outcomes, so one that was edited must be noticed.
    seal: u32,
}

impl Ended {
    fn digest(&self) -> u32 {
        let tiles =
            self.board.iter().flat_map(Board::cells).flat_map(|cell| cell.map_or([0; 4], |tile| tile.0));
        let mix = |digest: u64, byte: u8| Random::new(digest ^ u64::from(byte)).next_u64();
        self.numbers.bytes().chain(tiles).fold((self.trial as u64) << 8, mix) as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    /// How many are this shard's.
    pub planned: usize,
    /// The command that runs the whole study.
    pub repeat: String,
    ended: Vec<Ended>,
}

impl Trials {
    pub fn new(planned: usize, repeat: String) -> Trials {
        Trials { planned, repeat, ended: Vec::new() }
    }

    pub fn ended(&self) -> impl ExactSizeIterator<Item = usize> {
        self.ended.iter().map(|ended| ended.trial)
    }

    pub fn end(&mut self, trial: usize, Outcome { numbers, board }: Outcome) {
        let numbers = numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
        let ended = Ended { trial, numbers, board, seal: 0 };
        self.ended.push(Ended { seal: ended.digest(), ..ended });
    }

    pub(super) fn check(&self) -> Result<(), HuntError> {
        match self.ended.iter().find(|ended| ended.seal != ended.digest()) {
            Some(ended) => Err(HuntError::Damaged(format!("the outcome of run {} was changed", ended.trial))),
            None => Ok(()),
        }
    }

    pub(super) fn record_in(&self, run: &mut Run) -> Result<(), HuntError> {
        for Ended { trial, numbers, board, .. } in &self.ended {
            let numbers = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>().ok();
            let stray = || HuntError::Damaged(format!("run {trial} is not of this study"));
            let numbers = numbers.filter(|_| *trial < run.trials()).ok_or_else(stray)?;
            run.record(*trial, Outcome { numbers, board: board.clone() });
        }
        Ok(())
    }
}
