//! Every rule that steers the solver holds in the board that comes out.

use edgewise::{
    features::solve::{DECLARATION, setup::Setup},
    puzzle::{Analysis, Board, Cell, Order, OrderKind, Puzzle, gallery},
    run::{RunError, Settings},
    search::{Attempt, Kernel, RestartSeries, Scope, SeriesSpec, Steering},
};
use proptest::{
    prelude::RngExt,
    test_runner::{RngAlgorithm, TestRng},
};

fn setup(given: &[(&str, &str)]) -> Result<Setup, RunError> {
    let with = |settings: Settings, &(name, value): &(&str, &str)| settings.with(name, value);
    let settings = given.iter().fold(Settings::new(DECLARATION.parameters), with);
    settings.check().and_then(|()| Setup::read(&settings))
}

fn attempt(scope: &Scope, attempt: &str, kernel: Kernel) -> Option<Board> {
    let mut run = attempt.parse::<Attempt>().unwrap().start(scope, kernel, 1 << 30).unwrap();
    run.run(u64::MAX);
    run.board()
}

#[track_caller]
fn solved(given: &[(&str, &str)], beam: &str) -> (Board, Analysis, Puzzle) {
    let Setup { scope, puzzle, .. } = setup(given).unwrap();
    let board = attempt(&scope, beam, Kernel::Simd).expect("a board");
    let analysis = Analysis::new(&board, &puzzle);
    assert!(analysis.is_legal() && analysis.placed == board.size().area());
    (board, analysis, puzzle)
}

fn first_break(analysis: &Analysis, order: &Order) -> Option<usize> {
    let ranks = order.ranks();
    analysis.breaks.iter().map(|seam| ranks[seam.first].max(ranks[seam.second])).min()
}

/// The best score of the boards that keep the rules, by trying every one.
fn brute_force(puzzle: &Puzzle, steering: &Steering, board: &mut Board, used: &mut [bool]) -> Option<usize> {
    let (size, order) = (puzzle.size(), steering.order.as_ref().unwrap());
    let Some(&cell) = order.iter().find(|&&cell| board[cell].is_none()) else {
        let analysis = Analysis::new(board, puzzle);
        let first = first_break(&analysis, &Order::new(size, order.clone()).unwrap());
        return first.is_none_or(|first| first >= steering.breaks_from).then_some(analysis.score);
    };
    let mut best = None;
    for (piece, tile) in puzzle.pieces().iter().enumerate() {
        let forbids =
            |&(at, other): &(Cell, usize)| at == cell && puzzle.pieces()[other].shape() == tile.shape();
        if used[piece] || steering.forbidden.iter().any(forbids) {
            continue;
        }
        for turned in
            (0..4).map(|turns| tile.turned(turns)).filter(|tile| tile.grey_sides() == size.outward(cell))
        {
            (board[cell], used[piece]) = (Some(turned), true);
            best = best.max(brute_force(puzzle, steering, board, used));
            (board[cell], used[piece]) = (None, false);
        }
    }
    best
}

