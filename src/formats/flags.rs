//! The reading flags, each declared once. The parser, `e2`'s arguments and the page's help follow from this table.

use super::{
    Reading,
    error::Result,
    parse_size,
    placements::columns::PinColumns,
    reading::{TextKind, Turns, size_flag},
    tabular::{fields::Value, side_order::SideOrder},
};

/// One of the flags that make up a [`Reading`].
#[derive(Clone, Copy, Debug)]
pub struct ReadingFlag {
    /// Without its dashes.
    pub name: &'static str,
    /// What stands for its value in a line of usage.
    pub value_name: &'static str,
    /// What it says about a text.
    pub about: &'static str,
    /// The values that it takes.
    pub takes: &'static str,
    /// From a value in lower case. `None` if that is not what the flag takes.
    pub(super) set: fn(&mut Reading, &str) -> Option<Result<()>>,
    pub(super) get: fn(&Reading) -> Option<String>,
}

const KINDS: [(&str, TextKind); 3] =
    [("board", TextKind::Board), ("pieces", TextKind::Pieces), ("pins", TextKind::Pins)];
pub(super) const ROWS: [(&str, bool); 2] = [("top-first", false), ("bottom-first", true)];
const DEGREES: [(&str, u8); 4] = [("0", 0), ("90", 1), ("180", 2), ("270", 3)];

impl ReadingFlag {
    /// Every flag, in the order in which they are written.
    pub const ALL: &[ReadingFlag] = &[
        ReadingFlag {
            name: "read-as",
            value_name: "KIND",
            about: "What lines of numbers are",
            takes: "board, pieces or pins",
            set: |reading, text| store(&mut reading.kind, value_named(&KINDS, text)),
            get: |reading| name_of(&KINDS, reading.kind?),
        },
        ReadingFlag {
            name: "sides",
            value_name: "ORDER",
            about: "The order of a piece's sides",
            takes: "N, E, S and W in the order of the columns",
            set: |reading, text| store(&mut reading.sides, SideOrder::parse(text)),
            get: |reading| Some(reading.sides?.letters()),
        },
        ReadingFlag {
            name: "grey",
            value_name: "VALUE",
            about: "What means grey",
            takes: "a number, a letter, “empty” or “word”",
            set: |reading, text| {
                let special = value_named(&[("empty", Value::Empty), ("word", Value::Word)], text);
                store(&mut reading.grey, special.or(Value::parse(text)))
            },
            get: |reading| Some(reading.grey?.to_string()),
        },
        ReadingFlag {
            name: "board-size",
            value_name: "WxH",
            about: "Width and height",
            takes: "a size such as 12x6",
            set: |reading, text| Some(parse_size(text)?.map(|size| reading.size = Some(size))),
            get: |reading| reading.size.map(size_flag),
        },
        ReadingFlag {
            name: "rows",
            value_name: "ORDER",
            about: "The order of a board's rows",
            takes: "top-first or bottom-first",
            set: |reading, text| store(&mut reading.bottom_first, value_named(&ROWS, text)),
            get: |reading| name_of(&ROWS, reading.bottom_first?),
        },
        ReadingFlag {
            name: "first-id",
            value_name: "N",
            about: "The id of the first piece in a grid or pin list",
            takes: "0 or 1",
            set: |reading, text| store(&mut reading.first_id, text.parse().ok().filter(|&id| id < 2)),
            get: |reading| Some(reading.first_id?.to_string()),
        },
        ReadingFlag {
            name: "turns",
            value_name: "WAY",
            about: "What rotations mean",
            takes: "cw or ccw, with +1, +2 or +3 if need be",
            set: |reading, text| {
                store(&mut reading.turns, Turns::all().find(|turns| turns.to_string() == text))
            },
            get: |reading| Some(reading.turns?.to_string()),
        },
        ReadingFlag {
            name: "pin-columns",
            value_name: "COLUMNS",
            about: "The columns of a pin list, where row1, col1 and cell1 count from 1, and row-up from the bottom",
            takes: "id,row,col,rot, cell,id,rot, row,col,rot or id,row,col in any order",
            set: |reading, text| store(&mut reading.pin_columns, PinColumns::parse(text)),
            get: |reading| reading.pin_columns.as_ref().map(PinColumns::to_string),
        },
        ReadingFlag {
            name: "nth",
            value_name: "N",
            about: "Which of several links, or lines of JSON, in a text",
            takes: "a number from 1",
            set: |reading, text| store(&mut reading.nth, text.parse().ok().filter(|&nth| nth > 0)),
            get: |reading| Some(reading.nth?.to_string()),
        },
        ReadingFlag {
            name: "rotate",
            value_name: "DEGREES",
            about: "How far to turn a whole board clockwise",
            takes: "0, 90, 180 or 270",
            set: |reading, text| store(&mut reading.rotation, value_named(&DEGREES, text)),
            get: |reading| name_of(&DEGREES, reading.rotation?),
        },
    ];
}

fn store<T>(field: &mut Option<T>, value: Option<T>) -> Option<Result<()>> {
    *field = Some(value?);
    Some(Ok(()))
}

fn value_named<T: Copy>(values: &[(&str, T)], text: &str) -> Option<T> {
    values.iter().find(|(name, _)| *name == text).map(|&(_, value)| value)
}

fn name_of<T: PartialEq>(values: &[(&str, T)], value: T) -> Option<String> {
    values.iter().find(|(_, known)| *known == value).map(|&(name, _)| name.into())
}
