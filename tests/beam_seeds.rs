//! Shards differ only in their seeds, so seeds must lead a wide beam to different boards.

use std::collections::HashSet;

use edgewise::{
    puzzle::Puzzle,
    search::{Attempt, Kernel, Scope},
};

#[test]
fn seeds_seldom_fill_the_first_half_of_the_board_alike() {
    let scope = Scope::whole(&Puzzle::named("five").unwrap()).unwrap();
    let first_half = |seed: u64| -> Vec<_> {
        let attempt: Attempt = format!("beam:{seed}:100000@131=0").parse().unwrap();
        let mut run = attempt.start(&scope, Kernel::Simd, u64::MAX).unwrap();
        run.run(u64::MAX);
        let board = run.board().unwrap();
        scope.beam_order(seed)[..128].iter().map(|&cell| board[cell].unwrap().0).collect()
    };
    let distinct = (0..12).map(first_half).collect::<HashSet<_>>().len();
    assert!(distinct >= 11, "{distinct}");
}
