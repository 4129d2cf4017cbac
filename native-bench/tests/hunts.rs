//! `--out`, `--resume`, `--shard` and `e2 merge`.

use std::{
    fs,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use edgewise::{formats::write, search::workload};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

mod running;
use running::Outcome;

fn e2(folder: &TempDir, arguments: &str) -> Outcome {
    running::e2(folder.path(), arguments, "")
}

fn start(folder: &TempDir, arguments: &str) -> Child {
    let mut command = Command::new(assert_cmd::cargo::cargo_bin!("e2"));
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command.spawn().unwrap()
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Scattered, and the same in every run.
fn moments(most: u64) -> impl Iterator<Item = Duration> {
    (1..).map(move |number: u64| Duration::from_millis(number.wrapping_mul(0x9e37_79b9_7f4a_7c15) % most))
}

/// The boards in a hunt's folder, each checked to score what its name says.
fn boards(folder: &TempDir, hunt: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder.path().join(hunt)).into_iter().flatten().map(|entry| entry.unwrap());
    let names = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .filter(|name| name.starts_with("board-"));
    let checked = |name: String| {
        let scored = e2(folder, &format!("score {hunt}/{name} --json")).json();
        assert!(name.starts_with(&format!("board-{}", scored["score"])) && scored["legal"] == true, "{name}");
        let bytes = fs::read(folder.path().join(hunt).join(&name)).unwrap();
        (name, bytes)
    };
    names.map(checked).collect()
}

fn tally(counted: &Value) -> [&Value; 4] {
    ["fillings", "placements", "most_cells_filled", "complete"].map(|key| &counted[key])
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("tree.json"), write::puzzle_json(workload(116).puzzle(), None)).unwrap();
    let count = "count --puzzle tree.json --threads 2 --out hunt --resume";
    let mut saved = Vec::new();
    for moment in moments(900).take(200) {
        // The scalar kernel is slow enough to be caught part-way on any machine.
        let child = start(&folder, &format!("{count} --kernel scalar"));
        sleep(moment);
        kill(child);
        if folder.path().join("hunt/hunt.json").exists() {
            saved.push(e2(&folder, "merge hunt --json").json()["placements"].as_u64().unwrap());
            saved.dedup();
        }
        if saved.len() == 5 || saved.last() == Some(&426_475_073) {
            break;
        }
    }
    assert!(saved.len() >= 3 && saved.is_sorted(), "{saved:?}");
    let unbroken = e2(&folder, "count --puzzle tree.json --json").json();
    assert_eq!(unbroken["placements"], 426_475_073);
    assert_eq!(tally(&e2(&folder, &format!("{count} --json")).json()), tally(&unbroken));
}

#[test]
fn the_shards_of_a_count_sum_to_the_whole_and_gaps_are_named() {
    let (folder, count) = (tempdir().unwrap(), "count --puzzle none --block 0,0,3,3 --json");
    for shard in 1..=5 {
        assert_eq!(e2(&folder, &format!("{count} --shard {shard}/5 --out s{shard}")).status, 0);
    }
    let (whole, merged) = (e2(&folder, count).json(), e2(&folder, "merge s5 s1 s2 s3 s4 --json --out all"));
    assert_eq!((merged.status, tally(&merged.json())), (0, tally(&whole)));
    assert_eq!(whole["fillings"], 2_633_221);
    assert_eq!(tally(&e2(&folder, "merge all s2 --json").json()), tally(&whole));

    let partial = e2(&folder, "merge s2 s5 --json");
    assert_eq!(
        (partial.status, &partial.json()["missing"], &partial.json()["complete"]),
        (1, &json!([1, 3, 4]), &json!(false))
    );
    assert!(partial.stderr.contains("shards 1, 3-4 of 5 are missing"), "{}", partial.stderr);
    e2(&folder, &format!("{count} --shard 2/5 --out again"));
    e2(&folder, &format!("{count} --shard 2/3 --out third"));
    e2(&folder, "count --puzzle none --block 0,0,2,2 --shard 3/5 --out small");
    for (arguments, cause) in [
        ("merge s1 s2 again", "shard 2/5 is in both s2 and again"),
        ("merge s1 third", "third is from a split into 3"),
        ("merge s1 small", "a count of block 0,0,2,2"),
        ("merge s1 nowhere", "nowhere: no such folder"),
        ("merge s1 s2 --out s1", "would overwrite"),
        ("merge s1 s2 --out all", "would overwrite"),
        (&format!("{count} --shard 3/5 --out s2 --resume"), "s2: it holds shard 2/5, not 3/5"),
        (&format!("{count} --out all --resume"), "merged shards"),
        (&format!("{count} --shard 0/5 --out s0"), "I from 1 to N"),
        (&format!("{count} --shard 1/5"), "--out"),
    ] {
        e2(&folder, arguments).assert_refused(cause);
    }
}

