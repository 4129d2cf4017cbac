//! Recognises tiles as the pieces of a known set, by searching for a renaming of their colours.

use super::{link, links::alphabet};
use crate::puzzle::{Board, Colour, Puzzle, Renaming, Size, Stock, Tile};

/// Fewer different pieces than this fit some renaming by chance.
const MIN_DISTINCT_PIECES: usize = 20;

/// A renaming, and how many tiles it makes into pieces of the set.
pub(super) struct Match {
    pub renaming: Renaming,
    pub known: usize,
}

impl Match {
    fn new(renaming: Renaming, tiles: &[Tile], stock: &Stock) -> Match {
        Match { known: stock.known(&renaming.tiles(tiles)), renaming }
    }
}

pub(super) fn official_stock() -> Stock {
    Stock::new(Puzzle::official().pieces())
}

/// Whether a puzzle has exactly the official pieces, in any order and turn.
pub(crate) fn is_official(puzzle: &Puzzle) -> bool {
    puzzle.size() == Size::OFFICIAL && has_official_pieces(puzzle)
}

/// The same, whatever the size of its board.
pub(super) fn has_official_pieces(puzzle: &Puzzle) -> bool {
    puzzle.has_built_in_official_pieces() || Stock::new(puzzle.pieces()) == official_stock()
}

/// The renaming under which more than half of a board's pieces are official.
pub(super) fn official_board(board: &Board) -> Option<Match> {
    let (tiles, stock) = (board.tiles(), official_stock());
    let found = among_official(board, &Puzzle::named("five")?);
    let is_distinctive =
        board.size() == Size::OFFICIAL || stock.kinds(&found.renaming.tiles(&tiles)) >= MIN_DISTINCT_PIECES;
    (is_distinctive && (2 * found.known > tiles.len() || tiles.is_empty())).then_some(found)
}

/// The renaming under which loose pieces are official, but for at most `misfits` of them.
pub(super) fn official_pieces(tiles: &[Tile], misfits: usize) -> Option<Match> {
    let stock = official_stock();
    if Stock::new(tiles).kinds(tiles) < MIN_DISTINCT_PIECES {
        return None;
    }
    let found = Match::new(stock.renaming(tiles, misfits, &[])?, tiles, &stock);
    (stock.kinds(&found.renaming.tiles(tiles)) >= MIN_DISTINCT_PIECES).then_some(found)
}

/// The renaming, often none, under which to score a board against a puzzle.
pub(super) fn board(board: &Board, puzzle: &Puzzle) -> Match {
    if puzzle.supplies(board) {
        Match { renaming: Renaming::identity(), known: board.placed().count() }
    } else if official_stock().kinds(puzzle.pieces()) > Size::OFFICIAL.area() / 2 {
        among_official(board, puzzle)
    } else {
        among_others(board, puzzle)
    }
}

fn among_official(board: &Board, puzzle: &Puzzle) -> Match {
    let (tiles, stock) = (board.tiles(), Stock::new(puzzle.pieces()));
    let is_majority = |found: &Match| 2 * found.known > tiles.len();
    let mut best = Match::new(Renaming::identity(), &tiles, &stock);
    let is_distinctive = Stock::new(&tiles).kinds(&tiles) >= MIN_DISTINCT_PIECES;
    if best.known == tiles.len() || !is_distinctive && (is_majority(&best) || board.size() != Size::OFFICIAL)
    {
        return best;
    }
    // One piece more is no evidence against names that work: that piece may be mistyped.
    let mut least = if is_majority(&best) { best.known + 2 } else { tiles.len() / 2 + 1 };
    let pinned = pinned_colours(board, puzzle);
    let mut alphabets = alphabet::all();
    let mut searches =
        [(true, &pinned[..]), (true, &[]), (false, &[])].into_iter().skip(usize::from(pinned.is_empty()));
    while least <= tiles.len() {
        let renaming = match alphabets.next() {
            Some((_, renaming)) => Some(renaming),
            None => {
                let Some((is_exact, fixed)) = searches.next() else { break };
                stock.renaming(&tiles, if is_exact { 0 } else { tiles.len() - least }, fixed)
            }
        };
        let found = renaming.map(|renaming| Match::new(renaming, &tiles, &stock));
        if let Some(found) = found.filter(|found| found.known >= least) {
            (least, best) = (found.known + 2, found);
        }
    }
    best
}

/// The colour names that would keep the pins, if there are such names.
fn pinned_colours(board: &Board, puzzle: &Puzzle) -> Vec<(Colour, Colour)> {
    let mut pairs = Vec::new();
    for &pin in puzzle.pins().iter().filter(|_| board.size() == puzzle.size()) {
        pairs.extend(
            board[pin.cell].into_iter().flat_map(|tile| tile.0.into_iter().zip(puzzle.pinned_tile(pin).0)),
        );
    }
    if Renaming::from_pairs(&pairs).is_some() { pairs } else { Vec::new() }
}

/// Sets with few colours resemble each other, so a renaming must explain nearly the whole board.
fn among_others(board: &Board, puzzle: &Puzzle) -> Match {
    let (tiles, stock) = (board.tiles(), Stock::new(puzzle.pieces()));
    let supplied = |renaming: &Renaming| stock.supplied(&renaming.tiles(&tiles));
    let mut best = Renaming::identity();
    if link::edge_letters_run_out(puzzle) {
        let unpacking = link::packing(puzzle, &Board::empty(board.size())).inverse();
        best = if supplied(&unpacking) > supplied(&best) { unpacking } else { best };
    }
    let least = if tiles.len() >= MIN_DISTINCT_PIECES { 3 * tiles.len() / 4 } else { board.size().area() };
    let least = least.max(supplied(&best) + 2);
    if least <= tiles.len() {
        let found =
            stock.renaming(&tiles, 0, &[]).or_else(|| stock.renaming(&tiles, tiles.len() - least, &[]));
        best = found.filter(|renaming| supplied(renaming) >= least).unwrap_or(best);
    }
    Match::new(best, &tiles, &stock)
}
