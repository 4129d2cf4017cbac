//! From arguments to boards and puzzles.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, anyhow, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use edgewise::{
    formats::{self, FormatError, MAX_TEXT, OpenedBoard, OpenedPuzzle, Reading, ReadingFlag},
    puzzle::{Puzzle, gallery},
};
use same_file::Handle;

use crate::{files, output};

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
        // Pins alone replace those of the usual puzzle, with a warning of each clue that goes.
        let opened = puzzle(self.puzzle.as_deref().unwrap_or("five"), self.pins.as_deref(), &self.reading)?;
        output::remarks(&opened.remarks);
        Ok(Some(opened.puzzle))
    }

    pub fn reading(&self) -> anyhow::Result<Reading> {
        self.reading.reading()
    }

    /// The flags that were given, as arguments that are not yet quoted for a shell.
    pub fn given_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.puzzle.is_some() || self.pins.is_some() {
            words.extend(["--puzzle".into(), self.puzzle.as_deref().unwrap_or("none").into()]);
        }
        words.extend(self.pins.iter().flat_map(|pins| ["--pins".into(), pins.clone()]));
        words.extend(self.reading.reading().iter().flat_map(Reading::words));
        words
    }

    /// A board, scored against the puzzle that [`Self::open`] gave. Says on standard error how it was read.
    pub fn board(&self, source: &str, puzzle: Option<&Puzzle>) -> anyhow::Result<OpenedBoard> {
        let reading = self.reading.reading()?;
        let opened = read(source, |text| formats::open_board_as(text, puzzle, &reading))?;
        output::remarks(&opened.remarks);
        Ok(opened)
    }
}

/// The reading flags that were given, each with its value.
#[derive(Default)]
pub struct ReadingArguments(Vec<(&'static str, String)>);

impl Args for ReadingArguments {
    fn augment_args(command: Command) -> Command {
        command.args(ReadingFlag::ALL.iter().map(|flag| {
            Arg::new(flag.name)
                .long(flag.name)
                .value_name(flag.value_name)
                .allow_negative_numbers(true)
                .help(format!("{}: {}", flag.about, flag.takes))
                .help_heading("Reading files (worked out from the data unless given)")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ReadingArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |flag: &ReadingFlag| Some((flag.name, matches.get_one::<String>(flag.name)?.clone()));
        Ok(ReadingArguments(ReadingFlag::ALL.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl ReadingArguments {
    fn reading(&self) -> anyhow::Result<Reading> {
        let mut reading = Reading::default();
        for (flag, value) in &self.0 {
            reading.set(flag, value)?;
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
    if source == "-" {
        claim_standard_input()?;
        return text_of(std::io::stdin())
            .and_then(|text| open(&text).map_err(explain))
            .context("standard input");
    }
    // A name means the same in every directory, so that a printed command can be repeated anywhere.
    if gallery::find(source).is_some() || Puzzle::named(source).is_some() {
        warn_if_hidden_by_name(source);
        return open(source).map_err(explain);
    }
    if Path::new(source).is_dir() {
        bail!("{source} is a directory: name one file in it, or list its boards with `e2 boards`");
    }
    match File::open(source) {
        Ok(file) => {
            files::protect(file.try_clone().and_then(Handle::from_file), "reads");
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

pub fn claim_standard_input() -> anyhow::Result<()> {
    static IS_USED: AtomicBool = AtomicBool::new(false);
    if IS_USED.swap(true, Ordering::Relaxed) {
        bail!("only one argument can be -, for standard input");
    }
    files::protect(Handle::stdin(), "reads");
    Ok(())
}

pub fn warn_if_hidden_by_name(name: &str) {
    if Path::new(name).exists() {
        output::message(&format!(
            "warning: {name} is read as the built-in name; for the file, write ./{name}"
        ));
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