#[test]
fn the_shards_of_a_study_give_its_rows() {
    let folder = tempdir().unwrap();
    for study in [
        "race --seeds 5 --orders row-major,snake",
        "frames --frames 7",
        "repair --work 50 --runs 1 --variant greedy-mismatch",
    ] {
        let name = study.split(' ').next().unwrap();
        for shard in 1..=3 {
            let run = e2(&folder, &format!("study {study} --shard {shard}/3 --out {name}{shard}"));
            assert_eq!(run.status, 0, "{}", run.stderr);
        }
        let without_time = |outcome: Outcome| {
            let mut report = outcome.json();
            report.as_object_mut().unwrap().retain(|key, _| {
                !["seconds", "kind", "shards", "missing", "unfinished"].contains(&key.as_str())
            });
            report
        };
        let merged = e2(&folder, &format!("merge {name}1 {name}2 {name}3 --json --out {name}"));
        assert_eq!(
            without_time(merged),
            without_time(e2(&folder, &format!("study {study} --json"))),
            "{study}"
        );
        assert!(folder.path().join(format!("{name}/{name}.json")).exists());
    }
    e2(&folder, "study repair --time 20ms --variant greedy-mismatch --shard 1/2 --out timed")
        .assert_refused("--work");
    let ledger = folder.path().join("race1/hunt.json");
    fs::write(&ledger, fs::read_to_string(&ledger).unwrap().replacen("\"numbers\":\"", "\"numbers\":\"1", 1))
        .unwrap();
    e2(&folder, "merge race1").assert_refused("was changed");
}

#[test]
fn a_solve_that_is_killed_keeps_its_boards_and_its_totals() {
    let folder = tempdir().unwrap();
    let (mut kept, mut seconds) = (Vec::new(), 0.0);
    for moment in moments(700).take(6) {
        let child = start(&folder, "solve --time 20s --threads 2 --memory 300MB --out hunt --resume");
        sleep(moment);
        kill(child);
        let now = boards(&folder, "hunt");
        assert!(kept.iter().all(|board| now.contains(board)));
        kept = now;
        if !kept.is_empty() {
            let standing = e2(&folder, "merge hunt --json").json();
            assert_eq!(standing["unfinished"], json!([1]));
            let total = standing["seconds"].as_f64().unwrap();
            assert!(total >= std::mem::replace(&mut seconds, total));
        }
    }
    let solved =
        e2(&folder, "solve --time 300ms --threads 2 --memory 300MB --out hunt --resume --json").json();
    assert!(solved["seconds"].as_f64().unwrap() > seconds);
    assert_eq!(e2(&folder, "merge hunt").status, 0);
    let best = boards(&folder, "hunt").into_iter().max().unwrap().0;
    assert_eq!(best, format!("board-{}.json", solved["score"]));
    let repeat = solved["repeat"].as_str().unwrap();
    assert!(
        fs::read_to_string(folder.path().join("hunt/log.csv"))
            .unwrap()
            .trim_end()
            .ends_with(&format!("{best},\"{repeat}\""))
    );
    assert_eq!(e2(&folder, &format!("{} --json", &repeat[3..])).json()["link"], solved["link"]);
}

#[test]
#[cfg(unix)]
fn a_beam_under_way_is_taken_up_and_its_file_removed() {
    let folder = tempdir().unwrap();
    let (child, checkpoint) = (
        start(&folder, "solve --time 1h --threads 1 --out hunt"),
        folder.path().join("hunt/beam-1.checkpoint"),
    );
    running::wait_until("a checkpoint", || checkpoint.exists());
    e2(&folder, "solve --out hunt --resume").assert_refused("hunt is in use by another run");
    Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert!(running::output_of(child).status.success());
    // It may have come between two beams, or during the first, which is too narrow for what follows.
    let width = |saved: &[u8]| {
        String::from_utf8_lossy(saved).split([':', '@', '/', '\n']).nth(2).unwrap().parse::<u64>().unwrap()
    };
    let is_wide = || fs::read(&checkpoint).is_ok_and(|saved| width(&saved) > 1500);
    running::wait_until("a wide beam to stay saved", || {
        if !is_wide() {
            let child = start(&folder, "solve --time 1h --threads 1 --out hunt --resume");
            running::wait_until("a wide beam", is_wide);
            kill(child);
        }
        is_wide()
    });
    let whole = fs::read(&checkpoint).unwrap();
    fs::write(&checkpoint, &whole[..whole.len() - 1]).unwrap();
    e2(&folder, "solve --out hunt --resume").assert_refused("beam-1.checkpoint");
    fs::write(&checkpoint, &whole).unwrap();
    let hasty = e2(&folder, "solve --time 0s --threads 1 --out hunt --resume");
    assert!(hasty.stderr.contains("kept for a longer run") && fs::read(&checkpoint).unwrap() == whole);
    // The beam widens to fill the time, so on a machine that then slows down it may be cut short and kept again.
    running::wait_until("the beam to be finished", || {
        let outcome = e2(&folder, "solve --time 6s --threads 1 --out hunt --resume");
        assert_eq!(
            (outcome.status, checkpoint.exists()),
            (0, outcome.stderr.contains("kept for a longer run"))
        );
        !checkpoint.exists()
    });
}

