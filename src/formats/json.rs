//! Board JSON and puzzle JSON: those of eternity2.dev, our own, and the output of `e2 --json`.

use serde_json::Value as Json;

use super::{
    OpenedPuzzle,
    boards::id_grid,
    error::{Result, unreadable},
    found::{FoundBoard, Given},
    links::{edges, plain, viewer::Links},
    pieces::piece_set::PieceSet,
    plausibility::{Plausibility, sizes_with_area},
    reading::Reader,
    recognise,
    tabular::{fields::Value, palette::Palette, side_order::side_named},
    text::{self, excerpt},
    write::{IMPLIED_KEY, VERSION},
};
use crate::puzzle::{Board, MAX_COLOURS, MAX_SIDE, Pin, Puzzle, PuzzleError, Size, Tile};

/// Other people's keys for the height and the width.
const ROWS_AND_COLUMNS: [(&str, &str); 7] = [
    ("rows", "cols"),
    ("rows", "columns"),
    ("nrows", "ncols"),
    ("n_rows", "n_cols"),
    ("n", "m"),
    ("N", "M"),
    ("h", "w"),
];

pub(super) struct JsonObject(Json);

impl JsonObject {
    /// `None` unless the text starts as a JSON object does.
    pub fn parse(text: &str) -> Option<Result<JsonObject>> {
        let text = unfenced(text);
        let is_object = text
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with(['"', '}', '\'', '“']) || rest.is_empty());
        if !is_object {
            return None;
        }
        Some(match serde_json::from_str::<Json>(text) {
            Ok(json) if json["version"].as_u64().is_some_and(|version| version > VERSION) => {
                Err(unreadable!(
                    "this JSON is of version {}, from a later release of Edgewise",
                    json["version"].as_u64().unwrap_or(0)
                ))
            }
            Ok(json) => Ok(JsonObject(json)),
            Err(error) if error.is_eof() => Err(unreadable!("the JSON is cut short: {error}")),
            Err(error) => Err(unreadable!("the JSON is not valid: {error}")),
        })
    }

    pub fn has(&self, key: &str) -> bool {
        !self.0[key].is_null()
    }

    pub fn has_board(&self) -> bool {
        ["board_edges", "cells", "board", "link", "board_pieces"].iter().any(|key| self.has(key))
            || self.has("url") && !self.has("pieces")
    }

    pub fn text(&self, key: &str) -> Result<Option<&str>> {
        self.has(key)
            .then(|| self.0[key].as_str().ok_or_else(|| unreadable!("“{key}” must be a string")))
            .transpose()
    }

    fn list(&self, key: &str) -> Result<&[Json]> {
        match &self.0[key] {
            Json::Null => Ok(&[]),
            Json::Array(items) if items.len() <= MAX_SIDE * MAX_SIDE => Ok(items),
            Json::Array(items) => Err(unreadable!(
                "“{key}” has {} entries, past the limit of {MAX_SIDE}×{MAX_SIDE} cells",
                items.len()
            )),
            _ => Err(unreadable!("“{key}” must be a list")),
        }
    }

    fn size(&self, reader: &Reader) -> Result<Option<Size>> {
        let side = |keys: [&str; 4]| {
            let key = keys.into_iter().find(|key| self.has(key));
            key.map(|key| {
                whole(&self.0[key])
                    .ok_or_else(|| unreadable!("“{key}” must be a number from 2 to {MAX_SIDE}"))
            })
            .transpose()
        };
        match (
            side(["width", "board_w", "size", "puzzle_size"])?,
            side(["height", "board_h", "size", "puzzle_size"])?,
        ) {
            (Some(width), Some(height)) => Ok(Some(Size::new(width, height)?)),
            _ => Ok(reader.reading.size),
        }
    }

    /// Such short keys may mean other things, so they count only if they give the number of pieces.
    fn size_as_rows_and_columns(&self, pieces: usize) -> Option<Size> {
        ROWS_AND_COLUMNS.into_iter().find_map(|(rows, columns)| {
            let size = Size::new(whole(&self.0[columns])?, whole(&self.0[rows])?).ok()?;
            (size.area() == pieces).then_some(size)
        })
    }

    pub fn pins(&self) -> Result<Vec<Pin>> {
        let pin = |(index, hint): (usize, &Json)| {
            let field = |key: &str| {
                whole(&hint[key])
                    .ok_or_else(|| unreadable!("hint {} needs “{key}”, a whole number from 0", index + 1))
            };
            let turns = u8::try_from(field("rot")?)
                .map_err(|_| unreadable!("“rot” of hint {} must be from 0 to 3", index + 1))?;
            Ok(Pin { cell: field("pos")?, piece: field("piece")?, turns })
        };
        self.list("hints")?.iter().enumerate().map(pin).collect()
    }

    pub fn puzzle(&self, mut reader: Reader) -> Result<OpenedPuzzle> {
        if !self.has("pieces") {
            return Err(unreadable!(
                "the JSON has neither the “pieces” of a puzzle nor the “board_edges” of a board"
            ));
        }
        let record = |(index, piece): (usize, &Json)| {
            Ok(sides(piece, "piece", index)?.map(|colour| Value::Number(colour as i64)))
        };
        let records: Vec<[Value; 4]> =
            self.list("pieces")?.iter().enumerate().map(record).collect::<Result<_>>()?;
        let palette = Palette::new(&records, reader.reading.grey.unwrap_or(Value::Number(0)))?;
        let stated_size = self.size(&reader)?;
        let set = PieceSet {
            size: stated_size.or_else(|| self.size_as_rows_and_columns(records.len())),
            may_stand: stated_size.is_none() && self.list("hints")?.is_empty(),
            // Ours may hold the pieces of any board, even one without a rim.
            needs_rim: !self.has("version") && reader.reading.grey.is_none(),
            pins: self.pins()?,
            ..PieceSet::clockwise(&records, palette)
        };
        set.open("puzzle JSON", &mut reader).map(|puzzle| OpenedPuzzle::new(puzzle, reader))
    }

    pub fn board(&self, given: Given, reader: &mut Reader) -> Result<FoundBoard> {
        let size = self.size(reader)?;
        let url = self.text("url")?.or(self.text("link")?);
        let linked = |reader: &mut Reader| {
            plain::read(url?, reader).map(Ok).or_else(|| {
                let links = Links::find(url?);
                (!links.is_empty()).then(|| links.read(given, reader))
            })
        };
        let mut found = if let Some(letters) = self.text("board_edges")? {
            if let Some(other) = letters.chars().find(|c| !c.is_ascii_alphabetic() && !c.is_whitespace()) {
                return Err(unreadable!(
                    "“board_edges” has a “{}” among its letters",
                    excerpt(&other.to_string())
                ));
            }
            let letters: Vec<u8> = letters.bytes().filter(u8::is_ascii_alphabetic).collect();
            let mut found = FoundBoard::new(edges::board(&letters, size, "“board_edges”", reader)?);
            reader.note("board JSON, read from its edges".into());
            found.use_alphabet(self.text("motifs_order")?, reader);
            let linked = linked(&mut reader.clone()).and_then(Result::ok);
            found.pinned =
                linked.filter(|linked| linked.board == found.board).and_then(|linked| linked.pinned);
            found
        } else if self.has("cells") {
            reader.note("board JSON".into());
            FoundBoard::new(self.cells(size, "cells", &tile)?)
        } else if let Some(found) = linked(reader) {
            found?
        } else if self.has("board") {
            FoundBoard::new(self.numbered_board(size, given, reader)?)
        } else if let Some(digits) = self.text("board_pieces")? {
            let own = self
                .own_pieces()?
                .zip(size)
                .map(|(pieces, size)| Puzzle::new(size, pieces, Vec::new()))
                .transpose()?;
            id_grid::read_digits(digits, size, own.as_ref().map_or(given, Given::Required), reader)?
        } else {
            return Err(unreadable!("the JSON holds no board: its link has no board_edges"));
        };
        found.name = self.0["name"].as_str().and_then(text::name).or(found.name);
        found.piece_digits = self.0["board_pieces"].as_str().map(String::from).or(found.piece_digits);
        self.add_puzzle(&mut found)?;
        if self.0[IMPLIED_KEY] == true {
            found.mark_pins_implied();
        }
        let score = Plausibility::of(&found.board).matches;
        if let Some(stated) = whole(&self.0["score"]).filter(|&stated| stated != score) {
            reader.warn(format!("the JSON states a score of {stated}, but its board scores {score}"));
        }
        Ok(found)
    }

    /// The pieces that the JSON lists, if it does.
    fn own_pieces(&self) -> Result<Option<Vec<Tile>>> {
        let pieces = self
            .list("pieces")?
            .iter()
            .enumerate()
            .map(|(index, piece)| colours(sides(piece, "piece", index)?));
        self.has("pieces").then(|| pieces.collect()).transpose()
    }

    fn add_puzzle(&self, found: &mut FoundBoard) -> Result<()> {
        let (size, pins) = (found.board.size(), self.pins()?);
        let is_ours = self.has("version") && self.has("hints") && size == Size::OFFICIAL;
        match self.own_pieces()?.or_else(|| is_ours.then(|| Puzzle::official().pieces().to_vec())) {
            Some(mut pieces) => {
                if self.has("pieces")
                    && let Some(official) = recognise::official_pieces(&pieces, 0)
                {
                    pieces = official.renaming.tiles(&pieces);
                    found.board = official.renaming.board(&found.board);
                }
                found.state_puzzle(Puzzle::new(size, pieces, pins)?);
                found.pinned.take_if(|_| !self.has("hints"));
            }
            None if self.has("hints") => {
                let cells = pins.iter().map(|pin| pin.cell).filter(|&cell| cell < size.area());
                found.pinned.get_or_insert_default().extend(cells);
            }
            None => {}
        }
        Ok(())
    }

    /// The `board` list, of piece × 4 + rotation.
    fn numbered_board(&self, size: Option<Size>, given: Given, reader: &mut Reader) -> Result<Board> {
        let own = self.own_pieces()?;
        let whose = if own.is_some() {
            "its own pieces"
        } else if given.puzzle().is_some() {
            "the puzzle's pieces"
        } else {
            "the official pieces"
        };
        reader.note(format!("board JSON without edges, read as the numbers of {whose}"));
        let pieces = own.unwrap_or_else(|| given.puzzle().unwrap_or(&Puzzle::official()).pieces().to_vec());
        self.cells(size, "board", &|code, cell| {
            if code.as_i64() == Some(-1) {
                return Ok(None);
            }
            let tile = whole(code).and_then(|code| Some(pieces.get(code / 4)?.turned((code % 4) as u8)));
            tile.map(Some).ok_or_else(|| {
                unreadable!(
                    "entry {} of “board” must be −1, or piece × 4 + rotation for one of {} pieces",
                    cell + 1,
                    pieces.len()
                )
            })
        })
    }

    fn cells(
        &self,
        size: Option<Size>,
        key: &str,
        tile: &dyn Fn(&Json, usize) -> Result<Option<Tile>>,
    ) -> Result<Board> {
        let entries = self.list(key)?;
        let square = sizes_with_area(entries.len()).into_iter().find(|size| size.width() == size.height());
        let size = size.or(square).ok_or_else(|| unreadable!("the JSON needs a “width” and a “height”"))?;
        let read = |(cell, entry): (usize, &Json)| if entry.is_null() { Ok(None) } else { tile(entry, cell) };
        Ok(Board::new(size, entries.iter().enumerate().map(read).collect::<Result<_>>()?)?)
    }
}

