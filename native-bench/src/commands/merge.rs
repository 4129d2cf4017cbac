//! `e2 merge`

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use edgewise::{
    hunt::{Gaps, Hunt, Job, LEDGER},
    search::Scope,
    study::{Run, Spec},
};
use serde::Serialize;

use super::{count::Totals, solve::Solved, study};
use crate::{
    folder::{self, Folder},
    output,
};

/// Join the folders of a hunt's shards, or say how one hunt stands
#[derive(clap::Args)]
#[command(
    after_help = "Boards are scored again, and counts are summed exactly. If shards are missing or unfinished, it
names them and prints what there is, with exit status 1. The hunts may still be running.

Examples:
  e2 merge part-*
  e2 merge part-* --out all --json"
)]
pub struct Arguments {
    /// Folders that --out made
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Also save the joined hunt in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Merged<'a, T> {
    kind: &'static str,
    #[serde(flatten)]
    result: T,
    shards: usize,
    #[serde(flatten)]
    gaps: &'a Gaps,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let read = |path: &PathBuf| {
        let name = path.display().to_string();
        ensure!(path.is_dir(), "{name}: no such folder");
        let hunt = folder::read_ledger(path)?;
        if hunt.is_none() {
            output::message(&format!("warning: {name} holds no {LEDGER}, and is left out"));
        }
        Ok(hunt.map(|hunt| (name, hunt)))
    };
    let hunts: Vec<_> = arguments.folders.iter().map(read).collect::<Result<_, _>>()?;
    let hunt = Hunt::merge(hunts.into_iter().flatten().collect())?;
    let (gaps, folder) = (hunt.gaps(), arguments.out.as_ref().map(|path| save(&hunt, path)).transpose()?);
    gaps.sentences(hunt.shards()).iter().for_each(|gap| output::message(&format!("warning: {gap}")));

    match &hunt.job {
        Job::Solve { puzzle } => {
            let solved = Solved::of(&hunt, puzzle)?;
            print(arguments, &hunt, &solved.describe(puzzle), solved)?;
        }
        Job::Count { puzzle, block, .. } => {
            let scope = Scope::block_or_whole(puzzle, *block)?;
            let totals = Totals::new(&scope, hunt.tally(), gaps.is_empty(), hunt.seconds());
            print(arguments, &hunt, &totals.describe(), totals)?;
        }
        Job::Study { study: name, settings } => {
            let spec = Spec::from_query(name, settings)?;
            let report = hunt.report(Run::new(&spec)?)?;
            folder.iter().try_for_each(|folder| study::save(&spec, &report, folder.path()))?;
            print(arguments, &hunt, &study::describe(&report), report)?;
        }
    }
    Ok(ExitCode::from(u8::from(!gaps.is_empty())))
}

fn print(arguments: &Arguments, hunt: &Hunt, text: &str, result: impl Serialize) -> anyhow::Result<()> {
    if arguments.json {
        output::json(&Merged { kind: hunt.job.kind(), result, shards: hunt.shards(), gaps: &hunt.gaps() })
    } else {
        output::text(text)
    }
}

/// An earlier merge may be replaced by one that holds all it did, but a run's own folder never.
fn save(hunt: &Hunt, path: &Path) -> anyhow::Result<Folder> {
    let folder = Folder::lock(path)?;
    if let Some(earlier) = folder::read_ledger(path)? {
        hunt.check_replaces(&earlier).with_context(|| format!("cannot save in {}", path.display()))?;
    }
    folder.save_ledger(hunt)?;
    folder.save_files(hunt)?;
    Ok(folder)
}
