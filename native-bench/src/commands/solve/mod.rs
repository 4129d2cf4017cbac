//! `e2 solve`

mod kept;
mod saved;
mod threads;

use std::process::ExitCode;

use anyhow::{bail, ensure};
use clap::{ArgMatches, FromArgMatches};
use edgewise::{
    features::solve::{
        self, DECLARATION, SolveReport,
        job::{RepeatAttempt, Solve},
        setup::{self, Setup},
    },
    run::{
        Settings,
        hunt::{Finds, Hunt, Job, Progress},
    },
};
use kept::{KeepArguments, KeptFile};
use saved::SavedSolve;
use threads::Threads;

use super::declared::{Declared, Hunting};
use crate::{checkpoints, driver, interrupt, output, settings};

#[derive(clap::Args)]
struct Arguments {
    #[command(flatten)]
    hunting: Hunting,
    #[command(flatten)]
    keep: KeepArguments,
}

pub fn declared() -> Declared {
    Declared { command: settings::subcommand::<Arguments>(&DECLARATION), run }
}

fn run(matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    let Arguments { hunting: Hunting { running, hunt: folder }, keep } =
        Arguments::from_arg_matches(matches)?;
    let settings = settings::read(Settings::new(DECLARATION.parameters), matches)?;
    let setup = Setup::read(&settings)?;
    for note in setup.notes() {
        output::message(&format!("note: {note}"));
    }
    let Setup { puzzle, scope, score_before, .. } = setup;
    let (objective, keeping) = (scope.steering().objective, keep.keeping());
    let (most, unit) = (objective.perfect(puzzle.size()), objective.unit());
    ensure!(
        keeping.is_none_or(|keeping| keeping.min_score <= most),
        "no board can be kept: this one has {most} {unit}"
    );
    let (target, given_seed) =
        (settings.optional("target", Settings::count)?, settings.optional("seed", Settings::number)?);
    ensure!(target <= Some(most), "no board can reach the target: this one has {most} {unit}");
    let (seed, memory) = (given_seed.map_or_else(driver::fresh_seed, Ok)?, settings.memory()?);
    let print = |mut report: SolveReport| {
        report.score_before = score_before;
        if running.json { output::json(&report) } else { output::text(&report.describe()) }
    };

    if let Some(attempt) = settings.optional("attempt", Settings::parsed)? {
        let Threads { bytes, helpers, .. } =
            Threads::of_one_beam(memory, running.threads.count()).making_room_for(&attempt, &scope);
        let job = RepeatAttempt { scope, attempt, memory: bytes };
        if job.attempt.is_migrated() {
            output::message("note: an earlier engine began this beam, so no build gives its board again");
        } else if job.attempt.is_beam() {
            running.note_if_for_the_first_beam();
        }
        let workers = driver::workers(&job, 1, &driver::stopwatch())?;
        let helpers = workers.iter().flatten().flat_map(|run| (0..helpers).map(|_| run.helper())).collect();
        let (best, status) = threads::with_helpers(helpers, || driver::run_search(&job, workers, || ()))??;
        match best.found() {
            Some(board) => print(SolveReport::of(
                board,
                &puzzle,
                seed,
                &status,
                solve::repeat(&settings, seed, &job.attempt),
            ))?,
            None if status.is_done() => bail!("the attempt {} finds no board for this puzzle", job.attempt),
            None => return Ok(interrupt::STATUS.into()),
        }
        return Ok(ExitCode::SUCCESS);
    }

    let fresh = Progress::Solve(Finds { seed, ..Finds::default() });
    let journal = folder.open(Hunt::new(
        Job::Solve { puzzle: puzzle.clone(), steering: scope.steering().clone() },
        folder.shard(),
        fresh,
    ))?;
    let hunt = journal.hunt();
    let seed = hunt.part().finds().map_or(seed, |finds| finds.seed);
    ensure!(given_seed.is_none_or(|given| given == seed), "that hunt has the seed {seed}: leave --seed out");
    let mut threads = Threads::of_solve(&scope, memory, running.threads.count());
    if let Some(attempt) = journal.folder.as_ref().and_then(checkpoints::saved_attempt) {
        threads = threads.making_room_for(&attempt, &scope);
    }
    let (seed, seconds) = (hunt.part().run_seed(seed), settings.seconds("time")?);
    let solve = Solve { scope, seed, seconds, memory: threads.bytes, target };
    let kept = journal
        .folder
        .as_ref()
        .zip(keeping)
        .map(|(folder, keeping)| KeptFile::open(folder, (&puzzle, objective), keeping));
    let run = SavedSolve {
        solve,
        journal: &journal,
        settings: &settings,
        kept: kept.transpose()?,
        dead_end: Default::default(),
    };
    run.run(&threads)?;

    let saved = journal.save().and(run.kept.as_ref().map_or(Ok(()), KeptFile::save_at_end));
    let Some(mut report) = SolveReport::of_hunt(&journal.hunt()) else {
        output::message(&format!(
            "error: {}",
            setup::no_board(&run.solve.scope, *driver::locked(&run.dead_end))
        ));
        return saved.map(|()| ExitCode::FAILURE);
    };
    report.states.take_if(|_| journal.folder.is_none());
    report.kept = run.kept.as_ref().map(KeptFile::count);
    print(report)?;
    saved.map(|()| ExitCode::SUCCESS)
}
