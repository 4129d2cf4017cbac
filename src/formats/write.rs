//! The writers. Each gives text that [`open`](super::open) reads back, or refuses what its format cannot hold.

use serde::Serialize;

use super::{FormatError, error::Result, found::PinOrigin, link, links::address::puzzle_address};
use crate::puzzle::{Analysis, Board, Cell, Pin, Puzzle, Tile};

/// The version that JSON files and the first line of grids and piece lists state.
pub(super) const VERSION: u64 = 1;

/// What the first line of a grid says of the built-in official pieces: now, and in release 0.1.0.
pub(super) const BUILT_IN_NUMBERING: [&str; 2] =
    ["for the built-in official set", "in the viewer's numbering"];

/// How board JSON, a table of cells and the puzzle line of a grid say that pins are implied.
pub(super) const IMPLIED_KEY: &str = "hints_implied";
pub(super) const IMPLIED_PIN: &str = "clue";

/// How the second line of a grid starts. The rest of it is an address without a board.
pub(super) const PUZZLE_LINE: &str = "# puzzle: ";

/// A viewer link that carries the board's name.
pub fn link(board: &Board, puzzle: &Puzzle, name: Option<&str>) -> Result<String> {
    link_with(board, puzzle, name, PinOrigin::Stated)
}

pub(super) fn link_with(
    board: &Board,
    puzzle: &Puzzle,
    name: Option<&str>,
    pins: PinOrigin,
) -> Result<String> {
    link::write_named(board, puzzle, name, pins).ok_or_else(|| {
        FormatError::Unwritable("a link holds at most 25 colours: write this board as JSON instead".into())
    })
}

#[derive(Serialize)]
struct Hint {
    pos: Cell,
    piece: usize,
    rot: u8,
}

fn hints(pins: &[Pin]) -> Vec<Hint> {
    pins.iter().map(|pin| Hint { pos: pin.cell, piece: pin.piece, rot: pin.turns }).collect()
}

#[derive(Serialize)]
struct BoardJson<'a> {
    version: u64,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    width: usize,
    height: usize,
    score: usize,
    breaks: usize,
    board: Vec<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_edges: Option<String>,
    /// Stands in for `board_edges` where letters cannot name the colours.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [Option<Tile>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_pieces: Option<String>,
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<&'a [Tile]>,
    hints: Vec<Hint>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hints_implied: bool,
}

/// The board JSON of eternity2.dev, with the puzzle's pins, and its pieces unless they are the official ones.
pub fn board_json(board: &Board, puzzle: &Puzzle, name: Option<&str>) -> String {
    board_json_with(board, puzzle, name, PinOrigin::Stated)
}

/// The same, with one more key, which says where the board came from.
pub(crate) fn board_json_from(
    board: &Board,
    puzzle: &Puzzle,
    name: Option<&str>,
    (key, source): (&str, &str),
) -> String {
    let json = board_json(board, puzzle, name);
    let (keys, ending) = json.rsplit_once('}').expect("it is an object");
    format!("{keys},{}:{}}}{ending}", serde_json::Value::from(key), serde_json::Value::from(source))
}

pub(super) fn board_json_with(board: &Board, puzzle: &Puzzle, name: Option<&str>, pins: PinOrigin) -> String {
    let (width, height) = board.size().into();
    let analysis = Analysis::new(board, puzzle);
    let pieces = piece_at_each_cell(board, puzzle);
    let board_edges = link::edge_letters(board);
    let is_official =
        *puzzle.pieces() == *Puzzle::official().pieces() && board.size() == Puzzle::official().size();
    to_json(&BoardJson {
        version: VERSION,
        name: name.unwrap_or_default(),
        size: (width == height).then_some(width),
        width,
        height,
        score: analysis.score,
        breaks: analysis.breaks.len(),
        board: pieces
            .iter()
            .map(|pin| pin.map_or(-1, |pin| 4 * pin.piece as i32 + i32::from(pin.turns)))
            .collect(),
        cells: board_edges.is_none().then_some(board.cells()),
        board_edges,
        board_pieces: link::piece_digits(&pieces, puzzle),
        url: link::write_named(board, puzzle, name, pins),
        pieces: (!is_official).then_some(puzzle.pieces()),
        hints: hints(puzzle.pins()),
        hints_implied: pins == PinOrigin::Implied,
    })
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    width: usize,
    height: usize,
    #[serde(rename = "numColors")]
    colours: usize,
    pieces: &'a [Tile],
    hints: Vec<Hint>,
}

/// The puzzle JSON of eternity2.dev, whose own loader needs the name.
pub fn puzzle_json(puzzle: &Puzzle, name: Option<&str>) -> String {
    let (width, height) = puzzle.size().into();
    let (colours, pieces, hints) = (puzzle.colours().len(), puzzle.pieces(), hints(puzzle.pins()));
    to_json(&PuzzleJson { version: VERSION, name, width, height, colours, pieces, hints })
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form") + "\n"
}

