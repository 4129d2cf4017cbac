//! `e2 bench`

use std::{process::ExitCode, time::Instant};

use anyhow::ensure;
use edgewise::{
    puzzle::Puzzle,
    search::{Attempt, Kernel, Scope, signature, workload},
};
use indicatif::ProgressBar;
use serde::Serialize;

use super::count::count;
use crate::{output, running};

const PINNED_CELLS: usize = 116;
const BEAM: &str = "beam:1:100000";

/// Measure each kernel on one thread, and print the signature that every platform must agree on
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  e2 bench\n  e2 bench --json\n  e2 bench --signature")]
pub struct Arguments {
    /// Print the signature alone, without measuring speed
    #[arg(long)]
    signature: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Results {
    signature: String,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    kernel: &'static str,
    placements: u64,
    seconds: f64,
    placements_per_second: u64,
    beam_states_per_second: u64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let [scalar, simd] = [Kernel::Scalar, Kernel::Simd].map(signature);
    ensure!(
        scalar == simd,
        "the kernels disagree: scalar gives {scalar}, {} gives {simd}",
        Kernel::Simd.name()
    );
    let kernels = if arguments.signature { &[][..] } else { &[Kernel::Scalar, Kernel::Simd] };
    let rows =
        kernels.iter().map(|&kernel| measure(kernel, &running::progress_bar(0))).collect::<Result<_, _>>()?;
    let results = Results { signature: simd, rows };
    match (arguments.json, arguments.signature) {
        (true, _) => output::json(&results)?,
        (false, true) => output::text(&results.signature)?,
        (false, false) => output::text(&describe(&results))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn measure(kernel: Kernel, bar: &ProgressBar) -> anyhow::Result<Row> {
    let counted = count(&workload(PINNED_CELLS), kernel, 1, bar)?;
    let five = Scope::whole(&Puzzle::named("five").expect("five is built in"))?;
    let started = Instant::now();
    let mut beam = BEAM.parse::<Attempt>()?.start(&five, kernel, u64::MAX)?;
    beam.run(u64::MAX);
    Ok(Row {
        kernel: kernel.name(),
        placements: counted.placements,
        seconds: counted.seconds,
        placements_per_second: (counted.placements as f64 / counted.seconds) as u64,
        beam_states_per_second: (beam.states() as f64 / started.elapsed().as_secs_f64()) as u64,
    })
}

fn describe(results: &Results) -> String {
    let mut lines =
        vec![format!("signature {}\n\nkernel    M placements/s  M beam states/s", results.signature)];
    lines.extend(results.rows.iter().map(|row| {
        let [placements, states] =
            [row.placements_per_second, row.beam_states_per_second].map(|rate| rate as f64 / 1e6);
        format!("{:<10}{placements:>14.1}{states:>17.1}", row.kernel)
    }));
    lines.join("\n")
}
