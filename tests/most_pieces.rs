//! The solver's second goal: the most pieces placed with no break.

use edgewise::{
    formats::open_puzzle,
    puzzle::{Analysis, Board, Order, OrderKind, Puzzle, Tile},
    search::{Attempt, Kernel, Objective, Scope, Steering},
};
use proptest::prelude::*;

fn most_pieces(puzzle: &Puzzle, order: Option<Order>, attempt: &str, kernel: Kernel) -> (Board, usize) {
    let order = order.map(|order| order.cells().to_vec());
    let steering = Steering { objective: Objective::Pieces, order, ..Steering::default() };
    let scope = Scope::whole(puzzle).unwrap().steered(steering).unwrap();
    let mut run = attempt.parse::<Attempt>().unwrap().start(&scope, kernel, u64::MAX).unwrap();
    run.run(u64::MAX);
    let board = run.board().unwrap();
    let analysis = Analysis::new(&board, puzzle);
    assert!(analysis.is_legal() && analysis.breaks.is_empty());
    (board, analysis.placed)
}

/// Tries every piece, and none, in every cell from this one on.
fn brute_force(board: &mut Board, free: &mut [Option<Tile>], cell: usize) -> usize {
    let size = board.size();
    if cell == size.area() {
        return board.placed().count();
    }
    let mut best = brute_force(board, free, cell + 1);
    for piece in (0..free.len()).filter(|_| board[cell].is_none()).collect::<Vec<_>>() {
        let Some(tile) = free[piece].take() else { continue };
        for turned in
            (0..4).map(|turns| tile.turned(turns)).filter(|tile| tile.grey_sides() == size.outward(cell))
        {
            if size
                .neighbours(cell)
                .all(|(side, other)| board[other].is_none_or(|other| other[side.opposite()] == turned[side]))
            {
                board[cell] = Some(turned);
                best = best.max(brute_force(board, free, cell + 1));
                board[cell] = None;
            }
        }
        free[piece] = Some(tile);
    }
    best
}

#[test]
fn on_tiny_puzzles_it_equals_brute_force() {
    let mut random =
        proptest::test_runner::TestRng::deterministic_rng(proptest::test_runner::RngAlgorithm::XorShift);
    let mut figures = std::collections::BTreeSet::new();
    for case in 0..60 {
        // Painted again at random, the pieces seldom fit perfectly.
        let made = open_puzzle("generated-3-4-1").unwrap().puzzle;
        let mut paint = |colour: u8| if colour == 0 { 0 } else { random.random_range(1..3 + case as u8 % 6) };
        let pieces: Vec<Tile> = made.pieces().iter().map(|tile| Tile(tile.0.map(&mut paint))).collect();
        let inner = pieces.iter().position(|tile| !tile.0.contains(&0)).unwrap();
        let pins = (case % 3 == 0).then_some(edgewise::puzzle::Pin { cell: 4, piece: inner, turns: 0 });
        let puzzle = Puzzle::new(made.size(), pieces, pins.into_iter().collect()).unwrap();

        let mut free: Vec<_> = puzzle.pieces().iter().copied().map(Some).collect();
        pins.inspect(|pin| free[pin.piece] = None);
        let best = brute_force(&mut puzzle.starting_board(), &mut free, 0);
        for order in [None, Some(Order::standard(OrderKind::Random, &puzzle, case))] {
            assert_eq!(most_pieces(&puzzle, order, "beam:1:20000000", Kernel::Simd).1, best, "case {case}");
        }
        figures.insert(best);
    }
    assert!(figures.len() >= 3, "{figures:?}");
}

#[test]
fn a_narrow_beam_keeps_its_strength_on_both_kernels() {
    for (name, least) in [("five", 241), ("starter", 243), ("none", 243)] {
        let puzzle = Puzzle::named(name).unwrap();
        let (board, placed) = most_pieces(&puzzle, None, "beam:1:4000", Kernel::Simd);
        assert!(placed >= least, "{name}: {placed}");
        assert!(board == most_pieces(&puzzle, None, "beam:1:4000", Kernel::Scalar).0, "{name}");
    }
}

#[test]
fn a_greedy_finish_leaves_cells_empty_and_breaks_nothing() {
    let placed = most_pieces(&Puzzle::named("five").unwrap(), None, "beam:1:500@100=0", Kernel::Simd).1;
    assert!((200..245).contains(&placed), "{placed}");
}
