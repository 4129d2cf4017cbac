//! From arguments to boards and puzzles.

use std::path::Path;

use anyhow::Context;
use edgewise::{
    formats::{self, OpenedBoard},
    puzzle::Puzzle,
};

#[derive(clap::Args)]
pub struct PuzzleArguments {
    /// five, starter, none, pinned-0 to pinned-9, clue-1 to clue-4, or a file
    #[arg(long, value_name = "P")]
    puzzle: Option<String>,
}

impl PuzzleArguments {
    /// `None` if no puzzle was named.
    pub fn open(&self) -> anyhow::Result<Option<Puzzle>> {
        self.puzzle.as_deref().map(|source| Ok(formats::open_puzzle(&text_of(source)?)?.puzzle)).transpose()
    }

    /// The puzzle named, or else the official pieces with the five clues.
    pub fn open_or_five(&self) -> anyhow::Result<Puzzle> {
        Ok(self.open()?.unwrap_or_else(|| Puzzle::named("five").expect("five is built in")))
    }

    /// The arguments that name this puzzle again, not yet quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        vec!["--puzzle".into(), self.puzzle.clone().unwrap_or_else(|| "five".into())]
    }
}

pub fn board(source: &str, puzzle: Option<&Puzzle>) -> anyhow::Result<OpenedBoard> {
    Ok(formats::open_board(&text_of(source)?, puzzle)?)
}

fn text_of(source: &str) -> anyhow::Result<String> {
    if source == "-" {
        std::io::read_to_string(std::io::stdin()).context("cannot read standard input")
    } else if Path::new(source).exists() {
        std::fs::read_to_string(source).with_context(|| format!("cannot read {source}"))
    } else {
        Ok(source.into())
    }
}
