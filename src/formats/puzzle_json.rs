//! Puzzle JSON, as in the data set of eternity2.dev.

use serde::Deserialize;

use super::FormatError;
use crate::puzzle::{Pin, Puzzle, Size, Tile};

#[derive(Deserialize)]
struct PuzzleJson {
    width: usize,
    height: usize,
    pieces: Vec<Tile>,
    #[serde(default)]
    hints: Vec<Hint>,
}

#[derive(Deserialize)]
struct Hint {
    pos: usize,
    piece: usize,
    rot: u8,
}

pub fn read(text: &str) -> Result<Puzzle, FormatError> {
    let json: PuzzleJson = serde_json::from_str(text)
        .map_err(|error| FormatError::Unreadable(format!("not a puzzle JSON: {error}")))?;
    let pins = json.hints.iter().map(|hint| Pin { cell: hint.pos, piece: hint.piece, turns: hint.rot });
    Ok(Puzzle::new(Size::new(json.width, json.height)?, json.pieces, pins.collect())?)
}
