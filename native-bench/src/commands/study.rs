//! `e2 study`: a subcommand for each study of the library, with a flag for each of its settings.

use std::{collections::BTreeSet, fs, path::Path, process::ExitCode, time::Instant};

use anyhow::{Context, bail, ensure};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use edgewise::{
    formats::write,
    hunt::{Hunt, Job, LEDGER, Progress, Trials},
    puzzle::gallery,
    study::{Input, Kind, Parameter, Run, STUDIES, Spec, StudyReport, Trial},
    view::studies::charts,
};

use crate::{
    input, output, running,
    sitting::{HuntArguments, Sitting},
};

const CHART_WIDTH: u32 = 720;

const AFTER_HELP: &str =
    "Ctrl-C prints the rows from the runs that have ended. The same settings give the same rows,
here and in the browser.

Examples:
  e2 study race --published
  e2 study race --orders row-major,A1-F1.F2-F6.snake --seeds 100 --csv
  e2 study orders --time 1s --json
  e2 study hardness --sizes 3-6 --out results
  e2 study race --published --shard 3/8 --out part-3 --resume";

/// What every study takes.
#[derive(Args)]
#[command(next_help_heading = "Running and output")]
struct Common {
    #[command(flatten)]
    threads: running::Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the rows as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    hunt: HuntArguments,
}

/// The flags differ by study, so they stay as clap matched them.
pub struct Arguments(ArgMatches);

