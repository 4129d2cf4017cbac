//! Immediacy: how soon an order refutes a wrong placement, and at what cost.
//!
//! With the planted solution laid as far as each depth, every other piece that fits the next cell is tried,
//! and the tree under it is walked to its end.

use super::{
    Findings, Kind, OrderChoice, Outcome, Parameter, Trial,
    findings::{Field, Row},
    race::{self, Race},
    run::{Study, dealt_to},
    searches::{Family, Solves, backtracker},
    statistics::{Estimate, Sample, rank_correlation},
};
use crate::{
    formats::numbers::{figure, rounded},
    puzzle::{Generated, Tile},
    search::{Backtracker, Policy, Status},
};

pub(super) static KIND: Kind = Kind {
    name: "immediacy",
    about: "How many cells later each fill order refutes a wrong placement, and how many placements that costs",
    parameters: &[
        Parameter::orders("all"),
        race::SIZE,
        Parameter { default: "8", ..race::COLOURS },
        race::seeds("12"),
        Parameter::work("cap", "Cap for a wrong step", "30000"),
        Parameter::SEED,
    ],
    published_scale: &[],
    plan: |spec| Ok(Box::new(Immediacy(Race::new(spec)?))),
    settle: None,
};

/// A whole solve may take this many times the cap of one wrong step.
const SOLVE_CAP_FACTOR: u64 = 40;

/// On the puzzles of a race, whose cap is here that of one wrong step.
struct Immediacy(Race);

/// For each puzzle and order, one trial steps off the solution and the next solves the puzzle.
impl Study for Immediacy {
    fn trials(&self) -> usize {
        2 * self.0.orders.len() * self.0.seeds
    }

    fn start(&self, trial: usize) -> Trial {
        let (member, order) =
            (trial / 2 / self.0.orders.len(), &self.0.orders[trial / 2 % self.0.orders.len()]);
        if trial.is_multiple_of(2) {
            step_off(self.0.family, member, order, self.0.cap)
        } else {
            self.0.family.solve(member, order, SOLVE_CAP_FACTOR * self.0.cap)
        }
    }

    fn findings(&self, outcomes: &[Option<Outcome>]) -> Findings {
        let row = |(place, order): (usize, &OrderChoice)| {
            let [steps, solves] =
                [0, 1].map(|arm| dealt_to(outcomes, 2 * place + arm, 2 * self.0.orders.len()));
            let (steps, solves) = (StepsOff(steps), Solves(solves));
            steps
                .add_to(Row::for_order(order, &self.0.orders))
                .with("wrong_steps", "Wrong steps", steps.total(WRONG))
                .with("capped", "Capped", steps.total(CAPPED))
                .with("other_solutions", "", steps.total(HARMLESS))
                .with("runs", "Puzzles", Field::count(steps.0.len()))
                .with("solve", "Placements to solve", Field::Estimate(solves.median()))
                .with("link", "Middle solve", solves.median_board(self.0.family))
        };
        let size = self.0.family.size();
        let rows: Vec<Row> = self.0.orders.iter().enumerate().map(row).collect();
        let pair = |row: &Row| Some([row.estimate("cells_later")?.value, row.estimate("solve")?.value]);
        let correlation =
            rank_correlation(&rows.iter().filter_map(pair).collect::<Vec<_>>()).filter(|_| rows.len() > 2);
        let heading = "Rank correlation of cells later with placements to solve";
        let figures = Row::default().with(
            "rank_correlation",
            heading,
            Field::Number(correlation.map(|value| rounded(value, 2))),
        );
        let summary = extremes(&rows);
        Findings::new("What a wrong placement costs".into(), rows).with_figures(figures).with_summary(summary)
            .with_notes(Some(method(self.0.family, self.0.cap)))
            .with_notes(Some("Placements to solve are the race's: the same puzzles, with no pin. The correlation takes bounds at face value.".into()))
            .with_notes(OrderChoice::cropping_note(&self.0.orders, size))
    }
}

/// Sets the order that refutes soonest against the one that refutes latest.
fn extremes(rows: &[Row]) -> Option<String> {
    let delays = || rows.iter().filter_map(|row| Some((row.estimate("cells_later")?, row)));
    let soonest = delays().reduce(|a, b| if b.0.value < a.0.value { b } else { a })?;
    let latest = delays()
        .reduce(|a, b| if b.0.value > a.0.value { b } else { a })
        .filter(|latest| latest.0 != soonest.0)?;
    let account = |(delay, row): (Estimate, &Row)| {
        let (cost, solve) = (row.estimate("refutation_cost")?.headline(), row.estimate("solve")?.headline());
        Some(format!(
            "{} ({} cells later, at a cost of {cost} placements), which takes {solve} placements to solve a puzzle",
            row.name(),
            delay.headline()
        ))
    };
    Some(format!(
        "A wrong placement is refuted soonest by {}; and latest by {}.",
        account(soonest)?,
        account(latest)?
    ))
}

pub(super) fn method(family: Family, cap: u64) -> String {
    format!(
        "Refutation is measured on generated {} puzzles with {} colours and A1 pinned. At each depth of the planted \
         solution every other piece that fits is tried, for up to {} placements; one that leads to another solution \
         is not wrong. Each figure is the median, over puzzles, of the mean over a puzzle's wrong steps. \
         With no clues to visit, hint-link is row-major there.",
        family.size(),
        family.colours(),
        figure(cap as f64),
    )
}

