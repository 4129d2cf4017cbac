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
        Input::Names(_) => ("LIST", format!(", with commas between them: all, {names}")),
        Input::Choice(choices) => ("NAME", format!(": {}", choices.join(", "))),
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
    for &Parameter { name, input, .. } in spec.kind().parameters {
        let given = matches.get_one::<String>(name);
        let is_generated = |text: &String| {
            ["generated-", "framed-"].iter().any(|kind| text.starts_with(kind)) && !Path::new(text).exists()
        };
        spec = match (input, given) {
            (Input::Puzzle, _) if !given.is_some_and(is_generated) => {
                let arguments = input::PuzzleArguments::from_arg_matches(matches)?;
                let Some(puzzle) = arguments.open()? else { continue };
                match puzzle.name() {
                    Some(built_in) => spec.with(name, built_in)?,
                    None => spec
                        .with(name, &write::puzzle_json(&puzzle, None))?
                        .read_from(name, arguments.words())?,
                }
            }
            (Input::Board, Some(source)) if gallery::find(source).is_none() => {
                let opened = input::PuzzleArguments::default().board(source, None)?;
                let text = write::board_json(&opened.board, &opened.puzzle, opened.name.as_deref());
                spec.with(name, &text)?.read_from(name, vec![format!("--{name}"), source.clone()])?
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
    let spec = spec(name, matches)?.settled(&|| started.elapsed().as_secs_f64())?;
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
    eprintln!("note: stopped after {} of {} runs; the rows rest on those", run.finished(), run.trials());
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
