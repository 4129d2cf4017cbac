//! A puzzle: a size, a set of pieces, and the pins that hold some of them in place.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Colour, GREY, MAX_COLOURS, MAX_SIDE, Size, Tile, lookup::PieceLookup};
use crate::sorting;

/// Why a size, board, puzzle, recipe or order cannot be made. Messages number pieces from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is longer than [`MAX_SIDE`].
    #[error("a {width}×{height} board is past the limit of {MAX_SIDE}×{MAX_SIDE}")]
    TooLarge {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A side is shorter than two cells.
    #[error("a {width}×{height} board is too small: the least is 2×2")]
    TooSmall {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// This colour is above [`MAX_COLOURS`].
    #[error("colour {0} is past the limit of {MAX_COLOURS} colours")]
    TooManyColours(usize),
    /// The list of cells does not fill the board exactly.
    #[error("a {size} board has {} cells, not {cells}", size.area())]
    CellCount {
        /// The board's size.
        size: Size,
        /// The length of the list.
        cells: usize,
    },
    /// This many pieces are more than the largest board has cells.
    #[error("{0} pieces are past the limit of {limit}", limit = MAX_SIDE * MAX_SIDE)]
    TooManyPieces(usize),
    /// This piece, counted from 0, has no colour.
    #[error("piece {} is grey on all four sides", .0 + 1)]
    BlankPiece(usize),
    /// A pin's cell is not on the board.
    #[error("a pin is at position {cell}, off the {size} board")]
    PinOffBoard {
        /// The pin's cell.
        cell: Cell,
        /// The board's size.
        size: Size,
    },
    /// A pin's piece is not in the set.
    #[error("the pin at {cell} names piece {}, but the set has {pieces} pieces", piece.saturating_add(1))]
    PinWithoutPiece {
        /// The name of the pin's cell.
        cell: String,
        /// The piece that it names, from 0.
        piece: usize,
        /// How many pieces the set has.
        pieces: usize,
    },
    /// A pin has more than three quarter turns.
    #[error("the pin at {cell} has rotation {turns}: rotations run from 0 to 3")]
    PinTurns {
        /// The name of the pin's cell.
        cell: String,
        /// Its quarter turns.
        turns: u8,
    },
    /// Two pins share the cell of this name.
    #[error("{0} is pinned twice")]
    CellPinnedTwice(String),
    /// Two pins share this piece, counted from 0.
    #[error("piece {} is pinned twice", .0 + 1)]
    PiecePinnedTwice(usize),
    /// A [`Recipe`](super::Recipe) asks for too few or too many colours for its size.
    #[error("a {kind} {size} puzzle can have {least} to {most} colours, not {colours}")]
    ColoursDoNotFit {
        /// `framed` or `generated`.
        kind: &'static str,
        /// The recipe's size.
        size: Size,
        /// The fewest colours that it can have.
        least: usize,
        /// The most that it can have.
        most: usize,
        /// The number asked for.
        colours: usize,
    },
    /// The list is not a permutation of the cells of a board of this size.
    #[error("an order must name each cell of the {0} board once")]
    NotAnOrder(Size),
}

/// A piece, counted from 0, fixed at a cell after clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pin {
    /// Where the piece lies.
    pub cell: Cell,
    /// An index into [`Puzzle::pieces`].
    pub piece: usize,
    /// Clockwise quarter turns from the piece as listed, 0 to 3.
    pub turns: u8,
}

/// A board size, a set of pieces and the pins.
///
/// The pieces need not fill the board, so that a faulty set can be opened and diagnosed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Puzzle {
    size: Size,
    pieces: Vec<Tile>,
    pins: Vec<Pin>,
}

impl Puzzle {
    /// Refuses too many pieces or colours, an all-grey piece, and pins that are out of range or share a cell or piece.
    pub fn new(size: Size, pieces: Vec<Tile>, pins: Vec<Pin>) -> Result<Puzzle, PuzzleError> {
        if pieces.len() > MAX_SIDE * MAX_SIDE {
            return Err(PuzzleError::TooManyPieces(pieces.len()));
        }
        check_colours(&pieces)?;
        if let Some(blank) = pieces.iter().position(|piece| piece.0 == [GREY; 4]) {
            return Err(PuzzleError::BlankPiece(blank));
        }
        Puzzle { size, pieces, pins: Vec::new() }.with_pins(pins)
    }

