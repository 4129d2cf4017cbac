//! What a search fills: the whole board, a block of it, or a region among placed pieces.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Conflict, Rule, SearchError, Steering,
    steering::{self, Forbidden},
};
use crate::puzzle::{Analysis, Board, Cell, GREY, Order, Puzzle, Seam, Size, Tile};

/// A rectangle of cells, written `X,Y,W,H` with X and Y from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// The leftmost column, from 0.
    pub x: usize,
    /// The top row, from 0.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Block {
    /// In reading order. Refuses a block that reaches past the board.
    pub(crate) fn cells(self, size: Size) -> Result<Vec<Cell>, SearchError> {
        let columns = self.x..self.x.saturating_add(self.width);
        let rows = self.y..self.y.saturating_add(self.height);
        if columns.end > size.width() || rows.end > size.height() {
            return Err(SearchError::BlockOffBoard { block: self, size });
        }
        Ok(rows.flat_map(|y| columns.clone().map(move |x| size.cell(x, y))).collect())
    }
}

impl FromStr for Block {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Block, SearchError> {
        let numbers: Result<Vec<usize>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, width @ (1..), height @ (1..)]) => Ok(Block { x, y, width, height }),
            _ => Err(SearchError::NotABlock),
        }
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.x, self.y, self.width, self.height)
    }
}

/// The cells of a puzzle that a search fills.
///
/// Pinned pieces are always out of the pool. Cells outside the scope constrain nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    puzzle: Puzzle,
    included: Vec<bool>,
    pins_clash: bool,
    /// For each cell, colours that it must show; grey asks nothing. Most scopes have none.
    fixed: Vec<Tile>,
    /// For the solver alone, with two things that follow from it.
    steering: Steering,
    order: Option<Order>,
    forbidden: Forbidden,
}

impl Scope {
    /// Every cell of the board. Refuses a pin that does not fit the rim.
    pub fn whole(puzzle: &Puzzle) -> Result<Scope, SearchError> {
        Scope::new(puzzle.clone(), vec![true; puzzle.size().area()])
    }

    /// The cells of a block, which must lie on the board.
    pub fn block(puzzle: &Puzzle, block: Block) -> Result<Scope, SearchError> {
        let mut included = vec![false; puzzle.size().area()];
        for cell in block.cells(puzzle.size())? {
            included[cell] = true;
        }
        Scope::new(puzzle.clone(), included)
    }

    /// [`Scope::block`] if there is a block, and otherwise [`Scope::whole`].
    pub fn block_or_whole(puzzle: &Puzzle, block: Option<Block>) -> Result<Scope, SearchError> {
        block.map_or_else(|| Scope::whole(puzzle), |block| Scope::block(puzzle, block))
    }

    /// The rim, and the pins that it must match.
    pub(super) fn rim(puzzle: &Puzzle) -> Result<Scope, SearchError> {
        let (size, start) = (puzzle.size(), puzzle.starting_board());
        Scope::new(
            puzzle.clone(),
            size.cells().map(|cell| size.is_on_rim(cell) || start[cell].is_some()).collect(),
        )
    }

    /// For the backtracker: cells take only tiles that show these colours, where they are not grey.
    pub(super) fn with_fixed_sides(self, fixed: Vec<Tile>) -> Scope {
        Scope { fixed, ..self }
    }

    pub(super) fn fixed_sides(&self, cell: Cell) -> Tile {
        self.fixed.get(cell).copied().unwrap_or(Tile([GREY; 4]))
    }

    /// These cells, emptied, among the board's other pieces. The puzzle's pins stay, or are put, in place.
    /// Breaks between the pieces that stay do not count against a filling.
    pub fn region(puzzle: &Puzzle, board: &Board, cells: &[Cell]) -> Result<Scope, SearchError> {
        let size = puzzle.size();
        if board.size() != size {
            return Err(SearchError::SizesDiffer { board: board.size(), puzzle: size });
        }
        let mut rest = puzzle.starting_board();
        for (cell, tile) in board.placed().filter(|(cell, _)| !cells.contains(cell)) {
            rest[cell] = Some(tile);
        }
        if let Some(fault) = Analysis::new(&rest, puzzle).faults().into_iter().next() {
            return Err(SearchError::IllegalBoard(fault.message));
        }
        let pins = puzzle.identify(&rest).into_iter().flatten().collect();
        let puzzle = puzzle.with_pins(pins).map_err(|error| SearchError::IllegalBoard(error.to_string()))?;
        let included = size.cells().map(|cell| rest[cell].is_some() || cells.contains(&cell)).collect();
        Ok(Scope::plain(puzzle, included, false))
    }

