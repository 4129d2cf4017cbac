//! `e2 repair`

use serde::Serialize;

use super::{Budget, Improve, RepairReport, job::MAX_BYTES};
use crate::{
    formats::OpenedBoard,
    run::{
        Command, Declaration, Driver, Flag, Input, Parameter, Printout, RunError, Settings, Verdict, parses,
        remote::to_json,
    },
    search::{
        SearchError,
        repair::{self, Variant, Work},
    },
    view::text,
};

/// Past this many, a list is for --json.
const LONGEST_LIST: usize = 40;
/// After a stop, the calibration's clock runs this much faster, which ends each trial at once.
const HASTE: f64 = 1000.0;

pub(super) struct RepairCommand;

#[derive(Serialize)]
struct Timed {
    #[serde(flatten)]
    report: RepairReport,
    seconds: f64,
    finished: bool,
}

impl Command for RepairCommand {
    const DECLARATION: &Declaration = &Declaration {
        name: "repair",
        about: "Improve a board, by lifting parts of it and refilling them",
        after_help:
            "The board never gets worse. A partial board is finished first. Ctrl-C prints the best so far.
Without --puzzle, the board keeps its own pins.

A variant is a row of `e2 study repair`, and then any changes:
  /start=    greedy, random, rare, dfs, beam
  /destroy=  broken:N, random:N, band:N, component:N, apart:N, window:N, strip:N, mix
  /refill=   greedy, jitter, exact, assignment, beam
  /accept=   equal, strict, anneal, late:N
  /restart=  never, kick:N, revert:N

Examples:
  e2 repair gauntlet-458
  e2 repair mine.txt --time 60s --json
  e2 repair clues --variant random-destroy/accept=anneal --work 5000000 --seed 1",
        parameters: &[
            Parameter::new("board", "The board", "", Input::Board).with_flag(Flag::Positional),
            Parameter::BOARDS_PUZZLE,
            Parameter::new(
                "variant",
                "The five decisions of the loop",
                "improve",
                Input::Parsed("V", parses::<Variant>),
            ),
            Parameter::new("time", "How long to work", "5s", Input::Duration),
            Parameter::FRESH_SEED
                .with_help("Where the random choices start; each further thread takes the next seed"),
            Parameter::new(
                "work",
                "Make one run of ITERATIONS, or START:ITERATIONS, as the `repeat` line does",
                "",
                Input::Parsed("W", parses::<Work>),
            )
            .excluding(&["time", "threads"]),
        ],
    };

    fn run(settings: &Settings, driver: &impl Driver) -> Result<Printout, RunError> {
        let OpenedBoard { board, puzzle, .. } = settings.board_with_puzzle()?;
        repair::check(&puzzle, &board)?;
        let seed = settings.optional("seed", Settings::number)?.map_or_else(|| driver.fresh_seed(), Ok)?;
        let (budget, threads) = match settings.optional("work", Settings::parsed)? {
            Some(work) => (Budget::Work(work), 1),
            None => (Budget::Time { seconds: settings.seconds("time")?, work: None }, driver.threads()),
        };
        let mut job =
            Improve { puzzle, board, variant: settings.parsed("variant")?, seed, budget, memory: None };
        if job.variant.starts_with_a_beam() && matches!(budget, Budget::Time { .. }) {
            job.memory = Some(driver.memory(threads, MAX_BYTES));
        }
        if let Budget::Time { seconds, .. } = budget {
            // One calibration serves every thread, and its time counts.
            let began = driver.seconds();
            let work = Some(job.work(&|| driver.seconds() * if driver.is_stopped() { HASTE } else { 1.0 })?);
            job.budget = Budget::Time { seconds: seconds - (driver.seconds() - began), work };
        }

        let (best, status) = driver.run_search(&job, threads)?;
        let found = best.found().expect("every run ends with an outcome");
        let again = settings
            .clone()
            .with("seed", &found.seed.to_string())
            .with("work", &found.outcome.work.to_string());
        let repeat = Self::DECLARATION.command_line(&again.with("variant", &found.variant.to_string()));
        let report =
            RepairReport::of(&job.board, &job.puzzle, found.variant, found.seed, &found.outcome, repeat);
        let timed = Timed { report, seconds: driver.seconds(), finished: status.is_done() };
        let was_partial = job.board.cells().contains(&None);
        Ok(Printout { json: to_json(&timed), text: describe(&timed, was_partial), verdict: Verdict::Yes })
    }

    fn repeats_a_beam(settings: &Settings) -> bool {
        settings.is_given("work")
            && settings.parsed("variant").is_ok_and(|variant: Variant| variant.uses_the_beam())
    }

    fn is_refusal(error: &RunError) -> bool {
        matches!(error, RunError::Search(SearchError::IllegalBoard(_)))
    }
}

fn describe(Timed { report, seconds, finished }: &Timed, was_partial: bool) -> String {
    let RepairReport { report, score_before, start_score, changed, iterations, seed, repeat, .. } = report;
    let once_full = if was_partial { format!(", and {start_score} once finished") } else { String::new() };
    let cells = match changed.len() {
        0 => "nothing: no better board was found".into(),
        count @ ..=LONGEST_LIST => format!("{count}: {}", changed.join(" ")),
        count => format!("{count}: {} …", changed[..LONGEST_LIST].join(" ")),
    };
    [
        text::board(report),
        format!("before   {score_before}{once_full}"),
        format!("changed  {cells}"),
        format!("seed     {seed}"),
        format!("seconds  {}, {iterations} iterations", text::seconds(*seconds, *finished)),
        format!("repeat   {repeat}"),
    ]
    .join("\n")
}
