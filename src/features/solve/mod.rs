//! Solving: the best board for a puzzle in a given time.

#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod kept;
mod lab;
mod report;
#[doc(hidden)]
pub mod setup;
pub(crate) mod steering;
mod steering_lab;
mod view;

use job::{Solve, SolvePlan};
pub use report::SolveReport;

use super::registry::Registry;
use crate::{
    run::{BLOCK, CELLS, Declaration, Input, OnPage, Parameter, Settings, parses},
    search::Attempt,
};

pub(super) fn register(registry: &mut impl Registry) {
    registry.lab(&lab::LAB);
    registry.lab(&steering_lab::LAB);
    registry.search::<Solve>();
}

/// The command runs hunts, so it reads this declaration itself.
#[doc(hidden)]
pub static DECLARATION: Declaration = Declaration {
    name: "solve",
    about: "Search for the best board in a given time",
    after_help: "Ctrl-C or SIGTERM prints the best board so far. A perfect board ends the search at once.

Examples:
  e2 solve
  e2 solve --puzzle starter --time 60s --json
  e2 solve --puzzle clue-2
  e2 solve --puzzle starter --goal pieces
  e2 solve --puzzle five --attempt beam:7:100000
  e2 solve --time 8h --memory 16GB --out hunt --resume
  e2 solve --time 1h --out hunt --keep-from 462
  e2 solve --from jef-466 --cells L1-P16
  e2 solve --order row-major --breaks-from 180 --use-early 5,7,20 --forbid 1@A1",
    parameters: &[
        Parameter::PUZZLE,
        steering::GOAL,
        setup::FROM,
        BLOCK.on_page(OnPage::AttributeOnly),
        CELLS.on_page(OnPage::AttributeOnly),
        steering::ORDER,
        steering::FORBID,
        steering::BREAKS_FROM,
        steering::USE_EARLY,
        TIME,
        Parameter::new(
            "target",
            "Stop sooner, at a board that scores this much, or has so many pieces",
            "",
            Input::Number(0, u64::MAX),
        )
        .on_page(OnPage::Absent),
        Parameter::MEMORY,
        Parameter::FRESH_SEED,
        Parameter::new(
            "attempt",
            "Run this one attempt to its end, as the `repeat` line of a solve does",
            "",
            Input::Parsed("A", parses::<Attempt>),
        )
        .excluding(&["time", "target", "out"])
        .on_page(OnPage::Absent),
    ],
};

pub(crate) const TIME: Parameter = Parameter::new("time", "Time", "10s", Input::Duration)
    .with_help("How long to search")
    .with_options(|| {
        vec![
            ("2s", "2 seconds"),
            ("10s", "10 seconds"),
            ("30s", "30 seconds"),
            ("2m", "2 minutes"),
            ("10m", "10 minutes"),
        ]
    });

/// The command that gives an attempt's board again.
#[doc(hidden)]
pub fn repeat(settings: &Settings, seed: u64, attempt: &Attempt) -> String {
    let mut settings = settings.only(DECLARATION.parameters);
    if settings.is_given(setup::FROM.name) && !settings.is_given("puzzle") {
        // The board decides, where the default would overrule it.
        settings = settings.without("puzzle");
    }
    settings
        .with("seed", &seed.to_string())
        .with("attempt", &attempt.to_string())
        .command_line(DECLARATION.name)
}
