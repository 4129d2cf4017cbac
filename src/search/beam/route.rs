//! The order in which the beam fills the board.

use crate::{
    puzzle::{Cell, Order, Random},
    search::Scope,
};

/// Rows, and then the last five in sixteen column by column, so that the last cells are enclosed early.
/// The square that is left at the end shrinks from two sides in turn, which keeps its frontier short.
/// Rows down to a pin near the top also go by columns: along whole rows, the beam would arrive with too few
/// different colours above the pin to find a piece that fits.
/// Rows run along the shorter side. The seed picks the starting corner and, on a square, the direction.
pub(super) fn route(scope: &Scope, random: &mut Random) -> Order {
    let (size, mut cells) = (scope.size(), scope.open_cells());
    let span = |along: fn((usize, usize)) -> usize| {
        let places = || cells.iter().map(|&cell| along(size.xy(cell)));
        (places().min().unwrap_or(0), places().max().unwrap_or(0))
    };
    let ((left, right), (top, bottom)) = (span(|(x, _)| x), span(|(_, y)| y));
    let turn = random.below(8);
    let transposed = if right - left == bottom - top { turn & 4 != 0 } else { right - left > bottom - top };
    let rows = (right - left).max(bottom - top) + 1;
    let columns = (right - left).min(bottom - top) + 1;
    let tail_rows = columns * 5 / 16;
    let column_and_row = |cell: Cell| {
        let (x, y) = size.xy(cell);
        let x = if turn & 1 == 0 { x - left } else { right - x };
        let y = if turn & 2 == 0 { y - top } else { bottom - y };
        if transposed { (y, x) } else { (x, y) }
    };
    let is_among_open_cells = |&cell: &Cell| {
        let (x, y) = size.xy(cell);
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    };
    let pins = scope.puzzle().pins().iter().map(|pin| pin.cell).filter(is_among_open_cells);
    let head_rows =
        pins.map(|cell| column_and_row(cell).1 + 1).filter(|&rows| rows < tail_rows).max().unwrap_or(0);
    let rank = |&cell: &Cell| match column_and_row(cell) {
        (column, row) if row < head_rows => [0, column, row],
        (column, row) if row + tail_rows < rows => [1, row, column],
        (column, row) if column + tail_rows < columns => [2, column, row],
        (column, row) => match (column + tail_rows - columns, row + tail_rows - rows) {
            (across, down) if across <= down => [3, 2 * across, down],
            (across, down) => [3, 2 * down + 1, across],
        },
    };
    cells.sort_unstable_by_key(rank);
    Order::row_major(size).starting_with(&cells)
}
