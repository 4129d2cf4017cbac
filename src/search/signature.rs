//! The search signature: a hash of what the backtracker, the count and the beam give on fixed problems.
//!
//! A change that only speeds them up leaves it alone.

use super::{Attempt, Backtracker, BreakBudget, Count, Goal, Kernel, Objective, Policy, Scope, Steering};
use crate::puzzle::{Board, Order, OrderKind, Puzzle, Recipe, Size, gallery};

/// What [`signature`] gives in this build. Stored results carry it, as computing it takes a while.
pub const SIGNATURE: &str = "5b2456422e331e41";
/// That of release 0.1.0, whose files do not name theirs.
#[doc(hidden)]
pub const FIRST_SIGNATURE: &str = "4ffb4833d862a560";

/// The official pieces with the first cells of a record board, upside down, pinned: a fixed tree to measure speed on.
/// 116 cells leave 426 million placements, and 124 leave 2.5 million.
pub fn workload(pinned_cells: usize) -> Scope {
    let official = Puzzle::official();
    let record = gallery::find("riotte-464-1").expect("it is in the gallery").board().turned(2);
    let pins = official.identify(&record).into_iter().flatten().take(pinned_cells).collect();
    whole(&official.with_pins(pins).expect("a legal board gives sound pins"))
}

/// Sixteen hexadecimal digits, the same for both kernels and on every platform.
pub fn signature(kernel: Kernel) -> String {
    let five = whole(&Puzzle::named("five").expect("five is built in"));
    // Too many pieces for the engines' narrow state.
    let large = generated(18, 24);
    let corner_of_large =
        Scope::block(large.puzzle(), "0,0,3,2".parse().expect("it is a block")).expect("it fits");
    let mut digest = Digest::default();

    for scope in [&workload(124), &corner_of_large] {
        let tally = Count::with_tasks(scope, 16).total(kernel);
        digest.add([tally.fillings, tally.placements, tally.deepest as u64]);
    }

    let breaks = BreakBudget { per_cell: 1, by_depth: (0..256).map(|depth| depth / 8).collect() };
    let order = Order::standard(OrderKind::SpiralIn, five.puzzle(), 0);
    let mut search =
        Backtracker::new(&five, &order, Policy::new(Goal::First).with_breaks(breaks).shuffled(1));
    search.run(20_000);
    digest.add_board(&search.deepest_board());

    let for_pieces = Steering { objective: Objective::Pieces, ..Steering::default() };
    let most_pieces = five.clone().steered(for_pieces).expect("the clues break no seam");
    for (scope, attempt) in [
        (&five, "beam:1:2000/900@200=500"),
        (&large, "beam:2:300"),
        (&most_pieces, "beam:4:300"),
        (&generated(6, 7), "exact:3:1000000"),
    ] {
        let attempt: Attempt = attempt.parse().expect("it is an attempt");
        let mut run = attempt.start(scope, kernel, u64::MAX).expect("the pieces fill the board");
        run.run(u64::MAX);
        digest.add([run.states()]);
        run.board().inspect(|board| digest.add_board(board));
    }
    format!("{:016x}", digest.0)
}

fn whole(puzzle: &Puzzle) -> Scope {
    Scope::whole(puzzle).expect("the pins fit")
}

fn generated(side: usize, colours: usize) -> Scope {
    let size = Size::new(side, side).expect("it is within the limits");
    whole(&Recipe { size, colours, framed: false, seed: 1 }.generate().expect("the colours fit").puzzle)
}

#[derive(Default)]
struct Digest(u64);

impl Digest {
    fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        for number in numbers {
            self.0 = crate::puzzle::Random::new(self.0 ^ number).next_u64();
        }
    }

    fn add_board(&mut self, board: &Board) {
        self.add(board.cells().iter().map(|cell| cell.map_or(0, |tile| u32::from_le_bytes(tile.0).into())));
    }
}
