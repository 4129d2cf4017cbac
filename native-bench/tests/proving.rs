//! `e2 prove`

use std::{env::temp_dir, fs};

use serde_json::{Value, json};
use tempfile::tempdir;

mod running;
use running::e2;

fn prove(arguments: &str) -> Value {
    let outcome = e2(&temp_dir(), &format!("prove {arguments} --json"), "");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.json()
}

fn figures(report: &Value) -> Value {
    json!([report["score_before"], report["score"], report["upper_bound"], report["proved"]])
}

#[track_caller]
fn assert_repeats(report: &Value) {
    let again = prove(report["repeat"].as_str().unwrap().strip_prefix("e2 prove ").unwrap());
    assert_eq!((figures(&again), &again["link"]), (figures(report), &report["link"]));
}

#[test]
fn the_records_endings_are_the_best() {
    for (board, block, score, free_cells) in [
        ("jef-466", "11,11,5,5", 466, 24),
        ("pejic-465", "0,0,6,6", 465, 35),
        ("blackwood-470", "10,0,6,6", 470, 36),
        ("jef-466", "11,10,5,6", 466, 29),
    ] {
        let report = prove(&format!("{board} --block {block}"));
        assert_eq!(figures(&report), json!([score, score, score, true]));
        assert_eq!((&report["free_cells"], &report["finished"]), (&json!(free_cells), &json!(true)));
        let scored = e2(&temp_dir(), &format!("score {board} --json"), "").json();
        for key in ["placed", "breaks", "clues", "legal"] {
            assert_eq!(report[key], scored[key], "{key}");
        }
        // It goes on to list the clues, which were only implied.
        assert!(report["link"].as_str().unwrap().starts_with(scored["link"].as_str().unwrap()));
    }
    let text = e2(&temp_dir(), "prove jef-466 --cells K12-P16", "").stdout;
    assert!(text.contains("proved   yes. No filling of K12-P16 scores more than 466."), "{text}");
}

#[test]
fn a_better_board_is_the_same_on_any_number_of_threads() {
    let [one, many] =
        [1, 5].map(|threads| prove(&format!("partial-254-oss-run-227 --cells L12-P16 --threads {threads}")));
    assert!(one["score"].as_u64() > one["score_before"].as_u64());
    assert_eq!((&one["proved"], &one["legal"], &one["placed"]), (&json!(true), &json!(true), &json!(256)));
    assert_eq!(
        (figures(&one), &one["link"], &one["repeat"]),
        (figures(&many), &many["link"], &many["repeat"])
    );
    assert_repeats(&many);
}

#[test]
fn when_time_runs_out_the_bound_is_true_and_the_result_repeats() {
    // A solution exists, and keeps the clues.
    let whole = prove("gauntlet-458 --cells A1-P16 --time 200ms");
    assert_eq!((&whole["upper_bound"], &whole["proved"]), (&json!(480), &json!(false)));
    assert!(whole["score"].as_u64() >= Some(458) && whole["finished"] == true);
    assert_repeats(&whole);

    let bounds = [0, 4, 8]
        .map(|steps| prove(&format!("jef-466 --block 8,8,8,8 --steps {steps}"))["upper_bound"].as_u64());
    assert!(bounds.is_sorted_by(|a, b| a > b) && bounds[2] > Some(466), "{bounds:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_stops_it_with_the_best_so_far() {
    // It has threads only once it listens for signals.
    let script = "e2 prove jef-466 --cells A1-P16 --time 1h --json &
        until [ $(ls /proc/$!/task | wc -l) -gt 1 ]; do sleep 0.05; done; kill $!; wait $!";
    let outcome = running::shell(&temp_dir(), script);
    assert_eq!((outcome.status, &outcome.json()["finished"]), (130, &json!(false)));
    assert_eq!(figures(&outcome.json()), json!([466, 466, 480, false]));
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| e2(folder.path(), &format!("prove {arguments}"), "");
    run("jef-466").assert_refused("name a region");
    run("jef-466 --block 12,12,5,5").assert_refused("12,12,5,5");
    run("jef-466 --cells A1-Q3").assert_refused("not on the 16×16 board");
    run("jef-466 --cells A1 --block 0,0,1,1").assert_refused("--block");
    run("jef-466 --cells C3").assert_refused("no free cell");

    let link = e2(folder.path(), "convert blackwood-470 --to link", "").stdout;
    fs::write(folder.path().join("board.txt"), link).unwrap();
    let illegal = run("board.txt --puzzle five --cells A1-C3");
    assert_eq!((illegal.status, illegal.stdout.as_str()), (1, ""), "{}", illegal.stderr);
}
