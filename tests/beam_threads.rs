//! One beam gives the same board with any number of helpers, however they are scheduled.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use edgewise::{
    formats::open_puzzle,
    puzzle::Board,
    search::{Attempt, AttemptRun, Kernel, Objective, Scope, Steering},
};

/// With layers of several chunks: plain; capped; with ties, which raise thresholds; with lines of descent that do not
/// merge, which prune layers; and with holes.
const CASES: [(&str, Objective, &str); 5] = [
    ("five", Objective::Score, "beam:1:30000"),
    ("starter", Objective::Score, "beam:2:40000/10000@100=500@150=20000"),
    ("generated-12-3-1", Objective::Score, "beam:3:30000"),
    ("generated-18-24-1", Objective::Score, "beam:4:12000"),
    ("five", Objective::Pieces, "beam:5:20000"),
];

fn start((puzzle, objective, attempt): (&str, Objective, &str)) -> AttemptRun {
    let scope = Scope::whole(&open_puzzle(puzzle).unwrap().puzzle).unwrap();
    let scope = scope.steered(Steering { objective, ..Steering::default() }).unwrap();
    attempt.parse::<Attempt>().unwrap().start(&scope, Kernel::Simd, u64::MAX).unwrap()
}

fn on_threads(mut run: AttemptRun, threads: usize) -> (Board, u64) {
    let is_over = &AtomicBool::new(false);
    thread::scope(|scope| {
        for mut helper in (1..threads).map(|_| run.helper()).collect::<Vec<_>>() {
            scope.spawn(move || {
                while !is_over.load(Ordering::Relaxed) {
                    if !helper.help() {
                        thread::sleep(std::time::Duration::from_micros(200));
                    }
                }
            });
        }
        while !run.run(u64::MAX) {
            thread::yield_now();
        }
        is_over.store(true, Ordering::Relaxed);
    });
    (run.board().unwrap(), run.states())
}

#[test]
fn the_board_is_the_same_on_one_two_and_five_threads() {
    for case in CASES {
        let [one, two, five] = [1, 2, 5].map(|threads| on_threads(start(case), threads));
        assert!(one == two && one == five, "{case:?}");
    }
}

#[test]
fn the_board_is_the_same_in_small_steps_with_fast_and_slow_helpers() {
    for case in CASES {
        let mut run = start(case);
        let (mut fast, mut slow, mut helped) = (run.helper(), run.helper(), 0);
        for turn in 0.. {
            if run.run(500) {
                break;
            }
            helped += usize::from(fast.help()) + usize::from(turn % 40 == 0 && slow.help());
        }
        assert!(helped > 10, "{case:?}");
        assert!((run.board().unwrap(), run.states()) == on_threads(start(case), 1), "{case:?}");
    }
}
