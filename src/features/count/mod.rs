//! Counting every filling with no break, and listing them.

mod forecast;
mod job;
mod lab;
mod limits;
mod report;
mod run;
mod view;

pub use forecast::{Forecast, TimeLeft};
pub use job::{CountJob, CountPlan, CountWorker, Counted, Subtree};
pub use limits::{Limits, Stop};
pub use report::CountReport;
pub(super) use run::CountRun;
pub(super) use view::{fillings, sentence};

use super::registry::Registry;
use crate::{
    run::{Declaration, Input, OnPage, Parameter, parses},
    search::Block,
};

pub(super) fn register(registry: &mut impl Registry) {
    registry.lab(&lab::LAB);
    registry.tasks::<CountJob>();
}

/// The command runs hunts, so it reads this declaration itself.
pub static DECLARATION: Declaration = Declaration {
    name: "count",
    about: "Count every way to fill the board, or a block of it, without a break",
    after_help: "The whole official board would take far longer than a lifetime: give --block, or a puzzle
with many pins. Ctrl-C prints the figures so far, with exit status 130. A run that ends early estimates
the time left.

Every piece and turn counts as different, even where two look alike. With --distinct, fillings count once
if they show the same board, or one is the other turned as a whole.

Examples:
  e2 count --puzzle none --block 0,0,3,3
  e2 count --block 0,0,4,4 --kernel scalar --threads 1
  e2 count --puzzle first-rows.json --json
  e2 count --puzzle framed-6-10-1 --distinct --list solutions.jsonl
  e2 count --block 0,0,4,4 --limit 100 --list corners.txt
  e2 count --block 0,0,4,4 --shard 3/8 --out part-3 --resume",
    parameters: &[
        Parameter::PUZZLE,
        Parameter::new("block", "Block (X,Y,W,H)", "", Input::Parsed("X,Y,W,H", parses::<Block>))
            .with_help("Fill only this rectangle; X and Y count from 0")
            .if_unset("the whole board"),
        Parameter::new("distinct", "Distinct boards only", "", Input::Switch)
            .with_help("Count each board once, leaving out turns of the whole and pieces that look alike"),
        Parameter::new("limit", "Stop at this many fillings", "", Input::Number(1, u64::MAX))
            .on_page(OnPage::AttributeOnly),
        Parameter::new("time", "Stop after this long", "", Input::Duration).on_page(OnPage::AttributeOnly),
        Parameter::new(
            "kernel",
            "The batched search, or the plain backtracker",
            "simd",
            Input::Choice(&[("simd", "SIMD"), ("scalar", "Scalar")]),
        )
        .on_page(OnPage::Absent),
        Parameter::MEMORY.if_unset("2GB, or 100MB a thread if that is more"),
    ],
};
