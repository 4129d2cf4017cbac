//! `e2 score`

use std::process::ExitCode;

use edgewise::formats::Report;

use crate::{input, output};

/// Score a board and check that it is legal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  e2 score pejic-465\n  e2 score board.txt --puzzle five --json")]
pub struct Arguments {
    /// A gallery name, a link, a file, or - for standard input
    board: String,
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let opened = input::board(&arguments.board, arguments.puzzle.open()?.as_ref())?;
    let report = Report::new(&opened.board, &opened.puzzle);
    if arguments.json {
        output::json(&report)?;
    } else {
        output::text(&output::describe(&report, opened.board.size()))?;
    }
    Ok(ExitCode::from(u8::from(!report.figures.legal)))
}
