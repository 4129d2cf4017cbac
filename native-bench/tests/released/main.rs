//! What release 0.1.0 wrote must still open, and what it offered must still be there.
//!
//! These tests know only the `e2` binary and the samples, which `tests/released/README.md` describes.

mod pattern;
mod samples;

use std::fs;

use samples::Samples;
use serde_json::Value;

#[test]
fn every_flag_is_still_taken() {
    let samples = Samples::new();
    // Arguments are read in order, so help is printed only if all before it were known. An alias passes too.
    let is_taken = |words: &str| samples.run(&format!("e2 {words} --help")).status == Some(0);
    let mut lost = Vec::new();
    for (command, flags) in samples.json("flags.json").as_object().unwrap() {
        assert!(!is_taken(&format!("{command} --no-such-flag")), "e2 {command} takes any flag before --help");
        let lines =
            flags.as_array().unwrap().iter().map(|flag| format!("{command} {}", flag.as_str().unwrap()));
        lost.extend(lines.filter(|words| !is_taken(words)));
    }
    assert!(lost.is_empty(), "e2 no longer takes: {lost:#?}");
}

#[test]
fn every_board_and_puzzle_opens_whole() {
    Samples::new().check_runs("runs/files.json");
}

#[test]
fn every_command_gives_its_keys_and_values() {
    Samples::new().check_runs("runs/commands.json");
}

#[test]
fn every_study_gives_its_keys_and_values() {
    Samples::new().check_runs("runs/studies.json");
}

#[test]
fn every_repeat_command_gives_its_board() {
    Samples::new().check_runs("runs/repeats.json");
}

#[test]
fn every_ledger_merges_and_resumes() {
    Samples::new().check_runs("runs/hunts.json");
}

#[test]
fn a_breaks_study_resumes_although_the_gallery_has_grown() {
    Samples::new().check_runs("runs/gallery-hunt.json");
}

#[test]
fn a_resumed_solve_keeps_its_boards_and_adds_to_its_totals() {
    let samples = Samples::new();
    let before = samples.run("e2 merge hunts/solve --json").json();
    let log = fs::read_to_string(samples.path("hunts/solve/log.csv")).unwrap();

    let after = samples.run("e2 solve --time 200ms --threads 1 --out hunts/solve --resume --json").json();
    let figure = |report: &Value, key: &str| report[key].as_f64().unwrap();
    assert_eq!(after["seed"], before["seed"]);
    assert!(figure(&after, "score") >= figure(&before, "score"));
    assert!(figure(&after, "states") > figure(&before, "states"));
    assert!(figure(&after, "seconds") > figure(&before, "seconds"));
    let new_log = fs::read_to_string(samples.path("hunts/solve/log.csv")).unwrap();
    assert!(new_log.starts_with(&log), "the log was\n{log}and is\n{new_log}");
}

#[test]
fn a_checkpoint_is_taken_up_and_its_beam_finished() {
    let samples = Samples::new();
    let checkpoint = fs::read(samples.path("hunts/checkpoint/beam-1.checkpoint")).unwrap();
    let heading =
        String::from_utf8_lossy(checkpoint.split(|&byte| byte == b'\n').next().unwrap()).into_owned();
    let beam_seed = heading.split(':').nth(1).unwrap();

    // The hunt has no board yet, and any meets this target: so the first to be finished is the result.
    let resume = "e2 solve --time 300ms --target 1 --threads 1 --out hunts/checkpoint --resume --json";
    let result = samples.run(resume).json();
    let repeat = result["repeat"].as_str().unwrap();
    assert!(repeat.contains(&format!("beam:{beam_seed}:")), "“{repeat}” is not the beam of “{heading}”");
    assert!(result["legal"] == true && result["score"].as_u64() > Some(445), "{result}");
    let again = samples.run(repeat);
    assert!(
        again.status == Some(0) && again.stderr.contains("no build gives its board again"),
        "{}",
        again.stderr
    );
}

#[test]
#[cfg(unix)]
fn a_saved_benchmark_is_shown_beside_a_new_one() {
    let samples = Samples::new();
    // The earlier figures are printed after Ctrl-C too. One that comes before it is caught only kills.
    let compare = |seconds| samples.interrupt("e2 bench --threads 1 --compare bench.json", seconds);
    let mut outcomes = [1, 2, 4, 8, 16, 32].into_iter().map(compare);
    let samples::Outcome { stdout, stderr, .. } = outcomes.find(|outcome| outcome.status.is_some()).unwrap();
    for figure in ["AMD EPYC", "9.0 (", "21.8 (", "1.5 (", "2.7 (", "458.7 (457 to 460)"] {
        assert!(stdout.contains(figure), "no “{figure}” in:\n{stdout}{stderr}");
    }
}

#[test]
#[ignore = "measures for up to a minute"]
fn a_benchmark_gives_its_keys() {
    Samples::new().check_runs("runs/bench.json");
}
