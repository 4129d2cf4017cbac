//! What `e2 score --json` and `e2 puzzle --json` print, and `e2-change` carries.

use serde::Serialize;

use super::{OpenedBoard, PinOrigin, link, recognise};
use crate::puzzle::{Analysis, Board, CellName, Fault, Figures, Puzzle, Seam, Tile};

/// A board's figures, faults and link: the keys of `e2 score --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// In cells.
    pub width: usize,
    /// In cells.
    pub height: usize,
    /// The score and the other counts.
    #[serde(flatten)]
    pub figures: Figures,
    /// Each break as the names of its two cells, the left or upper one first, in reading order.
    pub broken_seams: Vec<[CellName; 2]>,
    /// Empty if the board is legal.
    pub faults: Vec<Fault>,
    /// `None` past the 25 colours that a link can hold.
    pub link: Option<String>,
    /// The board itself, where no link can hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Option<Tile>>>,
}

impl Report {
    /// Scores a board against a puzzle.
    pub fn new(board: &Board, puzzle: &Puzzle) -> Report {
        Report::with_pin_origin(board, puzzle, PinOrigin::Stated)
    }

    pub(crate) fn with_pin_origin(board: &Board, puzzle: &Puzzle, pins: PinOrigin) -> Report {
        let analysis = Analysis::new(board, puzzle);
        let (width, height) = board.size().into();
        let link = link::write_named(board, puzzle, None, pins);
        let cells = link.is_none().then(|| board.cells().to_vec());
        let names = |seam: &Seam| [seam.first, seam.second].map(|cell| board.size().short_cell_name(cell));
        let broken_seams = analysis.breaks.iter().map(names).collect();
        Report {
            width,
            height,
            figures: analysis.figures(),
            broken_seams,
            faults: analysis.faults(),
            link,
            cells,
        }
    }

    /// Scores a board just as it was opened. Its link is written as by [`Format::passing_on`](super::Format::passing_on).
    pub fn passing_on(opened: &OpenedBoard) -> Report {
        Report::with_pin_origin(&opened.board, &opened.puzzle, opened.pin_origin)
    }
}

/// A puzzle's figures: the keys of `e2 puzzle --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PuzzleReport {
    /// In cells.
    pub width: usize,
    /// In cells.
    pub height: usize,
    /// How many pieces the set has.
    pub pieces: usize,
    /// Grey is not counted.
    pub colours: usize,
    /// Whether these are exactly the official pieces, in any order and turn.
    pub official: bool,
    /// How many of them are pinned.
    pub pins: usize,
    /// How many of the pins are official clues.
    pub clues: usize,
    /// The built-in puzzle with the same pieces and pins, however they are numbered.
    pub same_as: Option<&'static str>,
}

impl PuzzleReport {
    /// Counts and identifies a puzzle.
    pub fn new(puzzle: &Puzzle) -> PuzzleReport {
        let (width, height) = puzzle.size().into();
        let (official, pinned) = (recognise::is_official(puzzle), puzzle.starting_board());
        let has_same_pins =
            |name: &&str| Puzzle::named(name).is_some_and(|named| named.starting_board() == pinned);
        PuzzleReport {
            width,
            height,
            pieces: puzzle.pieces().len(),
            colours: puzzle.colours().len(),
            official,
            pins: puzzle.pins().len(),
            clues: Analysis::new(&pinned, puzzle).clues.len(),
            same_as: if official { Puzzle::NAMES.into_iter().find(has_same_pins) } else { puzzle.name() },
        }
    }
}
