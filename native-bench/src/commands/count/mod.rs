//! `e2 count`

mod list;
mod watched;

use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;
use clap::{ArgMatches, FromArgMatches};
use edgewise::{
    features::count::{CountJob, CountReport, Counted, DECLARATION, Limits},
    formats::numbers::grouped,
    run::{
        Settings, Tasks,
        hunt::{Hunt, Job, LEDGER, Progress},
    },
    search::{Count, Kernel, Scope},
};
use list::List;
use serde::Serialize;
use watched::Watched;

use super::declared::{Declared, Hunting};
use crate::{driver, interrupt, memory::Share, output, settings};

/// Subtrees to ask for, so that the threads end together.
const TASKS_FOR_A_THREAD: usize = 512;
/// A hunt saves only whole subtrees, so it asks for more. Saved counts depend on this number.
const TASKS_FOR_A_SHARD: usize = 16_384;
/// Unless a cap is given, so that no thread of a large machine stands idle.
const MEMORY_FOR_A_THREAD: u64 = 100_000_000;

pub fn declared() -> Declared {
    Declared { command: settings::subcommand::<Arguments>(&DECLARATION), run }
}

#[derive(clap::Args)]
struct Arguments {
    /// Write each filling as it is found, a board a line: JSON, or links if the name ends in .txt. With -, the lines go to
    /// standard output and the figures to standard error
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    hunting: Hunting,
}

impl Arguments {
    fn check(&self, limits: Limits) -> anyhow::Result<()> {
        let (hunt, list) = (&self.hunting.hunt, self.list.as_ref());
        ensure!(
            hunt.out.is_none() || limits.fillings.is_none(),
            "--limit cannot go with --out, as a hunt keeps whole subtrees: bound its run with --time"
        );
        ensure!(
            list.is_none() || !hunt.resume,
            "--list cannot go with --resume, which would list some fillings twice and others not at all: \
             split a long list with --shard, and run a shard that was cut short again in a new folder"
        );
        ensure!(
            hunt.out.is_none() || list.is_none_or(|path| !path.ends_with(LEDGER)),
            "{LEDGER} is the name of a hunt's ledger, so give --list another"
        );
        Ok(())
    }
}

#[derive(Serialize)]
struct WithEngine {
    #[serde(flatten)]
    report: CountReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    listed: Option<u64>,
    kernel: &'static str,
    threads: usize,
}

impl WithEngine {
    fn describe(&self) -> String {
        let WithEngine { report, listed, kernel, threads } = self;
        let listed = listed.map(|lines| format!("listed      {}\n", grouped(lines))).unwrap_or_default();
        format!("{}\n{listed}kernel      {kernel}\nthreads     {threads}", report.describe())
    }
}

fn run(matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    let arguments = Arguments::from_arg_matches(matches)?;
    let Hunting { running, hunt: folder } = &arguments.hunting;
    let settings = settings::read(Settings::new(DECLARATION.parameters), matches)?;
    let (limits, distinct) = (Limits::of(&settings)?, settings.is_given("distinct"));
    arguments.check(limits)?;
    let (puzzle, block) = (settings.puzzle()?, settings.optional("block", Settings::parsed)?);
    let scope = Scope::block_or_whole(&puzzle, block)?;
    let kernel = if settings.choice("kernel")? == "simd" { Kernel::Simd } else { Kernel::Scalar };
    let (threads, shard, clock) = (running.threads.count(), folder.shard(), driver::stopwatch());
    let tasks =
        if folder.out.is_some() { TASKS_FOR_A_SHARD * shard.of() } else { TASKS_FOR_A_THREAD * threads };
    let count = if distinct { Count::distinct(&scope, tasks) } else { Count::with_tasks(&scope, tasks) };
    if distinct && !count.leaves_out_turns() {
        output::message("note: with these pins or this block, no filling is another turned as a whole");
    }
    let usual = if settings.is_given("memory") { 0 } else { threads as u64 * MEMORY_FOR_A_THREAD };
    let least = count.min_counter_bytes(kernel);
    let Share { threads, bytes } =
        Share::of(settings.memory()?.max(usual).saturating_sub(count.bytes()), threads, least);
    ensure!(
        bytes >= least,
        "this count needs {} MB of memory: raise --memory{}",
        (least + count.bytes()).div_ceil(1_000_000),
        if kernel == Kernel::Simd { ", or use --kernel scalar" } else { "" }
    );
    let keep = if arguments.list.is_some() { usize::MAX } else { 0 };
    let job = CountJob { count, kernel, shard, memory: bytes, keep };
    let cutting = clock();

    let fresh = Job::Count { puzzle, block, tasks: job.count.tasks(), distinct };
    let journal =
        folder.open(Hunt::new(fresh, shard, Progress::Count(job.total().ended)).with_cut(job.count.cut()))?;
    let Progress::Count(ended) = journal.with_part(|part| part.progress.clone()) else {
        unreachable!("the hunt was checked to be a count")
    };
    let list = arguments
        .list
        .as_ref()
        .map(|path| List::create(path, scope.puzzle(), limits.fillings))
        .transpose()?;
    let counted = Counted::resumed(ended);
    let watched = Watched::new(&job, &counted, list.as_ref(), limits, &clock);
    let counted =
        journal.run_tasks(&watched, counted, threads, |counted| Progress::Count(counted.ended.clone()))?;
    let (saved, hunt) = (journal.save(), journal.hunt());

    let report = CountReport::new(&scope, &hunt, counted.tally(), cutting + hunt.seconds()).cut_short(
        limits,
        watched.stop(),
        watched.time_left(&counted),
    );
    let result =
        WithEngine { report, listed: list.as_ref().map(List::lines), kernel: kernel.name(), threads };
    let printout = if running.json { serde_json::to_string(&result)? } else { result.describe() };
    if arguments.list.as_deref().is_some_and(list::is_standard_output) {
        output::message(&printout);
    } else {
        output::text(&printout)?;
    }
    folder.note_shard();
    saved?;
    list.as_ref().map_or(Ok(()), List::finish)?;
    Ok(ExitCode::from(if hunt.is_finished() || watched.stop().is_some() { 0 } else { interrupt::STATUS }))
}
