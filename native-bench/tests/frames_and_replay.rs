//! `e2 replay`, and the studies of frames and breaks.

use std::path::Path;

use edgewise::{
    formats::{link, write},
    puzzle::{Puzzle, Tile, gallery},
};
use serde_json::{Value, json};

mod running;
use running::Outcome;

fn e2(arguments: &str) -> Outcome {
    fed(arguments, "")
}

fn fed(arguments: &str, stdin: &str) -> Outcome {
    running::e2(Path::new("."), arguments, stdin)
}

fn timeless(arguments: &str) -> Value {
    let mut report = e2(&format!("{arguments} --json")).json();
    report["seconds"].take();
    report
}

fn numbers(rows: &Value, key: &str) -> Vec<f64> {
    rows.as_array().unwrap().iter().filter_map(|row| row[key].as_f64()).collect()
}

#[test]
fn a_replay_rebuilds_with_two_breaks_a_cell_and_stops_with_one() {
    let two = e2("replay palimpsest-463 --breaks-per-cell 2 --prior-over-cost --exact-tail 14 --json");
    let report = two.json();
    assert_eq!(
        (two.status, &report["rebuilt"], &report["needs_breaks_per_cell"]),
        (0, &json!(true), &json!(2))
    );
    let rebuilt = edgewise::formats::open_board(report["link"].as_str().unwrap(), None).unwrap();
    assert_eq!(rebuilt.board, gallery::find("palimpsest-463").unwrap().board());

    let one = e2("replay blackwood-470 --breaks-per-cell 1 --json");
    let report = one.json();
    assert_eq!((one.status, &report["rebuilt"], &report["stopped_at"]), (1, &json!(false), &json!("C11")));
    assert_eq!(
        (&report["restarts"], &report["reachable"][0]),
        (&json!(0), &json!({"order": "row-major", "frame": "fixed", "turns": [3]}))
    );
    assert_eq!(e2("replay blackwood-470 --breaks-per-cell 1 --turn 3").status, 0);
}

#[test]
fn the_link_of_a_turned_board_needs_what_that_turn_needs() {
    let turned =
        link::write(&gallery::find("palimpsest-463").unwrap().board().turned(1), &Puzzle::official())
            .unwrap();
    for report in [fed("replay - --json", &turned).json(), timeless("replay palimpsest-463 --turn 1")] {
        assert_eq!((&report["rebuilt"], &report["needs_breaks_per_cell"]), (&json!(true), &json!(3)));
    }
}

#[test]
fn an_equal_ending_is_offered_too() {
    let report = timeless("replay gauntlet-458");
    assert_eq!((&report["rebuilt"], &report["other"]["score"]), (&json!(true), &json!(458)));
    assert_ne!(report["other"]["link"], report["link"]);
}

#[test]
fn restarts_find_what_one_run_does_not_on_any_number_of_threads() {
    let replay = "replay palimpsest-463 --guide 70 --restart-every 4000";
    let alone = timeless(&format!("{replay} --restarts 40 --threads 1"));
    assert!(alone["rebuilt"] == true && alone["restarts"].as_u64() > Some(0), "{alone}");
    assert_eq!(timeless(&format!("{replay} --restarts 40 --threads 5")), alone);
    assert_eq!(e2(&format!("{replay} --restarts 0")).status, 1);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    e2("replay blackwood-230").assert_refused("230 of 256 pieces");
    e2("replay blackwood-470 --puzzle five").assert_refused("a pinned piece is not in place");
    e2("replay pejic-465 --breaks-per-cell -1").assert_refused("from 0 to 4");
    e2("study fade --board clues").assert_refused("needs a full board");
    e2("study frames --puzzle generated-2-2-1").assert_refused("no interior");

    let (official, mut pieces) = (Puzzle::official(), Puzzle::official().pieces().to_vec());
    let colour_more = |colour: u8| if colour == 0 { 0 } else { colour + 1 };
    pieces[0] = Tile(pieces[0].0.map(colour_more));
    let frameless = write::puzzle_json(&Puzzle::new(official.size(), pieces, Vec::new()).unwrap(), None);
    fed("study frames --puzzle -", &frameless).assert_refused("no perfect frame: going clockwise");
}

#[test]
fn the_census_has_the_exact_figures_on_any_number_of_threads() {
    let census = timeless("study frames --frames 60 --threads 1");
    assert_eq!(census, timeless("study frames --frames 60 --threads 3"));
    assert_eq!(numbers(&census["rows"], "value")[..7], [1546.0, 45.0, 0.0, 0.0, 60.0, 45.0, 45.0]);
    assert_eq!((&census["free_min"], &census["free_max"]), (&json!(45), &json!(45)));
    let tried = census["revival_tried"].as_f64().unwrap();
    assert!(
        tried > 0.0 && census["revived"] == census["revival_tried"] && census["dead_share"] == tried / 60.0
    );
    assert_eq!(numbers(&census["dead"], "frames")[0], 60.0 - tried);
    assert!((numbers(&census["costs"], "percent").iter().sum::<f64>() - 100.0).abs() < 0.01);
}

#[test]
fn paired_differences_are_those_of_the_scores_of_legal_boards() {
    let fluid = timeless("study fluid --puzzle framed-8-11-1 --frames 8 --work 3000");
    let means = numbers(&fluid["rows"], "score");
    assert_eq!(
        numbers(&fluid["differences"], "difference")[..3],
        [means[2] - means[0], means[2] - means[1], means[1] - means[0]]
    );
    for row in fluid["rows"].as_array().unwrap() {
        let scored = fed("score - --json", row["link"].as_str().unwrap()).json();
        assert_eq!(
            (&scored["score"], &scored["legal"], &scored["placed"]),
            (&row["best"], &json!(true), &json!(64))
        );
    }
}

#[test]
fn the_breaks_study_lists_the_caps_that_replay_finds() {
    let study = timeless("study breaks --orders row-major,spiral-out --runs 2 --work 2000 --puzzle clue-2");
    let rows = study["rows"].as_array().unwrap();
    assert_eq!((rows.len(), numbers(&study["orders"], "need_three")), (56, vec![0.0, 1.0]));
    let unfinished = numbers(&study["caps"], "finished_greedily");
    let pairs = numbers(&study["differences"], "pairs");
    assert!(pairs[0] == 2.0 && pairs[1] <= 2.0 - unfinished[0]);
    for row in rows.iter().step_by(9) {
        let replay = format!("replay {} --order {}", row["board"], row["order"]);
        assert_eq!(timeless(&replay)["needs_breaks_per_cell"], row["needs_breaks_per_cell"]);
    }
}

#[test]
fn a_full_guide_reaches_the_witness_and_none_does_not() {
    let fade = timeless("study fade --board pejic-465 --every 500 --runs 2 --work 2000");
    let scores = numbers(&fade["rows"], "score");
    assert_eq!(
        (numbers(&fade["rows"], "guided_cells"), numbers(&fade["rows"], "rebuilt")),
        (vec![0.0, 191.0], vec![0.0, 2.0])
    );
    assert!(scores[0] < 440.0 && scores[1] == 465.0);
}
