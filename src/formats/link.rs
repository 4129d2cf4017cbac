//! Viewer links, as e2.bucas.name and eternity2.dev write them.

use super::{FormatError, write::piece_at_each_cell};
use crate::puzzle::{Board, Cell, GREY, Pin, Puzzle, Renaming, Size, Stock, Tile};

const VIEWER: &str = "https://e2.bucas.name/#";
const PLAIN: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const JEF: &[u8] = b"atojeqlgbupkfrmhcwvsnid";
const BLACKWOOD: &[u8] = b"abglqejotchmrfkpudinsvw";

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub board: Board,
    pub label: Option<String>,
    pub pinned: Vec<Cell>,
}

pub fn read(text: &str) -> Result<Link, FormatError> {
    let bad = |message: &str| FormatError::Unreadable(message.into());
    let query = text.trim().rsplit(['#', '?']).next().unwrap_or_default();
    let field = |name: &str| {
        form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value)
    };
    let side = |name: &str| {
        let value = field(name).or_else(|| field("puzzle_size"));
        value.and_then(|value| value.parse().ok()).ok_or_else(|| bad("the link gives no size"))
    };
    let edges = field("board_edges").ok_or_else(|| bad("the link carries no board"))?;
    let size = Size::new(side("board_w")?, side("board_h")?)?;
    let alphabet = match field("motifs_order").as_deref() {
        None => PLAIN,
        Some("jef") => JEF,
        Some("jblackwood" | "marie") => BLACKWOOD,
        Some(_) => return Err(bad("the link's motifs_order is unknown")),
    };
    let colour = |letter: u8| Some(alphabet.get(usize::from(letter.checked_sub(b'a')?))? - b'a');
    let colours: Option<Vec<u8>> = edges.bytes().map(colour).collect();
    let colours = colours.ok_or_else(|| bad("board_edges has a letter outside its alphabet"))?;
    if colours.len() != 4 * size.area() {
        return Err(bad("board_edges does not have four letters for each cell"));
    }
    let board =
        Board::new(size, colours.as_chunks::<4>().0.iter().map(|&sides| Some(Tile(sides))).collect())?;
    let hints = field("hints").unwrap_or_default();
    let pinned = hints.split('-').filter_map(|hint| hint.split('.').next()?.parse().ok()).collect();
    Ok(Link { board, label: field("puzzle").map(String::from), pinned })
}

/// A link in the plain alphabet, with the pins that the board keeps. `None` past 25 colours.
///
/// ```
/// use edgewise::{formats::link, puzzle::Puzzle};
///
/// let starter = Puzzle::named("starter").unwrap();
/// assert!(link::write(&starter.starting_board(), &starter).unwrap().ends_with("&hints=135.0"));
/// ```
pub fn write(board: &Board, puzzle: &Puzzle) -> Option<String> {
    write_named(board, puzzle, None)
}

pub(super) fn write_named(board: &Board, puzzle: &Puzzle, name: Option<&str>) -> Option<String> {
    let edges = edge_letters(board).or_else(|| edge_letters(&packing(puzzle, board).board(board)))?;
    let mut link = String::from(VIEWER);
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        link += "puzzle=";
        link.extend(
            form_urlencoded::byte_serialize(name.as_bytes())
                .map(|part| if part == "+" { "%20" } else { part }),
        );
        link.push('&');
    }
    let (width, height) = board.size().into();
    link += &format!("board_w={width}&board_h={height}&board_edges={edges}");

    // The viewers know the official pieces by their own numbers, whatever file they came from.
    let official = Puzzle::official();
    let is_official = Stock::new(puzzle.pieces()) == Stock::new(official.pieces());
    let pieces = piece_at_each_cell(board, if is_official { &official } else { puzzle });
    if let Some(digits) = piece_digits(&pieces, puzzle) {
        link += &format!("&board_pieces={digits}");
    }
    let kept = puzzle
        .pins()
        .iter()
        .filter(|&&pin| board.cells().get(pin.cell) == Some(&Some(puzzle.pinned_tile(pin))));
    for (index, pin) in kept.filter_map(|pin| pieces[pin.cell]).enumerate() {
        link += &format!("{}{}.{}", if index == 0 { "&hints=" } else { "-" }, pin.cell, pin.turns);
    }
    Some(link)
}

/// The value of `board_edges`. `None` if a colour is past `z`.
pub(super) fn edge_letters(board: &Board) -> Option<String> {
    let sides = board.cells().iter().flat_map(|cell| cell.map_or([GREY; 4], |tile| tile.0));
    sides.map(|colour| PLAIN.get(usize::from(colour)).map(|&letter| char::from(letter))).collect()
}

/// The value of `board_pieces`. `None` past 999 pieces.
pub(super) fn piece_digits(pieces: &[Option<Pin>], puzzle: &Puzzle) -> Option<String> {
    let digits = |pin: &Option<Pin>| format!("{:03}", pin.map_or(0, |pin| pin.piece + 1));
    (puzzle.pieces().len() <= 999).then(|| pieces.iter().map(digits).collect())
}

/// Closes the gaps between colour numbers, so that any 25 colours have letters. The puzzle's come first.
pub(super) fn packing(puzzle: &Puzzle, board: &Board) -> Renaming {
    let mut colours = puzzle.colours();
    for colour in board.placed().flat_map(|(_, tile)| tile.0) {
        if colour != GREY && !colours.contains(&colour) {
            colours.push(colour);
        }
    }
    let pairs: Vec<_> = colours.into_iter().zip(1..).collect();
    Renaming::from_pairs(&pairs).expect("each colour is listed once")
}
