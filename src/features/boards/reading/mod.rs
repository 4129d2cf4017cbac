//! Cuts a stream of text into the texts of single boards. What each of those says is for `formats` to read.

mod json_list;
mod lines;
mod marks;
pub(super) mod paths;

use json_list::JsonList;
use lines::Lines;

use super::entry::Place;
use crate::{
    formats::{FormatError, ListReader, MAX_TEXT, OpenedBoard, Reading, write},
    puzzle::Puzzle,
    run::hunt::Hunt,
};

/// More than these are counted, and not named.
pub(super) const MAX_SKIPPED: usize = 10_000;
/// So many bytes tell a JSON list from lines.
const TELLING_LENGTH: usize = 64;

pub(super) struct Found {
    pub place: Place,
    pub opened: OpenedBoard,
    /// The command that gives the board again, where its text has one.
    pub repeat: Option<String>,
}

/// Opens the text of one board, and holds the boards until they are taken.
#[derive(Default)]
pub(super) struct Opener {
    reader: ListReader,
    pub found: Vec<Found>,
}

impl Opener {
    pub fn new(puzzle: Option<Puzzle>, reading: Reading) -> Opener {
        Opener { reader: ListReader::new(puzzle, reading), found: Vec::new() }
    }

    fn open(&self, text: &str) -> Result<OpenedBoard, FormatError> {
        self.reader.open(text)
    }

    /// The board of a line that is a plain link, or has one among other fields or words.
    fn open_plain_link(&self, line: &str) -> Option<Result<OpenedBoard, FormatError>> {
        self.reader.open_plain_link(line).or_else(|| self.reader.open_plain_link(marks::only_link(line)?))
    }

    fn keep(&mut self, place: Place, opened: OpenedBoard) {
        self.found.push(Found { place, opened, repeat: None });
    }

    /// Keeps the board of a JSON object, or all those of a hunt's ledger.
    fn keep_json(&mut self, place: Place, text: &str) -> Result<(), String> {
        let (opened, repeat) = match self.reader.open_json(text) {
            None if text.contains("\"parts\"") && text.contains("\"job\"") => return self.keep_hunt(text),
            None => self.open(text).map(|opened| (opened, None)),
            Some(outcome) => outcome,
        }
        .map_err(|error| error.to_string())?;
        self.found.push(Found { place, opened, repeat });
        Ok(())
    }

    fn keep_hunt(&mut self, ledger: &str) -> Result<(), String> {
        let hunt = Hunt::read(ledger).map_err(|error| error.to_string())?;
        let Some(puzzle) = hunt.job.puzzle() else { return Ok(()) };
        for ((_, find), item) in hunt.finds().into_iter().zip(1..) {
            let opened = self
                .open(&write::board_json(&find.board, puzzle, None))
                .map_err(|error| error.to_string())?;
            self.found.push(Found { place: Place::Item(item), opened, repeat: Some(find.repeat.clone()) });
        }
        Ok(())
    }
}

/// The places that gave no board, and why.
#[derive(Default)]
pub(super) struct Faults {
    pub listed: Vec<(Place, String)>,
    pub unlisted: usize,
}

impl Faults {
    fn of_whole(message: String) -> Faults {
        Faults { listed: vec![(Place::Whole, message)], unlisted: 0 }
    }

    fn add(&mut self, place: Place, message: String) {
        if self.listed.len() < MAX_SKIPPED {
            self.listed.push((place, message));
        } else {
            self.unlisted += 1;
        }
    }
}

/// Text that is gathered from pieces, up to the readers' limit.
#[derive(Default)]
struct Gathered {
    text: String,
    is_too_long: bool,
}

impl Gathered {
    fn push(&mut self, text: &str) {
        self.is_too_long |= self.text.len() + text.len() > MAX_TEXT;
        if !self.is_too_long {
            self.text += text;
        }
    }

    fn take(&mut self) -> Result<String, FormatError> {
        let Gathered { text, is_too_long } = std::mem::take(self);
        if is_too_long { Err(FormatError::TooLong) } else { Ok(text) }
    }
}

/// One file or stream.
pub(super) enum Source {
    /// Its first few bytes, which do not tell yet.
    Unknown(String),
    List(JsonList),
    Lines(Box<Lines>),
    Binary,
}

impl Default for Source {
    fn default() -> Source {
        Source::Unknown(String::new())
    }
}

impl Source {
    /// False if there is no use in giving it more.
    pub fn push(&mut self, text: &str, opener: &mut Opener) -> bool {
        match self {
            Source::Unknown(start) => {
                *start += text;
                if start.len() >= TELLING_LENGTH {
                    self.decide(opener);
                }
            }
            Source::List(list) => list.push(text, opener),
            Source::Lines(lines) => lines.push(text, opener),
            Source::Binary => {}
        }
        !matches!(self, Source::Binary)
    }

    fn decide(&mut self, opener: &mut Opener) {
        let Source::Unknown(start) = self else { return };
        let start = std::mem::take(start);
        let text = start.trim_start_matches('\u{feff}');
        let telling = || start.bytes().take(TELLING_LENGTH);
        *self = if telling().any(|byte| byte == 0) {
            Source::Binary
        } else if JsonList::begins(telling().filter(u8::is_ascii_graphic).collect()) {
            Source::List(JsonList::default())
        } else {
            Source::Lines(Box::default())
        };
        self.push(text, opener);
    }

    pub fn end(mut self, opener: &mut Opener) -> Faults {
        self.decide(opener);
        match self {
            Source::List(list) => list.end(),
            Source::Lines(lines) => lines.end(opener),
            _ => Faults::of_whole("this is not text in UTF-8, or in UTF-16 with a byte-order mark".into()),
        }
    }
}
