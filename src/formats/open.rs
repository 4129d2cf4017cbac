//! The two doors through which the page and the command open whatever they are given.

use super::{FormatError, Reading, Remarks, link, puzzle_json};
use crate::puzzle::{Board, Puzzle, gallery};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenedBoard {
    pub board: Board,
    /// The puzzle to score it against: the one given, or else the default, with the pins that a link carries.
    pub puzzle: Puzzle,
    pub name: Option<String>,
    /// Who found it, for a gallery board.
    pub credit: Option<&'static str>,
    pub remarks: Remarks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenedPuzzle {
    pub puzzle: Puzzle,
    pub remarks: Remarks,
}

/// Opens a gallery name or a link.
pub fn open_board(text: &str, puzzle: Option<&Puzzle>) -> Result<OpenedBoard, FormatError> {
    let (link, credit) = match gallery::find(text.trim()) {
        Some(entry) => (
            link::Link { board: entry.board(), label: Some(entry.name.into()), pinned: Vec::new() },
            Some(entry.credit),
        ),
        None => (link::read(text)?, None),
    };
    let puzzle = match puzzle {
        Some(puzzle) => puzzle.clone(),
        None => {
            let official = Puzzle::official();
            let pieces = official.identify(&link.board);
            official.with_pins(link.pinned.iter().filter_map(|&cell| *pieces.get(cell)?).collect())?
        }
    };
    Ok(OpenedBoard { board: link.board, puzzle, name: link.label, credit, remarks: Remarks::default() })
}

/// Opens a built-in name or a puzzle JSON.
pub fn open_puzzle(text: &str) -> Result<OpenedPuzzle, FormatError> {
    let puzzle = Puzzle::named(text.trim()).map_or_else(|| puzzle_json::read(text), Ok)?;
    Ok(OpenedPuzzle { puzzle, remarks: Remarks::default() })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opened {
    Board(OpenedBoard),
    /// A puzzle with its own pieces.
    Puzzle(OpenedPuzzle),
    /// The current puzzle, with the pins of a pin list in place of its own.
    Pins(OpenedPuzzle),
}

/// Opens whatever was pasted or dropped.
pub fn open(text: &str, _current: &Puzzle, _reading: &Reading) -> Result<Opened, FormatError> {
    open_puzzle(text).map(Opened::Puzzle).or_else(|_| open_board(text, None).map(Opened::Board))
}
