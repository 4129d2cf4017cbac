//! What a user can tell the readers where a file leaves it open, and what the readers say back.

use std::{fmt, rc::Rc, str::FromStr};

use serde::Serialize;

use super::{
    FormatError, ReadingFlag,
    error::{Result, unreadable},
    placements::columns::PinColumns,
    tabular::{fields::Value, side_order::SideOrder},
    text::excerpt,
};
use crate::puzzle::{Size, Stock};

/// Settings that overrule what the readers work out. Its text form is the flags of `e2`.
///
/// ```
/// use edgewise::formats::Reading;
///
/// let reading: Reading = "--sides nswe --board-size 12x6".parse()?;
/// assert_eq!(reading.to_string(), "--sides NSWE --board-size 12x6");
/// # Ok::<(), edgewise::formats::FormatError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub(super) kind: Option<TextKind>,
    pub(super) sides: Option<SideOrder>,
    pub(super) grey: Option<Value>,
    pub(super) size: Option<Size>,
    pub(super) bottom_first: Option<bool>,
    pub(super) first_id: Option<usize>,
    pub(super) turns: Option<Turns>,
    pub(super) pin_columns: Option<PinColumns>,
    /// Which of several links, from 1.
    pub(super) nth: Option<usize>,
    /// Clockwise quarter turns of a whole board.
    pub(super) rotation: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextKind {
    Board,
    Pieces,
    Pins,
}

impl Reading {
    /// Sets one flag, named without its dashes.
    pub fn set(&mut self, flag: &str, value: &str) -> Result<()> {
        let known = ReadingFlag::ALL.iter().find(|known| known.name == flag);
        let known = known.ok_or_else(|| unreadable!("--{} is not a reading flag", excerpt(flag)))?;
        let refusal = || unreadable!("--{flag} takes {}, not “{}”", known.takes, excerpt(value));
        (known.set)(self, &value.to_ascii_lowercase()).ok_or_else(refusal)?
    }

    /// The flags and their values, as the arguments of a command.
    pub fn words(&self) -> Vec<String> {
        let words = |flag: &ReadingFlag| Some([format!("--{}", flag.name), (flag.get)(self)?]);
        ReadingFlag::ALL.iter().filter_map(words).flatten().collect()
    }

    /// Sets each `--flag value` in the text.
    pub(super) fn set_all(&mut self, flags: &str) -> Result<()> {
        let mut words = flags.split_whitespace();
        while let Some(flag) = words.next() {
            self.set(flag.trim_start_matches('-'), words.next().unwrap_or_default())?;
        }
        Ok(())
    }
}

/// `12x6`, or `16` for a square.
pub fn parse_size(text: &str) -> Option<Result<Size>> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?).map_err(FormatError::from))
}

pub(super) fn size_flag(size: Size) -> String {
    format!("{}x{}", size.width(), size.height())
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join(" "))
    }
}

impl FromStr for Reading {
    type Err = FormatError;

    fn from_str(flags: &str) -> Result<Reading> {
        let mut reading = Reading::default();
        reading.set_all(flags)?;
        Ok(reading)
    }
}

impl Serialize for Reading {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a file's rotation numbers mean: their direction, and the clockwise quarter turns of rotation 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turns {
    pub anticlockwise: bool,
    pub offset: u8,
}

impl Turns {
    /// The plain reading comes first.
    pub fn all() -> impl Iterator<Item = Turns> {
        (0..8).map(|index| Turns { anticlockwise: index >= 4, offset: index % 4 })
    }

    pub fn clockwise(self, rotation: u8) -> u8 {
        (self.offset + if self.anticlockwise { 4 - rotation } else { rotation }) % 4
    }

    pub fn describe(self) -> String {
        let direction = if self.anticlockwise { "anticlockwise" } else { "clockwise" };
        match self.offset {
            0 => format!("rotations {direction}"),
            offset => format!("rotations {direction} from pieces turned by {}°", 90 * u32::from(offset)),
        }
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.anticlockwise { "ccw" } else { "cw" })?;
        if self.offset > 0 { write!(f, "+{}", self.offset) } else { Ok(()) }
    }
}

/// Another way to read the same text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// What the text would be read as, for a button or a message.
    pub label: String,
    /// The whole reading to open the text with, earlier settings included.
    #[serde(rename = "flags")]
    pub reading: Reading,
}

/// What the readers have to say about a text that they opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remarks {
    /// How it was read.
    pub notes: Vec<String>,
    /// What looks wrong in it.
    pub warnings: Vec<String>,
    /// Readings that the text does not rule out.
    pub alternatives: Vec<Choice>,
}

/// One text being read: what the user said of it, and what there is to say back.
#[derive(Clone)]
pub(super) struct Reader {
    pub reading: Reading,
    pub remarks: Remarks,
    /// Set if nothing in the text bears the reading out. It is the choice that confirms the reading.
    pub guess: Option<Choice>,
    /// The pieces of an earlier board, which no renaming made official. That search takes milliseconds, and is not
    /// made again for a board that has nearly the same pieces.
    pub unofficial: Option<Rc<Stock>>,
}

impl Reader {
    pub fn new(reading: &Reading) -> Reader {
        Reader { reading: reading.clone(), remarks: Remarks::default(), guess: None, unofficial: None }
    }

    pub fn note(&mut self, note: String) {
        self.remarks.notes.push(note);
    }

    pub fn warn(&mut self, warning: String) {
        self.remarks.warnings.push(warning);
    }

    /// The present reading with some flags changed.
    pub fn choice(&self, label: String, flags: &str) -> Choice {
        let mut reading = self.reading.clone();
        reading.set_all(flags).expect("the readers offer only flags that they know");
        Choice { label, reading }
    }

    /// Whoever gives a flag has said what the text is.
    pub fn mark_as_guess(&mut self, label: String, flags: &str) {
        if self.reading == Reading::default() {
            self.guess = Some(self.choice(label, flags));
        }
    }

    pub fn offer(&mut self, label: String, flags: &str) {
        let choice = self.choice(label, flags);
        self.remarks.alternatives.push(choice);
    }
}
