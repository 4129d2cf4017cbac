use super::*;
use crate::puzzle::{Analysis, Board, OrderKind, Puzzle, Recipe, Size, gallery};

fn full_gallery() -> impl Iterator<Item = (&'static str, Board)> {
    gallery::entries()
        .map(|entry| (entry.name, entry.board()))
        .filter(|(_, board)| board.placed().count() == 256)
}

fn witness(board: Board) -> Witness {
    let puzzle = Puzzle::official().with_clues_kept_by(&board);
    Witness::new(board, puzzle).unwrap()
}

fn named(name: &str) -> Witness {
    witness(gallery::find(name).unwrap().board())
}

fn ended(witness: &Witness, order: &Order, rules: Rules) -> ReplayRun {
    let mut run = Replay::new(witness.clone(), order.clone(), rules).start(0);
    run.advance(u64::MAX);
    run
}

fn rows() -> Order {
    Order::row_major(Size::OFFICIAL)
}

#[test]
fn every_full_gallery_board_in_every_turn_rebuilds_at_its_cap_and_fails_at_one_less() {
    assert_eq!(full_gallery().count(), 28);
    for ((name, board), turns) in
        full_gallery().flat_map(|entry| (0..4).map(move |turns| (entry.clone(), turns)))
    {
        let witness = witness(board);
        let order = witness.order_turned(turns, |puzzle| Order::row_major(puzzle.size()));
        let schedule = witness.schedule(Start::Frame, &order);
        let at = |cap| ended(&witness, &order, Rules { breaks_per_cell: Some(cap), ..Rules::default() });

        let enough = at(schedule.needs());
        assert_eq!(enough.ending(), Some(Ending::Rebuilt), "{name} turned {turns}");
        assert!(enough.is_tail_exhausted() && enough.backtracks() >= 14);
        let first_too_dear = schedule.cells_paying(schedule.needs()).next().unwrap();
        assert_eq!(
            at(schedule.needs() - 1).ending(),
            Some(Ending::Blocked(first_too_dear)),
            "{name} turned {turns}"
        );
    }
}

#[test]
fn the_search_itself_holds_the_witness_at_the_moment_that_it_counts_as_rebuilt() {
    let witness = named("pejic-465");
    let mut run = Replay::new(witness.clone(), rows(), Rules::default()).start(0);
    assert_eq!(run.board().placed().count(), 65);
    run.advance(190);
    assert!(!run.is_rebuilt());
    assert_eq!(run.advance(1), None);
    assert!(run.is_rebuilt() && run.board() == *witness.board());
}

#[test]
fn the_schedule_agrees_with_the_scorer_and_with_a_turned_board() {
    let palimpsest = named("palimpsest-463");
    let figures = Analysis::new(palimpsest.board(), palimpsest.puzzle()).figures();
    assert_eq!((figures.breaks, figures.cells_touching_a_break, figures.cells_touching_two), (17, 24, 9));
    assert_eq!(palimpsest.schedule(Start::Pins, &rows()).cells_paying(2).count(), 1);

    for ((_, board), kind) in full_gallery().zip(OrderKind::ALL.into_iter().cycle()) {
        let puzzle = Puzzle::official();
        let needs = |turns| {
            let (analysis, order) =
                (Analysis::new(&board.turned(turns), &puzzle), Order::standard(kind, &puzzle, 7));
            (1..=4).filter(|&breaks| !analysis.cells_paying(breaks, &order).is_empty()).count()
        };
        let witness = Witness::new(board.clone(), puzzle.clone()).unwrap();
        assert_eq!(witness.needs(Start::Pins, kind, 7), [0, 1, 2, 3].map(needs));
    }
}

#[test]
fn other_endings_are_legal_as_good_and_differ_only_in_the_tail() {
    let mut found = 0;
    for (_, board) in full_gallery() {
        let witness = witness(board);
        let run = ended(&witness, &rows(), Rules { breaks_per_cell: Some(3), ..Rules::default() });
        let Some(other) = run.other() else { continue };
        let analysis = Analysis::new(other, witness.puzzle());
        assert!(analysis.is_legal() && analysis.score >= witness.score() && other != witness.board());
        let before_tail = run.replay().schedule().cells_paying(0).take(run.tail_start());
        assert!(before_tail.into_iter().all(|cell| other[cell] == witness.board()[cell]));
        found += 1;
    }
    assert!(found > 0);
}

#[test]
fn the_exact_tail_mends_a_spoilt_ending_and_still_rebuilds_the_witness() {
    let mut board = gallery::find("pejic-465").unwrap().board();
    board[237] = board[237].map(|tile| tile.turned(1));
    let spoilt = witness(board);
    let run = ended(&spoilt, &rows(), Rules::default());
    assert!(spoilt.score() < 465 && run.ending() == Some(Ending::Rebuilt));
    assert_eq!(Analysis::new(run.other().unwrap(), spoilt.puzzle()).score, 465);
    assert_eq!(ended(&spoilt, &rows(), Rules { exact_tail: 0, ..Rules::default() }).other(), None);
}

#[test]
fn cost_first_takes_detours_and_a_faded_guide_gets_lost() {
    let witness = named("riotte-460-1");
    let placements = |prior_over_cost| {
        let run = ended(&witness, &rows(), Rules { prior_over_cost, exact_tail: 0, ..Rules::default() });
        assert_eq!(run.ending(), Some(Ending::Rebuilt));
        run.placements()
    };
    assert!(placements(true) == 191 && placements(false) > 191);
    let faded = ended(&witness, &rows(), Rules { guided_cells: 20, restart_every: 1000, ..Rules::default() });
    assert_eq!((faded.ending(), faded.placements()), (Some(Ending::OutOfWork), 1000));
    assert!((20..60).contains(&faded.most_agreed()));
}

#[test]
fn any_order_rebuilds_any_legal_board_and_small_steps_change_nothing() {
    for seed in 0..66 {
        let size = Size::new(2 + seed % 5, 2 + seed % 4).unwrap();
        let made = Recipe { size, colours: 3, framed: false, seed: seed as u64 }.generate().unwrap();
        let mut board = made.solution;
        size.cells()
            .filter(|&cell| !size.is_on_rim(cell) && cell % 2 == 0)
            .for_each(|cell| board[cell] = board[cell].map(|tile| tile.turned(1)));
        let witness = Witness::new(board, made.puzzle).unwrap();
        let order =
            witness.order_turned(seed as u8, |puzzle| Order::standard(OrderKind::ALL[seed % 11], puzzle, 1));
        let rules =
            Rules { start: [Start::Frame, Start::Pins][seed % 2], restart_every: 3000, ..Rules::default() };
        let (big, mut small) =
            (ended(&witness, &order, rules), Replay::new(witness.clone(), order, rules).start(0));
        while small.advance(7).is_none() {}
        assert_eq!(big.ending(), Some(Ending::Rebuilt));
        assert_eq!((small.placements(), small.other()), (big.placements(), big.other()));
    }
}

#[test]
fn a_partial_or_illegal_witness_is_refused_by_name() {
    let refusal = |board: Board, puzzle: &str| {
        Witness::new(board, Puzzle::named(puzzle).unwrap()).unwrap_err().to_string()
    };
    let board = |name: &str| gallery::find(name).unwrap().board();
    assert!(refusal(board("blackwood-230"), "none").contains("230 of 256 pieces: the first gap is at A1"));
    assert!(refusal(board("blackwood-470"), "five").contains("a pinned piece is not in place: C3"));
    assert!(refusal(board("blackwood-470"), "clue-1").contains("the board is 16×16, but the puzzle is 6×6"));
}