    fn new(puzzle: Puzzle, included: Vec<bool>) -> Result<Scope, SearchError> {
        let size = puzzle.size();
        let pins = Analysis::new(&puzzle.starting_board(), &puzzle);
        if let Some(&(cell, _)) = pins.rim_faults.first() {
            return Err(SearchError::PinAgainstRim(size.cell_name(cell)));
        }
        let pins_clash =
            pins.breaks.iter().any(|&Seam { first, second }| included[first] && included[second]);
        Ok(Scope::plain(puzzle, included, pins_clash))
    }

    fn plain(puzzle: Puzzle, included: Vec<bool>, pins_clash: bool) -> Scope {
        let (steering, forbidden) = Default::default();
        Scope { puzzle, included, pins_clash, fixed: Vec::new(), steering, order: None, forbidden }
    }

    /// Has the solver keep these rules. Refuses those that plainly cannot be kept.
    #[doc(hidden)]
    pub fn steered(mut self, steering: Steering) -> Result<Scope, Conflict> {
        if !steering.kept.is_empty() {
            let pinned = self.puzzle.with_pins([self.puzzle.pins(), &steering.kept].concat());
            let pinned = pinned.map_err(|error| Rule::Kept.conflict(error))?;
            self = Scope::new(pinned, self.included).map_err(|error| Rule::Kept.conflict(error))?;
        }
        self.steering = steering;
        (self.order, self.forbidden) = steering::check(&self)?;
        Ok(self)
    }

    #[doc(hidden)]
    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// The fill order that the steering asks for.
    pub(super) fn order(&self) -> Option<&Order> {
        self.order.as_ref()
    }

    pub(super) fn forbidden(&self) -> &Forbidden {
        &self.forbidden
    }

    /// For a region, the pieces that stay are pins of this puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The size of the whole board.
    pub fn size(&self) -> Size {
        self.puzzle.size()
    }

    pub(super) fn includes(&self, cell: Cell) -> bool {
        self.included[cell]
    }

    /// How many of the puzzle's pins lie in the scope.
    pub fn pins_inside(&self) -> usize {
        self.puzzle.pins().iter().filter(|pin| self.included[pin.cell]).count()
    }

    /// The cells to fill, row by row.
    pub fn open_cells(&self) -> Vec<Cell> {
        let start = self.puzzle.starting_board();
        self.size().cells().filter(|&cell| self.included[cell] && start[cell].is_none()).collect()
    }

    /// Checks that there is a piece for every cell, breaks allowed.
    pub(crate) fn check_supply(&self) -> Result<(), SearchError> {
        let (size, open) = (self.size(), self.open_cells());
        let pinned = self.puzzle.pins().iter().map(|pin| self.puzzle.pieces()[pin.piece]);
        for (kind, sides) in [("corner", [0, 0, 1, 1]), ("edge", [0, 1, 1, 1]), ("interior", [1, 1, 1, 1])] {
            let is_of_kind = |grey: [bool; 4]| Tile(grey.map(|grey| u8::from(!grey))).shape() == Tile(sides);
            let cells = open.iter().filter(|&&cell| is_of_kind(size.outward(cell))).count();
            let pieces = self.puzzle.pieces().iter().filter(|piece| is_of_kind(piece.grey_sides())).count()
                - pinned.clone().filter(|piece| is_of_kind(piece.grey_sides())).count();
            if pieces < cells {
                return Err(SearchError::TooFewPieces { kind, cells, pieces });
            }
        }
        Ok(())
    }

    /// Whether two pins break a seam, so that no filling is perfect.
    pub(super) fn pins_clash(&self) -> bool {
        self.pins_clash
    }
}
