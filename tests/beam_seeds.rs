//! Beams that are meant to differ do so: seldom alike by their seeds, and never by their shards.

use std::collections::HashSet;

use edgewise::{
    puzzle::{Analysis, Board, Puzzle},
    search::{Attempt, Kernel, Scope},
};

fn named(name: &str) -> Scope {
    Scope::whole(&Puzzle::named(name).unwrap()).unwrap()
}

fn board(scope: &Scope, text: &str) -> Board {
    let attempt: Attempt = text.parse().unwrap();
    assert_eq!(attempt.to_string(), text);
    let mut run = attempt.start(scope, Kernel::Simd, u64::MAX).unwrap();
    run.run(u64::MAX);
    run.board().unwrap()
}

fn beginning(scope: &Scope, board: &Board, seed: u64, cells: usize) -> Vec<[u8; 4]> {
    scope.beam_order(seed)[..cells].iter().map(|&cell| board[cell].unwrap().0).collect()
}

#[test]
fn seeds_seldom_fill_the_first_half_of_the_board_alike() {
    let five = named("five");
    let first_half = |seed| beginning(&five, &board(&five, &format!("beam:{seed}:100000@131=0")), seed, 128);
    let distinct = (0..12).map(first_half).collect::<HashSet<_>>().len();
    assert!(distinct >= 11, "{distinct}");
}

#[test]
fn shards_begin_differently_even_from_one_seed() {
    for scope in ["five", "starter"].map(named) {
        let of_shard =
            |shard| beginning(&scope, &board(&scope, &format!("beam:1-{shard}/8:5000@24=0")), 1, 19);
        assert_eq!((1..=8).map(of_shard).collect::<HashSet<_>>().len(), 8);
    }
}

#[test]
fn a_shard_with_no_state_of_its_own_still_fills_the_board() {
    let five = named("five");
    assert!(Analysis::new(&board(&five, "beam:1-9/10000:100"), five.puzzle()).score > 440);
}