#[test]
fn with_any_order_and_rules_a_beam_that_drops_nothing_equals_brute_force() {
    let (mut random, mut outcomes) = (TestRng::deterministic_rng(RngAlgorithm::XorShift), [0; 3]);
    for case in 0..120 {
        let puzzle = setup(&[("puzzle", &format!("generated-3-{}-{case}", 2 + case % 4))]).unwrap().puzzle;
        let steering = Steering {
            order: Some(Order::standard(OrderKind::Random, &puzzle, case).cells().to_vec()),
            forbidden: (0..random.random_range(0..30))
                .map(|_| (random.random_range(0..9), random.random_range(0..9)))
                .collect(),
            breaks_from: random.random_range(0..10),
            ..Steering::default()
        };
        let best = brute_force(&puzzle, &steering, &mut puzzle.starting_board(), &mut [false; 9]);
        let Ok(scope) = Scope::whole(&puzzle).unwrap().steered(steering.clone()) else {
            assert_eq!(best, None, "case {case} was refused");
            outcomes[0] += 1;
            continue;
        };
        let board = attempt(&scope, "beam:1:1000000/20000", Kernel::Simd);
        assert_eq!(board.as_ref().map(|board| Analysis::new(board, &puzzle).score), best, "case {case}");
        outcomes[1 + usize::from(best.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 5), "refused, stuck and solved: {outcomes:?}");
}

#[test]
fn every_standard_order_is_followed_and_the_wide_ones_say_so() {
    for kind in OrderKind::ALL {
        let given = [("puzzle", "starter"), ("order", kind.name()), ("breaks-from", "20")];
        let (board, analysis, puzzle) = solved(&given, "beam:3:1000");
        let order = edgewise::study::OrderChoice::from(kind).order(&puzzle, 1);
        assert!(first_break(&analysis, &order) >= Some(20), "{kind:?}");
        assert!(
            analysis.score > if kind == OrderKind::Random { 300 } else { 400 },
            "{kind:?}: {}",
            analysis.score
        );

        let Setup { scope, slow_order_note, .. } = setup(&given).unwrap();
        assert_eq!(attempt(&scope, "beam:3:1000", Kernel::Scalar), Some(board), "{kind:?}");
        let is_narrow =
            !["spiral-in", "spiral-out", "border-first", "two-front", "random"].contains(&kind.name());
        assert_eq!(slow_order_note.is_none(), is_narrow, "{kind:?}");
    }
}

#[test]
fn the_breaks_gather_where_the_order_ends() {
    for (order, is_late) in
        [("row-major", (|_, y| y >= 10) as fn(usize, usize) -> bool), ("column-major", |x, _| x >= 10)]
    {
        let (board, analysis, _) = solved(&[("puzzle", "starter"), ("order", order)], "beam:1:1000");
        let is_late = |cell: Cell| is_late(board.size().xy(cell).0, board.size().xy(cell).1);
        let late = analysis.breaks.iter().filter(|seam| is_late(seam.second)).count();
        assert!(10 * late >= 9 * analysis.breaks.len(), "{order}: {late}");
    }
}

#[test]
fn breaks_wait_for_their_depth() {
    let given = [("puzzle", "starter"), ("order", "row-major")];
    let first =
        |analysis: &Analysis| first_break(analysis, &Order::row_major(Puzzle::official().size())).unwrap();
    let depth = first(&solved(&given, "beam:1:300").1) + 3;
    let (_, analysis, _) = solved(&[given[0], given[1], ("breaks-from", &depth.to_string())], "beam:1:20000");
    assert!(first(&analysis) >= depth);
}

#[test]
fn forbidden_placements_are_avoided_even_in_the_last_cells() {
    let (free, _, puzzle) = solved(&[], "beam:2:300");
    let size = puzzle.size();
    let placed = puzzle.identify(&free).into_iter().flatten().filter(|pin| !puzzle.pins().contains(pin));
    let all: Vec<String> =
        placed.map(|pin| format!("{}@{}", pin.piece + 1, size.cell_name(pin.cell))).collect();
    let (other, analysis, _) = solved(&[("forbid", &all.join(","))], "beam:2:300");
    let is_same = |cell: &Cell| free[*cell].unwrap().shape() == other[*cell].unwrap().shape();
    assert_eq!((size.cells().filter(is_same).count(), analysis.score > 440), (5, true));

    // Whichever corner comes last, and however narrow the beam.
    let early: Vec<String> = (100..120).map(|piece| format!("{piece}@F1-P16")).collect();
    let forbid = format!("1@A16-P16,1@P1,2@P1-P16,{}", early.join(","));
    for seed in 0..4 {
        let (board, ..) = solved(&[("order", "row-major"), ("forbid", &forbid)], &format!("beam:{seed}:8"));
        let pieces = puzzle.identify(&board);
        let cell_of = |piece: usize| pieces.iter().position(|pin| pin.unwrap().piece + 1 == piece).unwrap();
        assert_eq!((cell_of(1), cell_of(2)), (0, 15));
        assert!((100..120).all(|piece| cell_of(piece) < 80));
    }
}

#[test]
fn the_colours_asked_for_are_the_first_to_be_used_up() {
    for (colours, seed) in [([5, 7, 20], 1), ([3, 6, 8], 2), ([1, 9, 16], 3)] {
        let list = colours.map(|colour| colour.to_string()).join(",");
        let given = [("puzzle", "starter"), ("order", "row-major"), ("use-early", &list)];
        let (board, _, puzzle) = solved(&given, &format!("beam:{seed}:1000"));
        let mean_cell = |&colour: &u8| {
            let cells =
                board.placed().flat_map(|(cell, tile)| tile.0.map(|side| (side == colour).then_some(cell)));
            let cells: Vec<Cell> = cells.flatten().collect();
            cells.iter().sum::<usize>() / cells.len()
        };
        let mut soonest = puzzle.colours();
        soonest.sort_by_key(mean_cell);
        soonest[..3].sort_unstable();
        assert_eq!(soonest[..3], colours);
    }
}

#[test]
fn a_board_to_start_from_keeps_its_pieces_and_the_clues() {
    let record = gallery::find("jef-466").unwrap().board();
    let (board, analysis, puzzle) = solved(&[("from", "jef-466"), ("cells", "L1-P16,A1")], "beam:1:300");
    assert_eq!((puzzle.name(), analysis.figures().clues), (Some("five"), 5));
    assert!(board.cells()[..176] == record.cells()[..176]);
    let scope = setup(&[("from", "jef-466"), ("cells", "L1-P16,A1")]).unwrap().scope;
    assert_eq!(scope.open_cells().len(), 79);

    // A link that states no pins, and has not come to the last two clues.
    let link = |rows: usize, name: &str| {
        let mut board = gallery::find(name).unwrap().board();
        (16 * rows..256).for_each(|cell| board[cell] = None);
        let edges = board.cells().iter().flat_map(|tile| tile.map_or([0; 4], |tile| tile.0));
        format!(
            "board_w=16&board_h=16&board_edges={}",
            edges.map(|colour| char::from(b'a' + colour)).collect::<String>()
        )
    };
    assert_eq!(setup(&[("from", &link(11, "jef-466"))]).unwrap().puzzle.name(), Some("five"));
    assert_eq!(setup(&[("from", &link(11, "blackwood-470"))]).unwrap().puzzle.name(), Some("starter"));
}

#[test]
fn what_cannot_be_met_is_refused_with_the_conflict() {
    let cases: [(&[(&str, &str)], &str); 15] = [
        (&[("forbid", "139@I8")], "forbid: piece 139 is forbidden at I8, where it must stay"),
        (&[("forbid", "1@A1-P16")], "forbid: piece 1 is forbidden in every open cell"),
        (&[("forbid", "1@P1,2@P1,3@P1,4@P1")], "forbid: every free piece that could lie at P1 is forbidden"),
        (
            &[("forbid", "1@A1-A16,2@A1-A16,3@A1-A16")],
            "forbid: that leaves 1 piece for the 2 cells A1 and A16",
        ),
        (&[("forbid", "257@A1")], "forbid: there is no piece 257"),
        (&[("forbid", "7@Q1")], "forbid: Q1 is not on the 16×16 board"),
        (&[("forbid", "7@")], "forbid: “7@” is not a piece"),
        (&[("use-early", "23")], "use-early: no piece has colour 23"),
        (&[("breaks-from", "257")], "breaks-from: the board has only 256 cells"),
        (&[("order", "A1-A17.snake")], "order: it has cells that are not on the 16×16 board"),
        (&[("puzzle", "generated-32-20-1"), ("order", "random")], "and the limit is 511"),
        (&[("block", "0,0,3,3")], "block: a region needs the board"),
        (&[("from", "jef-466")], "from: no cell is left to fill"),
        (
            &[("from", "blackwood-470"), ("puzzle", "five"), ("cells", "A1")],
            "at C3, and the board has another",
        ),
        (
            &[("from", "jef-466"), ("cells", "A1"), ("order", "snake"), ("breaks-from", "250")],
            "already break a seam",
        ),
    ];
    for (given, message) in cases {
        let error = setup(given).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(message), "{given:?}: {error}");
    }
}

