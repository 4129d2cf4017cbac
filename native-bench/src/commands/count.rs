//! `e2 count`

use std::{
    process::ExitCode,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use edgewise::{
    hunt::{Hunt, Job, Progress, Tasks},
    search::{Block, Count, Kernel, Scope, Tally},
};
use indicatif::HumanCount;
use serde::Serialize;

use crate::{
    input, output, running,
    sitting::{HuntArguments, Sitting},
};

/// Placements between looks at Ctrl-C.
const SLICE: u64 = 1 << 21;
/// Subtrees to ask for, so that the threads end together.
const TASKS_FOR_A_THREAD: usize = 512;
/// A hunt saves only whole subtrees, so it asks for more. Saved counts depend on this number.
const TASKS_FOR_A_SHARD: usize = 16_384;

/// Count every way to fill the board, or a block of it, without a break
#[derive(clap::Args)]
#[command(
    after_help = "The whole official board would take far longer than a lifetime: give --block, or a puzzle
with many pins. Ctrl-C prints the figures so far, with exit status 130.

Examples:
  e2 count --puzzle none --block 0,0,3,3
  e2 count --block 0,0,4,4 --kernel scalar --threads 1
  e2 count --puzzle first-rows.json --json
  e2 count --block 0,0,4,4 --shard 3/8 --out part-3 --resume"
)]
pub struct Arguments {
    #[command(flatten)]
    hunt: HuntArguments,
    #[command(flatten, next_help_heading = None)]
    puzzle: input::PuzzleArguments,
    /// Fill only this rectangle; X and Y count from 0
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    block: Option<Block>,
    /// The batched SIMD search, or the scalar backtracker
    #[arg(long, value_enum, default_value = "simd")]
    kernel: KernelChoice,
    #[command(flatten)]
    threads: running::Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KernelChoice {
    Simd,
    Scalar,
}

#[derive(Serialize)]
pub struct Totals {
    fillings: u64,
    placements: u64,
    /// Pins included.
    most_cells_filled: usize,
    /// False if subtrees are left, and the figures are lower bounds.
    complete: bool,
    seconds: f64,
}

#[derive(Serialize)]
struct Counted {
    #[serde(flatten)]
    totals: Totals,
    kernel: &'static str,
    threads: usize,
}

impl Totals {
    pub fn new(
        scope: &Scope,
        Tally { fillings, placements, deepest, .. }: Tally,
        complete: bool,
        seconds: f64,
    ) -> Totals {
        Totals { fillings, placements, most_cells_filled: scope.pins_inside() + deepest, complete, seconds }
    }

    pub fn describe(&self) -> String {
        let bound = if self.complete { "" } else { "at least " };
        let rate = self.placements as f64 / self.seconds / 1e6;
        [
            format!("fillings    {bound}{}", HumanCount(self.fillings)),
            format!("placements  {bound}{}", HumanCount(self.placements)),
            format!("deepest     {bound}{} cells", self.most_cells_filled),
            format!("seconds     {:.2} ({rate:.0} M placements/s)", self.seconds),
        ]
        .join("\n")
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (puzzle, block) = (arguments.puzzle.open_or_five()?, arguments.block);
    let scope = Scope::block_or_whole(&puzzle, block)?;
    let kernel = match arguments.kernel {
        KernelChoice::Simd => Kernel::Simd,
        KernelChoice::Scalar => Kernel::Scalar,
    };
    let (threads, shard, is_hunt) =
        (arguments.threads.count(), arguments.hunt.shard(), arguments.hunt.out.is_some());
    let started = std::time::Instant::now();
    let count = Count::with_tasks(
        &scope,
        if is_hunt { TASKS_FOR_A_SHARD * shard.of() } else { TASKS_FOR_A_THREAD * threads },
    );
    let cutting = started.elapsed().as_secs_f64();
    let begun = Tasks::with_trunk(if shard.index() == 1 { count.trunk() } else { Tally::default() });
    let job = Job::Count { puzzle, block, tasks: count.tasks() };
    let sitting = arguments.hunt.sit(Hunt::new(job, shard, Progress::Count(begun)))?;
    sitting.save()?;
    running::catch_interrupt()?;
    let cut_short = count_tasks(&count, kernel, threads, &sitting)?;
    let (saved, hunt) = (sitting.save(), sitting.hunt());

    let complete = hunt.gaps().unfinished.is_empty();
    let totals = Totals::new(&scope, hunt.tally() + cut_short, complete, cutting + hunt.seconds());
    if arguments.json {
        output::json(&Counted { totals, kernel: kernel.name(), threads })?;
    } else {
        output::text(&format!(
            "{}\nkernel      {}\nthreads     {threads}",
            totals.describe(),
            kernel.name()
        ))?;
    }
    arguments.hunt.note_shard();
    saved.map(|()| ExitCode::from(if complete { 0 } else { running::INTERRUPTED_STATUS }))
}

fn with_tasks<T>(sitting: &Sitting, use_tasks: impl FnOnce(&mut Tasks) -> T) -> T {
    sitting.with_part(|part| match &mut part.progress {
        Progress::Count(tasks) => use_tasks(tasks),
        _ => unreachable!("the hunt was checked to be a count"),
    })
}

/// Ends the shard's tasks, and gives the tally of those that Ctrl-C cut short.
fn count_tasks(count: &Count, kernel: Kernel, threads: usize, sitting: &Sitting) -> anyhow::Result<Tally> {
    let shard = sitting.with_part(|part| part.shard);
    let own = shard.count_of(count.tasks());
    let (left, placements) =
        (running::Queue::new(with_tasks(sitting, |tasks| tasks.left(own))), AtomicU64::new(0));
    let work = || {
        let mut counter = count.counter(kernel);
        while let Some(task) = left.take() {
            counter.start(count, shard.task(task));
            let (mut is_done, mut reported) = (false, 0);
            while !is_done {
                if running::is_interrupted() {
                    return counter.tally();
                }
                is_done = counter.run(SLICE);
                let made = counter.tally().placements;
                placements.fetch_add(made - std::mem::replace(&mut reported, made), Relaxed);
            }
            with_tasks(sitting, |tasks| tasks.end(task, counter.tally()));
        }
        Tally::default()
    };
    let bar = running::progress_bar(own as u64);
    let tick = || {
        sitting.save_if_due();
        let made = placements.load(Relaxed);
        bar.set_position(with_tasks(sitting, |tasks| tasks.ended()) as u64);
        bar.set_message(format!(
            "{} placements, {:.0} M/s",
            HumanCount(made),
            made as f64 / sitting.seconds() / 1e6
        ));
    };
    Ok(running::on_threads(vec![&work; threads], tick)?.into_iter().sum())
}