#[test]
#[cfg(unix)]
fn a_full_disk_loses_nothing_saved() {
    let folder = tempdir().unwrap();
    e2(&folder, "solve --time 0s --threads 1 --seed 1 --out hunt");
    let (before, ledger) = (boards(&folder, "hunt"), fs::read(folder.path().join("hunt/hunt.json")).unwrap());
    // No file may grow past this, which leaves room for the ledger as it is and for no further board.
    let script = format!(
        "trap '' XFSZ; ulimit -f {}; e2 solve --target 455 --time 1h --out hunt --resume --json",
        ledger.len() / 512 + 2
    );
    let full = running::shell(folder.path(), &script);
    let (printed, said) = (full.json(), &full.stderr);
    assert!(printed["score"].as_u64() >= Some(455) && said.contains("cannot write hunt/hunt.json"), "{said}");
    assert_eq!((full.status, boards(&folder, "hunt")), (2, before));
    assert!(
        e2(&folder, "solve --target 455 --time 1h --out hunt --resume --json").json()["score"].as_u64()
            >= Some(455)
    );
}

#[test]
fn solves_merge_to_their_best_board_scored_again() {
    let folder = tempdir().unwrap();
    let solve = |shard| {
        e2(&folder, &format!("solve --time 0s --threads 1 --seed 5 --shard {shard}/2 --out s{shard} --json"))
            .json()
    };
    let [first, second] = [1, 2].map(solve);
    assert_ne!(first["link"], second["link"]);
    let repeat = second["repeat"].as_str().unwrap().strip_prefix("e2 ").unwrap();
    assert!(repeat.contains("-2/2:"), "{repeat}");
    assert_eq!(e2(&folder, &format!("{repeat} --json")).json()["link"], second["link"]);
    let ledger = folder.path().join("s1/hunt.json");
    let boast = fs::read_to_string(&ledger)
        .unwrap()
        .replace(&format!("\"score\":{}", first["score"]), "\"score\":480");
    fs::write(&ledger, &boast).unwrap();
    let merged = e2(&folder, "merge s1 s2 --out all --json").json();
    assert_eq!(merged["score"].as_u64(), first["score"].as_u64().max(second["score"].as_u64()));
    assert_eq!(
        merged["states"].as_u64().unwrap(),
        first["states"].as_u64().unwrap() + second["states"].as_u64().unwrap()
    );
    assert_eq!(boards(&folder, "all").len(), 2);
    e2(&folder, "solve --time 0s --out laptop");
    fs::write(folder.path().join("slurm.out"), "").unwrap();
    for folders in [".", "laptop s1/hunt.json s2 slurm.out"] {
        let joined = e2(&folder, &format!("merge {folders} --json"));
        assert_eq!((joined.status, &joined.json()["shards"]), (0, &json!(2)), "{}", joined.stderr);
    }
    fs::remove_file(folder.path().join("laptop/hunt.json")).unwrap();

    for (arguments, cause) in [
        ("solve --shard 2/2 --out s2", "s2 already holds this hunt: add --resume"),
        (
            "solve --shard 2/2 --out s2 --resume --puzzle starter",
            "s2: it holds a solve of another puzzle, five",
        ),
        ("solve --shard 2/2 --out s2 --resume --seed 6", "has the seed 5"),
        ("count --out s2 --resume", "s2: it holds a solve, not a count"),
        ("solve --out laptop --resume", "could overwrite its board-"),
        ("study frames --frames 1 --out s2", "s2 holds a hunt"),
        ("solve --target 481", "480 seams"),
    ] {
        e2(&folder, arguments).assert_refused(cause);
    }
    for (text, cause) in [
        (boast.replace("\"version\":2", "\"version\":3"), "from a newer Edgewise"),
        (boast.replace("\"cells\":[[0,", "\"cells\":[[1,"), "is not legal"),
        (boast[..boast.len() / 2].into(), "damaged"),
    ] {
        fs::write(&ledger, text).unwrap();
        e2(&folder, "merge s1").assert_refused(cause);
    }
}

#[test]
fn a_merge_saved_above_its_shards_follows_them() {
    let folder = tempdir().unwrap();
    let solve = |shard: usize, goal: &str| {
        e2(
            &folder,
            &format!(
                "solve {goal} --threads 1 --seed 5 --shard {shard}/2 --out hunt/{shard} --resume --json"
            ),
        )
        .json()
    };
    solve(1, "--time 0s");
    solve(2, "--time 0s");
    let old_best = e2(&folder, "merge hunt --out hunt --json").json()["score"].as_u64().unwrap();
    let better = solve(1, &format!("--time 1h --target {}", old_best + 1));
    assert!(better["score"].as_u64().unwrap() > old_best);
    for folders in
        ["hunt", ".", "hunt hunt/1", "hunt/1 hunt/2 hunt/hunt.json", "hunt --out hunt", "hunt/hunt.json"]
    {
        let merged = e2(&folder, &format!("merge {folders} --json"));
        assert_eq!((merged.status, &merged.json()["link"]), (0, &better["link"]), "{folders}");
    }
    e2(&folder, "solve --time 0s --threads 1 --out hunt/1/aside");
    assert!(e2(&folder, "merge hunt/1").stderr.contains("aside is a hunt of its own, and is left out"));
}
