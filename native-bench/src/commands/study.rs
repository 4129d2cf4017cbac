//! `e2 study`: a subcommand for each study of the library, with a flag for each of its settings.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::Context;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use edgewise::{
    formats::write,
    puzzle::gallery,
    study::{Input, Kind, Parameter, Run, STUDIES, Spec, StudyReport, Trial},
    view::studies::charts,
};

use crate::{input, output, running};

const CHART_WIDTH: u32 = 720;

const AFTER_HELP: &str =
    "Ctrl-C prints the rows from the runs that have ended. The same settings give the same rows,
here and in the browser.

Examples:
  e2 study race --published
  e2 study race --orders row-major,A1-F1.F2-F6.snake --seeds 100 --csv
  e2 study orders --time 1s --json
  e2 study hardness --sizes 3-6 --out results";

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
    /// Also save the JSON, each table as CSV and each chart as SVG in this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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
    let spec = spec(name, matches)?;
    let spec = {
        let bar = running::progress_bar(1);
        bar.set_message("measuring this machine's pace");
        bar.tick();
        spec.settled(&|| started.elapsed().as_secs_f64())?
    };
    let mut run = Run::new(&spec)?;
    running::catch_interrupt()?;
    if let Some(directory) = &common.out {
        fs::create_dir_all(directory)
            .with_context(|| format!("cannot make the directory {}", directory.display()))?;
    }
    run_trials(&mut run, common.threads.count())?;

    let report = run.report(started.elapsed().as_secs_f64());
    if common.json {
        output::json(&report)?;
    } else if common.csv {
        output::text(report.findings.to_csv("rows").trim_end())?;
    } else {
        output::text(&format!(
            "{}\nseconds  {:.2}\nrepeat   {}",
            report.findings, report.seconds, report.repeat
        ))?;
    }
    if let Some(directory) = &common.out {
        save(&spec, &report, directory)?;
    }
    if report.finished {
        return Ok(ExitCode::SUCCESS);
    }
    output::message(&format!(
        "note: stopped after {} of {} runs; the rows rest on those",
        run.finished(),
        run.trials()
    ));
    Ok(running::INTERRUPTED_STATUS.into())
}

fn run_trials(run: &mut Run, threads: usize) -> anyhow::Result<()> {
    let (planned, next, ended) = (&*run, AtomicUsize::new(0), Mutex::new(Vec::new()));
    let ended_so_far = || ended.lock().expect("no thread panics with the lock");
    let work = || {
        for index in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&index| index < planned.trials())
        {
            let mut trial = planned.start(index);
            let steps =
                std::iter::from_fn(|| (!running::is_interrupted()).then(|| trial.advance(Trial::STEP)));
            let Some(outcome) = steps.flatten().next() else { return };
            ended_so_far().push((index, outcome));
        }
    };
    let bar = running::progress_bar(planned.trials() as u64);
    running::on_threads((0..threads).map(|_| work), || {
        let count = ended_so_far().len();
        bar.set_position(count as u64);
        bar.set_message(format!("{count} of {} runs", planned.trials()));
    })?;
    ended_so_far().drain(..).for_each(|(index, outcome)| run.record(index, outcome));
    Ok(())
}

fn save(spec: &Spec, report: &StudyReport, directory: &Path) -> anyhow::Result<()> {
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
