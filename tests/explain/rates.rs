//! How often an explanation is right, and how that compares with how sure it says it is.

use std::{fmt, ops::Range};

use edgewise::puzzle::{OrderKind, Position, Seam, Side};
use serde_json::Value;

use crate::{
    explained,
    made::{Made, by_backtracker, by_beam, by_repair, planted},
};

/// For each board that got an answer: its stated probability, and whether it was right.
#[derive(Default)]
struct Answers(Vec<(f64, bool)>);

impl Answers {
    fn add(&mut self, confidence: &Value, is_right: bool) {
        self.0.extend(confidence.as_f64().map(|probability| (probability, is_right)));
    }

    fn right(&self) -> usize {
        self.0.iter().filter(|answer| answer.1).count()
    }

    fn wrong(&self) -> usize {
        self.0.len() - self.right()
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stated = self.0.iter().map(|answer| answer.0).sum::<f64>() / self.0.len().max(1) as f64;
        write!(f, "{:4} right, {:3} wrong, {:2.0}% sure", self.right(), self.wrong(), 100.0 * stated.abs())
    }
}

#[derive(Default)]
struct Rates {
    boards: usize,
    /// Boards said to end at a corner, the centre or the rim.
    elsewhere: usize,
    side: Answers,
    along: Answers,
    first_break: Answers,
}

fn side_name(side: Side) -> &'static str {
    ["top", "right", "bottom", "left"][side as usize]
}

/// Each seed's board in all four turns.
fn rates(seeds: Range<u64>, make: impl Fn(u64) -> Made) -> Rates {
    let mut rates = Rates::default();
    for made in seeds.map(make).flat_map(|made| [0, 1, 2, 3].map(|turns| made.turned(turns))) {
        let (report, size) = (explained(&made.position), made.position.size());
        let confidence = &report["confidence"];
        rates.boards += 1;
        rates.elsewhere += usize::from(report["ended_at"].is_null() && !report["direction"].is_null());
        let is_right = made.lines.is_some_and(|(end, _)| report["ended_at"] == side_name(end));
        rates.side.add(&confidence["ended_at"], is_right);
        let along = made.lines.map(|(_, along)| match along {
            Some(side) => format!("{} to {}", side_name(side.opposite()), side_name(side)),
            None => "to and fro".into(),
        });
        rates
            .along
            .add(&confidence["along"], is_right && report["direction"]["along"].as_str() == along.as_deref());

        let rank = |cell| made.order.iter().position(|&other| other == cell);
        let depth = |seam: &Seam| rank(seam.first).max(rank(seam.second));
        let breaks = made.position.analysis().breaks;
        let named = [&report["first_break"]["cell"], &report["first_break"]["against"]];
        let is_named = |cell| named.iter().any(|name| **name == size.cell_name(cell));
        let found = breaks.iter().find(|seam| is_named(seam.first) && is_named(seam.second));
        rates.first_break.add(&confidence["first_break"], found.map(depth) == breaks.iter().map(depth).min());
    }
    rates
}

fn told(seeds: Range<u64>, make: impl Fn(u64) -> Position) -> usize {
    seeds.map(make).filter(|position| !explained(position)["direction"].is_null()).count()
}

#[test]
fn the_beams_boards_are_read_in_every_turn() {
    for puzzle in ["five", "starter", "none"] {
        let rates = rates(0..5, |seed| by_beam(puzzle, 500, seed));
        assert!(rates.side.right() >= 16 && rates.side.wrong() == 0, "{puzzle}: {}", rates.side);
        assert!(rates.along.right() > 2 * rates.along.wrong(), "{puzzle}: {}", rates.along);
        assert!(rates.first_break.right() >= 12, "{puzzle}: {}", rates.first_break);
    }
}

#[test]
fn the_backtrackers_boards_are_read_in_every_turn() {
    for (kind, per_cell) in [(OrderKind::RowMajor, 0), (OrderKind::RowMajor, 1), (OrderKind::ColumnMajor, 2)]
    {
        let rates = rates(0..4, |seed| by_backtracker("none", kind, per_cell, seed));
        assert!(rates.side.right() == 16, "{kind:?} {per_cell}: {}", rates.side);
        assert!(rates.along.right() > 2 * rates.along.wrong(), "{kind:?} {per_cell}: {}", rates.along);
    }
}

#[test]
fn a_spiral_ends_at_no_side() {
    let report = explained(&by_backtracker("none", OrderKind::SpiralIn, 2, 1).position);
    assert_eq!((&report["ended_at"], &report["direction"]["to"]), (&Value::Null, &"centre".into()));
}

#[test]
fn boards_with_no_trace_get_no_direction() {
    assert_eq!(told(0..20, |seed| planted(4 + seed as usize % 13, 0, seed)), 0);
    assert_eq!(told(0..20, |seed| planted(16, 1 + seed as usize % 5, seed)), 0);
    assert_eq!(told(0..20, |seed| by_repair("start-random", 1, seed)), 0);
    assert_eq!(told(0..10, |seed| by_repair("start-random", 3000, seed)), 0);
}

#[test]
#[ignore = "prints the rates that the docs give"]
fn measure() {
    let first = std::env::var("E2_FIRST_SEED").map_or(5000, |seed| seed.parse().unwrap());
    let (seeds, mut all) = (first..first + 40, Rates::default());
    let mut row = |name: &str, make: &dyn Fn(u64) -> Made| {
        let Rates { boards, elsewhere, side, along, first_break } = rates(seeds.clone(), make);
        println!(
            "{name:34}{boards} | side {side} | no side {elsewhere:3} | along {along} | first break {first_break}"
        );
        all.side.0.extend(side.0);
        all.along.0.extend(along.0);
        all.first_break.0.extend(first_break.0);
    };
    for puzzle in ["five", "starter", "none", "framed-10-12-1"] {
        row(&format!("beam, {puzzle}"), &|seed| by_beam(puzzle, 2000, seed));
    }
    use OrderKind::{BorderFirst, Diagonal, RowMajor, Snake, SpiralIn, TwoFront};
    let caps = [(RowMajor, 0), (RowMajor, 1), (RowMajor, 2)];
    for (kind, cap) in
        caps.into_iter().chain([Snake, BorderFirst, Diagonal, SpiralIn, TwoFront].map(|kind| (kind, 2)))
    {
        row(&format!("backtracker, {}, cap {cap}", kind.name()), &|seed| {
            by_backtracker("none", kind, cap, seed)
        });
    }
    for (name, answers) in [("side", &all.side), ("along", &all.along), ("first break", &all.first_break)] {
        for stated in [0.0..0.7, 0.7..0.9, 0.9..0.985, 0.985..1.0] {
            let within = answers.0.iter().copied().filter(|answer| stated.contains(&answer.0));
            println!("{name:12}{:14}{}", format!("{stated:?}"), Answers(within.collect()));
        }
    }
    let row = |name: &str, make: &dyn Fn(u64) -> Position| {
        println!("{name:34}a direction for {} of 200", told(first..first + 200, make));
    };
    row("planted, 1 to 10 swaps", &|seed| planted(6 + seed as usize % 11, 1 + seed as usize % 10, seed));
    row("shuffled", &|seed| by_repair("start-random", 1, seed));
    row("repair from a shuffled board", &|seed| by_repair("start-random", 5000, seed));
    row("repair from a greedy board", &|seed| by_repair("greedy-mismatch", 5000, seed));
    assert!(all.side.right() > 20 * all.side.wrong());
}