impl FromArgMatches for Arguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Arguments, clap::Error> {
        Ok(Arguments(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

impl Args for Arguments {
    fn augment_args(command: Command) -> Command {
        command
            .about("Run one of the labs' experiments")
            .after_help(AFTER_HELP)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommand_value_name("STUDY")
            .subcommand_help_heading("Studies")
            .subcommands(STUDIES.iter().map(|kind| subcommand(kind)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Arguments::augment_args(command)
    }
}

fn has_puzzle(kind: &Kind) -> bool {
    kind.parameters.iter().any(|parameter| matches!(parameter.input, Input::Puzzle))
}

fn reads_files(kind: &Kind) -> bool {
    kind.parameters.iter().any(|parameter| matches!(parameter.input, Input::Puzzle | Input::Board))
}

fn subcommand(kind: &Kind) -> Command {
    let mut command = Command::new(kind.name);
    for parameter in kind.parameters {
        command = match parameter.input {
            Input::Puzzle => input::PuzzleArguments::augment_args(command)
                .mut_arg("puzzle", |puzzle| puzzle.help(help(parameter).1)),
            _ => {
                let (value_name, help) = help(parameter);
                command.arg(
                    Arg::new(parameter.name)
                        .long(parameter.name)
                        .value_name(value_name)
                        .allow_negative_numbers(true)
                        .help(help),
                )
            }
        };
    }
    if reads_files(kind) && !has_puzzle(kind) {
        command = input::PuzzleArguments::augment_args(command);
    }
    let scale = kind.published_scale.iter().filter(|(_, value)| !value.is_empty());
    let scale: String = scale.map(|(name, value)| format!(" --{name} {value}")).collect();
    let published = Arg::new("published").long("published").action(clap::ArgAction::SetTrue);
    let published = published.help(format!("Start from the published scale:{scale}"));
    let examples = format!("Examples:\n  e2 study {0}\n  e2 study {0} --json --out results", kind.name);
    Common::augment_args(command.args((!scale.is_empty()).then_some(published)))
        .mut_arg("out", |out| {
            out.help("Also save the JSON, each table as CSV and each chart as SVG in this folder")
        })
        .about(kind.about)
        .after_help(examples)
}

/// A name for the flag's value, and its help.
fn help(&Parameter { label, default, input, .. }: &Parameter) -> (&'static str, String) {
    let names = input.names().unwrap_or_default().join(", ");
    let (value_name, detail) = match input {
        Input::Numbers(..) => ("LIST", ": numbers and ranges, such as 3-6,8".into()),
        Input::Duration => ("T", String::new()),
        Input::Puzzle => (
            "P",
            ": a built-in name, a file, or generated-SIDE-COLOURS-SEED or framed-SIDE-COLOURS-SEED".into(),
        ),
        Input::Board => ("BOARD", ": a gallery name, a link, a file or -".into()),
        Input::Orders => {
            ("LIST", format!(", with commas between them: all, {names}, or your own, such as A1-A6.B6.snake"))
        }
        Input::Names(_) => (
            "LIST",
            format!(", with commas between them: all, {names}; /accept=anneal and the like change one"),
        ),
        Input::Text => {
            ("LIST", ": ITERATIONS or START:ITERATIONS, one for all the variants or one for each".into())
        }
        _ => ("N", String::new()),
    };
    let default = if default.is_empty() { String::new() } else { format!(" [default: {default}]") };
    (value_name, format!("{label}{detail}{default}"))
}

fn spec(name: &str, matches: &ArgMatches) -> anyhow::Result<Spec> {
    let mut spec = Spec::new(name)?;
    if matches!(matches.try_get_one("published"), Ok(Some(true))) {
        spec = spec.at_published_scale()?;
    }
    let kind = spec.kind();
    let files = if reads_files(kind) {
        input::PuzzleArguments::from_arg_matches(matches)?
    } else {
        Default::default()
    };
    let puzzle = files.open()?;
    let puzzle_has_words = puzzle.is_some() && has_puzzle(kind);
    // That study's puzzle is the one to search, and has nothing to do with its board.
    let boards_puzzle = puzzle.as_ref().filter(|_| kind.name != "breaks");
    for &Parameter { name, input, default, .. } in kind.parameters {
        let given = matches.get_one::<String>(name).map(String::as_str);
        spec = match (
            input,
            given.or((matches!(input, Input::Board) && !default.is_empty()).then_some(default)),
        ) {
            (Input::Puzzle, _) => {
                let Some(puzzle) = &puzzle else { continue };
                let text = puzzle.name().map_or_else(|| write::puzzle_json(puzzle, None), String::from);
                spec.with(name, &text)?.read_from(name, files.words())?
            }
            (Input::Board, Some(source)) if gallery::find(source).is_none() || boards_puzzle.is_some() => {
                let opened = files.board(source, boards_puzzle)?;
                let text = write::board_json(&opened.board, &opened.puzzle, opened.name.as_deref());
                let mut words = vec![format!("--{name}"), source.into()];
                words.extend(files.given_words().into_iter().filter(|_| !puzzle_has_words));
                spec.with(name, &text)?.read_from(name, words)?
            }
            (_, Some(value)) => spec.with(name, value)?,
            (_, None) => spec,
        };
    }
    spec.check()?;
    Ok(spec)
}

pub fn run(Arguments(matches): &Arguments) -> anyhow::Result<ExitCode> {
    let (name, matches) = matches.subcommand().context("name a study")?;
    let (common, started) = (Common::from_arg_matches(matches)?, Instant::now());
    let given = spec(name, matches)?;
    let spec = {
        let bar = running::progress_bar(1);
        bar.set_message("measuring this machine's pace");
        bar.tick();
        given.clone().settled(&|| started.elapsed().as_secs_f64())?
    };
    let (planned, shard, settling) = (Run::new(&spec)?, common.hunt.shard(), started.elapsed().as_secs_f64());
    let trials = Trials::new(shard.count_of(planned.trials()), spec.command());
    let fresh = Hunt::new(Job::study(&spec), shard, Progress::Study(trials));
    // With --out alone, the folder takes the results, and any number of studies may share it.
    let sitting = if common.hunt.resume || common.hunt.shard.is_some() {
        ensure!(
            spec.to_query() == given.to_query(),
            "every shard and sitting must do the same work, which a time does not fix. Add --shard, --out and --resume as before to what it comes to here:\n  {}",
            spec.command()
        );
        common.hunt.sit(fresh)?
    } else {
        if let Some(directory) = common.hunt.out.as_ref().filter(|directory| directory.join(LEDGER).exists())
        {
            bail!(
                "{} holds a hunt: add --resume to carry it on, or name another folder",
                directory.display()
            );
        }
        Sitting::new(fresh, None)
    };
    if let Some(directory) = &common.hunt.out {
        fs::create_dir_all(directory)
            .with_context(|| format!("cannot make the directory {}", directory.display()))?;
    }
    sitting.save()?;
    running::catch_interrupt()?;
    run_trials(&planned, common.threads.count(), &sitting)?;
    let (saved, hunt) = (sitting.save(), sitting.hunt());

    let mut report = hunt.report(planned)?;
    report.seconds += settling;
    if common.json {
        output::json(&report)?;
    } else if common.csv {
        output::text(report.findings.to_csv("rows").trim_end())?;
    } else {
        output::text(&describe(&report))?;
    }
    common
        .hunt
        .out
        .iter()
        .filter(|_| shard.of() == 1)
        .try_for_each(|directory| save(&spec, &report, directory))?;
    common.hunt.note_shard();
    saved?;
    let (ended, planned) = with_trials(&sitting, |trials| (trials.ended().len(), trials.planned));
    if ended == planned {
        return Ok(ExitCode::SUCCESS);
    }
    output::message(&format!("note: stopped after {ended} of {planned} runs; the rows rest on those"));
    Ok(running::INTERRUPTED_STATUS.into())
}

pub fn describe(report: &StudyReport) -> String {
    format!("{}\nseconds  {:.2}\nrepeat   {}", report.findings, report.seconds, report.repeat)
}

fn with_trials<T>(sitting: &Sitting, use_trials: impl FnOnce(&mut Trials) -> T) -> T {
    sitting.with_part(|part| match &mut part.progress {
        Progress::Study(trials) => use_trials(trials),
        _ => unreachable!("the hunt was checked to be a study"),
    })
}

fn run_trials(run: &Run, threads: usize, sitting: &Sitting) -> anyhow::Result<()> {
    let shard = sitting.with_part(|part| part.shard);
    let (own, ended): (_, BTreeSet<_>) =
        (shard.count_of(run.trials()), with_trials(sitting, |trials| trials.ended().collect()));
    let left = running::Queue::new(
        (0..own).map(|own| shard.task(own)).filter(|index| !ended.contains(index)).collect(),
    );
    let work = || {
        while let Some(index) = left.take() {
            let mut trial = run.start(index);
            if let Some(outcome) = running::until_interrupted(|| trial.advance(Trial::STEP)) {
                with_trials(sitting, |trials| trials.end(index, outcome));
            }
        }
    };
    let bar = running::progress_bar(own as u64);
    let tick = || {
        sitting.save_if_due();
        let count = with_trials(sitting, |trials| trials.ended().len());
        bar.set_position(count as u64);
        bar.set_message(format!("{count} of {own} runs"));
    };
    running::on_threads((0..threads).map(|_| work), tick).map(drop)
}

pub fn save(spec: &Spec, report: &StudyReport, directory: &Path) -> anyhow::Result<()> {
    let (study, findings) = (report.study, &report.findings);
    let mut files = vec![(format!("{study}.json"), serde_json::to_string(report)? + "\n")];
    files.extend(findings.table_keys().map(|key| (format!("{study}-{key}.csv"), findings.to_csv(key))));
    let pictures = charts(spec, findings).into_iter();
    files.extend(
        pictures
            .map(|chart| (format!("{study}-{}", chart.file_name()), chart.svg(CHART_WIDTH).into_string())),
    );
    for (name, text) in files {
        let path = directory.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
