//! `e2 count`

use std::{
    process::ExitCode,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

use edgewise::search::{Block, Count, Kernel, Scope, Tally};
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use crate::{input, output, running};

/// Placements between looks at Ctrl-C.
const SLICE: u64 = 1 << 21;

/// Count every way to fill the board, or a block of it, without a break
#[derive(clap::Args)]
#[command(
    after_help = "The whole official board would take far longer than a lifetime: give --block, or a puzzle
with many pins. Ctrl-C prints the figures so far, with exit status 130.

Examples:
  e2 count --puzzle none --block 0,0,3,3
  e2 count --block 0,0,4,4 --kernel scalar --threads 1
  e2 count --puzzle first-rows.json --json"
)]
pub struct Arguments {
    #[command(flatten)]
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
pub struct Counted {
    pub fillings: u64,
    pub placements: u64,
    /// Pins included.
    most_cells_filled: usize,
    /// False if the count was interrupted, and its figures are lower bounds.
    complete: bool,
    pub seconds: f64,
    kernel: &'static str,
    threads: usize,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let puzzle = arguments.puzzle.open_or_five()?;
    let scope =
        arguments.block.map_or_else(|| Scope::whole(&puzzle), |block| Scope::block(&puzzle, block))?;
    let kernel = match arguments.kernel {
        KernelChoice::Simd => Kernel::Simd,
        KernelChoice::Scalar => Kernel::Scalar,
    };
    running::catch_interrupt()?;
    let counted = count(&scope, kernel, arguments.threads.count(), &running::progress_bar(0))?;
    if arguments.json {
        output::json(&counted)?
    } else {
        output::text(&describe(&counted))?
    }
    Ok(ExitCode::from(if counted.complete { 0 } else { running::INTERRUPTED_STATUS }))
}

pub fn count(scope: &Scope, kernel: Kernel, threads: usize, bar: &ProgressBar) -> anyhow::Result<Counted> {
    let started = Instant::now();
    let count = Count::new(scope);
    let (next_task, tasks_done, placements) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(0));
    let count_tasks = || {
        let (mut counter, mut tally) = (count.counter(kernel), Tally::default());
        let tasks = std::iter::repeat_with(|| next_task.fetch_add(1, Relaxed));
        for task in tasks.take_while(|&task| task < count.tasks() && !running::is_interrupted()) {
            counter.start(&count, task);
            let (mut is_done, mut reported) = (false, 0);
            while !is_done && !running::is_interrupted() {
                is_done = counter.run(SLICE);
                let made = counter.tally().placements;
                placements.fetch_add(made - std::mem::replace(&mut reported, made), Relaxed);
            }
            tasks_done.fetch_add(is_done.into(), Relaxed);
            tally = tally + counter.tally();
        }
        tally
    };
    bar.set_length(count.tasks() as u64);
    let show = || {
        let made = placements.load(Relaxed);
        let rate = made as f64 / started.elapsed().as_secs_f64() / 1e6;
        bar.set_position(tasks_done.load(Relaxed) as u64);
        bar.set_message(format!("{} placements, {rate:.0} M/s", HumanCount(made)));
    };
    let tally = count.trunk() + running::on_threads(vec![&count_tasks; threads], show)?.into_iter().sum();
    Ok(Counted {
        fillings: tally.fillings,
        placements: tally.placements,
        most_cells_filled: scope.pins_inside() + tally.deepest,
        complete: tasks_done.into_inner() == count.tasks(),
        seconds: started.elapsed().as_secs_f64(),
        kernel: kernel.name(),
        threads,
    })
}

fn describe(counted: &Counted) -> String {
    let bound = if counted.complete { "" } else { "at least " };
    let rate = counted.placements as f64 / counted.seconds / 1e6;
    [
        format!("fillings    {bound}{}", HumanCount(counted.fillings)),
        format!("placements  {bound}{}", HumanCount(counted.placements)),
        format!("deepest     {bound}{} cells", counted.most_cells_filled),
        format!("seconds     {:.2} ({rate:.0} M placements/s)", counted.seconds),
        format!("kernel      {}", counted.kernel),
        format!("threads     {}", counted.threads),
    ]
    .join("\n")
}
