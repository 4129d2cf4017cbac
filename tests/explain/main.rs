//! Explaining a board: the records, kin, and boards whose true order is known.

mod made;
mod rates;

#[path = "../searching/mod.rs"]
mod searching;

use edgewise::{
    features::explain::Explanation,
    formats::open_board,
    puzzle::{Position, Puzzle, gallery},
};
use proptest::prelude::*;
use searching::{pinned, puzzles, seeded};
use serde_json::{Value, json};

fn explained(position: &Position) -> Value {
    serde_json::from_str(&Explanation::new(position.clone()).json()).unwrap()
}

fn opened(name: &str) -> Position {
    open_board(name, None).unwrap().into_position()
}

#[test]
fn the_records_end_where_they_are_known_to_in_every_turn() {
    let sides = ["top", "right", "bottom", "left"];
    for (name, side) in [("jef-466", 1), ("pejic-465", 3)] {
        assert_eq!(explained(&opened(name))["ended_at"], sides[side]);
        for turns in 0..4 {
            let report = explained(&Position::new(opened(name).board.turned(turns), Puzzle::official(), ""));
            assert_eq!(report["ended_at"], sides[(side + usize::from(turns)) % 4]);
            assert_eq!(report["early_colours"], json!([5, 7, 20]));
            assert_eq!(
                (&report["same_as"]["name"], &report["same_as"]["turns"]),
                (&json!(name), &json!(turns))
            );
            assert_ne!(report["nearest"]["name"], name);
        }
    }
}

#[test]
fn kin_are_found_up_to_a_turn_and_strangers_are_not_called_kin() {
    let mut board = opened("pejic-465").board;
    board[0] = None;
    let report = explained(&Position::new(board.turned(1), Puzzle::official(), ""));
    let kin =
        json!({ "name": "pejic-465", "credit": "Igor Pejic", "turns": 1, "shared": 255, "related": true });
    assert_eq!((&report["nearest"], &report["same_as"]), (&kin, &Value::Null));
    assert_eq!(explained(&opened("mcgavin-469"))["nearest"]["name"], "mcgavin-469-a");
    assert_eq!(explained(&made::by_beam("five", 500, 1).position)["nearest"]["related"], false);
    assert_eq!(explained(&made::planted(16, 0, 1))["nearest"], Value::Null);
}

#[test]
fn a_partial_board_ends_at_its_empty_cells() {
    let report = explained(&opened("blackwood-230"));
    let rows = json!({ "lines": "rows", "from": "bottom", "to": "top", "along": "left to right" });
    assert_eq!((&report["direction"], &report["first_break"]), (&rows, &Value::Null));
    assert_eq!(explained(&opened("partial-221-sat-11353"))["direction"]["to"], "centre");
}

#[test]
fn a_nearly_empty_board_tells_nothing() {
    let mut first_row = opened("jef-466");
    (16..256).for_each(|cell| first_row.board[cell] = None);
    for position in [opened("clues"), Position::starting(Puzzle::official(), ""), first_row] {
        let report = explained(&position);
        assert_eq!((&report["ended_at"], &report["early_colours"]), (&Value::Null, &json!([])));
        assert!(Explanation::new(position).text().contains("cannot tell: too few pieces"));
    }
}

#[test]
fn a_first_break_is_one_of_the_boards_breaks() {
    for entry in gallery::entries() {
        let position = opened(entry.name);
        let (first, size) = (&explained(&position)["first_break"], position.size());
        let cell = |key: &str| size.cells().find(|&cell| first[key] == size.cell_name(cell));
        if let Some((cell, against)) = cell("cell").zip(cell("against")) {
            let seams = position.analysis().breaks;
            assert!(
                seams.iter().any(|seam| [seam.first, seam.second] == [cell.min(against), cell.max(against)])
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_board_gets_a_direction_with_a_probability_or_a_reason(
        made in puzzles(9),
        changes in prop::collection::vec((0..81usize, 0..5u8), 0..60),
        pin_every in 1..30usize,
    ) {
        let mut board = made.solution.clone();
        for (cell, change) in changes {
            let cell = cell % board.size().area();
            board[cell] = board[cell].filter(|_| change < 4).map(|tile| tile.turned(change));
        }
        let report = explained(&Position::new(board, pinned(&made, |cell| cell % pin_every == 0), ""));
        let probability = report["confidence"]["direction"].as_f64();
        prop_assert_eq!(probability.is_some_and(|it| (0.8..=0.99).contains(&it)), report["cannot_tell"].is_null());
    }
}
