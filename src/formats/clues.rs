//! The official clues: pinning those that a board keeps, and saying when some are left out.

use super::{
    reading::{Reader, Remarks},
    text::{counted, list_cells},
};
use crate::puzzle::{Board, Cell, Puzzle, Size, Tile};

/// The official clues that the board keeps and the puzzle does not pin.
pub(super) fn unpinned(board: &Board, puzzle: &Puzzle) -> Vec<Cell> {
    let pinned = puzzle.starting_board().clues_kept();
    board.clues_kept().into_iter().filter(|cell| !pinned.contains(cell)).collect()
}

/// “1 official clue, at I8”.
pub(super) fn in_words(cells: &[Cell]) -> String {
    format!("{}, at {}", counted(cells.len(), "official clue"), list_cells(Size::OFFICIAL, cells))
}

/// Warns of the official clues that `before` pins and `puzzle` does not, and gives their cells.
pub(super) fn warn_if_dropped(before: &Puzzle, puzzle: &Puzzle, remarks: &mut Remarks) -> Vec<Cell> {
    let dropped = unpinned(&before.starting_board(), puzzle);
    if !dropped.is_empty() {
        remarks.warnings.push(format!("these pins leave out {}", in_words(&dropped)));
    }
    dropped
}

/// Solvers often build a board in another turn than the official one, in which it seems to keep no clue.
pub(super) fn offer_better_turn(board: &Board, reader: &mut Reader) {
    let kept = |turns: &u8| board.clues_kept_if_turned(*turns).len();
    // Of equals, the last is taken.
    let Some(turns @ 1..) = (0..4).rev().max_by_key(kept) else { return };
    let (degrees, clues) = (90 * u32::from(turns), counted(kept(&turns), "official clue"));
    reader.note(format!("turned clockwise by {degrees}°, it keeps {clues}"));
    reader.offer(format!("the board turned by {degrees}°"), &format!("--rotate {degrees}"));
}

/// Warns if pins are mostly clue pieces, but in other cells: the sign of a list that counts places otherwise.
pub(super) fn warn_if_astray(pinned: &Board, reader: &mut Reader) {
    let Some(five) = Puzzle::named("five").filter(|five| five.size() == pinned.size()) else { return };
    let clues = five.starting_board();
    let is_astray = |&(cell, tile): &(Cell, Tile)| {
        clues.placed().any(|(clue_cell, clue)| clue.shape() == tile.shape() && clue_cell != cell)
    };
    let astray: Vec<Cell> = pinned.placed().filter(is_astray).map(|(cell, _)| cell).collect();
    if 2 * astray.len() > pinned.placed().count() {
        let cells = list_cells(pinned.size(), &astray);
        reader.warn(format!("the clue pieces are not in their cells: these pins put them at {cells}"));
    }
}
