//! The one scorer. Every figure that is shown or saved comes from here.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Board, Cell, GREY, Order, Puzzle, Seam, Side, Size, Tile};
use crate::sorting;

/// A board's figures, under the names that `e2 score --json` and `e2-change` give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// Cells that hold a tile.
    pub placed: usize,
    /// Seams whose two sides show the same colour, grey excluded.
    pub score: usize,
    /// Seams between two placed pieces that do not score.
    pub breaks: usize,
    /// Cells with a break on at least one side.
    pub cells_touching_a_break: usize,
    /// Cells with breaks on at least two sides.
    pub cells_touching_two: usize,
    /// Cells that make two breaks as they are placed, when the board is filled row by row.
    pub cells_paying_two_row_major: usize,
    /// The official clues that the board keeps, whatever the puzzle pins.
    pub clues: usize,
    /// Sides with grey facing inward, or a colour facing the rim.
    pub rim_faults: usize,
    /// Tiles that are no piece of the set, and uses of a piece beyond those that the set allows.
    pub surplus_pieces: usize,
    /// The puzzle's pins that the board does not keep.
    pub pins_lost: usize,
    /// See [`Analysis::is_legal`].
    pub legal: bool,
}

/// The seams and cells behind each figure, in reading order.
///
/// ```
/// use edgewise::puzzle::{Analysis, Puzzle, gallery};
///
/// let analysis = Analysis::new(&gallery::find("palimpsest-463").unwrap().board(), &Puzzle::official());
/// assert_eq!((analysis.breaks.len(), analysis.cells_touching(2).len()), (17, 9));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The board's size.
    pub size: Size,
    /// How many cells hold a tile.
    pub placed: usize,
    /// Seams whose two sides show the same colour, grey excluded.
    pub score: usize,
    /// Seams between two placed pieces that do not score.
    pub breaks: Vec<Seam>,
    /// The official clues that the board keeps, whatever the puzzle pins.
    pub clues: Vec<Cell>,
    /// Grey facing inward, or a colour facing the rim.
    pub rim_faults: Vec<(Cell, Side)>,
    /// Tiles that are no piece of the set.
    pub foreign: Vec<Cell>,
    /// For each piece that is used more often than the set has it, every cell that holds it.
    pub overused: Vec<Vec<Cell>>,
    /// The piece, from 0, of each entry in `overused`.
    pub(super) overused_pieces: Vec<usize>,
    /// Foreign tiles, and uses of a piece beyond those that the set allows.
    pub surplus_pieces: usize,
    /// The cells of the puzzle's pins that the board does not keep.
    pub pins_lost: Vec<Cell>,
}

impl Analysis {
    /// Scores a board, which need not be full or legal, and checks it against the puzzle's pieces and pins.
    pub fn new(board: &Board, puzzle: &Puzzle) -> Analysis {
        let size = board.size();
        let five = Puzzle::named("five").expect("five is built in");
        let pin_cells = |puzzle: &Puzzle, kept: bool| {
            puzzle
                .pins()
                .iter()
                .filter(|&&pin| puzzle.keeps(board, pin) == kept)
                .map(|pin| pin.cell)
                .collect()
        };
        let mut analysis = Analysis {
            size,
            placed: board.placed().count(),
            score: 0,
            breaks: Vec::new(),
            clues: pin_cells(&five, true),
            rim_faults: Vec::new(),
            foreign: Vec::new(),
            overused: Vec::new(),
            overused_pieces: Vec::new(),
            surplus_pieces: 0,
            pins_lost: pin_cells(puzzle, false),
        };
        analysis.check_seams(board);
        analysis.check_rim(board);
        analysis.check_pieces(board, puzzle);
        analysis
    }

