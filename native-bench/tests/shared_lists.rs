//! The solutions of Brendan Owen's 6×6 sets, judged by an independent scorer.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use edgewise::formats::open_board;

mod running;
use running::e2;

#[test]
#[ignore = "reads ../shared/data"]
fn owens_sets_list_their_distinct_solutions() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    for (set, solutions) in [("owen_set1_06x06.txt", 65), ("owen_set2_06x06.txt", 40)] {
        fs::copy(shared.join("data/benchmarks").join(set), at.join(set)).unwrap();
        let plain = e2(at, &format!("count --puzzle {set} --json"), "").json();
        let distinct = e2(at, &format!("count --puzzle {set} --distinct --list links.txt --json"), "").json();
        assert_eq!((&plain["fillings"], &distinct["fillings"]), (&(4 * solutions).into(), &solutions.into()));
        assert!(3 * distinct["placements"].as_u64().unwrap() < plain["placements"].as_u64().unwrap());

        assert_eq!(e2(at, &format!("puzzle {set} --to json -o puzzle.json"), "").status, 0);
        let (links, mut turned) = (fs::read_to_string(at.join("links.txt")).unwrap(), BTreeSet::new());
        for link in links.lines() {
            let mut check = Command::new("python3");
            let checked = check
                .arg(shared.join("tools/check_board.py"))
                .arg(link)
                .arg(at.join("puzzle.json"))
                .output()
                .unwrap();
            let figures: serde_json::Value = serde_json::from_slice(&checked.stdout).unwrap();
            assert!(checked.status.success() && figures["score"] == 60, "{figures}");
            let board = open_board(link, None).unwrap().board;
            turned.extend((0..4).map(|turns| board.turned(turns).cells().to_vec()));
        }
        assert_eq!((links.lines().count(), turned.len()), (solutions, 4 * solutions));
    }
}
