//! `e2 bench`

use std::{fs::File, path::PathBuf, process::ExitCode, time::Instant};

use anyhow::{Context, ensure};
use edgewise::{
    bench::{Machine, Measure, REPEATS, Results, Runner, Sample, Table, has_time_for},
    search::{Kernel, signature},
};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::{input, output, running};

/// Measure this machine, in under a minute
#[derive(clap::Args)]
#[command(after_help = "The signature sums up what the searches do, and is the same on every platform.
Ctrl-C prints the figures so far, with exit status 130.

Examples:
  e2 bench
  e2 bench --save before.json
  e2 bench --compare before.json --markdown
  e2 bench --signature")]
pub struct Arguments {
    /// Print the signature alone, without measuring speed
    #[arg(long, conflicts_with_all = ["compare", "save", "markdown"])]
    signature: bool,
    /// Show the figures beside those that --save or --json wrote
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    compare: Option<PathBuf>,
    /// Also write the JSON to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Rounds over all the measures; a slow machine makes fewer
    #[arg(long, value_name = "N", default_value_t = REPEATS as u8, value_parser = clap::value_parser!(u8).range(1..=REPEATS as i64))]
    repeats: u8,
    #[command(flatten)]
    threads: running::Threads,
    /// Print Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let read = |path: &PathBuf| {
        let text = File::open(path).map_err(Into::into).and_then(input::text_of);
        text.and_then(|text| Ok(Results::read(&text)?)).with_context(|| path.display().to_string())
    };
    let earlier = arguments.compare.as_ref().map(read).transpose()?;
    let [scalar, simd] = [Kernel::Scalar, Kernel::Simd].map(signature);
    ensure!(
        scalar == simd,
        "the kernels disagree: scalar gives {scalar}, {} gives {simd}",
        Kernel::Simd.name()
    );
    if arguments.signature && !arguments.json {
        return output::text(&simd).map(|()| ExitCode::SUCCESS);
    }

    running::catch_interrupt()?;
    let repeats = if arguments.signature { 0 } else { arguments.repeats.into() };
    let results = Results::new(machine(), simd, &take_samples(repeats, arguments.threads.count(), started)?);
    let columns: Vec<_> = [("This run", &results)]
        .into_iter()
        .chain(earlier.as_ref().map(|earlier| ("Earlier", earlier)))
        .collect();
    match Table::new(&columns) {
        _ if arguments.json => output::json(&results)?,
        table if arguments.markdown => output::text(&table.markdown())?,
        table => output::text(&table.text())?,
    }
    if let Some(path) = &arguments.save {
        std::fs::write(path, serde_json::to_string(&results)? + "\n")
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(ExitCode::from(if running::is_interrupted() { running::INTERRUPTED_STATUS } else { 0 }))
}

fn machine() -> Machine {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    Machine {
        processor: brand.unwrap_or("unknown").into(),
        system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        cores: running::cores(),
    }
}

/// Each round takes every measure in turn, so that a busy spell does not fall on one alone.
fn take_samples(repeats: usize, threads: usize, started: Instant) -> anyhow::Result<Vec<Sample>> {
    let rounds: Vec<_> = (0..repeats).map(|round| Measure::of_round(round, threads)).collect();
    let (bar, mut samples) = (running::progress_bar(rounds.concat().len() as u64), Vec::new());
    for (round, measures) in rounds.into_iter().enumerate() {
        if !has_time_for(round, started.elapsed().as_secs_f64()) {
            break;
        }
        for measure in measures {
            let sample = take_sample(measure)?;
            if running::is_interrupted() {
                return Ok(samples);
            }
            samples.push(sample);
            bar.inc(1);
        }
    }
    Ok(samples)
}

fn take_sample(measure: Measure) -> anyhow::Result<Sample> {
    let runners: Vec<Runner> = (0..measure.threads()).map(|_| Runner::new(measure)).collect();
    let (tasks, started) = (running::Queue::new((0..runners[0].tasks()).collect()), Instant::now());
    let work = |mut runner: Runner| {
        let amount = |task| {
            runner.begin(task);
            running::until_interrupted(|| runner.advance())
        };
        std::iter::from_fn(|| tasks.take()).map_while(amount).collect::<Vec<u64>>()
    };
    let amounts = running::on_threads(runners.into_iter().map(|runner| || work(runner)), || ())?.concat();
    Ok(Sample { measure, amounts, seconds: started.elapsed().as_secs_f64() })
}
