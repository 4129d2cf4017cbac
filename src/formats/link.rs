//! Writes links for the viewers at e2.bucas.name and eternity2.dev.

use super::{found::PinOrigin, recognise, write::piece_at_each_cell};
use crate::puzzle::{Board, Colour, GREY, Pin, Puzzle, Renaming, Tile};

const VIEWER: &str = "https://e2.bucas.name/#";
/// The last colour for which that viewer has a motif.
pub(super) const LAST_DRAWN_COLOUR: Colour = 22;
const LAST_LETTERED_COLOUR: Colour = b'z' - b'a';

/// A link in the plain alphabet, with the pins that the board keeps. `None` past 25 colours.
///
/// ```
/// use edgewise::{formats::link, puzzle::Puzzle};
///
/// let starter = Puzzle::named("starter").unwrap();
/// assert!(link::write(&starter.starting_board(), &starter).unwrap().ends_with("&hints=135.0"));
/// ```
pub fn write(board: &Board, puzzle: &Puzzle) -> Option<String> {
    write_named(board, puzzle, None, PinOrigin::Stated)
}

/// Implied pins are left unsaid, as they follow from the board when the link is read.
pub(super) fn write_named(
    board: &Board,
    puzzle: &Puzzle,
    name: Option<&str>,
    pins: PinOrigin,
) -> Option<String> {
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
    link += &format!("board_w={width}&board_h={height}");
    let is_kept = |pin: &&Pin| board.cells().get(pin.cell) == Some(&Some(puzzle.pinned_tile(**pin)));
    let are_stated = pins == PinOrigin::Stated;
    let kept: Vec<&Pin> = puzzle.pins().iter().filter(|pin| are_stated && is_kept(pin)).collect();
    // Without any `hints`, the clues would be pinned when the link is read.
    if are_stated && kept.is_empty() && !board.clues_kept().is_empty() {
        link += "&hints=";
    }
    link.reserve(2 * edges.len());
    link.extend(["&board_edges=", &edges]);

    // The viewers know the official pieces by their own numbers, whatever file they came from.
    let official = Puzzle::official();
    let is_official = recognise::has_official_pieces(puzzle);
    let pieces = piece_at_each_cell(board, if is_official { &official } else { puzzle });
    if let Some(digits) = piece_digits(&pieces, puzzle) {
        link.extend(["&board_pieces=", &digits]);
    }
    for (index, pin) in kept.iter().filter_map(|pin| pieces[pin.cell]).enumerate() {
        link += &format!("{}{}.{}", if index == 0 { "&hints=" } else { "-" }, pin.cell, pin.turns);
    }
    Some(link)
}

/// The value of `board_edges`. `None` if a colour is past `z`.
pub(super) fn edge_letters(board: &Board) -> Option<String> {
    let letters = |cell: &Option<Tile>| cell.map_or([GREY; 4], |tile| tile.0).map(|colour| b'a' + colour);
    let letters = board.cells().iter().map(letters).collect::<Vec<_>>().into_flattened();
    let last = letters.iter().copied().fold(0, u8::max);
    String::from_utf8(letters).ok().filter(|_| last <= b'z')
}

/// The value of `board_pieces`. `None` past 999 pieces.
pub(super) fn piece_digits(pieces: &[Option<Pin>], puzzle: &Puzzle) -> Option<String> {
    let digits = |pin: &Option<Pin>| {
        let number = pin.map_or(0, |pin| pin.piece as u16 + 1);
        [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit as u8)
    };
    let digits = pieces.iter().map(digits).collect::<Vec<_>>().into_flattened();
    String::from_utf8(digits).ok().filter(|_| puzzle.pieces().len() <= 999)
}

/// Whether some of the puzzle's colours are past `z`.
pub(super) fn edge_letters_run_out(puzzle: &Puzzle) -> bool {
    puzzle.colours().last().is_some_and(|&last| last > LAST_LETTERED_COLOUR)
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
