//! Generated puzzles for the tests of the engines.

use edgewise::puzzle::{Cell, Generated, Puzzle, Recipe, Size};
use proptest::{prelude::*, test_runner::RngSeed};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

/// Any shape up to this side, with any number of colours that fits, framed or not.
pub fn puzzles(most_side: usize) -> impl Strategy<Value = Generated> {
    let colours = prop_oneof![1..8usize, 1..=64usize];
    (2..=most_side, 2..=most_side, colours, any::<bool>(), any::<u64>()).prop_map(
        |(width, height, colours, framed, seed)| {
            let size = Size::new(width, height).unwrap();
            let generate = |colours| Recipe { size, colours, framed, seed }.generate().ok();
            (1..=colours).rev().chain([2]).find_map(generate).unwrap()
        },
    )
}

/// The puzzle with these cells of its planted solution pinned.
pub fn pinned(made: &Generated, is_pinned: impl Fn(Cell) -> bool) -> Puzzle {
    let pins = made.puzzle.identify(&made.solution).into_iter().flatten();
    made.puzzle.with_pins(pins.filter(|pin| is_pinned(pin.cell)).collect()).unwrap()
}
