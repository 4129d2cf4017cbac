//! `e2 solve` with steering, and with `--keep-from`.

mod running;

use std::{collections::BTreeSet, fs, path::Path};

use running::e2;
use serde_json::Value;
use tempfile::tempdir;

const RULES: &str =
    "--order A1-A3.snake --forbid 1@A1 --forbid 2@A1,70@I1-P16 --breaks-from 100 --use-early 5,7";

fn repeated(directory: &Path, result: &Value) -> Value {
    e2(directory, &format!("{} --json", &result["repeat"].as_str().unwrap()[3..]), "").json()
}

#[test]
fn the_rules_go_into_repeat_and_into_a_hunt() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| e2(directory.path(), arguments, "");
    let result = run(&format!("solve {RULES} --time 300ms --out one --shard 1/2 --json")).json();
    let repeat = result["repeat"].as_str().unwrap();
    for flag in ["--order A1-A3.snake", "1@A1,2@A1,70@I1-P16", "--breaks-from 100", "--use-early 5,7"] {
        assert!(repeat.contains(flag), "{repeat}");
    }
    assert_eq!(repeated(directory.path(), &result)["link"], result["link"]);

    assert_eq!(run(&format!("solve {RULES} --time 50ms --out one --shard 1/2 --resume")).status, 0);
    run(&format!("solve {} --out one --shard 1/2 --resume", RULES.replace("100", "101")))
        .assert_refused("its --breaks-from differs");
    run("solve --time 50ms --out two --shard 2/2");
    run("merge one two").assert_refused("steered in another way");
}

#[test]
fn a_partial_board_is_finished_and_what_comes_out_is_not_pinned() {
    let directory = tempdir().unwrap();
    let run = |arguments: &str| e2(directory.path(), arguments, "");
    let link = run("convert jef-466 --to link").stdout;
    let edges = &link[link.find("board_edges=").unwrap() + 12..][..4 * 176];
    fs::write(directory.path().join("rows.txt"), format!("{edges}{}", "a".repeat(4 * 80))).unwrap();

    let outcome = run("solve --from rows.txt --time 200ms --out hunt --json");
    assert!(outcome.stderr.contains("filling 78 cells; the puzzle is five"), "{}", outcome.stderr);
    let result = outcome.json();
    assert!(result["link"].as_str().unwrap().contains(edges));
    assert_eq!((&result["clues"], &result["placed"]), (&5.into(), &256.into()));
    assert!(result["score_before"].as_u64() < result["score"].as_u64());
    assert_eq!(repeated(directory.path(), &result)["link"], result["link"]);
    assert_eq!(run(&format!("puzzle hunt/board-{}.json --json", result["score"])).json()["same_as"], "five");

    let region = run("solve --from blackwood-470 --block 12,0,4,4 --time 1s --json").json();
    assert_eq!((&region["score"], &region["score_before"]), (&470.into(), &470.into()));
    assert_eq!(repeated(directory.path(), &region)["link"], region["link"]);
}

#[test]
fn rules_that_no_board_keeps_are_a_no_with_the_cause() {
    let directory = tempdir().unwrap();
    let stuck = e2(directory.path(), "solve --order row-major --breaks-from 250 --time 300ms", "");
    assert_eq!((stuck.status, stuck.stdout.as_str()), (1, ""));
    assert!(stuck.stderr.contains("no break in its first 250 cells was found"), "{}", stuck.stderr);
    let proved =
        e2(directory.path(), "solve --from jef-466 --block 13,13,3,3 --breaks-from 256 --time 1h", "");
    assert!(
        proved.stderr.contains("no board has no break in its first 256 cells: after"),
        "{}",
        proved.stderr
    );
    let slow = e2(directory.path(), "solve --order spiral-in --time 50ms", "");
    assert!(slow.status == 0 && slow.stderr.contains("so the search is slower"), "{}", slow.stderr);
}

#[test]
fn a_hunt_keeps_its_best_distinct_boards_up_to_the_limit() {
    let directory = tempdir().unwrap();
    let (file, run) = (directory.path().join("hunt/kept.jsonl"), |flags: &str| {
        e2(directory.path(), &format!("solve --out hunt --resume --threads 2 --json {flags}"), "")
    });
    let kept = || -> Vec<Value> {
        fs::read_to_string(&file).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let scores = || -> Vec<u64> { kept().iter().map(|board| board["score"].as_u64().unwrap()).collect() };

    let first = run("--time 200ms --keep-from 300 --keep-limit 40");
    assert!(first.stderr.contains("at its limit"), "{}", first.stderr);
    let before = scores();
    assert_eq!(
        (before.len(), &first.json()["kept"], before[0]),
        (40, &40.into(), first.json()["score"].as_u64().unwrap())
    );

    let least = before[39];
    let second = run(&format!("--time 1s --keep-from {least} --keep-limit 60")).json();
    let after = scores();
    assert!(after.is_sorted_by(|a, b| a >= b) && after.iter().zip(&before).all(|(new, old)| new >= old));
    assert!(
        after.len() > 40
            && after.len() <= 60
            && after[after.len() - 1] >= least
            && second["kept"] == after.len()
    );
    assert_eq!(
        kept().iter().map(|board| board["board"].to_string()).collect::<BTreeSet<_>>().len(),
        after.len()
    );
    let last = e2(directory.path(), "score - --json", kept().last().unwrap().to_string()).json();
    assert_eq!((&last["legal"], last["score"].as_u64()), (&true.into(), after.last().copied()));

    let tool = |arguments: &str| e2(directory.path(), arguments, "");
    let collected = tool("boards hunt --unique --json").json();
    assert!(collected["kept"].as_u64() >= Some(after.len() as u64) && collected["skipped_count"] == 0);
    assert_eq!(collected["rows"][0]["repeat"], second["repeat"]);
    assert_eq!(tool("score hunt/kept.jsonl --nth 30 --json").json()["score"], after[29]);
    assert!(tool("score hunt/kept.jsonl").stderr.contains("the first was opened"));
    tool("score hunt/kept.jsonl --nth 99").assert_refused("there is no line 99");
    // The best board may be alone in its family, which then leaves no cell to fill.
    let largest =
        collected["families"].as_array().unwrap().iter().max_by_key(|family| family["boards"].as_u64());
    let fixed = tool(&format!("boards hunt --family {} --fixed", largest.unwrap()["family"])).stdout;
    assert_eq!(e2(directory.path(), "solve --from - --time 50ms", fixed).status, 0);

    run("--time 50ms --keep-from 470 --keep-limit 1");
    assert_eq!(scores(), after);
    fs::write(&file, fs::read_to_string(&file).unwrap().replacen("\"board\"", "oops", 1)).unwrap();
    run("--keep-from 400").assert_refused("mend or delete its line 1");
    run("--keep-from 481").assert_refused("480 seams");
    e2(directory.path(), "solve --keep-from 400", "").assert_refused("--out");
}
