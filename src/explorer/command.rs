//! The explorer's commands, each a verb and its arguments: `move 17 40`. Controls carry them as text.

use super::{Emphasis, ExplorerError, Layer, Layers, Panel, Style, look::order_named};
use crate::{
    formats::numbers::whole_within,
    puzzle::{Cell, Colour, MAX_COLOURS, Puzzle, Side, Tile},
    run::OrderChoice,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Point(Point),
    Edit(Edit),
    Look(Adjust),
    /// Opens the last texts again, with one of the other readings that an entry of their import report offers.
    Reread {
        entry: usize,
        alternative: usize,
    },
    /// Puts away the import report of how it was read.
    Dismiss,
    SwapCompared,
    EndComparison,
    /// Makes the board on screen the first step.
    ForgetUndo,
    Undo,
    Redo,
}

/// Choosing, holding and selecting, which may end in an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// Puts down what is held, or selects, or chooses.
    Tap(Cell),
    Choose(Cell),
    /// A side as seen on screen.
    Step(Side),
    /// A step that adds to the region.
    Extend(Side),
    /// Picks up the chosen piece, or acts as a tap there.
    Grab,
    /// Picks up the chosen piece, or lets go.
    Hold,
    /// Chooses the cell where a piece lies, or takes it if it is unused.
    Find(usize),
    /// Places a piece in the chosen cell if that is empty, and otherwise holds it.
    Take(usize),
    /// Takes a piece whose number was typed, and then chooses the next empty cell.
    Enter(usize),
    Cancel,
    ToggleSelecting,
    /// Adds the rectangle between two cells.
    Select(Cell, Cell),
    SelectBroken,
    SelectAll,
    Deselect,
}

/// Those that name no cell act on the chosen one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Place {
        piece: usize,
        cell: Cell,
    },
    /// In just this turn.
    Lay {
        tile: Tile,
        cell: Cell,
    },
    Move {
        from: Cell,
        to: Cell,
    },
    Turn(u8),
    Lift,
    TogglePin,
    ClearRegion,
    ClearBoard,
    Rename(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Adjust {
    Toggle(Layer),
    Show(Layers),
    Order(OrderChoice),
    Turns(u8),
    Zoom(usize),
    Panel(Panel),
    Pick(Colour),
    Emphasis(Emphasis),
    ToggleTray,
    FigureStyle(Style),
    ToggleCrop,
}

impl Command {
    /// Whether a player may give it. Pins are the puzzle's, and regions are the help's.
    pub fn is_for_players(&self) -> bool {
        !matches!(
            self,
            Command::Edit(Edit::TogglePin)
                | Command::Point(Point::ToggleSelecting | Point::Extend(_) | Point::Select(..))
        )
    }

    /// Cells and pieces count from 0, and must exist in the puzzle.
    pub fn parse(text: &str, puzzle: &Puzzle) -> Result<Command, ExplorerError> {
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        let unknown = || ExplorerError::Command(text.into());
        let number = |place: usize, limit: usize| {
            let word = rest.split(' ').nth(place);
            word.and_then(|word| word.parse().ok()).filter(|&number| number < limit).ok_or_else(unknown)
        };
        let cell = |place| number(place, puzzle.size().area());
        let piece = || number(0, puzzle.pieces().len());
        let side = || {
            let index = ["up", "right", "down", "left"].iter().position(|&name| name == rest);
            index.map(|index| Side::ALL[index]).ok_or_else(unknown)
        };
        Ok(match verb {
            "tap" => Command::Point(Point::Tap(cell(0)?)),
            "choose" => Command::Point(Point::Choose(cell(0)?)),
            "step" => Command::Point(Point::Step(side()?)),
            "extend" => Command::Point(Point::Extend(side()?)),
            "grab" => Command::Point(Point::Grab),
            "hold" => Command::Point(Point::Hold),
            "find" => Command::Point(Point::Find(piece()?)),
            "take" => Command::Point(Point::Take(piece()?)),
            "number" => Command::Point(Point::Enter(numbered_piece(rest, puzzle)?)),
            "cancel" => Command::Point(Point::Cancel),
            "selecting" => Command::Point(Point::ToggleSelecting),
            "select" => Command::Point(Point::Select(cell(0)?, cell(1)?)),
            "select-broken" => Command::Point(Point::SelectBroken),
            "select-all" => Command::Point(Point::SelectAll),
            "deselect" => Command::Point(Point::Deselect),

            "place" => Command::Edit(Edit::Place { piece: piece()?, cell: cell(1)? }),
            "move" => Command::Edit(Edit::Move { from: cell(0)?, to: cell(1)? }),
            "turn" => Command::Edit(Edit::Turn(number(0, 4)? as u8)),
            "lift" => Command::Edit(Edit::Lift),
            "pin" => Command::Edit(Edit::TogglePin),
            "clear" => Command::Edit(Edit::ClearRegion),
            "clear-board" => Command::Edit(Edit::ClearBoard),
            "rename" => Command::Edit(Edit::Rename(rest.into())),

            "layer" => Command::Look(Adjust::Toggle(Layer::named(rest)?)),
            "show" => Command::Look(Adjust::Show(Layers::named(rest)?)),
            "order" => Command::Look(Adjust::Order(order_named(rest)?)),
            "turn-board" => Command::Look(Adjust::Turns(quarter_turns(rest)?)),
            "zoom" => Command::Look(Adjust::Zoom(number(0, usize::MAX)?)),
            "panel" => Command::Look(Adjust::Panel(Panel::named(rest)?)),
            "pick" => Command::Look(Adjust::Pick(number(0, usize::from(MAX_COLOURS) + 1)? as Colour)),
            "emphasis" => Command::Look(Adjust::Emphasis(Emphasis::named(rest)?)),
            "whole-tray" => Command::Look(Adjust::ToggleTray),
            "figure-style" => Command::Look(Adjust::FigureStyle(Style::named(rest)?)),
            "figure-crop" => Command::Look(Adjust::ToggleCrop),

            "reread" => {
                Command::Reread { entry: number(0, usize::MAX)?, alternative: number(1, usize::MAX)? }
            }
            "dismiss" => Command::Dismiss,
            "swap-compared" => Command::SwapCompared,
            "end-comparison" => Command::EndComparison,
            "forget-undo" => Command::ForgetUndo,
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            _ => return Err(unknown()),
        })
    }
}

/// As on the back of a piece, from 1.
fn numbered_piece(text: &str, puzzle: &Puzzle) -> Result<usize, ExplorerError> {
    let pieces = puzzle.pieces().len();
    let number = whole_within(text.trim(), 1, pieces as u64);
    number
        .map(|number| number as usize - 1)
        .map_err(|_| ExplorerError::NoSuchPiece { given: text.trim().into(), pieces })
}

fn quarter_turns(text: &str) -> Result<u8, ExplorerError> {
    super::error::named("a number of quarter turns", text, &[0, 1, 2, 3], |turns| {
        ["0", "1", "2", "3"][usize::from(turns)]
    })
}
