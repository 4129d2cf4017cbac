//! `e2 boards`: its sources, flags and outputs.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

mod running;
use running::e2;

fn column(report: &Value, key: &str) -> Value {
    report["rows"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn rows_have_the_keys_of_score_and_bad_lines_are_named() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str, stdin: &str| e2(folder.path(), arguments, stdin);
    let link = run("convert pejic-465 --to link", "").stdout;
    let utf16 = format!("\u{feff}{link}nonsense\r\n{link}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    fs::write(folder.path().join("links.txt"), utf16).unwrap();

    let outcome = run("boards links.txt - blackwood-230 --unique --min-score 460 --json", "jef-466\n");
    let report = outcome.json();
    assert_eq!((outcome.status, &report["read"], &report["duplicates"]), (0, &json!(4), &json!(1)));
    assert_eq!(column(&report, "source"), json!(["standard input:1", "links.txt:1"]));
    assert_eq!(report["skipped"][0]["source"], "links.txt:2");
    assert!(outcome.stderr.contains("skipped links.txt:2: ") && outcome.stderr.contains("nonsense"));
    for (key, value) in run("score - --json", &link).json().as_object().unwrap() {
        assert_eq!(&report["rows"][1][key], value, "{key}");
    }
    assert_eq!(run("boards -", "nonsense").status, 1);
    assert_eq!(run("boards - --json", "").json()["read"], 0);
}

#[test]
fn a_hunt_gives_its_boards_and_none_of_its_books() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| e2(folder.path(), arguments, "");
    let score = run("solve --time 0s --threads 1 --out run/1 --json").json()["score"].clone();
    let mut kept = run("convert jef-466 --to json").json();
    kept["repeat"] = "e2 solve --seed 1".into();
    fs::write(folder.path().join("run/1/kept.jsonl"), format!("{kept}\n")).unwrap();
    fs::write(folder.path().join("run/1/beam-1.checkpoint"), [0, 1, 2]).unwrap();

    let files = fs::read_dir(folder.path().join("run/1")).unwrap();
    let each_file: String =
        files.map(|file| format!(" run/1/{}", file.unwrap().file_name().display())).collect();
    for sources in ["run", &each_file] {
        let report = run(&format!("boards {sources} --json")).json();
        assert_eq!((&report["rows"][0]["repeat"], &report["rows"][1]["score"]), (&kept["repeat"], &score));
        assert_eq!(report["skipped"], json!([]));
    }
    assert_eq!(run("boards run/1/hunt.json --json").json()["rows"][0]["score"], score);
}

#[test]
fn filters_choose_the_rows_and_a_family_gives_a_partial_board() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str, stdin: &str| e2(folder.path(), arguments, stdin);
    let names = |flags: &str| {
        column(
            &run(&format!("boards - {flags} --json"), "blackwood-230\njef-466\nblackwood-470\nclues").json(),
            "name",
        )
    };
    assert_eq!(names("--top 2"), json!(["blackwood-470", "jef-466"]));
    assert_eq!(names("--sort breaks --top 2"), json!(["blackwood-230", "clues"]));
    assert_eq!(names("--min-clues 5 --max-score 400"), json!(["clues"]));
    assert_eq!(names("--puzzle five --legal"), json!(["jef-466", "clues"]));

    let sources = "boards riotte-464-1 riotte-464-2 jef-466";
    let shared = run(&format!("{sources} --json"), "").json()["families"][0].clone();
    assert_eq!((&shared["family"], &shared["boards"]), (&json!(2), &json!(2)));
    let fixed = run("score - --json", &run(&format!("{sources} --family 2 --fixed"), "").stdout).json();
    assert_eq!(
        (&fixed["placed"], &fixed["legal"], &fixed["clues"]),
        (&shared["fixed"], &json!(true), &json!(5))
    );
    run(&format!("{sources} --family 3"), "").assert_refused("no family 3");
}

#[test]
fn a_name_stays_text_in_csv_and_bad_arguments_are_refused() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str, stdin: &str| e2(folder.path(), arguments, stdin);
    let link = run("convert jef-466 --to link", "").stdout.replace("jef-466", "%3D1%2B1%22");
    let csv = run("boards - --csv", &link).stdout;
    let lines: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let field = |name| lines[1][lines[0].iter().position(|&title| title == name).unwrap()];
    assert_eq!((lines[1].len(), field("name"), field("score")), (lines[0].len(), "\"'=1+1\"\"\"", "466"));

    run("boards missing.txt", "").assert_refused("no such file");
    run("boards - -", "").assert_refused("only one argument");
    run("boards gallery --top 0", "").assert_refused("top takes");
    run("boards gallery --min-score 9 --max-score 8", "").assert_refused("below the lowest score");
    run("boards gallery --csv --json", "").assert_refused("cannot be used with");
}
