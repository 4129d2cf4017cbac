//! Runs keep to their memory, and to their time on the largest puzzles. Linux alone says what a program really took.
#![cfg(target_os = "linux")]

use std::{
    fs,
    process::{Child, Command, Output, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::tempdir;

mod running;
use running::{e2, output_of, wait_until};

const LARGEST: &str = "generated-32-2-1";

fn start(before: &str, arguments: &str) -> Child {
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("{before} exec \"$0\" {arguments} --json")])
        .arg(assert_cmd::cargo::cargo_bin!("e2"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Lets it search until it has held so many bytes and a while longer, stops it, and gives the most that it held.
fn peak_and_output(child: Child, least: u64) -> (u64, Output) {
    let status = |key: &str| -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix(key)).expect("it is still running");
        value.trim_end_matches("kB").trim().parse().unwrap()
    };
    wait_until("the search to begin", || status("Threads:") > 1 && 1024 * status("VmHWM:") >= least);
    let began = Instant::now();
    wait_until("it to fill its memory", || began.elapsed() > Duration::from_secs(4));
    let peak = 1024 * status("VmHWM:");
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    (peak, output_of(child))
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn a_solve_stays_under_its_memory_cap() {
    let (peak, _) = peak_and_output(start("", "solve --time 1h --threads 2 --memory 120MB"), 30_000_000);
    assert!(peak <= 120_000_000, "{peak}");
}

#[test]
fn a_count_stays_under_its_memory_cap() {
    let (peak, output) =
        peak_and_output(start("", &format!("count --puzzle {LARGEST} --threads 2 --memory 500MB")), 0);
    assert!(peak <= 500_000_000, "{peak}");
    assert!(json(&output)["placements"].as_u64().unwrap() > 0);
}

#[test]
fn a_cap_changes_no_count_and_one_that_is_too_small_names_the_ways_out() {
    let folder = tempdir().unwrap();
    let placements = |more: &str| {
        e2(folder.path(), &format!("count --puzzle none --block 0,0,3,3 --threads 1 --json {more}"), "")
            .json()["placements"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(placements("--memory 18MB"), placements(""));
    e2(folder.path(), &format!("count --puzzle {LARGEST} --memory 50MB"), "")
        .assert_refused("raise --memory, or use --kernel scalar");
}

#[test]
fn memory_that_cannot_be_had_is_said_and_the_run_still_gives_a_board() {
    let (_, output) = peak_and_output(start("ulimit -v 400000;", "solve --time 8h --threads 2"), 0);
    assert!(output.status.success() && json(&output)["placed"] == 256);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("memory can be had") && said.contains("--memory"), "{said}");
}

#[test]
fn a_time_too_short_for_any_beam_gives_a_greedy_board_that_repeats() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| e2(folder.path(), &format!("{arguments} --json"), "").json();
    let solved = run(&format!("solve --puzzle {LARGEST} --time 1ms"));
    fs::write(
        folder.path().join("empty.txt"),
        format!("board_w=32&board_h=32&board_edges={}", "aaaa".repeat(1024)),
    )
    .unwrap();
    let repaired = run(&format!("repair empty.txt --puzzle {LARGEST} --time 1ms"));
    for (result, sign) in [(solved, ":0"), (repaired, "greedy")] {
        let repeat = result["repeat"].as_str().unwrap();
        assert!(repeat.contains(sign) && result["placed"] == 1024, "{repeat}");
        assert_eq!(run(repeat.strip_prefix("e2 ").unwrap())["link"], result["link"]);
    }
}