/// A table for spreadsheets with a row for each cell. The first row has the name, and the set of pieces
/// unless it is the official one. Text that is not all ASCII starts with a byte-order mark, without which Excel
/// does not read it as UTF-8.
pub fn csv(board: &Board, puzzle: &Puzzle, name: Option<&str>) -> String {
    csv_with(board, puzzle, name, PinOrigin::Stated)
}

pub(super) fn csv_with(board: &Board, puzzle: &Puzzle, name: Option<&str>, pins: PinOrigin) -> String {
    let mark = if pins == PinOrigin::Implied { IMPLIED_PIN } else { "yes" };
    let pieces = puzzle.without_pins();
    let set = (pieces != Puzzle::official()).then(|| puzzle_address(&pieces, ""));
    let mut text = String::from("cell,piece,rot,up,right,down,left,pinned,name");
    text += if set.is_some() { ",set\n" } else { "\n" };
    for (cell, pin) in piece_at_each_cell(board, puzzle).into_iter().enumerate() {
        let piece = pin.map_or(",".into(), |pin| format!("{},{}", pin.piece + 1, pin.turns));
        let sides = board[cell].map_or(",,,".into(), |tile| sides(tile, ","));
        let pinned = if pin.is_some_and(|pin| puzzle.pins().contains(&pin)) { mark } else { "" };
        let name = name.filter(|_| cell == 0).map(csv_text).unwrap_or_default();
        text += &format!("{},{piece},{sides},{pinned},{name}", board.size().cell_name(cell));
        if let Some(set) = &set {
            text += ",";
            text += if cell == 0 { set } else { "" };
        }
        text += "\n";
    }
    if !text.is_ascii() {
        text.insert(0, '\u{feff}');
    }
    text
}

/// Spreadsheets run a field that starts with one of these as a formula, unless an apostrophe comes first.
pub(super) const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

pub(crate) fn csv_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let guard = if text.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

/// A row of `id/rot` for each row of the board, in the puzzle's own numbering. A comment carries the puzzle.
pub fn grid(board: &Board, puzzle: &Puzzle) -> Result<String> {
    grid_with(board, puzzle, None, PinOrigin::Stated)
}

pub(super) fn grid_with(
    board: &Board,
    puzzle: &Puzzle,
    name: Option<&str>,
    pins: PinOrigin,
) -> Result<String> {
    let size = board.size();
    let numbering = if *puzzle.pieces() == *Puzzle::official().pieces() {
        BUILT_IN_NUMBERING[0]
    } else {
        "for its own piece list"
    };
    let mut text =
        format!("# edgewise {VERSION} grid {numbering}: --rows top-first --first-id 1 --turns cw\n");
    text += &format!("{PUZZLE_LINE}{}", puzzle_address(puzzle, name.unwrap_or_default()));
    if pins == PinOrigin::Implied {
        text += &format!("&{IMPLIED_KEY}=1");
    }
    text += "\n";
    for (cell, pin) in piece_at_each_cell(board, puzzle).into_iter().enumerate() {
        let entry = match pin {
            Some(pin) => format!("{}/{}", pin.piece + 1, pin.turns),
            None if board[cell].is_none() => "-/-".into(),
            None => {
                return Err(FormatError::Unwritable(format!(
                    "a grid holds piece numbers, and the piece at {} is not in the set: write this board as JSON instead",
                    size.cell_name(cell)
                )));
            }
        };
        text += &format!("{entry:>5}{}", if (cell + 1) % size.width() == 0 { '\n' } else { ' ' });
    }
    Ok(text)
}

/// The size, then a piece a line: up, right, down, left, with grey 0. It holds no pins.
pub fn piece_list(puzzle: &Puzzle) -> String {
    let (width, height) = puzzle.size().into();
    let mut text = format!(
        "# edgewise {VERSION} piece list: --read-as pieces --sides NESW --grey 0 --board-size {width}x{height}\n{width} {height}\n"
    );
    for &piece in puzzle.pieces() {
        text += &sides(piece, " ");
        text.push('\n');
    }
    text
}

fn sides(Tile([up, right, down, left]): Tile, gap: &str) -> String {
    format!("{up}{gap}{right}{gap}{down}{gap}{left}")
}

/// As [`Puzzle::identify`], but a piece that is used too often keeps its number.
pub(super) fn piece_at_each_cell(board: &Board, puzzle: &Puzzle) -> Vec<Option<Pin>> {
    let mut found = puzzle.identify(board);
    for (cell, tile) in board.placed() {
        let as_pin =
            |(piece, stored): (usize, &Tile)| Some(Pin { cell, piece, turns: stored.turns_to(tile)? });
        if found[cell].is_none() {
            found[cell] = puzzle.pieces().iter().enumerate().find_map(as_pin);
        }
    }
    found
}