    /// The same pieces with no pins.
    pub fn without_pins(&self) -> Puzzle {
        Puzzle { pins: Vec::new(), ..self.clone() }
    }

    /// The same pieces with other pins.
    pub fn with_pins(&self, mut pins: Vec<Pin>) -> Result<Puzzle, PuzzleError> {
        check_pins(self.size, self.pieces.len(), &pins)?;
        sorting::rising(&mut pins);
        Ok(Puzzle { size: self.size, pieces: self.pieces.clone(), pins })
    }

    /// The size of its board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every piece, pinned or not, in the order and the turn in which it was listed.
    pub fn pieces(&self) -> &[Tile] {
        &self.pieces
    }

    /// The pins, in the order of their cells.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// The pin's piece as it lies on the board.
    ///
    /// # Panics
    /// If the puzzle has no such piece.
    pub fn pinned_tile(&self, pin: Pin) -> Tile {
        self.pieces[pin.piece].turned(pin.turns)
    }

    /// The colours in use, grey aside, in rising order.
    pub fn colours(&self) -> Vec<Colour> {
        let mut is_used = [false; 1 << Colour::BITS];
        self.pieces.iter().flat_map(|piece| piece.0).for_each(|colour| is_used[usize::from(colour)] = true);
        (GREY + 1..=MAX_COLOURS).filter(|&colour| is_used[usize::from(colour)]).collect()
    }

    /// A board that holds the pins alone.
    pub fn starting_board(&self) -> Board {
        let mut board = Board::empty(self.size);
        for &pin in &self.pins {
            board[pin.cell] = Some(self.pinned_tile(pin));
        }
        board
    }

    /// Which piece lies in each cell, and its turn. Kept pins get their own piece, and identical pieces
    /// are dealt out in reading order. `None` is an empty cell, or a tile for which no piece is left.
    pub fn identify(&self, board: &Board) -> Vec<Option<Pin>> {
        let mut found = vec![None; board.size().area()];
        let mut taken = vec![false; self.pieces.len()];
        for &pin in self.pins.iter().filter(|&&pin| self.keeps(board, pin)) {
            found[pin.cell] = Some(pin);
            taken[pin.piece] = true;
        }
        let lookup = PieceLookup::of(self);
        for (cell, tile) in board.placed() {
            if found[cell].is_none()
                && let Some(piece) = lookup.take(tile, &mut taken)
            {
                found[cell] = self.pieces[piece].turns_to(tile).map(|turns| Pin { cell, piece, turns });
            }
        }
        found
    }

    pub(super) fn keeps(&self, board: &Board, pin: Pin) -> bool {
        board.cells().get(pin.cell) == Some(&Some(self.pinned_tile(pin)))
    }
}

pub(super) fn check_colours<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> Result<(), PuzzleError> {
    match tiles.into_iter().flat_map(|tile| tile.0).find(|&colour| colour > MAX_COLOURS) {
        Some(colour) => Err(PuzzleError::TooManyColours(colour.into())),
        None => Ok(()),
    }
}

fn check_pins(size: Size, pieces: usize, pins: &[Pin]) -> Result<(), PuzzleError> {
    let (mut cell_taken, mut piece_taken) = (vec![false; size.area()], vec![false; pieces]);
    for &Pin { cell, piece, turns } in pins {
        if cell >= size.area() {
            return Err(PuzzleError::PinOffBoard { cell, size });
        }
        if piece >= pieces {
            return Err(PuzzleError::PinWithoutPiece { cell: size.cell_name(cell), piece, pieces });
        }
        if turns > 3 {
            return Err(PuzzleError::PinTurns { cell: size.cell_name(cell), turns });
        }
        if std::mem::replace(&mut cell_taken[cell], true) {
            return Err(PuzzleError::CellPinnedTwice(size.cell_name(cell)));
        }
        if std::mem::replace(&mut piece_taken[piece], true) {
            return Err(PuzzleError::PiecePinnedTwice(piece));
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Unchecked {
    size: Size,
    pieces: Vec<Tile>,
    pins: Vec<Pin>,
}

impl TryFrom<Unchecked> for Puzzle {
    type Error = PuzzleError;

    fn try_from(puzzle: Unchecked) -> Result<Puzzle, PuzzleError> {
        Puzzle::new(puzzle.size, puzzle.pieces, puzzle.pins)
    }
}
