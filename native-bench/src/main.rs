//! The `e2` command: arguments, files, threads, clocks and progress round the `edgewise` library.

mod checkpoints;
mod commands;
mod draft;
mod driver;
mod files;
mod folder;
mod input;
mod interrupt;
mod journal;
mod memory;
mod output;
mod saving;
mod settings;
mod sources;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Score, solve and count Eternity II boards.
#[derive(Parser)]
#[command(name = "e2", version)]
enum FileCommand {
    Score(commands::score::Arguments),
    Puzzle(commands::puzzle::Arguments),
    Convert(commands::convert::Arguments),
    Diff(commands::diff::Arguments),
    Boards(commands::boards::Arguments),
    Generate(commands::generate::Arguments),
    Merge(commands::merge::Arguments),
    Bench(commands::bench::Arguments),
    Completions(commands::completions::Arguments),
}

fn run() -> anyhow::Result<ExitCode> {
    let declared = commands::declared::all();
    let e2 = FileCommand::command().subcommands(declared.iter().map(|declared| declared.command.clone()));
    let matches = e2.clone().get_matches();
    for declared in &declared {
        if let Some(matches) = matches.subcommand_matches(declared.command.get_name()) {
            return (declared.run)(matches);
        }
    }
    match FileCommand::from_arg_matches(&matches)? {
        FileCommand::Score(arguments) => commands::score::run(&arguments),
        FileCommand::Puzzle(arguments) => commands::puzzle::run(&arguments),
        FileCommand::Convert(arguments) => commands::convert::run(&arguments),
        FileCommand::Diff(arguments) => commands::diff::run(&arguments),
        FileCommand::Boards(arguments) => commands::boards::run(&arguments),
        FileCommand::Generate(arguments) => commands::generate::run(&arguments),
        FileCommand::Merge(arguments) => commands::merge::run(&arguments),
        FileCommand::Bench(arguments) => commands::bench::run(&arguments),
        FileCommand::Completions(arguments) => commands::completions::run(&arguments, e2),
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        output::message(&format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
