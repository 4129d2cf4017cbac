//! The beam and the anytime solver. Time here is a count of slices, so nothing depends on the machine.

use edgewise::{
    formats::open_puzzle,
    puzzle::{Analysis, Board, Pin, Puzzle, Recipe, Size, Tile, gallery},
    search::{Attempt, Found, Kernel, RestartSeries, Scope, SeriesSpec},
};
use proptest::prelude::*;

mod searching;
use searching::{pinned, puzzles, seeded};

const MEMORY: u64 = 256_000_000;

fn series(scope: &Scope, seed: u64, slices: u32) -> RestartSeries {
    RestartSeries::new(scope, SeriesSpec { seed, index: 0, seconds: slices.into(), memory: MEMORY }).unwrap()
}

/// The best board, and the slices that it took.
fn solve(scope: &Scope, seed: u64, slices: u32) -> (Found, u32) {
    let (mut series, mut clock) = (series(scope, seed, slices), 0);
    while !series.is_finished() {
        series.advance(clock.into());
        clock += 1;
    }
    (series.best().unwrap().clone(), clock)
}

fn attempt(scope: &Scope, attempt: &str, kernel: Kernel, step: u64) -> (Option<Board>, u64) {
    let mut run = attempt.parse::<Attempt>().unwrap().start(scope, kernel, MEMORY).unwrap();
    while !run.run(step) {}
    (run.board(), run.states())
}

fn named(name: &str) -> Scope {
    Scope::whole(&open_puzzle(name).unwrap().puzzle).unwrap()
}

fn assert_solves(scope: &Scope, seed: u64, what: &str) {
    let (found, slices) = solve(scope, seed, 20_000);
    let figures = Analysis::new(&found.board, scope.puzzle()).figures();
    assert_eq!((figures.score, figures.legal), (scope.size().seam_count(), true), "{what}");
    assert!(found.is_optimal && slices < 2000, "{what} took {slices} slices");
    assert_eq!(
        attempt(scope, &found.attempt.to_string(), Kernel::Simd, u64::MAX).0,
        Some(found.board),
        "{what}"
    );
}

#[test]
fn the_clue_puzzles_are_solved() {
    for name in ["clue-1", "clue-2", "clue-3", "clue-4"] {
        (0..3).for_each(|seed| assert_solves(&named(name), seed, name));
    }
}

#[test]
fn generated_puzzles_up_to_six_by_six_are_solved() {
    for (width, height) in [(2, 2), (2, 6), (3, 3), (4, 4), (5, 5), (6, 4), (6, 6)] {
        for colours in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 20, 60] {
            for framed in [false, true] {
                let recipe =
                    Recipe { size: Size::new(width, height).unwrap(), colours, framed, seed: colours as u64 };
                if let Ok(made) = recipe.generate() {
                    assert_solves(&Scope::whole(&made.puzzle).unwrap(), 1, &format!("{recipe:?}"));
                }
            }
        }
    }
}

#[test]
fn a_narrow_beam_keeps_its_strength() {
    let score = |variant| {
        let scope = named(&format!("pinned-{variant}"));
        Analysis::new(&attempt(&scope, "beam:1:3000", Kernel::Simd, u64::MAX).0.unwrap(), scope.puzzle())
            .score
    };
    assert!((0..10).map(score).sum::<usize>() >= 4545);
}

#[test]
fn a_series_uses_its_time_and_its_attempt_repeats_the_board() {
    let five = named("five");
    let (found, slices) = solve(&five, 3, 600);
    assert!((540..650).contains(&slices), "{slices}");
    assert_eq!(attempt(&five, &found.attempt.to_string(), Kernel::Scalar, u64::MAX).0, Some(found.board));
}

#[test]
fn a_beam_that_is_held_up_near_its_end_finishes_as_wide_as_a_little_more_time_allows() {
    let (five, slices) = (named("five"), 4000);
    let (mut series, mut clock) = (series(&five, 1, slices), 0);
    while clock < slices / 2 || series.layer().is_none_or(|layer| layer.cells < 239) {
        series.advance(clock.into());
        clock += 1;
    }
    let mut widths = vec![series.layer().unwrap().width];
    for clock in slices * 11 / 10..slices * 112 / 100 {
        series.advance(clock.into());
        widths.extend(series.layer().map(|layer| layer.width));
    }
    widths.dedup();
    assert!(series.is_finished() && matches!(widths[..], [_, last] if last > 10_000), "{widths:?}");
}

#[test]
fn a_hurried_series_finishes_its_beam_at_once() {
    let five = named("five");
    for slices_before in [0, 1, 300] {
        let mut series = series(&five, 1, 1_000_000);
        (0..slices_before).for_each(|clock| _ = series.advance(clock.into()));
        series.hurry();
        (slices_before..slices_before + 60).for_each(|clock| _ = series.advance(clock.into()));
        assert!(series.is_finished());
        let found = series.best().unwrap();
        assert_eq!(
            attempt(&five, &found.attempt.to_string(), Kernel::Simd, u64::MAX).0.as_ref(),
            Some(&found.board)
        );
    }
}

#[test]
fn a_region_is_refilled_round_the_rest() {
    let (five, record) = (Puzzle::named("five").unwrap(), gallery::find("pejic-465").unwrap().board());
    let region: Vec<usize> = (0..3).flat_map(|row| 16 * row..16 * row + 4).collect();
    let (found, _) = solve(&Scope::region(&five, &record, &region).unwrap(), 1, 200);
    assert!(five.size().cells().all(|cell| region.contains(&cell) || found.board[cell] == record[cell]));
    assert!(found.score >= 465 && Analysis::new(&found.board, &five).is_legal());
}

