//! What a solve's settings ask for: the puzzle, the board to start from, and the steering.

use super::steering;
use crate::{
    formats::{OpenedBoard, PinOrigin, counted},
    puzzle::{Analysis, Board, Cell, Pin, Puzzle},
    run::{BLOCK, CELLS, Input, OnPage, Parameter, RunError, Settings},
    search::{DeadEnd, Objective, Scope, Steering},
};

pub(super) const FROM: Parameter = Parameter::new("from", "From", "", Input::Board)
    .with_help("Keep this board's pieces, but for those in --block or --cells, and fill the rest")
    .on_page(OnPage::AttributeOnly);

pub struct Setup {
    /// Without the pieces that are kept, so that a board which comes out is free to be worked on again.
    pub puzzle: Puzzle,
    pub scope: Scope,
    /// Of the board to start from.
    pub score_before: Option<usize>,
    pub slow_order_note: Option<String>,
}

impl Setup {
    pub fn read(settings: &Settings) -> Result<Setup, RunError> {
        let (puzzle, start) = match settings.optional(FROM.name, Settings::board_in)? {
            Some(opened) => Start::read(settings, opened).map(|(puzzle, start)| (puzzle, Some(start)))?,
            None => match [BLOCK.name, CELLS.name].into_iter().find(|name| settings.is_given(name)) {
                Some(name) => {
                    return Err(settings.refusal(name, "a region needs the board that it is in, as --from"));
                }
                None => (settings.puzzle()?, None),
            },
        };
        let scope = settings.blame("puzzle", Scope::whole(&puzzle))?;
        let kept = start.as_ref().map(|start| start.kept.clone()).unwrap_or_default();
        let scope =
            steering::steer(settings, scope, Steering { kept, ..steering::rules(settings, &puzzle)? })?;
        let slow_order_note = scope.slow_order_note();
        Ok(Setup { puzzle, scope, score_before: start.map(|start| start.score), slow_order_note })
    }

    /// What a user could not tell from the settings alone.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let start = self.score_before.map(|_| {
            let puzzle = match self.puzzle.name() {
                Some(name) => format!("the puzzle is {name}"),
                None => format!("the puzzle has {}", counted(self.puzzle.pins().len(), "pin")),
            };
            format!("filling {}; {puzzle}", counted(self.scope.open_cells().len(), "cell"))
        });
        start.into_iter().chain(self.slow_order_note.clone())
    }
}

struct Start {
    /// Those that the puzzle does not pin.
    kept: Vec<Pin>,
    score: usize,
}

impl Start {
    fn read(settings: &Settings, opened: OpenedBoard) -> Result<(Puzzle, Start), RunError> {
        let OpenedBoard { mut board, mut puzzle, pin_origin, .. } = opened;
        if !settings.is_given("puzzle") && pin_origin == PinOrigin::Implied {
            let usual = settings.puzzle()?;
            if usual.pieces() == puzzle.pieces() && clash(&board, &usual).is_none() {
                puzzle = usual;
            }
        }
        let score = Analysis::new(&board, &puzzle).score;
        for cell in settings.region(board.size())?.unwrap_or_default() {
            board[cell] = None;
        }
        let refuse = |why: String| Err(settings.refusal(FROM.name, why));
        if let Some(why) = clash(&board, &puzzle) {
            return refuse(why);
        }
        let empty: Vec<Cell> = board.size().cells().filter(|&cell| board[cell].is_none()).collect();
        let region = settings.blame(FROM.name, Scope::region(&puzzle, &board, &empty))?;
        if region.open_cells().is_empty() {
            return refuse("no cell is left to fill: name a region with --block or --cells".into());
        }
        let kept =
            region.puzzle().pins().iter().filter(|pin| !puzzle.pins().contains(pin)).copied().collect();
        Ok((puzzle, Start { kept, score }))
    }
}

/// Why the puzzle's pins cannot be added to this board.
fn clash(board: &Board, puzzle: &Puzzle) -> Option<String> {
    let (size, pieces) = (puzzle.size(), puzzle.pieces());
    puzzle.pins().iter().find_map(|&pin| {
        let (piece, cell, shape) = (pin.piece + 1, size.cell_name(pin.cell), pieces[pin.piece].shape());
        let copies: Vec<Cell> =
            board.placed().filter(|(_, tile)| tile.shape() == shape).map(|(cell, _)| cell).collect();
        let is_used_up = copies.len() >= pieces.iter().filter(|tile| tile.shape() == shape).count();
        let what = match board[pin.cell] {
            Some(tile) if tile == puzzle.pinned_tile(pin) => return None,
            Some(tile) if tile.shape() == shape => "has it in another turn".into(),
            Some(_) => "has another piece there".into(),
            None if is_used_up => format!("has it at {}", size.cell_name(copies[0])),
            None => return None,
        };
        Some(format!("the puzzle pins piece {piece} at {cell}, and the board {what}"))
    })
}

/// Why a steered solve has ended with no board.
pub fn no_board(scope: &Scope, dead_end: Option<DeadEnd>) -> String {
    let Steering { objective, breaks_from, forbidden, .. } = scope.steering();
    let fault = if *objective == Objective::Score { "break" } else { "empty cell" };
    let breaks = (*breaks_from > 0).then(|| format!("has no {fault} in its first {breaks_from} cells"));
    let forbids = (!forbidden.is_empty()).then(|| "avoids the forbidden placements".to_string());
    let rules = breaks.into_iter().chain(forbids).collect::<Vec<_>>().join(" and ");
    let Some(DeadEnd { is_proved, cells, cell }) = dead_end else {
        return format!("no board that {rules} was found in the time");
    };
    let (cells, cell) = (counted(cells, "cell"), scope.size().cell_name(cell));
    if is_proved {
        format!("no board {rules}: after {cells}, no piece is left for {cell}")
    } else {
        format!(
            "no board that {rules} was found in the time: the search got through {cells}, and stopped at {cell}"
        )
    }
}
