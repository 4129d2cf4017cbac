//! `e2 solve`

use std::{
    process::ExitCode,
    sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use edgewise::{
    puzzle::Board,
    search::{Attempt, Kernel, Lane, LaneSpec, Scope, SolveReport},
};

use crate::{input, output, running};

const DEFAULT_MEMORY: u64 = 2_000_000_000;
/// With less memory than this for each, fewer threads search better.
const MEMORY_FOR_A_THREAD: u64 = 32_000_000;

/// Search for the best board in a given time
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C prints the best board so far. A perfect board ends the search at once.

Examples:
  e2 solve
  e2 solve --puzzle starter --time 60s --json
  e2 solve --puzzle clue-2
  e2 solve --puzzle five --attempt beam:7:100000")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
    /// How long to search: 500ms, 60s, 2h
    #[arg(long, value_name = "T", default_value = "10s", value_parser = running::duration)]
    time: Duration,
    #[command(flatten)]
    threads: running::Threads,
    /// Where the search's random choices start [default: a fresh seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The most memory to use, for all threads together: 500MB, 8GB [default: 2GB]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| parse_size::parse_size(text))]
    memory: Option<u64>,
    /// Run this one attempt to its end, as the `repeat` line of a solve does
    #[arg(long, value_name = "A", conflicts_with_all = ["time", "threads"])]
    attempt: Option<Attempt>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let puzzle = arguments.puzzle.open_or_five()?;
    let scope = Scope::whole(&puzzle)?;
    let seed = arguments.seed.map_or_else(running::fresh_seed, Ok)?;
    let memory = arguments.memory.unwrap_or(DEFAULT_MEMORY);
    let mut words = arguments.puzzle.words();
    words.extend(
        arguments.memory.filter(|&memory| memory > DEFAULT_MEMORY).map(|memory| format!("--memory={memory}")),
    );
    let words = shlex::try_join(words.iter().map(String::as_str))?;

    let started = Instant::now();
    let (board, attempt) = match &arguments.attempt {
        Some(attempt) => (repeat(&scope, attempt, memory)?, attempt.clone()),
        None => search(&scope, arguments.threads.count(), seed, arguments.time, memory)?,
    };
    let solved = SolveReport::new(&board, &puzzle, &words, &attempt, seed, started.elapsed().as_secs_f64());
    if arguments.json {
        output::json(&solved)?;
    } else {
        output::text(&output::describe(&solved.report, puzzle.size()))?;
        output::text(&format!(
            "seed     {seed}\nseconds  {:.2}\nrepeat   {}",
            solved.seconds, solved.repeat
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn repeat(scope: &Scope, attempt: &Attempt, memory: u64) -> anyhow::Result<Board> {
    let mut run = attempt.start(scope, Kernel::Simd, memory)?;
    let bar = running::progress_bar(1000);
    while !run.run(1 << 20) {
        bar.set_position((run.progress() * 1000.0) as u64);
    }
    match run.board() {
        Some(board) => Ok(board),
        None => bail!("the attempt {attempt} finds no board for this puzzle"),
    }
}

fn search(
    scope: &Scope,
    threads: usize,
    seed: u64,
    time: Duration,
    memory: u64,
) -> anyhow::Result<(Board, Attempt)> {
    let lanes = (threads as u64).min(memory / MEMORY_FOR_A_THREAD).max(1);
    if lanes < threads as u64 {
        output::message(&format!(
            "note: the memory cap leaves room for {lanes} of {threads} threads; raise it with --memory"
        ));
    }
    let spec = |index| LaneSpec { seed, index, seconds: time.as_secs_f64(), memory: memory / lanes };
    let lanes: Vec<Lane> =
        (0..lanes as usize).map(|index| Lane::new(scope, spec(index))).collect::<Result<_, _>>()?;

    running::catch_interrupt()?;
    let (is_solved, best_score, states) = (AtomicBool::new(false), AtomicUsize::new(0), AtomicU64::new(0));
    let started = Instant::now();
    let run_lane = |mut lane: Lane| {
        while !lane.is_finished() && !is_solved.load(Relaxed) {
            if running::is_interrupted() {
                lane.hurry();
            }
            let states_before = lane.states();
            if lane.advance(started.elapsed().as_secs_f64())
                && let Some(best) = lane.best()
            {
                best_score.fetch_max(best.score, Relaxed);
                is_solved.fetch_or(best.is_optimal, Relaxed);
            }
            states.fetch_add(lane.states() - states_before, Relaxed);
        }
        lane.best().cloned()
    };
    let bar = running::progress_bar(time.as_millis().try_into().unwrap_or(u64::MAX));
    let show = || {
        let rate = states.load(Relaxed) as f64 / started.elapsed().as_secs_f64() / 1e6;
        bar.set_position(started.elapsed().as_millis() as u64);
        bar.set_message(format!(
            "best {} of {}, {rate:.1} M states/s",
            best_score.load(Relaxed),
            scope.size().seam_count()
        ));
    };
    let found = running::on_threads(lanes.into_iter().map(|lane| || run_lane(lane)), show)?;
    let best =
        found.into_iter().flatten().max_by_key(|found| found.score).context("the search gave no board")?;
    Ok((best.board, best.attempt))
}
