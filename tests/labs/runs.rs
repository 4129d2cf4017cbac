//! The life cycle of a run, and what its results say of themselves.

use std::cell::Cell;

use edgewise::{
    formats::{address_of, open_board},
    lab::{Browser, Request},
    study::Spec,
};

use crate::page::Element;

/// The cells of a rectangle on the official board, as an address lists them.
fn block(columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> String {
    let cells = rows.flat_map(|y| columns.clone().map(move |x| (16 * y + x).to_string()));
    cells.collect::<Vec<_>>().join("-")
}

#[test]
fn results_go_with_the_settings_that_made_them_and_outlast_the_others() {
    let mut lab = Element::new("e2-race", &[("size", "3"), ("seeds", "2")]);
    assert_eq!(lab.run().unwrap()["finished"], true);
    lab.set("speed", "5");
    assert!(lab.markup().contains("Done: 22 runs"));
    lab.set("seeds", "3");
    assert!(lab.markup().contains("Not run yet."));
}

#[test]
fn a_stopped_study_says_so_on_screen_and_in_every_export() {
    let mut lab =
        Element::new("e2-hardness", &[("sizes", "2,16"), ("colours", "4"), ("seeds", "1"), ("cap", "1e14")]);
    let report = lab.run_until(|_| true).unwrap();
    assert_eq!(
        (&report["finished"], &report["notes"][0]),
        (&false.into(), &"Partial: these figures rest on 1 of 2 runs.".into())
    );
    let markup = lab.markup();
    assert!(
        markup.contains("Stopped after 1 of 2 runs.") && markup.contains("(partial: 1 of 2 runs)</title>")
    );
    lab.press("save-csv rows");
    let Some(Request::Save { text, .. }) = lab.requests.last() else { panic!("nothing was saved") };
    assert!(
        text.lines().next().unwrap().ends_with(",partial") && text.trim_end().ends_with(",\"1 of 2 runs\""),
        "{text}"
    );
}

#[test]
fn a_stopped_solve_says_so() {
    let mut lab = Element::new("e2-solve", &[("time", "1h")]);
    let report = lab.run_until(|_| true).unwrap();
    assert_eq!((&report["finished"], &report["placed"]), (&false.into(), &256.into()));
    assert!(lab.markup().contains("Stopped. Best so far"));
    lab.set("puzzle", "clue-1");
    assert_eq!(lab.run().unwrap()["finished"], true);
}

#[test]
fn a_stopped_benchmark_is_not_called_measured() {
    let mut lab = Element::new("e2-bench", &[]);
    lab.run_until(|job| job == "measure").unwrap();
    let markup = lab.markup();
    assert!(markup.contains("Stopped after 0 of 13 measures.") && !markup.contains("Measured."), "{markup}");
}

#[test]
fn a_count_names_its_region_and_passes_over_pins() {
    let mut lab = Element::new(
        "e2-region",
        &[("board", "pejic-465"), ("search", "count"), ("cells", &block(6..8, 8..10))],
    );
    lab.run().unwrap();
    assert!(lab.markup().contains("Perfect fillings of I7-J8: 1, from 3 placements."), "{}", lab.markup());
    lab.set("cells", "135");
    assert_eq!(lab.run().unwrap_err().to_string(), "there is no free cell to fill");
}

#[test]
fn a_search_on_an_illegal_board_fails_and_is_not_left_running() {
    let mut opened = open_board("pejic-465", None).unwrap();
    opened.board[0] = opened.board[0].map(|tile| tile.turned(2));
    let board = address_of(&opened.board, &opened.puzzle, "");
    for search in ["count", "refill", "improve"] {
        let mut lab =
            Element::new("e2-region", &[("board", &board), ("search", search), ("cells", "100-101")]);
        assert!(lab.run().unwrap_err().to_string().contains("not legal"), "{search}");
        assert_eq!(lab.markup(), "");
    }
}

#[test]
fn a_refill_is_never_worse_than_the_board_was() {
    let mut lab =
        Element::new("e2-region", &[("board", "pejic-465"), ("cells", &block(0..8, 0..10)), ("time", "0s")]);
    assert!(lab.run().unwrap().is_null() && lab.requests.is_empty());
    assert!(
        lab.markup().contains("No better filling of A1-J8 was found, so the score stays 465."),
        "{}",
        lab.markup()
    );
}

#[test]
fn nothing_plays_by_itself_under_reduced_motion() {
    for reduces_motion in [false, true] {
        let autostarted = |tag| {
            Element::in_browser(tag, &[("autostart", "")], Browser { reduces_motion, ..Browser::default() })
        };
        assert_eq!(autostarted("e2-solve").requests.contains(&Request::RunWhenSeen), !reduces_motion);
        assert_eq!(autostarted("e2-replay").is_animating, !reduces_motion);
        assert_eq!(autostarted("e2-hardness").requests, [Request::RunWhenSeen]);
    }
}

/// Each reading of this clock takes a tenth of a millisecond, but ten times that while the machine is busy.
fn budgets(busy_until: f64) -> String {
    let now = Cell::new(0.0);
    let clock = || now.replace(now.get() + if now.get() < busy_until { 1e-3 } else { 1e-4 });
    let spec = Spec::from_query("repair", "variant=random-destroy,accept-strict&time=20ms").unwrap();
    spec.calibrated(&clock).unwrap().command()
}

#[test]
fn a_busy_spell_does_not_shrink_the_repair_budgets() {
    assert_eq!(budgets(0.1), budgets(0.0));
    assert_ne!(budgets(f64::INFINITY), budgets(0.0));
}
