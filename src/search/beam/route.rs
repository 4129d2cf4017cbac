//! The order in which the beam fills the board.

use crate::{
    puzzle::{Cell, Order, Random},
    search::Scope,
};

/// Rows, and then the last five in sixteen column by column, so that the last cells are enclosed early.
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
    let tail_rows = ((right - left).min(bottom - top) + 1) * 5 / 16;
    let rank = |&cell: &Cell| {
        let (x, y) = size.xy(cell);
        let x = if turn & 1 == 0 { x - left } else { right - x };
        let y = if turn & 2 == 0 { y - top } else { bottom - y };
        let (column, row) = if transposed { (y, x) } else { (x, y) };
        if row + tail_rows < rows { [0, row, column] } else { [1, column, row] }
    };
    cells.sort_unstable_by_key(rank);
    Order::row_major(size).starting_with(&cells)
}