/// The text without the comment lines above it, and the fence that chat puts round it.
fn unfenced(text: &str) -> &str {
    let is_wrapping =
        |line: &&str| line.trim().is_empty() || ["```", "#", "//"].iter().any(|mark| line.starts_with(mark));
    let start: usize = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    text[start..].trim().trim_end_matches('`')
}

/// The lines of a text that has a JSON object on each, if there are several.
pub(super) fn object_lines(text: &str) -> Option<Vec<&str>> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    (lines.len() > 1 && lines.iter().all(|line| line.starts_with('{') && line.ends_with('}')))
        .then_some(lines)
}

/// A bare JSON list of pieces says no more of its layout than a piece list does, and is read as one.
pub(super) fn list_as_lines(text: &str) -> Option<String> {
    let pieces: Vec<Json> = serde_json::from_str(unfenced(text)).ok()?;
    let line = |piece: &Json| sides(piece, "piece", 0).ok().map(|[a, b, c, d]| format!("{a} {b} {c} {d}\n"));
    pieces.iter().map(line).collect::<Option<String>>().filter(|lines| !lines.is_empty())
}

/// A whole number from 0, also as `16.0` or `"16"`.
fn whole(json: &Json) -> Option<usize> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse::<u32>().ok().map(f64::from))?;
    (f64::from(number as u32) == number).then_some(number as usize)
}

fn sides(json: &Json, noun: &str, index: usize) -> Result<[usize; 4]> {
    let listed = [json, &json["edges"], &json["sides"]].into_iter().find_map(Json::as_array);
    let named =
        |side: usize| whole(json.as_object()?.iter().find(|(key, _)| side_named(key) == Some(side))?.1);
    let numbers: Option<Vec<usize>> = match listed {
        Some(sides) => sides.iter().map(whole).collect(),
        None => (0..4).map(named).collect(),
    };
    let sides = numbers.and_then(|numbers| numbers.try_into().ok());
    sides.ok_or_else(|| {
        unreadable!("{noun} {} must be a list of four colours, each a whole number from 0", index + 1)
    })
}

fn colours(sides: [usize; 4]) -> Result<Tile> {
    match sides.into_iter().find(|&colour| colour > MAX_COLOURS.into()) {
        Some(colour) => Err(PuzzleError::TooManyColours(colour).into()),
        None => Ok(Tile(sides.map(|colour| colour as u8))),
    }
}

fn tile(json: &Json, cell: usize) -> Result<Option<Tile>> {
    colours(sides(json, "cell", cell)?).map(Some)
}