#[test]
fn a_series_that_the_rules_stop_ends_and_says_where() {
    let scope = setup(&[("order", "row-major"), ("breaks-from", "256")]).unwrap().scope;
    let spec = SeriesSpec { seed: 1, index: 0, seconds: 50.0, memory: 64_000_000 };
    let (mut series, mut clock) = (RestartSeries::new(&scope, spec).unwrap(), 0.0);
    while !series.is_finished() {
        series.advance(clock);
        clock += 0.25;
    }
    let dead_end = series.dead_end().unwrap();
    assert!(series.best().is_none() && !dead_end.is_proved && dead_end.cell == dead_end.cells);
}

#[test]
fn a_beam_in_a_wide_order_resumes_from_its_checkpoint() {
    let scope = setup(&[("puzzle", "framed-12-12-1"), ("order", "spiral-out"), ("forbid", "9@A1-F12")])
        .unwrap()
        .scope;
    let new = || {
        RestartSeries::new(&scope, SeriesSpec { seed: 1, index: 0, seconds: 1e9, memory: 64_000_000 })
            .unwrap()
    };
    let first_board = |series: &mut RestartSeries| {
        while !series.advance(0.0) {}
        series.best().cloned()
    };
    let (mut unbroken, mut resumed, mut saved) = (new(), new(), Vec::new());
    while unbroken.layer().is_none_or(|layer| layer.cells < 60) {
        unbroken.advance(0.0);
    }
    unbroken.save(&mut saved).unwrap();
    resumed.resume(&mut &saved[..]).unwrap();
    let found = first_board(&mut resumed).unwrap();
    assert_eq!(attempt(&scope, &found.attempt.to_string(), Kernel::Simd), Some(found.board));
}
