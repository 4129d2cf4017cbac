//! `e2 count` with `--list`, `--distinct`, `--limit` and `--time`, alone and in hunts.

use std::{collections::BTreeSet, fs, path::Path};

mod running;
use running::e2;

const SMALL: &str = "count --puzzle framed-5-9-1";
/// Its fillings come at once, and never end.
#[cfg(unix)]
const ENDLESS: &str = "count --puzzle none --block 0,0,6,6";

fn lines(path: &Path) -> Vec<String> {
    fs::read_to_string(path).unwrap().lines().map(String::from).collect()
}

#[test]
fn every_line_of_a_list_opens_as_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let cases =
        [(SMALL, 25, 40), ("count --block 1,1,3,2", 10, 7), ("count --puzzle clue-1 --block 0,0,2,2", 4, 4)];
    for (count, placed, score) in cases {
        for name in ["list.jsonl", "list.txt"] {
            let report = e2(at, &format!("{count} --list {name} --limit 3 --json"), "").json();
            assert_eq!((&report["listed"], &report["fillings"]), (&3.into(), &3.into()));
            assert_eq!((&report["complete"], &report["stopped_by"]), (&false.into(), &"limit".into()));
            assert_eq!(lines(&at.join(name)).len(), 3);
            for line in lines(&at.join(name)) {
                assert_eq!(line.starts_with("https://"), name == "list.txt");
                let board = e2(at, "score - --json", line).json();
                assert_eq!(
                    (&board["placed"], &board["score"]),
                    (&placed.into(), &score.into()),
                    "{count} {name}"
                );
                assert_eq!(board["legal"], true, "{count} {name}");
            }
        }
    }
}

#[test]
fn standard_output_takes_the_lines_alone() {
    let listed = e2(Path::new("."), &format!("{SMALL} --list - --json"), "");
    let report: serde_json::Value = serde_json::from_str(&listed.stderr).unwrap();
    assert_eq!((listed.status, &report["complete"]), (0, &true.into()));
    assert_eq!(report["fillings"], listed.stdout.lines().count());
    let first = listed.stdout.lines().next().unwrap();
    assert_eq!(e2(Path::new("."), "convert - --to json", first).stdout.trim_end(), first);
}

#[test]
fn a_time_limit_gives_bounds_and_the_time_left() {
    let stopped = e2(Path::new("."), "count --time 200ms --json", "");
    let report = stopped.json();
    assert_eq!(
        (stopped.status, &report["stopped_by"], &report["finished"]),
        (0, &"time".into(), &false.into())
    );
    assert!(report["seconds_left"].as_f64().unwrap() > 1e20);
    assert!(e2(Path::new("."), "count --time 200ms", "").stdout.contains("time left   about "));
    let done = e2(Path::new("."), &format!("{SMALL} --time 1h --limit 1e9 --json"), "").json();
    assert!(done["complete"] == true && done.get("stopped_by").or(done.get("seconds_left")).is_none());
}

#[test]
fn a_list_replaces_no_input_and_a_refused_run_no_list() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let puzzle = e2(at, "puzzle framed-5-9-1 --to json", "").stdout;
    fs::write(at.join("own.json"), &puzzle).unwrap();
    e2(at, "count --puzzle own.json --list ./own.json", "").assert_refused("this command reads it");
    e2(at, &format!("{SMALL} --list ."), "").assert_refused("folder");
    e2(at, "count --puzzle generated-8-40-1 --list many.txt", "").assert_refused("name a .jsonl file");
    e2(at, &format!("{SMALL} --limit 0"), "").assert_refused("limit");
    e2(at, &format!("{SMALL} --out hunt --limit 5"), "").assert_refused("--limit cannot go with --out");
    e2(at, &format!("{SMALL} --out hunt --list hunt/hunt.json"), "").assert_refused("ledger");
    e2(at, &format!("{SMALL} --out hunt --resume --list own.json"), "")
        .assert_refused("cannot go with --resume");
    assert_eq!(e2(at, &format!("{SMALL} --out hunt"), "").status, 0);
    e2(at, &format!("{SMALL} --out hunt --list own.json"), "").assert_refused("already holds this hunt");
    assert_eq!(fs::read_to_string(at.join("own.json")).unwrap(), puzzle);
}

#[test]
fn distinct_shards_list_the_whole_and_never_join_plain_ones() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let count = "count --puzzle framed-6-10-1";
    let whole = e2(at, &format!("{count} --distinct --list whole.txt --json"), "").json();
    let mut joined = Vec::new();
    for shard in 1..=2 {
        e2(
            at,
            &format!("{count} --distinct --shard {shard}/2 --out part-{shard} --list part-{shard}/list.txt"),
            "",
        );
        joined.extend(lines(&at.join(format!("part-{shard}/list.txt"))));
    }
    assert!(!joined.is_empty() && whole["fillings"] == joined.len());
    assert_eq!(BTreeSet::from_iter(joined), BTreeSet::from_iter(lines(&at.join("whole.txt"))));
    let merged = e2(at, "merge part-1 part-2 --json", "").json();
    for key in ["fillings", "placements", "distinct", "complete"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
    e2(at, &format!("{count} --shard 2/2 --out plain"), "");
    e2(at, "merge part-1 plain", "").assert_refused("a count without --distinct");
    e2(at, &format!("{count} --shard 1/2 --out part-1 --resume"), "")
        .assert_refused("a count with --distinct");
}

#[test]
fn a_distinct_hunt_goes_on_from_run_to_run() {
    let folder = tempfile::tempdir().unwrap();
    let count = "count --puzzle framed-6-10-1 --distinct --json";
    let run =
        || e2(folder.path(), &format!("{count} --kernel scalar --time 1ms --out hunt --resume"), "").json();
    let last = (0..1000).map(|_| run()).find(|report| report["complete"] == true).unwrap();
    let whole = e2(folder.path(), count, "").json();
    assert_eq!((&last["fillings"], &last["placements"]), (&whole["fillings"], &whole["placements"]));
}

#[cfg(unix)]
#[test]
fn a_list_that_is_cut_holds_whole_lines() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let is_whole = |name: &str| {
        let text = fs::read_to_string(at.join(name)).unwrap();
        text.ends_with('\n')
            && text.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
    };
    let piped = running::shell(at, &format!("e2 {ENDLESS} --list - --json | head -n 2 > head.jsonl"));
    assert!(piped.stderr.contains("\"stopped_by\":\"reader\"") && is_whole("head.jsonl"), "{}", piped.stderr);

    let full = running::shell(at, &format!("trap '' XFSZ; ulimit -f 2001; e2 {ENDLESS} --list full.jsonl"));
    assert!(full.status == 2 && full.stderr.contains("cannot write full.jsonl") && is_whole("full.jsonl"));

    let wait = "until [ -s cut.jsonl ]; do sleep 0.02; done";
    let cut = running::shell(at, &format!("e2 {ENDLESS} --list cut.jsonl --json & {wait}; kill $!; wait $!"));
    assert!(cut.status == 130 && is_whole("cut.jsonl"));
    assert_eq!(cut.json()["fillings"], lines(&at.join("cut.jsonl")).len());
}
