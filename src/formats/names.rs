//! Puzzles by name, and help with a name that means nothing.

use super::{
    FormatError,
    error::{Result, unreadable},
    text::{excerpt, list},
};
use crate::puzzle::{Puzzle, Recipe, Size, gallery};

const PUZZLES: &str = "five, starter, none, pinned-0 to pinned-9 and clue-1 to clue-4";

/// A built-in puzzle, `generated-SIDE-COLOURS-SEED` or `framed-SIDE-COLOURS-SEED`.
pub(super) fn puzzle(name: &str) -> Result<Option<Puzzle>> {
    let recipe = name.split_once('-').filter(|(_, figures)| !figures.contains(char::is_alphabetic));
    let Some((kind @ ("generated" | "framed"), figures)) = recipe else { return Ok(Puzzle::named(name)) };
    let figures: Option<Vec<u64>> = figures.split('-').map(|figure| figure.parse().ok()).collect();
    let Some(&[side @ ..=9999, colours @ ..=9999, seed]) = figures.as_deref() else {
        return Err(unreadable!("a {kind} puzzle is named {kind}-SIDE-COLOURS-SEED, such as {kind}-6-6-1"));
    };
    let size = Size::new(side as usize, side as usize)?;
    Ok(Some(Recipe { size, colours: colours as usize, framed: kind == "framed", seed }.generate()?.puzzle))
}

/// Whether a text is one short word, such as a name or a path, rather than data.
pub(super) fn looks_like_a_name(text: &str) -> bool {
    let has_ending = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| matches!(ending.len(), 1..=4) && ending.chars().all(char::is_alphabetic));
    let is_prose = text.contains([' ', ',']) && !has_ending;
    text.len() < 200
        && !is_prose
        && !text.contains(['\n', '='])
        && !text.contains("://")
        && text.contains(char::is_alphabetic)
}

pub(super) fn unknown_board(name: &str) -> FormatError {
    let names: Vec<&str> = gallery::entries().map(|entry| entry.name).collect();
    let help = match Puzzle::named(name) {
        Some(_) => "it is a puzzle".into(),
        None => suggestion(name, &names).unwrap_or_else(|| format!("the gallery has {}", names.join(", "))),
    };
    FormatError::UnknownName(format!("“{}” is not a gallery board; {help}", excerpt(name)))
}

pub(super) fn unknown_puzzle(name: &str) -> FormatError {
    let help = suggestion(name, &Puzzle::NAMES).map_or(String::new(), |suggestion| format!("; {suggestion}"));
    FormatError::UnknownName(format!("“{}” is not one of the puzzles {PUZZLES}{help}", excerpt(name)))
}

fn suggestion(name: &str, known: &[&str]) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let distance = |known: &str| {
        if name.len() >= 3 && known.contains(&name) { 0 } else { edits(name.as_bytes(), known.as_bytes()) }
    };
    let least = known.iter().map(|known| distance(known)).min().filter(|&least| least <= 2)?;
    let nearest = known.iter().filter(|known| distance(known) == least).map(|&known| known.into()).collect();
    Some(format!("the nearest: {}", list(nearest)))
}

/// The Levenshtein distance.
fn edits(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (done, &letter) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for at in 0..b.len() {
            let best = (diagonal + usize::from(letter != b[at])).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[b.len()]
}