// The numbers of an outcome: sums over one puzzle's steps.
const WRONG: usize = 0;
const CAPPED: usize = 1;
const HARMLESS: usize = 2;
const CELLS_LATER: usize = 3;
const PLACEMENTS: usize = 4;

/// Tries every step off the planted solution of one puzzle. [`StepsOff`] reads the outcomes.
pub(super) fn step_off(family: Family, member: usize, order: &OrderChoice, cap: u64) -> Trial {
    let Generated { puzzle, solution } = family.member(member);
    let corner = puzzle.identify(&solution)[0];
    let puzzle =
        puzzle.with_pins(corner.into_iter().collect()).expect("one piece of the solution can be pinned");
    let mut search = backtracker(&puzzle, order, family.seed(member), Policy::default());
    let planted: Vec<Tile> = search.placements_by_cell().filter_map(|(cell, _)| solution[cell]).collect();
    let mut steps: Vec<(usize, Tile)> = Vec::new();
    for (depth, &right) in planted.iter().enumerate() {
        search.restart_after(&planted[..depth]);
        steps.extend(search.untried().filter(|&tile| tile != right).map(|tile| (depth, tile)));
    }

    let (mut sums, mut under_way) = (vec![0.0; 5], None);
    Trial::new(move |work| {
        if under_way.is_none() {
            let Some((depth, tile)) = steps.pop() else {
                return Some(Outcome { numbers: std::mem::take(&mut sums), board: None });
            };
            search.restart_after(&[&planted[..depth], &[tile]].concat());
            under_way = Some(depth);
        }
        if search.run(work.min(cap - search.placements())) != Status::Running || search.placements() == cap {
            add_step(&mut sums, &search, under_way.take()?);
        }
        None
    })
}

/// The wrong placement itself costs one, and a dead end at the very next cell is one cell later.
fn add_step(sums: &mut [f64], search: &Backtracker, depth: usize) {
    if search.status() == Status::Found {
        sums[HARMLESS] += 1.0;
        return;
    }
    sums[WRONG] += 1.0;
    sums[CAPPED] += f64::from(search.status() == Status::Running);
    sums[CELLS_LATER] += (search.deepest() - depth) as f64;
    sums[PLACEMENTS] += search.placements() as f64 + 1.0;
}

/// Outcomes of [`step_off`].
pub(super) struct StepsOff<'a>(pub Vec<&'a Outcome>);

impl StepsOff<'_> {
    pub fn add_to(&self, row: Row) -> Row {
        row.with("cells_later", "Refuted, cells later", self.per_wrong_step(CELLS_LATER)).with(
            "refutation_cost",
            "Placements to refute",
            self.per_wrong_step(PLACEMENTS),
        )
    }

    fn per_wrong_step(&self, sum: usize) -> Field {
        let puzzles = self.0.iter().map(|outcome| &outcome.numbers).filter(|sums| sums[WRONG] > 0.0);
        let means: Vec<Sample> = puzzles
            .map(|sums| Sample { value: sums[sum] / sums[WRONG], censored: sums[CAPPED] > 0.0 })
            .collect();
        Field::Estimate(Estimate::median(&means))
    }

    fn total(&self, sum: usize) -> Field {
        Field::Number(Some(self.0.iter().map(|outcome| outcome.numbers[sum]).sum()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        puzzle::{OrderKind, Puzzle},
        search::Goal,
    };

    /// With one solution, the whole tree is its path and the subtrees of the wrong steps.
    #[test]
    fn the_wrong_steps_account_for_the_whole_tree() {
        let family = Family::new(4, 5, 1).unwrap();
        let mut checked = 0;
        for (member, kind) in OrderKind::ALL.into_iter().cycle().take(44).enumerate() {
            let made = family.member(member);
            let pinned: Puzzle =
                made.puzzle.with_pins(vec![made.puzzle.identify(&made.solution)[0].unwrap()]).unwrap();
            let mut whole = backtracker(&pinned, &kind.into(), family.seed(member), Policy::new(Goal::All));
            whole.run(u64::MAX);
            let mut trial = step_off(family, member, &kind.into(), u64::MAX);
            let sums = std::iter::repeat_with(|| trial.advance(7)).flatten().next().unwrap().numbers;
            if whole.fillings() == 1 {
                assert_eq!((sums[PLACEMENTS] + 15.0, sums[HARMLESS]), (whole.placements() as f64, 0.0));
                assert!(sums[WRONG] <= sums[CELLS_LATER] && sums[CELLS_LATER] <= sums[PLACEMENTS]);
                checked += 1;
            }
        }
        assert!(checked > 10);
    }

    #[test]
    fn a_step_to_another_solution_is_not_wrong_and_a_capped_one_is_censored() {
        let sums = |side, colours, cap| {
            let mut trial =
                step_off(Family::new(side, colours, 1).unwrap(), 0, &OrderKind::RowMajor.into(), cap);
            std::iter::repeat_with(|| trial.advance(u64::MAX)).flatten().next().unwrap()
        };
        assert!(sums(4, 2, u64::MAX).numbers[HARMLESS] > 0.0);
        let capped = sums(6, 6, 5);
        let Field::Estimate(Some(cost)) = StepsOff(vec![&capped]).per_wrong_step(PLACEMENTS) else {
            panic!()
        };
        assert!(cost.censored && cost.value <= 6.0);
    }
}