    fn check_seams(&mut self, board: &Board) {
        let (width, cells) = (self.size.width(), board.cells());
        let mut check = |first: Cell, second: Cell, side: Side| {
            let (Some(tile), Some(&Some(other))) = (cells[first], cells.get(second)) else { return };
            if tile[side] != GREY && tile[side] == other[side.opposite()] {
                self.score += 1;
            } else {
                self.breaks.push(Seam { first, second });
            }
        };
        for start in (0..cells.len()).step_by(width) {
            let last = start + width - 1;
            for cell in start..last {
                check(cell, cell + 1, Side::Right);
                check(cell, cell + width, Side::Down);
            }
            check(last, last + width, Side::Down);
        }
    }

    fn check_rim(&mut self, board: &Board) {
        for (y, row) in board.cells().chunks(self.size.width()).enumerate() {
            for (x, tile) in row.iter().enumerate() {
                let outward = self.size.outward_at(x, y);
                let Some(tile) = tile.filter(|tile| tile.grey_sides() != outward) else { continue };
                let is_wrong = |&side: &Side| (tile[side] == GREY) != outward[side as usize];
                let cell = self.size.cell(x, y);
                self.rim_faults.extend(Side::ALL.into_iter().filter(is_wrong).map(|side| (cell, side)));
            }
        }
    }

    fn check_pieces(&mut self, board: &Board, puzzle: &Puzzle) {
        if puzzle.supplies(board) {
            return;
        }
        let mut stock: Vec<Tile> = puzzle.pieces().iter().map(|piece| piece.shape()).collect();
        sorting::rising(&mut stock);
        let mut uses: BTreeMap<Tile, Vec<Cell>> = BTreeMap::new();
        for (cell, tile) in board.placed() {
            uses.entry(tile.shape()).or_default().push(cell);
        }
        for (shape, uses) in uses {
            let stock = stock[stock.partition_point(|&other| other < shape)..]
                .iter()
                .take_while(|&&other| other == shape)
                .count();
            self.surplus_pieces += uses.len().saturating_sub(stock);
            match stock {
                0 => self.foreign.extend(uses),
                _ if uses.len() > stock => self.overused.push(uses),
                _ => {}
            }
        }
        self.foreign.sort_unstable();
        sorting::rising(&mut self.overused);
        let piece_at = |cell: Cell| {
            puzzle.pieces().iter().position(|piece| Some(piece.shape()) == board[cell].map(Tile::shape))
        };
        self.overused_pieces = self.overused.iter().filter_map(|cells| piece_at(cells[0])).collect();
    }

    /// Cells with at least this many breaks on their sides.
    pub fn cells_touching(&self, breaks: usize) -> Vec<Cell> {
        self.cells_named(breaks, self.breaks.iter().flat_map(|seam| [seam.first, seam.second]))
    }

    /// Cells that make at least this many breaks as they are placed, in an order for this board's size.
    pub fn cells_paying(&self, breaks: usize, order: &Order) -> Vec<Cell> {
        let ranks = order.ranks();
        let later =
            |seam: &Seam| if ranks[seam.first] > ranks[seam.second] { seam.first } else { seam.second };
        self.cells_named(breaks, self.breaks.iter().map(later))
    }

    fn cells_named(&self, least: usize, mentions: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut counts = vec![0; self.size.area()];
        mentions.for_each(|cell| counts[cell] += 1);
        self.size.cells().filter(|&cell| counts[cell] >= least).collect()
    }

    /// Each piece at most once, grey exactly on the rim, every pin kept.
    pub fn is_legal(&self) -> bool {
        self.rim_faults.is_empty() && self.surplus_pieces == 0 && self.pins_lost.is_empty()
    }

    /// The analysis as counts.
    pub fn figures(&self) -> Figures {
        Figures {
            placed: self.placed,
            score: self.score,
            breaks: self.breaks.len(),
            cells_touching_a_break: self.cells_touching(1).len(),
            cells_touching_two: self.cells_touching(2).len(),
            cells_paying_two_row_major: self.cells_paying(2, &Order::row_major(self.size)).len(),
            clues: self.clues.len(),
            rim_faults: self.rim_faults.len(),
            surplus_pieces: self.surplus_pieces,
            pins_lost: self.pins_lost.len(),
            legal: self.is_legal(),
        }
    }
}
