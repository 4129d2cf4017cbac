//! A solve's one beam: on any number of threads, killed and resumed, and begun by the first release.

mod running;

use std::{
    fs,
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use running::{e2, wait_until};
use tempfile::tempdir;

#[test]
fn an_attempt_gives_one_board_on_any_number_of_threads() {
    let folder = tempdir().unwrap();
    for goal in ["score", "pieces"] {
        let run = |threads| {
            e2(
                folder.path(),
                &format!("solve --goal {goal} --attempt beam:3:40000 --threads {threads} --json"),
                "",
            )
        };
        let [one, two, five] = [1, 2, 5].map(|threads| run(threads).json()["link"].clone());
        assert_eq!([&two, &five], [&one, &one]);
    }
}

#[test]
fn an_attempt_that_needs_all_the_memory_runs_with_fewer_threads() {
    // The greedy finish spares the test the work.
    let arguments = "solve --attempt beam:1:4000000@0=0 --memory 100MB --threads 5 --json";
    assert_eq!(e2(tempdir().unwrap().path(), arguments, "").json()["legal"], true);
}

#[test]
fn killed_again_and_again_it_ends_in_the_board_of_an_unbroken_run() {
    let folder = tempdir().unwrap();
    let checkpoint = folder.path().join("hunt/beam-1.checkpoint");
    // The beam's seed, if it is a wide one.
    let wide_beam = || {
        let saved = fs::read(&checkpoint).ok()?;
        let heading = String::from_utf8_lossy(saved.split(|&byte| byte == b'\n').next()?).into_owned();
        let mut parts = heading.split([':', '/', '@']).skip(1).map(|part| part.parse::<u64>().ok());
        let (seed, width) = (parts.next()??, parts.next()??);
        (width > 200_000).then_some(seed)
    };
    let mut seed = None;
    for (threads, milliseconds) in [("1", 0), ("2", 330), ("3", 170), ("2", 410)] {
        let mut child = Command::new(assert_cmd::cargo::cargo_bin!("e2"))
            .current_dir(folder.path())
            .args([
                "solve",
                "--time",
                "1h",
                "--memory",
                "60MB",
                "--out",
                "hunt",
                "--resume",
                "--threads",
                threads,
            ])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("a wide beam", || wide_beam().is_some());
        sleep(Duration::from_millis(milliseconds));
        child.kill().unwrap();
        child.wait().unwrap();
        seed = wide_beam();
    }
    // With no board in the ledger, the result is that of the saved beam, as any board meets the target.
    let mut ledger: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("hunt/hunt.json")).unwrap()).unwrap();
    ledger["parts"][0]["solve"]["boards"] = serde_json::json!([]);
    fs::write(folder.path().join("hunt/hunt.json"), ledger.to_string()).unwrap();
    // Begun on one thread, the beam has memory that helpers would take.
    let result = e2(
        folder.path(),
        "solve --time 2s --target 1 --memory 60MB --threads 3 --out hunt --resume --json",
        "",
    )
    .json();
    let repeat = result["repeat"].as_str().unwrap();
    assert!(repeat.contains(&format!("beam:{}:", seed.unwrap())), "{repeat}");
    assert_eq!(e2(folder.path(), &format!("{} --json", &repeat[3..]), "").json()["link"], result["link"]);
}

#[test]
fn the_beams_that_the_first_release_left_for_several_threads_are_all_taken_up() {
    let folder = tempdir().unwrap();
    let hunt = folder.path().join("hunt");
    fs::create_dir(&hunt).unwrap();
    fs::write(hunt.join("hunt.json"), include_bytes!("../../tests/released/hunts/checkpoint/hunt.json"))
        .unwrap();
    for name in ["beam-1.checkpoint", "beam-3.checkpoint"] {
        fs::write(hunt.join(name), include_bytes!("../../tests/released/hunts/checkpoint/beam-1.checkpoint"))
            .unwrap();
    }
    let child = Command::new(assert_cmd::cargo::cargo_bin!("e2"))
        .current_dir(folder.path())
        .args(["solve", "--time", "1h", "--memory", "40MB", "--out", "hunt", "--resume"])
        .stderr(Stdio::piped())
        .spawn();
    let mut child = child.unwrap();
    wait_until("the second beam", || !hunt.join("beam-3.checkpoint").exists());
    child.kill().unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(said.matches("an earlier engine began").count(), 2, "{said}");
    assert!(fs::read_to_string(hunt.join("log.csv")).unwrap().contains("migrated-beam:"));
}

#[test]
fn a_hunt_for_pieces_counts_pieces() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| e2(folder.path(), arguments, "");
    let result = run("solve --goal pieces --target 243 --time 1m --out hunt --keep-from 240 --json").json();
    let placed = result["placed"].as_u64().unwrap();
    assert!(placed >= 243 && result["breaks"] == 0 && result["kept"].as_u64() > Some(1), "{result}");
    assert_eq!(run(&format!("score hunt/board-{placed}.json --json")).json()["placed"], placed);
    assert_eq!(run("merge hunt --json").json()["link"], result["link"]);
    run("solve --out hunt --resume").assert_refused("its --goal differs");
    run("solve --goal pieces --target 257").assert_refused("256 pieces");
    run("solve --goal pieces --from jef-466 --cells A1").assert_refused("already break a seam");
}
