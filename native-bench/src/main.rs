//! The `e2` command: arguments, files, threads, clocks and progress round the `edgewise` library.

mod checkpoints;
mod commands;
mod folder;
mod input;
mod output;
mod running;
mod sitting;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Score, solve and count Eternity II boards.
#[derive(Parser)]
#[command(name = "e2", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Score(commands::score::Arguments),
    Puzzle(commands::puzzle::Arguments),
    Convert(commands::convert::Arguments),
    Diff(commands::diff::Arguments),
    Generate(commands::generate::Arguments),
    Solve(commands::solve::Arguments),
    Count(commands::count::Arguments),
    Study(commands::study::Arguments),
    Merge(commands::merge::Arguments),
    Repair(commands::repair::Arguments),
    Bench(commands::bench::Arguments),
    Replay(commands::replay::Arguments),
    Completions(commands::completions::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Score(arguments) => commands::score::run(&arguments),
        Command::Puzzle(arguments) => commands::puzzle::run(&arguments),
        Command::Convert(arguments) => commands::convert::run(&arguments),
        Command::Diff(arguments) => commands::diff::run(&arguments),
        Command::Generate(arguments) => commands::generate::run(&arguments),
        Command::Solve(arguments) => commands::solve::run(&arguments),
        Command::Count(arguments) => commands::count::run(&arguments),
        Command::Study(arguments) => commands::study::run(&arguments),
        Command::Merge(arguments) => commands::merge::run(&arguments),
        Command::Repair(arguments) => commands::repair::run(&arguments),
        Command::Bench(arguments) => commands::bench::run(&arguments),
        Command::Replay(arguments) => commands::replay::run(&arguments),
        Command::Completions(arguments) => commands::completions::run(&arguments, Arguments::command()),
    };
    outcome.unwrap_or_else(|error| {
        output::message(&format!("error: {error:#}"));
        ExitCode::from(2)
    })
}
