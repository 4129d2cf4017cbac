//! Boards whose making is known.

use edgewise::{
    formats::open_puzzle,
    puzzle::{Board, Cell, Order, OrderKind, Position, Puzzle, Recipe, Side, Size},
    search::{
        Attempt, Backtracker, BreakBudget, Goal, Kernel, Policy, Scope,
        repair::{Repair, Work},
    },
};

pub struct Made {
    pub position: Position,
    /// The cells that were not pinned, in the order of the fill.
    pub order: Vec<Cell>,
    /// For a fill by rows or columns: the side of the last, and the side toward which each ran, if all did.
    pub lines: Option<(Side, Option<Side>)>,
}

impl Made {
    /// A turned board comes without its pins, as it does in a link.
    pub fn turned(&self, turns: u8) -> Made {
        let Position { board, puzzle, .. } = &self.position;
        let side = |side: Side| Side::ALL[(side as usize + usize::from(turns)) % 4];
        let unpinned =
            || Puzzle::new(board.size().turned(turns), puzzle.pieces().to_vec(), Vec::new()).unwrap();
        Made {
            position: Position::new(
                board.turned(turns),
                if turns == 0 { puzzle.clone() } else { unpinned() },
                "",
            ),
            order: self.order.iter().map(|&cell| board.size().turned_cell(cell, turns)).collect(),
            lines: self.lines.map(|(end, along)| (side(end), along.map(side))),
        }
    }
}

fn named(puzzle: &str) -> Puzzle {
    open_puzzle(puzzle).unwrap().puzzle
}

fn open_cells(order: &Order, scope: &Scope) -> Vec<Cell> {
    let open = scope.open_cells();
    order.cells().iter().copied().filter(|cell| open.contains(cell)).collect()
}

pub fn by_beam(puzzle: &str, width: u64, seed: u64) -> Made {
    let puzzle = named(puzzle);
    let (scope, size) = (Scope::whole(&puzzle).unwrap(), puzzle.size());
    let attempt: Attempt = format!("beam:{seed}:{width}").parse().unwrap();
    let mut run = attempt.start(&scope, Kernel::Simd, 1 << 30).unwrap();
    run.run(u64::MAX);
    let order = scope.beam_order(seed);
    // Just past half way, it is always going line by line.
    let steps = order[order.len() * 9 / 16..].windows(2);
    let mut steps = steps.filter_map(|pair| size.neighbours(pair[0]).find(|&(_, cell)| cell == pair[1]));
    let along = steps.next().unwrap().0;
    let last = size.outward(*order.last().unwrap());
    let end = Side::ALL.into_iter().find(|&side| last[side as usize] && side != along).unwrap();
    Made { position: Position::new(run.board().unwrap(), puzzle, ""), order, lines: Some((end, Some(along))) }
}

/// Past three fifths of the fill, it may make a break for every other cell. With a cap of 0, the board stays partial.
pub fn by_backtracker(puzzle: &str, kind: OrderKind, per_cell: usize, seed: u64) -> Made {
    let puzzle = named(puzzle);
    let (scope, order) = (Scope::whole(&puzzle).unwrap(), Order::standard(kind, &puzzle, seed));
    let area = puzzle.size().area();
    let by_depth = (0..area).map(|depth| depth.saturating_sub(area * 3 / 5) / 2).collect();
    let policy =
        Policy::new(Goal::FewestBreaks).with_breaks(BreakBudget { per_cell, by_depth }).shuffled(seed);
    let mut search = Backtracker::new(&scope, &order, policy);
    search.run(100_000);
    let lines = match kind {
        OrderKind::RowMajor | OrderKind::BorderFirst => Some((Side::Down, Some(Side::Right))),
        OrderKind::ColumnMajor => Some((Side::Right, Some(Side::Down))),
        OrderKind::Snake | OrderKind::DoubleSnake => Some((Side::Down, None)),
        _ => None,
    };
    Made {
        position: Position::new(search.deepest_board(), puzzle, ""),
        order: open_cells(&order, &scope),
        lines,
    }
}

/// With no iterations, `start-random` gives a shuffled board.
pub fn by_repair(variant: &str, iterations: u64, seed: u64) -> Position {
    let puzzle = named("five");
    let work = Work::new(0, iterations);
    let mut repair =
        Repair::new(&puzzle, &puzzle.starting_board(), variant.parse().unwrap(), seed, work).unwrap();
    repair.run(u64::MAX);
    Position::new(repair.outcome().unwrap().board, puzzle, "")
}

/// The planted solution of a generated puzzle, with so many pairs of inner pieces swapped.
pub fn planted(side: usize, swaps: usize, seed: u64) -> Position {
    let size = Size::new(side, side).unwrap();
    let made = Recipe { size, colours: side + 2, framed: true, seed }.generate().unwrap();
    let mut inner: Vec<Cell> = size.cells().filter(|&cell| !size.is_on_rim(cell)).collect();
    let ranks = Order::standard(OrderKind::Random, &made.puzzle, !seed).ranks();
    inner.sort_by_key(|&cell| ranks[cell]);
    let mut board: Board = made.solution.clone();
    for pair in inner.chunks(2).take(swaps) {
        (board[pair[0]], board[pair[1]]) = (board[pair[1]], board[pair[0]]);
    }
    Position::new(board, made.puzzle, "")
}
