//! `e2 score`

use std::process::ExitCode;

use edgewise::formats::{Remarks, Report};
use serde::Serialize;

use crate::{input, output};

/// Score a board, list its breaks and check that it is legal
#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if the board is not legal.

Examples:
  e2 score pejic-465
  e2 score mail.txt --puzzle five --json
  e2 score grid.txt --puzzle pieces.txt --pins hints.txt")]
pub struct Arguments {
    /// A gallery name, a link, a file, or - for standard input
    board: String,
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Scored<'a> {
    name: Option<&'a str>,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    remarks: &'a Remarks,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let opened = arguments.puzzle.board(&arguments.board, arguments.puzzle.open()?.as_ref())?;
    let report = Report::passing_on(&opened);
    if arguments.json {
        output::json(&Scored { name: opened.name.as_deref(), report: &report, remarks: &opened.remarks })?;
    } else {
        opened.name.iter().try_for_each(|name| output::text(&format!("name     {name}")))?;
        opened.credit.iter().try_for_each(|credit| output::text(&format!("credit   {credit}")))?;
        output::text(&edgewise::view::text::board_with_breaks(&report))?;
    }
    Ok(ExitCode::from(u8::from(!report.figures.legal)))
}
