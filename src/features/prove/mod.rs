//! Proving that no filling of a region scores more: `e2 prove` and `<e2-prove>`.

mod command;
mod job;
mod lab;
mod question;
mod view;

use super::{registry::Registry, solve};
use crate::run::{BLOCK, CELLS, Declaration, Flag, Input, OnPage, Parameter};

pub(super) fn register(registry: &mut impl Registry) {
    registry.command::<command::ProveCommand>();
    registry.lab(&lab::LAB);
    registry.tasks::<job::StepJob>();
}

const DECLARATION: Declaration = Declaration {
    name: "prove",
    about: "Prove that no filling of a region scores more, or find the best one",
    after_help:
        "The region is filled in every way from its own pieces and those that are off the board. Pins stay.
Without --puzzle, the board keeps its own pins. When the time runs out, or at Ctrl-C, it prints the best
board found and a score that no filling can pass.

Examples:
  e2 prove jef-466 --block 11,10,5,6
  e2 prove pejic-465 --cells A1-G7 --json
  e2 prove mine.txt --block 8,8,8,8 --time 1h",
    parameters: &[
        Parameter::new("board", "Board", "", Input::Board)
            .with_flag(Flag::Positional)
            .with_page_default("jef-466"),
        Parameter::BOARDS_PUZZLE.on_page(OnPage::AttributeOnly),
        BLOCK.on_page(OnPage::AttributeOnly),
        CELLS,
        Parameter { default: "10m", ..solve::TIME }
            .with_help("Give up after this long")
            .with_page_default("30s"),
        Parameter::new(
            "steps",
            "Make so many steps of the proof, however long they take, as the `repeat` line does",
            "",
            Input::Number(0, u32::MAX as u64),
        )
        .excluding(&["time"])
        .on_page(OnPage::Absent),
    ],
};