#[test]
fn what_cannot_be_solved_is_named() {
    let spec = SeriesSpec { seed: 0, index: 0, seconds: 1.0, memory: MEMORY };
    let official = Puzzle::official();
    let mut pieces = official.pieces().to_vec();
    pieces[0] = Tile([1, 2, 3, 4]);
    let short = Scope::whole(&Puzzle::new(official.size(), pieces, Vec::new()).unwrap()).unwrap();
    let message = |error: Option<edgewise::search::SearchError>| error.unwrap().to_string();
    assert!(message(RestartSeries::new(&short, spec).err()).contains("4 corner cells to fill, but only 3"));
    assert!(
        message(RestartSeries::new(&named("five"), SeriesSpec { memory: 1000, ..spec }).err())
            .contains("memory")
    );
    let corner_inside = official.with_pins(vec![Pin { cell: 17, piece: 0, turns: 0 }]).unwrap();
    assert!(message(Scope::whole(&corner_inside).err()).contains("B2"));
    let too_wide: Attempt = "beam:1:4000000000".parse().unwrap();
    assert!(
        message(too_wide.start(&named("five"), Kernel::Simd, 50_000_000_000).err()).contains("memory cap")
    );
    for text in ["", "beam:1", "beam:1:9/0", "beam:1:9@3", "beam:1:9@3=-1", "exact:1:x", "dfs:1:1"] {
        assert!(message(text.parse::<Attempt>().err()).contains("beam:SEED:WIDTH"), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn beams_are_legal_and_alike_on_both_kernels_in_any_steps(
        made in prop_oneof![4 => puzzles(12), 1 => puzzles(32)], seed: u64, width in 1..700usize, step in 1..9000u64,
    ) {
        let puzzle = pinned(&made, |cell| seed >> (cell % 61) & 15 == 0);
        let (scope, spec) = (Scope::whole(&puzzle).unwrap(), format!("beam:{seed}:{width}@20={}", width.div_ceil(2)));
        let whole = attempt(&scope, &spec, Kernel::Simd, u64::MAX);
        prop_assert_eq!(&attempt(&scope, &spec, Kernel::Scalar, step), &whole);
        let figures = Analysis::new(&whole.0.unwrap(), &puzzle).figures();
        prop_assert_eq!((figures.placed, figures.legal), (puzzle.size().area(), true));
    }

    #[test]
    fn exact_attempts_are_perfect_and_alike_on_both_kernels_in_any_steps(made in puzzles(5), seed: u64, step in 1..900u64) {
        let puzzle = pinned(&made, |cell| seed >> cell & 3 == 0);
        let (scope, spec) = (Scope::whole(&puzzle).unwrap(), format!("exact:{seed}:300000"));
        let whole = attempt(&scope, &spec, Kernel::Simd, u64::MAX);
        prop_assert_eq!(&attempt(&scope, &spec, Kernel::Scalar, step), &whole);
        // An early mistake can open a vast subtree with no filling, which is why a series restarts.
        if let Some(board) = whole.0 {
            let figures = Analysis::new(&board, &puzzle).figures();
            prop_assert_eq!((figures.score, figures.legal), (puzzle.size().seam_count(), true));
        } else {
            prop_assert!(whole.1 >= 300_000, "it gave up early");
        }
    }

    #[test]
    fn a_series_reports_what_the_scorer_says(made in puzzles(10), seed: u64, slices in 0..30u32) {
        let puzzle = pinned(&made, |cell| seed >> (cell % 61) & 15 == 0);
        let (found, _) = solve(&Scope::whole(&puzzle).unwrap(), seed, slices);
        let figures = Analysis::new(&found.board, &puzzle).figures();
        prop_assert_eq!((figures.score, figures.placed, figures.legal), (found.score, puzzle.size().area(), true));
        prop_assert_eq!(found.is_optimal, figures.breaks == 0);
    }
}

#[test]
fn a_large_puzzle_has_a_first_board_within_a_few_slices_and_its_attempt_repeats() {
    for name in ["generated-32-2-1", "generated-32-22-1"] {
        let scope = named(name);
        let (found, slices) = solve(&scope, 1, 0);
        assert!(slices <= 40, "{name} took {slices} slices");
        assert!(Analysis::new(&found.board, scope.puzzle()).figures().legal);
        assert_eq!(attempt(&scope, &found.attempt.to_string(), Kernel::Scalar, 999).0, Some(found.board));
    }
}

#[test]
fn a_hurried_beam_on_a_large_puzzle_is_finished_greedily_within_a_few_slices() {
    let scope = named("generated-32-2-1");
    let mut series = series(&scope, 1, 1_000_000);
    let mut clock = 0.0;
    while series.best().is_none() || series.layer().is_none_or(|_| clock < 1.0) {
        series.advance(clock);
        clock += 0.01;
    }
    series.hurry();
    let slices = (0..)
        .take_while(|&slice| {
            series.advance(clock + 0.01 * f64::from(slice));
            !series.is_finished()
        })
        .count();
    assert!(slices <= 50, "{slices}");
}

#[test]
fn a_beam_that_turns_greedy_part_way_gives_one_legal_board_with_either_kernel() {
    let five = named("five");
    let board = attempt(&five, "beam:1:500@100=0", Kernel::Simd, 1000).0.unwrap();
    let figures = Analysis::new(&board, five.puzzle()).figures();
    assert!(figures.legal && figures.placed == 256 && figures.score > 380, "{}", figures.score);
    assert_eq!(attempt(&five, "beam:1:500@100=0", Kernel::Scalar, u64::MAX).0, Some(board));
}
