//! Hands a hole to the backtracker or the beam. These build tables for it, so they alone allocate.

use super::grid::{Grid, Lifted, coloured, matches, tile_of};
use crate::{
    puzzle::{Board, Cell, Order, Pin, Puzzle, Tile},
    search::{Attempt, AttemptRun, Backtracker, BreakBudget, Goal, Kernel, Policy, Scope, SearchError},
};

/// What building an engine's tables costs, in the loop's units of work.
pub(super) const SETTING_UP: u64 = 2000;
/// The exact search gives its best so far after this many placements.
const EXACT_PLACEMENTS: u64 = 20_000;
/// No beam may take more bytes than this.
const MEMORY: u64 = 1 << 30;

/// The emptied hole as a small puzzle: the lifted pieces, and the pieces beside it as pins.
fn scope_of(grid: &Grid, hole: &[Lifted]) -> Scope {
    let mut beside: Vec<_> = hole.iter().flat_map(|lifted| grid.around(lifted.place)).collect();
    beside.retain(|&place| grid.tiles[place] != 0);
    beside.sort_unstable();
    beside.dedup();
    let tiles = beside.iter().map(|&place| grid.tiles[place]).chain(hole.iter().map(|lifted| lifted.old));
    let pieces: Vec<Tile> = tiles.map(tile_of).collect();
    let pins =
        beside.iter().enumerate().map(|(piece, &place)| Pin { cell: grid.cell(place), piece, turns: 0 });
    let puzzle = Puzzle::new(grid.size, pieces, pins.collect()).expect("these pieces lay on one board");
    Scope::region(&puzzle, &Board::empty(grid.size), &cells_of(grid, hole)).expect("they lay legally")
}

fn cells_of(grid: &Grid, hole: &[Lifted]) -> Vec<Cell> {
    hole.iter().map(|lifted| grid.cell(lifted.place)).collect()
}

/// The best filling found that is no worse than the lifted one, which scored `lost`; and the work done.
pub(super) fn exact(grid: &mut Grid, hole: &mut [Lifted], lost: usize, seed: u64) -> (Option<Board>, u64) {
    let scope = scope_of(grid, hole);
    let seams = order_by_constraint(grid, hole);
    let order = Order::row_major(grid.size).starting_with(&cells_of(grid, hole));
    let no_worse = BreakBudget { per_cell: 4, by_depth: vec![seams - lost] };
    let mut search = Backtracker::new(
        &scope,
        &order,
        Policy::new(Goal::FewestBreaks).with_breaks(no_worse).shuffled(seed),
    );
    search.run(EXACT_PLACEMENTS);
    ((search.fillings() > 0).then(|| search.deepest_board()), SETTING_UP + search.placements())
}

/// Puts first, again and again, the cell with the most known sides. Gives the seams that the hole touches.
fn order_by_constraint(grid: &mut Grid, hole: &mut [Lifted]) -> usize {
    let mut seams = 0;
    for filled in 0..hole.len() {
        let unknown =
            |lifted: &Lifted| (grid.inward[lifted.place] & !coloured(grid.asked(lifted.place))).count_ones();
        let next = (filled..hole.len()).min_by_key(|&index| unknown(&hole[index])).unwrap_or(filled);
        hole.swap(filled, next);
        let asked = grid.asked(hole[filled].place);
        seams += matches(asked, asked);
        grid.tiles[hole[filled].place] = hole[filled].old;
    }
    hole.iter().for_each(|lifted| grid.tiles[lifted.place] = 0);
    seams
}

pub(super) fn beam(scope: &Scope, width: u64, seed: u64) -> Result<AttemptRun, SearchError> {
    format!("beam:{seed}:{}", width.max(1)).parse::<Attempt>()?.start(scope, Kernel::Simd, MEMORY)
}

pub(super) fn beam_on_hole(grid: &Grid, hole: &[Lifted], width: u64, seed: u64) -> AttemptRun {
    beam(&scope_of(grid, hole), width, seed).expect("the widest beam fits in memory")
}
