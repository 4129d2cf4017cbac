//! A region as people name it: one block, or cells and rectangles.

use std::{fmt, str::FromStr};

use super::{Input, Parameter, RunError, Settings, parses};
use crate::{
    formats::counted,
    puzzle::{Cell, Size},
    search::Block,
    sorting,
};

const LONGEST_NAME: usize = 20;

pub const BLOCK: Parameter = Parameter::new("block", "Block", "", Input::Parsed("X,Y,W,H", parses::<Block>))
    .with_help("The region, as a rectangle; X and Y count from 0")
    .excluding(&["cells"]);

pub const CELLS: Parameter = Parameter::new("cells", "Cells", "", Input::Parsed("CELLS", parses::<CellList>))
    .with_help("The region, as cells and rectangles: A1-C4,D2");

/// Rectangles, each written as one cell or as two opposite corners: `A1-C4,D2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellList(Vec<Block>);

impl CellList {
    /// Covers these cells, in few rectangles.
    pub fn of(size: Size, cells: &[Cell]) -> CellList {
        let mut left: Vec<bool> = size.cells().map(|cell| cells.contains(&cell)).collect();
        let mut blocks = Vec::new();
        while let Some(first) = left.iter().position(|&is_left| is_left) {
            let (x, y) = size.xy(first);
            let width = (x..size.width()).take_while(|&x| left[size.cell(x, y)]).count();
            let row = |y: usize| size.cell(x, y)..size.cell(x, y) + width;
            let height = (y..size.height()).take_while(|&y| !left[row(y)].contains(&false)).count();
            (y..y + height).for_each(|y| left[row(y)].fill(false));
            blocks.push(Block { x, y, width, height });
        }
        CellList(blocks)
    }

    /// The smallest that holds every cell, if there is any.
    pub fn bounding_block(&self) -> Option<Block> {
        let (x, y) = (self.0.iter().map(|block| block.x).min()?, self.0.iter().map(|block| block.y).min()?);
        let right = self.0.iter().map(|block| block.x + block.width).max()?;
        let bottom = self.0.iter().map(|block| block.y + block.height).max()?;
        Some(Block { x, y, width: right - x, height: bottom - y })
    }

    /// For a sentence: the list itself if it is short, and otherwise the number of cells and where they begin.
    pub fn name(size: Size, cells: &[Cell]) -> String {
        match (CellList::of(size, cells).to_string(), cells.first()) {
            (list, Some(&first)) if list.len() > LONGEST_NAME => {
                format!("{} from {}", counted(cells.len(), "cell"), size.cell_name(first))
            }
            (list, _) => list,
        }
    }

    /// In reading order, each once.
    pub fn cells(&self, size: Size) -> Result<Vec<Cell>, RunError> {
        let mut cells = Vec::new();
        for &block in &self.0 {
            let off_board = |_| format!("{} is not on the {size} board", CellList(vec![block]));
            cells.extend(block.cells(size).map_err(off_board).map_err(RunError::Setting)?);
            cells = sorting::distinct(cells);
        }
        Ok(cells)
    }
}

impl FromStr for CellList {
    type Err = RunError;

    fn from_str(text: &str) -> Result<CellList, RunError> {
        let block = |part: &str| {
            let (first, last) = part.split_once(['-', '–', ':']).unwrap_or((part, part));
            let ((x, y), (other_x, other_y)) = Size::place_named(first).zip(Size::place_named(last))?;
            let (width, height) = (x.abs_diff(other_x) + 1, y.abs_diff(other_y) + 1);
            Some(Block { x: x.min(other_x), y: y.min(other_y), width, height })
        };
        let refusal = |part: &str| {
            RunError::Setting(format!(
                "“{part}” is neither a cell, such as D2, nor two corners, such as A1-C4; commas go between them"
            ))
        };
        let parts = text.split_terminator(',').map(str::trim);
        parts.map(|part| block(part).ok_or_else(|| refusal(part))).collect::<Result<_, _>>().map(CellList)
    }
}

impl fmt::Display for CellList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &Block { x, y, width, height }) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, Size::place_name((x, y)))?;
            if (width, height) != (1, 1) {
                write!(f, "-{}", Size::place_name((x + width - 1, y + height - 1)))?;
            }
        }
        Ok(())
    }
}

impl Settings {
    /// The cells of the setting `block` or `cells`, in reading order.
    pub fn region(&self, size: Size) -> Result<Option<Vec<Cell>>, RunError> {
        let block = self.optional("block", Settings::parsed::<Block>)?;
        match (block, self.optional("cells", Settings::parsed::<CellList>)?) {
            (Some(_), Some(_)) => Err(self.refusal("cells", "give either a block or cells, not both")),
            (Some(block), None) => self.blame("block", block.cells(size)).map(Some),
            (None, Some(list)) => self.blame("cells", list.cells(size)).map(Some),
            (None, None) => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_and_rectangles_are_read_and_written() {
        let size = Size::new(4, 3).unwrap();
        let cells = " b2:a1, C4,A2 ,".parse::<CellList>().unwrap().cells(size).unwrap();
        assert_eq!(cells, [0, 1, 4, 5, 11]);
        assert_eq!(CellList::of(size, &cells).to_string(), "A1-B2,C4");
        let off = "A1-D2".parse::<CellList>().unwrap().cells(size).unwrap_err();
        assert_eq!(off.to_string(), "A1-D2 is not on the 4×3 board");
        assert!("A1-".parse::<CellList>().is_err());
    }
}
