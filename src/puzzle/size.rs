//! The grid: its cells, their names and the seams between them.

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

use super::cell_name::{CellName, row_letters};
use super::{PuzzleError, Side};

/// The most cells along either side of a board.
pub const MAX_SIDE: usize = 32;

/// A position, counted row by row from the top left, from 0.
pub type Cell = usize;

/// The joint between two neighbouring cells; `first` is the left or upper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Seam {
    /// The left or upper cell.
    pub first: Cell,
    /// The right or lower cell.
    pub second: Cell,
}

impl Seam {
    /// The side of `first` that lies on the seam: right or down.
    pub fn side(self) -> Side {
        if self.second == self.first + 1 { Side::Right } else { Side::Down }
    }
}

/// A board's width and height, each from 2 to [`MAX_SIDE`].
///
/// ```
/// use edgewise::puzzle::Size;
///
/// assert_eq!(Size::OFFICIAL.seams().count(), 480);
/// assert_eq!(Size::OFFICIAL.cell_name(135), "I8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(usize, usize)", into = "(usize, usize)")]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// Eternity II's 16×16.
    pub const OFFICIAL: Size = Size { width: 16, height: 16 };

    /// Refuses a side shorter than 2 or longer than [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Size, PuzzleError> {
        if width.max(height) > MAX_SIDE {
            Err(PuzzleError::TooLarge { width, height })
        } else if width.min(height) < 2 {
            Err(PuzzleError::TooSmall { width, height })
        } else {
            Ok(Size { width, height })
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> Range<Cell> {
        0..self.area()
    }

    /// The cell in column `x` and row `y`, both from 0.
    pub fn cell(self, x: usize, y: usize) -> Cell {
        y * self.width + x
    }

    /// A cell's column and row, from 0.
    pub fn xy(self, cell: Cell) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// Which sides of a cell face the rim.
    pub fn outward(self, cell: Cell) -> [bool; 4] {
        let (x, y) = self.xy(cell);
        self.outward_at(x, y)
    }

    pub(super) fn outward_at(self, x: usize, y: usize) -> [bool; 4] {
        [y == 0, x + 1 == self.width, y + 1 == self.height, x == 0]
    }

    /// Whether a cell is in the first or last row or column.
    pub fn is_on_rim(self, cell: Cell) -> bool {
        self.outward(cell).contains(&true)
    }

    /// The cell across a side; `None` at the rim.
    pub fn neighbour(self, cell: Cell, side: Side) -> Option<Cell> {
        (!self.outward(cell)[side as usize]).then(|| match side {
            Side::Up => cell - self.width,
            Side::Right => cell + 1,
            Side::Down => cell + self.width,
            Side::Left => cell - 1,
        })
    }

    /// Each neighbouring cell, with the side of this one that faces it.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Side, Cell)> {
        Side::ALL.into_iter().filter_map(move |side| Some((side, self.neighbour(cell, side)?)))
    }

    /// Every seam, in the order of its first cell.
    pub fn seams(self) -> impl Iterator<Item = Seam> {
        self.cells().flat_map(move |first| {
            [Side::Right, Side::Down]
                .into_iter()
                .filter_map(move |side| Some(Seam { first, second: self.neighbour(first, side)? }))
        })
    }

    /// The score of a perfect board.
    pub fn seam_count(self) -> usize {
        2 * self.area() - self.width - self.height
    }

    /// The letters of a row counted from 0: A to Z, then AA to AF.
    pub fn row_name(row: usize) -> String {
        row_letters(row).map(char::from).collect()
    }

    /// Row letters, then the column from 1: A1 to P16 on the official board.
    pub fn cell_name(self, cell: Cell) -> String {
        Size::place_name(self.xy(cell))
    }

    pub(crate) fn short_cell_name(self, cell: Cell) -> CellName {
        CellName::new(self.xy(cell))
    }

    /// The name of a column and a row, from 0, on a board of any size.
    pub(crate) fn place_name((x, y): (usize, usize)) -> String {
        format!("{}{}", Size::row_name(y), x + 1)
    }

    /// The reverse of [`Size::place_name`], in upper or lower case.
    pub(crate) fn place_named(name: &str) -> Option<(usize, usize)> {
        let (row, column) = name.split_at(name.find(|sign: char| sign.is_ascii_digit())?);
        let y = (0..MAX_SIDE).find(|&y| Size::row_name(y).eq_ignore_ascii_case(row.trim()))?;
        let x = column.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&x| x < MAX_SIDE)?;
        Some((x, y))
    }
}

impl TryFrom<(usize, usize)> for Size {
    type Error = PuzzleError;

    fn try_from((width, height): (usize, usize)) -> Result<Size, PuzzleError> {
        Size::new(width, height)
    }
}

impl From<Size> for (usize, usize) {
    fn from(size: Size) -> (usize, usize) {
        (size.width, size.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
