//! Fading the guide: the witness ranks only the first cells, and the search goes on alone.

use super::{
    Findings, Input, Kind, OrderChoice, Outcome, Parameter, Spec, StudyError, Trial,
    findings::{Field, Row},
    replay::{DEFAULT_BOARD, witness_of},
    run::{Study, dealt_to},
    statistics::Estimate,
};
use crate::{
    formats::numbers::figure,
    puzzle::Analysis,
    search::replay::{Replay, Rules, Witness},
};

pub(super) static KIND: Kind = Kind {
    name: "fade",
    about: "The score that a replay reaches when the witness guides only its first cells",
    parameters: &[
        Parameter::new("board", "Witness", DEFAULT_BOARD, Input::Board),
        Parameter::new("turn", "Quarter turns", "0", Input::Number(0, 3)),
        Parameter::work("work", "Placements a run", "50000"),
        Parameter::new("runs", "Runs, pieces shuffled", "5", Input::Number(1, 1000)),
        Parameter::new("every", "Cells between points", "14", Input::Number(1, 1024)),
        Parameter::orders("row-major"),
        Parameter::SEED,
    ],
    published_scale: &[],
    plan,
    settle: None,
};

const SCORE: usize = 0;
const DEPTH: usize = 1;
const REBUILT: usize = 2;

struct Fade {
    witness: Witness,
    orders: Vec<OrderChoice>,
    turn: u8,
    rules: Rules,
    /// An order, and the cells that are guided.
    points: Vec<(usize, usize)>,
    runs: usize,
}

fn plan(spec: &Spec) -> Result<Box<dyn Study>, StudyError> {
    let witness = witness_of(spec.board()?)?;
    let orders = spec.orders(witness.board().size())?;
    let rules = Rules {
        exact_tail: 0,
        restart_every: spec.number("work")?,
        seed: spec.number("seed")?,
        ..Rules::default()
    };
    let cells = witness.schedule(rules.start, &orders[0].order(witness.puzzle(), rules.seed)).0.len();
    let guided = (0..cells).step_by(spec.count("every")?).chain([cells]);
    let points =
        (0..orders.len()).flat_map(|order| guided.clone().map(move |cells| (order, cells))).collect();
    Ok(Box::new(Fade {
        witness,
        orders,
        turn: spec.count("turn")? as u8,
        rules,
        points,
        runs: spec.count("runs")?,
    }))
}

impl Study for Fade {
    fn trials(&self) -> usize {
        self.points.len() * self.runs
    }

    fn start(&self, trial: usize) -> Trial {
        let (order, guided_cells) = self.points[trial % self.points.len()];
        let order =
            self.witness.order_turned(self.turn, |puzzle| self.orders[order].order(puzzle, self.rules.seed));
        let replay = Replay::new(self.witness.clone(), order, Rules { guided_cells, ..self.rules });
        let mut run = replay.start((trial / self.points.len()) as u64);
        Trial::new(move |work| {
            run.advance(work)?;
            let board = run.best_made_full();
            let score = Analysis::new(&board, run.replay().witness().puzzle()).score;
            let numbers = [score, run.deepest(), run.is_rebuilt().into()].map(|number| number as f64).into();
            Some(Outcome { numbers, board: Some(board) })
        })
    }

    fn findings(&self, outcomes: &[Option<Outcome>]) -> Findings {
        let cells = self.points[self.points.len() - 1].1;
        let runs_at = |point: usize| dealt_to(outcomes, point, self.points.len());
        let row = |(point, &(order, guided)): (usize, &(usize, usize))| {
            let runs = runs_at(point);
            let mean = |number: usize, most: usize| {
                let mean = Estimate::mean(&runs.iter().map(|run| run.numbers[number]).collect::<Vec<_>>());
                Field::Estimate(mean.map(|mean| mean.up_to(most)))
            };
            let best = runs.iter().max_by_key(|run| run.numbers[SCORE] as usize);
            Row::default()
                .with("guided_cells", "Cells guided", Field::count(guided))
                .with(
                    "order",
                    if self.orders.len() > 1 { "Order" } else { "" },
                    Field::Text(self.orders[order].label(&self.orders)),
                )
                .with("score", "Mean score", mean(SCORE, self.witness.board().size().seam_count()))
                .with("depth", "Depth reached", mean(DEPTH, cells))
                .with(
                    "rebuilt",
                    "Rebuilt",
                    Field::count(runs.iter().filter(|run| run.numbers[REBUILT] > 0.0).count()),
                )
                .with("runs", "Runs", Field::count(runs.len()))
                .with(
                    "link",
                    "Best board",
                    Field::Board(
                        best.and_then(|run| Some((run.board.clone()?, self.witness.puzzle().clone()))),
                    ),
                )
        };
        let rebuilding = (0..self.points.len())
            .filter(|&point| runs_at(point).iter().any(|run| run.numbers[REBUILT] > 0.0));
        let summary = rebuilding.map(|point| self.points[point].1).min().map(|guided| {
            format!("The shortest guide with which a run rebuilt the witness covered {guided} of {cells} cells, and left {} to the search.", cells - guided)
        });
        let method = "The frame, the break schedule and the cap are the witness's. Each run is a restart with the pieces in another order. \
                      It is scored on its deepest board, with the cells left filled greedily. Intervals are 95%.";
        let caption = format!("Scores after at most {} placements", figure(self.rules.restart_every as f64));
        Findings::new(caption, self.points.iter().enumerate().map(row).collect())
            .with_figures(Row::default().with("witness_score", "", Field::count(self.witness.score())))
            .with_summary(summary)
            .with_notes([method.into()])
    }
}
