//! Viewer links, as e2.bucas.name and eternity2.dev write them.

use super::FormatError;
use crate::puzzle::{Board, Cell, Puzzle, Size, Tile};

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
pub fn write(board: &Board, puzzle: &Puzzle) -> Option<String> {
    let sides = board.cells().iter().flat_map(|cell| cell.map_or([0; 4], |tile| tile.0));
    let edges: String =
        sides.map(|colour| PLAIN.get(usize::from(colour)).map(|&c| char::from(c))).collect::<Option<_>>()?;
    let (width, height) = board.size().into();
    let mut link = format!("{VIEWER}board_w={width}&board_h={height}&board_edges={edges}");
    let pieces = puzzle.identify(board);
    if puzzle.pieces().len() <= 999 {
        link += "&board_pieces=";
        link.extend(pieces.iter().map(|pin| format!("{:03}", pin.map_or(0, |pin| pin.piece + 1))));
    }
    let kept = puzzle.pins().iter().filter(|&&pin| pieces.get(pin.cell) == Some(&Some(pin)));
    let hints: Vec<String> = kept.map(|pin| format!("{}.{}", pin.cell, pin.turns)).collect();
    if !hints.is_empty() {
        link += &format!("&hints={}", hints.join("-"));
    }
    Some(link)
}
