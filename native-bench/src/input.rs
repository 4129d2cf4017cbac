//! From arguments to boards and puzzles.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, anyhow, bail};
use edgewise::{
    explorer::address_as_json,
    formats::{self, FormatError, MAX_TEXT, OpenedBoard, OpenedPuzzle, Reading},
    puzzle::{Board, Puzzle, gallery},
};

use crate::output;

#[derive(clap::Args, Default)]
pub struct PuzzleArguments {
    /// five, starter, none, pinned-0 to pinned-9, clue-1 to clue-4, generated-SIDE-COLOURS-SEED, or a file
    #[arg(long, value_name = "P")]
    puzzle: Option<String>,
    /// A list of pins, in place of the puzzle's own
    #[arg(long, value_name = "FILE")]
    pins: Option<String>,
    #[command(flatten)]
    reading: ReadingArguments,
}

impl PuzzleArguments {
    /// `None` if no puzzle was named. Says on standard error how files were read.
    pub fn open(&self) -> anyhow::Result<Option<Puzzle>> {
        if self.puzzle.is_none() && self.pins.is_none() {
            return self.reading.reading().map(|_| None);
        }
        let opened = puzzle(self.puzzle.as_deref().unwrap_or("none"), self.pins.as_deref(), &self.reading)?;
        output::remarks(&opened.remarks);
        Ok(Some(opened.puzzle))
    }

    /// The puzzle named, or else the official pieces with the five clues.
    pub fn open_or_five(&self) -> anyhow::Result<Puzzle> {
        Ok(self.open()?.unwrap_or_else(|| Puzzle::named("five").expect("five is built in")))
    }

    /// The arguments that name this puzzle again, not yet quoted for a shell.
    pub fn words(&self) -> Vec<String> {
        let default = if self.pins.is_some() { "none" } else { "five" };
        let mut words = vec!["--puzzle".into(), self.puzzle.as_deref().unwrap_or(default).into()];
        words.extend(self.pins.iter().flat_map(|pins| ["--pins".into(), pins.clone()]));
        words.extend(self.reading.reading().iter().flat_map(Reading::words));
        words
    }

    /// The same for a command that takes a board, where naming no puzzle has a meaning of its own.
    pub fn given_words(&self) -> Vec<String> {
        let is_named = self.puzzle.is_some() || self.pins.is_some();
        self.words().split_off(if is_named { 0 } else { 2 })
    }

    /// A board and the puzzle named; with none named, its own, with the official clues that it keeps pinned.
    pub fn board_keeping_clues(&self, source: &str) -> anyhow::Result<(Board, Puzzle)> {
        let named = self.open()?;
        let OpenedBoard { board, puzzle, .. } = self.board(source, named.as_ref())?;
        let puzzle = if named.is_some() { puzzle } else { puzzle.with_clues_kept_by(&board) };
        Ok((board, puzzle))
    }

    /// A board, scored against the puzzle that [`Self::open`] gave. Says on standard error how it was read.
    pub fn board(&self, source: &str, puzzle: Option<&Puzzle>) -> anyhow::Result<OpenedBoard> {
        let reading = self.reading.reading()?;
        let opened = read(source, |text| formats::open_board_as(text, puzzle, &reading))?;
        output::remarks(&opened.remarks);
        Ok(opened)
    }
}

#[derive(clap::Args, Default)]
pub struct ReadingArguments {
    /// Take lines of numbers for a board, pieces or pins
    #[arg(long, value_name = "KIND", help_heading = READING)]
    read_as: Option<String>,
    /// The order of a piece's sides: NESW, NSWE, …
    #[arg(long, value_name = "ORDER", help_heading = READING)]
    sides: Option<String>,
    /// The number or letter that means grey, or "empty" or "word"
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true, help_heading = READING)]
    grey: Option<String>,
    /// Width and height: 12x6
    #[arg(long, value_name = "WxH", help_heading = READING)]
    board_size: Option<String>,
    /// top-first or bottom-first
    #[arg(long, value_name = "ORDER", help_heading = READING)]
    rows: Option<String>,
    /// The id of the first piece in a grid or pin list: 0 or 1
    #[arg(long, value_name = "N", help_heading = READING)]
    first_id: Option<String>,
    /// What rotations mean: cw or ccw, with +1 to +3 quarter turns if need be
    #[arg(long, value_name = "WAY", help_heading = READING)]
    turns: Option<String>,
    /// Such as id,row,col,rot or cell,id,rot; row1, col1 and cell1 count from 1
    #[arg(long, value_name = "COLUMNS", help_heading = READING)]
    pin_columns: Option<String>,
    /// Which of several links in a text, from 1
    #[arg(long, value_name = "N", help_heading = READING)]
    nth: Option<String>,
}

