//! The scorer, the generator and the fill orders, against their definitions.

use edgewise::{
    puzzle::{Analysis, Board, Order, OrderKind, Pin, Puzzle, Recipe, Size, Tile, gallery},
    search::SIGNATURE,
};
use proptest::prelude::*;

mod searching;
use searching::{pinned, puzzles, seeded};

/// A perfect 3×2 board in which every seam has its own colour.
const SMALL: [[u8; 4]; 6] =
    [[0, 1, 5, 0], [0, 2, 6, 1], [0, 0, 7, 2], [5, 3, 0, 0], [6, 4, 0, 3], [7, 0, 0, 4]];

fn small() -> (Board, Puzzle) {
    let (size, tiles) = (Size::new(3, 2).unwrap(), SMALL.map(Tile));
    let pins = vec![Pin { cell: 5, piece: 5, turns: 0 }];
    (Board::new(size, tiles.map(Some).into()).unwrap(), Puzzle::new(size, tiles.into(), pins).unwrap())
}

#[test]
fn each_fault_is_named_with_its_cells() {
    let faults = |cell: usize, sides: Option<[u8; 4]>| {
        let (mut board, puzzle) = small();
        board[cell] = sides.map(Tile);
        let analysis = Analysis::new(&board, &puzzle);
        let messages: Vec<String> = analysis.faults().into_iter().map(|fault| fault.message).collect();
        assert_eq!(analysis.is_legal(), messages.is_empty());
        (analysis.score, analysis.breaks.len(), messages.join("; "))
    };
    assert_eq!(faults(1, None), (4, 0, String::new()));
    assert_eq!(faults(5, None), (5, 0, "a pinned piece is not in place: B3".into()));
    assert_eq!(faults(1, Some([0, 2, 9, 1])), (6, 1, "a piece is not in the set: A2".into()));
    assert_eq!(
        faults(1, Some([0, 3, 6, 4])),
        (5, 2, "piece 5 is used more often than the set has it: A2, B2".into())
    );
    assert_eq!(
        faults(1, Some([6, 1, 0, 2])),
        (4, 3, "grey faces inward: A2; a colour faces the rim: A2".into())
    );
}

#[test]
fn grey_against_grey_is_a_break() {
    let (mut board, puzzle) = small();
    for cell in [1, 4] {
        board[cell] = board[cell].map(|tile| tile.turned(2));
    }
    let figures = Analysis::new(&board, &puzzle).figures();
    assert_eq!((figures.score, figures.breaks, figures.rim_faults), (2, 5, 4));
}

#[test]
fn who_pays_for_a_break_depends_on_the_order() {
    let (mut board, puzzle) = small();
    board[1] = Some(Tile([0, 9, 6, 9]));
    let analysis = Analysis::new(&board, &puzzle);
    let row_major = Order::row_major(board.size());
    assert_eq!((analysis.cells_touching(1), analysis.cells_touching(2)), (vec![0, 1, 2], vec![1]));
    assert!(analysis.cells_paying(2, &row_major).is_empty());
    assert_eq!(analysis.cells_paying(2, &row_major.starting_with(&[0, 2])), [1]);
}

#[test]
fn orders_follow_their_definitions() {
    let size = Size::new(4, 4).unwrap();
    let pins = vec![Pin { cell: 9, piece: 1, turns: 0 }, Pin { cell: 6, piece: 0, turns: 0 }];
    let puzzle = Puzzle::new(size, vec![Tile([1; 4]); 2], pins).unwrap();
    for (name, cells) in [
        ("row-major", "0123456789abcdef"),
        ("snake", "0123765489abfedc"),
        ("column-major", "048c159d26ae37bf"),
        ("spiral-in", "01237bfedc8456a9"),
        ("spiral-out", "9a6548cdefb73210"),
        ("diagonal", "014258369c7adbef"),
        ("border-first", "01237bfedc84569a"),
        ("double-snake", "04152637bfae9d8c"),
        ("hint-link", "0126593478abcdef"),
        ("two-front", "0123cdef456789ab"),
    ] {
        let order = Order::standard(OrderKind::named(name).unwrap(), &puzzle, 0);
        assert_eq!(order.cells().iter().map(|cell| format!("{cell:x}")).collect::<String>(), cells, "{name}");
    }
    assert!(Order::new(size, vec![0; 16]).is_err());
}

