//! A count as a job of tasks: one for each of a shard's subtrees.

use serde::{Deserialize, Serialize};

use crate::{
    formats::numbers::grouped,
    run::{
        Clock, Problem, RunError, TaskReport, Tasks,
        hunt::{Shard, Subtrees},
        remote::Portable,
    },
    search::{Block, Count, Counter, Filling, Kernel, Scope, Tally},
};

/// Placements: a millisecond or so.
const STEP: u64 = 1 << 16;
/// Subtrees to ask for in a page.
const TASKS: usize = 1024;

pub struct CountJob {
    pub count: Count,
    pub kernel: Kernel,
    pub shard: Shard,
    /// Bytes, for each worker.
    pub memory: u64,
    /// How many of the first fillings to keep, in the order of the tasks.
    pub keep: usize,
}

#[derive(Serialize, Deserialize)]
pub struct CountPlan {
    pub problem: Problem,
    pub block: Option<Block>,
    pub distinct: bool,
    pub keep: usize,
}

pub struct CountWorker {
    counter: Counter,
    /// The highest task that it has begun, and the fillings that it has sent from all.
    highest: usize,
    sent: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Subtree {
    tally: Tally,
    /// Since the last report.
    pub fillings: Vec<Filling>,
}

pub struct Counted {
    /// What a ledger keeps.
    pub ended: Subtrees,
    under_way: Vec<(usize, Tally)>,
    /// Each with its task, in rising order.
    pub(super) kept: Vec<(usize, Filling)>,
}

impl Counted {
    pub fn resumed(ended: Subtrees) -> Counted {
        Counted { ended, under_way: Vec::new(), kept: Vec::new() }
    }

    /// With the subtrees under way, as far as they have come.
    pub fn tally(&self) -> Tally {
        self.ended.tally + self.under_way.iter().map(|&(_, tally)| tally).sum()
    }
}

impl CountWorker {
    pub fn report(&mut self) -> Subtree {
        let fillings = self.counter.take_fillings();
        self.sent = self.sent.saturating_add(fillings.len());
        Subtree { tally: self.counter.tally(), fillings }
    }
}

impl Tasks for CountJob {
    type Worker = CountWorker;
    type Output = Subtree;
    type Total = Counted;

    fn count(&self) -> usize {
        self.shard.count_of(self.count.tasks())
    }

    fn total(&self) -> Counted {
        let trunk = if self.shard.index() == 1 { self.count.trunk() } else { Tally::default() };
        Counted::resumed(Subtrees::with_trunk(trunk))
    }

    fn is_due(&self, counted: &Counted, task: usize) -> bool {
        !counted.ended.has_ended(task)
    }

    fn reduce(&self, counted: &mut Counted, report: TaskReport<Subtree>) {
        let TaskReport { task, output: Subtree { tally, fillings }, has_ended } = report;
        counted.under_way.retain(|&(other, _)| other != task);
        if has_ended {
            counted.ended.end(task, tally);
        } else {
            counted.under_way.push((task, tally));
        }
        let mut later = counted.kept.split_off(counted.kept.partition_point(|&(other, _)| other <= task));
        counted.kept.extend(fillings.into_iter().map(|filling| (task, filling)));
        counted.kept.append(&mut later);
        counted.kept.truncate(self.keep);
    }

    fn worker(&self) -> CountWorker {
        CountWorker { counter: self.count.counter_within(self.kernel, self.memory), highest: 0, sent: 0 }
    }

    fn begin(&self, worker: &mut CountWorker, task: usize) {
        // What it has sent from earlier tasks goes ahead of this one's fillings.
        let ahead = if task > worker.highest { worker.sent } else { 0 };
        worker.highest = worker.highest.max(task);
        worker.counter.start_listing(&self.count, self.shard.task(task), self.keep.saturating_sub(ahead));
    }

    fn advance(&self, worker: &mut CountWorker, _clock: Clock) -> Option<Subtree> {
        worker.counter.run(STEP).then(|| worker.report())
    }

    fn so_far(&self, worker: &mut CountWorker) -> Option<Subtree> {
        Some(worker.report())
    }

    fn describe(&self, counted: &Counted) -> String {
        let tally = counted.tally();
        format!("{} fillings, {} placements", grouped(tally.fillings), grouped(tally.placements))
    }
}

impl Portable for CountJob {
    const NAME: &str = "count";
    const TAKES_MEMORY: bool = true;
    type Plan = CountPlan;

    fn from_plan(CountPlan { problem, block, distinct, keep }: CountPlan) -> Result<CountJob, RunError> {
        let mut scope = problem.scope()?;
        if let Some(block) = block {
            scope = Scope::block(scope.puzzle(), block)?;
        }
        Ok(CountJob {
            count: if distinct { Count::distinct(&scope, TASKS) } else { Count::with_tasks(&scope, TASKS) },
            kernel: Kernel::Simd,
            shard: Shard::WHOLE,
            memory: u64::MAX,
            keep,
        })
    }

    /// The backtracker needs next to none.
    fn within(self, memory: u64) -> CountJob {
        let kernel =
            if memory < self.count.min_counter_bytes(self.kernel) { Kernel::Scalar } else { self.kernel };
        CountJob { kernel, memory, ..self }
    }
}
