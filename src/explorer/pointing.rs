//! Choosing a cell, holding a piece and selecting a region: one set of rules for pointer and keyboard.

use super::{
    Explorer, ExplorerError, Held, Panel,
    command::{Edit, Point},
};
use crate::{
    formats::counted,
    puzzle::{Cell, Side},
};

impl Explorer {
    /// The cell at a column and row of the board as it is turned on screen.
    pub fn cell_on_screen(&self, column: usize, row: usize) -> Option<Cell> {
        let size = self.position().size();
        let back = |length: usize, place: usize| (length - 1).checked_sub(place);
        let (x, y) = match self.look.turns {
            0 => (column, row),
            1 => (row, back(size.height(), column)?),
            2 => (back(size.width(), column)?, back(size.height(), row)?),
            _ => (back(size.width(), row)?, column),
        };
        (x < size.width() && y < size.height()).then(|| size.cell(x, y))
    }

    pub(super) fn point(&mut self, point: Point) -> Result<(), ExplorerError> {
        match point {
            Point::Tap(cell) => self.tap(cell)?,
            Point::Choose(cell) => self.choose(cell),
            Point::Step(side) => self.inspect(self.cell_toward(side)),
            Point::Extend(side) => {
                let to = self.cell_toward(side);
                self.select(self.look.chosen.into_iter().chain([to]).collect());
                self.look.chosen = Some(to);
            }
            Point::Grab if self.held.is_some() || self.selecting => self.tap(self.chosen()?)?,
            Point::Hold if self.held.is_some() => self.cancel(),
            Point::Grab | Point::Hold => self.hold()?,
            Point::Find(piece) => match self.position().places()[piece] {
                Some(cell) => self.choose(cell),
                None => {
                    self.look.chosen = None;
                    self.take(piece)?;
                }
            },
            Point::Take(piece) => self.take(piece)?,
            Point::Enter(piece) => self.enter(piece)?,
            Point::Cancel => self.cancel(),
            Point::ToggleSelecting => {
                self.selecting ^= true;
                self.held = None;
                self.notice.clear();
                if self.selecting {
                    self.show_region_tools();
                    self.notice += "Drag over cells to select them; tap one to add or drop it.";
                }
            }
            Point::Select(from, to) => {
                self.look.chosen = None;
                self.select(self.rectangle(from, to));
            }
            Point::SelectBroken => self.select(self.analysis.cells_touching(1)),
            Point::SelectAll => self.select(self.position().size().cells().collect()),
            Point::Deselect => {
                self.look.region.clear();
                self.notice.clear();
            }
        }
        Ok(())
    }

    fn tap(&mut self, cell: Cell) -> Result<(), ExplorerError> {
        match self.held {
            Some(Held::Cell(from)) if from == cell => self.cancel(),
            Some(Held::Cell(from)) => self.edit(Edit::Move { from, to: cell })?,
            Some(Held::Piece(piece)) => self.edit(Edit::Place { piece, cell })?,
            None if self.selecting => {
                let was_in = self.look.region.contains(&cell);
                self.look.region.retain(|&other| other != cell);
                self.select(if was_in { Vec::new() } else { vec![cell] });
            }
            None => self.inspect(cell),
        }
        Ok(())
    }

    /// Chooses a cell and, unless other work is in view, shows it in the panel.
    fn inspect(&mut self, cell: Cell) {
        self.choose(cell);
        if matches!(self.look.panel, Panel::See | Panel::Pieces) {
            self.look.panel = Panel::Edit;
        }
    }

    fn choose(&mut self, cell: Cell) {
        let position = self.position();
        let content = match (position.board[cell], position.puzzle.identify(&position.board)[cell]) {
            (None, _) => "empty".into(),
            (_, None) => "not a spare piece of the set".into(),
            (_, Some(placed)) => format!("piece {}", placed.piece + 1),
        };
        let breaks = &self.analysis.breaks;
        let breaks = match breaks.iter().filter(|seam| seam.first == cell || seam.second == cell).count() {
            0 => String::new(),
            breaks => format!(", {}", counted(breaks, "break")),
        };
        let pinned = if position.pin_at(cell).is_some() { ", pinned" } else { "" };
        self.notice = format!("{}: {content}{pinned}{breaks}.", position.size().cell_name(cell));
        self.look.chosen = Some(cell);
    }

    /// With no cell chosen, the first step lands on the top left one.
    fn cell_toward(&self, on_screen: Side) -> Cell {
        let Some(chosen) = self.look.chosen else { return self.cell_on_screen(0, 0).unwrap_or_default() };
        let side = Side::ALL[(on_screen as usize + 4 - usize::from(self.look.turns)) % 4];
        self.position().size().neighbour(chosen, side).unwrap_or(chosen)
    }

    fn hold(&mut self) -> Result<(), ExplorerError> {
        let cell = self.chosen()?;
        self.position().movable_tile(cell)?;
        (self.held, self.selecting) = (Some(Held::Cell(cell)), false);
        self.notice = format!("Holding {}: choose where it goes.", self.position().size().cell_name(cell));
        Ok(())
    }

    /// The chosen cell, if it waits for a piece. One that has just been filled does not.
    pub(crate) fn vacancy(&self) -> Option<Cell> {
        self.look.chosen.filter(|&cell| self.position().board[cell].is_none())
    }

    /// Row by row, so that a real board can be copied by typing its numbers in turn.
    fn enter(&mut self, piece: usize) -> Result<(), ExplorerError> {
        let vacancy = self.vacancy();
        self.held = None;
        self.take(piece)?;
        let board = &self.position().board;
        if let Some(next) =
            vacancy.and_then(|filled| (filled..board.size().area()).find(|&cell| board[cell].is_none()))
        {
            self.notice += &format!(" Next: {}.", board.size().cell_name(next));
            self.look.chosen = Some(next);
        }
        Ok(())
    }

    fn take(&mut self, piece: usize) -> Result<(), ExplorerError> {
        match self.vacancy() {
            _ if self.held == Some(Held::Piece(piece)) => self.cancel(),
            Some(cell) => self.edit(Edit::Place { piece, cell })?,
            None => {
                self.held = Some(Held::Piece(piece));
                self.notice = format!("Holding piece {}: choose where it goes.", piece + 1);
            }
        }
        Ok(())
    }

    /// Lets go of one thing, the most recent kind first.
    fn cancel(&mut self) {
        self.notice.clear();
        if self.held.take().is_none() && !std::mem::take(&mut self.selecting) {
            if self.look.region.is_empty() {
                (self.look.chosen, self.look.picked) = (None, None);
            }
            self.look.region.clear();
        }
    }

    fn rectangle(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let size = self.position().size();
        let ((x0, y0), (x1, y1)) = (size.xy(from), size.xy(to));
        let columns = x0.min(x1)..=x0.max(x1);
        (y0.min(y1)..=y0.max(y1)).flat_map(|y| columns.clone().map(move |x| size.cell(x, y))).collect()
    }

    fn select(&mut self, cells: Vec<Cell>) {
        let region = &mut self.look.region;
        region.extend(cells);
        region.sort_unstable();
        region.dedup();
        self.notice = format!("{} selected.", counted(region.len(), "cell"));
        self.show_region_tools();
    }

    /// Unless the region is being chosen for a figure.
    fn show_region_tools(&mut self) {
        if !(self.crops_figure && self.look.panel == Panel::See) {
            self.look.panel = Panel::Search;
        }
    }
}