#[test]
fn orders_meet_the_published_numbers_of_placed_neighbours() {
    let five = Puzzle::named("five").unwrap();
    for (kind, published) in [
        (OrderKind::RowMajor, [1, 30, 225, 0, 0]),
        (OrderKind::Snake, [1, 30, 225, 0, 0]),
        (OrderKind::SpiralIn, [1, 58, 170, 26, 1]),
        (OrderKind::BorderFirst, [1, 58, 170, 26, 1]),
        (OrderKind::HintLink, [1, 75, 137, 41, 2]),
    ] {
        let (ranks, mut counts) = (Order::standard(kind, &five, 0).ranks(), [0; 5]);
        for cell in five.size().cells() {
            counts[five.size().neighbours(cell).filter(|&(_, other)| ranks[other] < ranks[cell]).count()] +=
                1;
        }
        assert_eq!(counts, published, "{kind:?}");
    }
}

#[test]
fn a_framed_puzzle_keeps_five_colours_for_its_rim() {
    let recipe = Recipe { size: Size::OFFICIAL, colours: 22, framed: true, seed: 1 };
    let made = recipe.generate().unwrap();
    assert_eq!(made.puzzle.colours(), (1..=22).collect::<Vec<_>>());
    for seam in recipe.size.seams() {
        let is_frame = recipe.size.is_on_rim(seam.first) && recipe.size.is_on_rim(seam.second);
        assert_eq!(made.solution[seam.first].unwrap()[seam.side()] <= 5, is_frame);
    }
    assert_eq!(recipe.generate().unwrap(), made);
    assert_ne!(Recipe { seed: 2, ..recipe }.generate().unwrap(), made);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_generated_puzzle_has_a_perfect_board_in_every_turn(made in puzzles(32), turns in 0..4u8) {
        let board = made.solution.turned(turns);
        let figures = Analysis::new(&board, &made.puzzle).figures();
        prop_assert_eq!((figures.score, figures.legal), (board.size().seam_count(), true));
    }

    #[test]
    fn every_order_visits_every_cell_once(made in puzzles(12), seed: u64) {
        let puzzle = pinned(&made, |cell| seed >> (cell % 61) & 7 == 0);
        for kind in OrderKind::ALL {
            let mut cells = Order::standard(kind, &puzzle, seed).cells().to_vec();
            cells.sort_unstable();
            prop_assert!(cells.into_iter().eq(puzzle.size().cells()));
        }
    }
}

#[test]
fn our_own_gallery_boards_reach_what_their_names_say() {
    let own: Vec<_> = gallery::entries().filter_map(|entry| Some((entry, entry.command?))).collect();
    let signatures: Vec<_> = own.iter().map(|(entry, _)| entry.build.unwrap().1).collect();
    assert_eq!(signatures, [["70b14ca51aa64608"; 2].as_slice(), &["5b2456422e331e41"; 4]].concat());
    for (entry, command) in own {
        let puzzle = command.strip_prefix("e2 solve --puzzle ").unwrap().split(' ').next().unwrap();
        let figures = Analysis::new(&entry.board(), &Puzzle::named(puzzle).unwrap()).figures();
        let reached = if command.contains("--goal pieces") {
            assert_eq!(figures.breaks, 0, "{}", entry.name);
            format!("{}-pieces", figures.placed)
        } else {
            figures.score.to_string()
        };
        assert_eq!((format!("edgewise-{puzzle}-{reached}").as_str(), figures.legal), (entry.name, true));

        let (commit, signature) = entry.build.unwrap();
        let card = edgewise::view::explorer::gallery(entry.name, "all", "score").unwrap().into_string();
        let names_its_build =
            card.contains(&format!("a build of commit {commit}, with the signature {signature}"));
        assert_eq!(names_its_build, signature != SIGNATURE, "{}", entry.name);
    }
}
