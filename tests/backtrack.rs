//! The scalar backtracker under its policies.

use edgewise::{
    puzzle::{Analysis, Order, OrderKind, Puzzle, Tile},
    search::{Attempt, Backtracker, BreakBudget, Goal, Kernel, Policy, Scope, Status},
};
use proptest::prelude::*;

mod searching;
use searching::{pinned, puzzles, seeded};

fn order(kind: usize, puzzle: &Puzzle, seed: u64) -> Order {
    Order::standard(OrderKind::ALL[kind], puzzle, seed)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn boards_are_legal_and_within_the_budget(
        made in puzzles(9), kind in 0..11usize, seed: u64, per_cell in 0..4usize, every in 1..12usize, work in 1..3000u64,
    ) {
        let puzzle = pinned(&made, |cell| seed >> (cell % 61) & 7 == 0);
        let (scope, order) = (Scope::whole(&puzzle).unwrap(), order(kind, &puzzle, seed));
        let budget = BreakBudget { per_cell, by_depth: (0..81).map(|depth| depth / every).collect() };
        let mut search = Backtracker::new(&scope, &order, Policy::new(Goal::FewestBreaks).with_breaks(budget).shuffled(seed));
        search.run(work);
        let pins_first = order.starting_with(&puzzle.pins().iter().map(|pin| pin.cell).collect::<Vec<_>>());
        for (board, depth) in [(search.board(), search.depth()), (search.deepest_board(), search.deepest())] {
            let analysis = Analysis::new(&board, &puzzle);
            prop_assert!(analysis.is_legal());
            prop_assert_eq!(analysis.placed, depth + puzzle.pins().len());
            prop_assert!(analysis.breaks.len() <= depth.saturating_sub(1) / every);
            prop_assert!(analysis.cells_paying(per_cell + 1, &pins_first).is_empty());
        }
    }

    #[test]
    fn small_steps_equal_one_big_step(made in puzzles(8), kind in 0..11usize, per_cell in 0..3usize, step in 1..40u64) {
        let scope = Scope::whole(&made.puzzle).unwrap();
        let policy = Policy::new(Goal::FewestBreaks).with_breaks(BreakBudget { per_cell, by_depth: vec![0, 0, 1, 2] });
        let [mut small, mut big] = [(); 2].map(|()| Backtracker::new(&scope, &order(kind, &made.puzzle, 0), policy.clone()));
        (0..25).for_each(|_| _ = small.run(step));
        big.run(25 * step);
        let state = |search: &Backtracker| (search.status(), search.placements(), search.board(), search.deepest_board());
        prop_assert_eq!(state(&small), state(&big));
    }

    #[test]
    fn an_unlimited_budget_fills_the_board_without_backtracking(made in puzzles(12), kind in 0..11usize) {
        let scope = Scope::whole(&made.puzzle).unwrap();
        let policy = Policy::new(Goal::First).with_breaks(BreakBudget::unlimited());
        let mut search = Backtracker::new(&scope, &order(kind, &made.puzzle, 0), policy);
        prop_assert_eq!(search.run(u64::MAX), Status::Found);
        prop_assert_eq!(search.placements(), made.puzzle.size().area() as u64);
    }

    #[test]
    fn the_fewest_breaks_equal_those_of_a_beam_that_drops_nothing(made in puzzles(3), kind in 0..11usize, damaged in 0..4usize) {
        // A mirrored piece usually leaves no perfect board.
        let mut pieces = made.puzzle.pieces().to_vec();
        let [up, right, down, left] = pieces[damaged].0;
        pieces[damaged] = Tile([up, left, down, right]);
        let puzzle = Puzzle::new(made.puzzle.size(), pieces, Vec::new()).unwrap();
        let scope = Scope::whole(&puzzle).unwrap();
        let policy = Policy::new(Goal::FewestBreaks).with_breaks(BreakBudget::unlimited());
        let mut search = Backtracker::new(&scope, &order(kind, &puzzle, 0), policy);
        search.run(u64::MAX);
        let mut beam = "beam:0:5000".parse::<Attempt>().unwrap().start(&scope, Kernel::Simd, u64::MAX).unwrap();
        beam.run(u64::MAX);
        let score = |board| Analysis::new(&board, &puzzle).score;
        prop_assert_eq!(score(search.deepest_board()), score(beam.board().unwrap()));
    }
}