const READING: &str = "Reading files (worked out from the data unless given)";

impl ReadingArguments {
    fn reading(&self) -> anyhow::Result<Reading> {
        let flags = [
            ("read-as", &self.read_as),
            ("sides", &self.sides),
            ("grey", &self.grey),
            ("board-size", &self.board_size),
            ("rows", &self.rows),
            ("first-id", &self.first_id),
            ("turns", &self.turns),
            ("pin-columns", &self.pin_columns),
            ("nth", &self.nth),
        ];
        let mut reading = Reading::default();
        for (flag, value) in flags {
            value.iter().try_for_each(|value| reading.set(flag, value))?;
        }
        Ok(reading)
    }
}

/// A puzzle with the remarks on both its files.
pub fn puzzle(source: &str, pins: Option<&str>, reading: &ReadingArguments) -> anyhow::Result<OpenedPuzzle> {
    let reading = reading.reading()?;
    let mut opened = read(source, |text| formats::open_puzzle_as(text, &reading))?;
    if let Some(pins) = pins {
        let pinned = read(pins, |text| opened.with_pins(text, &reading))?;
        opened.puzzle = pinned.puzzle;
        opened.remarks.notes.extend(pinned.remarks.notes);
        opened.remarks.warnings.extend(pinned.remarks.warnings);
        opened.remarks.alternatives.extend(pinned.remarks.alternatives);
    }
    Ok(opened)
}

/// Opens standard input, a built-in name, a file, or else the argument itself as text.
fn read<T>(source: &str, open: impl Fn(&str) -> Result<T, FormatError>) -> anyhow::Result<T> {
    static STDIN_IS_USED: AtomicBool = AtomicBool::new(false);
    // Read as a viewer link, the explorer's own would lose its pieces and pins.
    let open = |text: &str| match address_as_json(text) {
        Some(json) => {
            let json = json.map_err(|error| FormatError::Unreadable(error.to_string()))?;
            output::message("note: a link of the explorer, opened as the JSON that it stands for");
            open(&json)
        }
        None => open(text),
    };
    if source == "-" {
        if STDIN_IS_USED.swap(true, Ordering::Relaxed) {
            bail!("only one argument can be -, for standard input");
        }
        return text_of(std::io::stdin())
            .and_then(|text| open(&text).map_err(explain))
            .context("standard input");
    }
    // A name means the same in every directory, so that a printed command can be repeated anywhere.
    if gallery::find(source).is_some() || Puzzle::named(source).is_some() {
        if Path::new(source).is_file() {
            output::message(&format!(
                "warning: {source} is read as the built-in name; for the file, write ./{source}"
            ));
        }
        return open(source).map_err(explain);
    }
    match File::open(source) {
        Ok(file) => {
            text_of(file).and_then(|text| open(&text).map_err(explain)).with_context(|| source.to_owned())
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            Err(error).with_context(|| source.to_owned())
        }
        Err(_) => open(source).map_err(|error| match error {
            FormatError::UnknownName(_) if source.contains(['/', '.']) => anyhow!("{source}: no such file"),
            FormatError::UnknownName(help) => anyhow!("no such file, and {help}"),
            error => explain(error),
        }),
    }
}

pub fn text_of(stream: impl Read) -> anyhow::Result<String> {
    Ok(text_up_to(stream, MAX_TEXT)?.ok_or(FormatError::TooLong)?)
}

/// `None` past the limit. It stops there, so that an endless stream is refused too.
pub fn text_up_to(stream: impl Read, limit: usize) -> std::io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let fits = stream.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit;
    Ok(fits.then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn explain(error: FormatError) -> anyhow::Error {
    let FormatError::Ambiguous { question, choices } = error else { return error.into() };
    let choices: String = choices.iter().map(|choice| format!("\n  {}", output::choice(choice))).collect();
    anyhow!("{question}{choices}")
}
