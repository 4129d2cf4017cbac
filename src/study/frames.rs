//! The census of frames: their exchanges, a free walk from each, their dead cells, and revival.

use std::sync::Arc;

use super::{
    Findings, Input, Kind, Outcome, Parameter, Spec, StudyError, Trial,
    findings::{Field, Row},
    run::Study,
    statistics::Estimate,
};
use crate::{
    formats::numbers::figure,
    search::frame::{Frame, Rim, Trail, WalkStep},
};

/// The published frames were drawn without pins.
pub(super) const PUZZLE: Parameter = Parameter::new("puzzle", "Puzzle", "none", Input::Puzzle);

pub(super) static KIND: Kind = Kind {
    name: "frames",
    about: "A census of perfect frames: free exchanges, free walks, dead cells and revival",
    parameters: &[
        PUZZLE,
        Parameter::new("frames", "Frames", "500", Input::Number(1, 100_000)),
        Parameter::new("walk", "Exchanges a walk", "100", Input::Number(0, 10_000)),
        Parameter::SEED,
    ],
    published_scale: &[("puzzle", "none"), ("frames", "500"), ("walk", "100")],
    plan: |spec| Ok(Box::new(Census { frames: Frames::new(spec)?, walk: spec.count("walk")? })),
    settle: None,
};

/// For each cost from 0 to 4, the percentage of exchanges.
const PUBLISHED_COSTS: [f64; 5] = [2.9, 0.0, 31.9, 1.4, 63.8];
/// Of 500 frames, those with 0 to 3 dead cells.
const PUBLISHED_DEAD: [f64; 4] = [320.0, 154.0, 25.0, 1.0];

/// A step of a walk takes about as long as this many placements.
const WORK_A_STEP: u64 = 64;

/// Perfect frames of one puzzle, from seeds counted up from a first one.
pub(super) struct Frames {
    pub rim: Arc<Rim>,
    pub count: usize,
    pub seed: u64,
}

impl Frames {
    pub fn new(spec: &Spec) -> Result<Frames, StudyError> {
        let frames = Frames {
            rim: Rim::new(&spec.puzzle()?)?,
            count: spec.count("frames")?,
            seed: spec.number("seed")?,
        };
        frames.rim.draw(frames.seed)?;
        Ok(frames)
    }

    /// Where frames are very rare, a seed may find none.
    pub fn member(&self, member: usize) -> Option<Frame> {
        self.rim.draw(self.seed + member as u64).ok()
    }

    /// For a study whose outcome is empty where no frame was found.
    pub fn note_on_missing<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<String> {
        let missing = outcomes.filter(|outcome| outcome.numbers.is_empty()).count();
        (missing > 0)
            .then(|| format!("Frames are rare in this puzzle: {missing} seeds found none, and are left out."))
    }
}

/// The places of a trial's numbers.
#[derive(Clone, Copy)]
enum Measure {
    Exchanges,
    Raising,
    KeepingInward,
    MatchedLeast,
    FreeLeast,
    FreeMost,
    Changed,
    Distinct,
    Dead,
    DeadAtB2,
    DeadAfterRevival,
    RevivalSteps,
    /// And then the costs from 1 to 4.
    Free,
}

fn measure(trail: &Trail) -> Vec<f64> {
    let (frame, end) = (trail.start(), trail.now());
    let (exchanges, dead, revival) = (frame.exchanges(), frame.dead_cells(), frame.revival());
    let costing = |costs: std::ops::RangeInclusive<i8>| {
        exchanges.iter().filter(|(_, cost)| costs.contains(cost)).count()
    };
    let along = |figure: fn(&WalkStep) -> usize| trail.steps().iter().map(figure);
    let mut revived = frame.clone();
    revival.iter().for_each(|&exchange| revived.make(exchange));
    let figures = [
        exchanges.len(),
        costing(-4..=-1),
        exchanges.iter().filter(|&&(exchange, cost)| cost == 0 && frame.keeps_inward(exchange)).count(),
        along(|step| step.matched).min().unwrap_or(end.matched),
        along(|step| step.free).min().unwrap_or(end.free),
        along(|step| step.free).max().unwrap_or(end.free),
        end.changed,
        end.distinct,
        dead.len(),
        dead.iter().filter(|dead| dead.cell == frame.rim().size().cell(1, 1)).count(),
        revived.dead_cells().len(),
        revival.len(),
    ];
    figures.into_iter().chain((0..=4).map(|cost| costing(cost..=cost))).map(|figure| figure as f64).collect()
}

struct Census {
    frames: Frames,
    walk: usize,
}

/// The frames measured so far, each with its number.
struct Measured<'a>(Vec<(usize, &'a [f64])>);

impl Measured<'_> {
    fn all(&self, measure: Measure) -> Vec<f64> {
        self.0.iter().map(|(_, numbers)| numbers[measure as usize]).collect()
    }

    fn least(&self, measure: Measure) -> Option<f64> {
        self.all(measure).into_iter().reduce(f64::min)
    }

    fn most(&self, measure: Measure) -> Option<f64> {
        self.all(measure).into_iter().reduce(f64::max)
    }

    fn having(&self, measure: Measure, test: impl Fn(f64) -> bool) -> Measured<'_> {
        Measured(self.0.iter().copied().filter(|(_, numbers)| test(numbers[measure as usize])).collect())
    }

    fn mean_of(&self, value: impl Fn(&[f64]) -> f64) -> Option<Estimate> {
        let mean = Estimate::mean(&self.0.iter().map(|(_, numbers)| value(numbers)).collect::<Vec<_>>())?;
        Some(Estimate { low: mean.low.map(|low| low.max(0.0)), ..mean })
    }

    fn mean(&self, measure: Measure) -> Option<Estimate> {
        self.mean_of(|numbers| numbers[measure as usize])
    }

    fn percent(&self, measure: Measure, test: impl Fn(f64) -> bool) -> Option<Estimate> {
        Estimate::percent(self.having(measure, test).0.len(), self.0.len())
    }
}

impl Study for Census {
    fn trials(&self) -> usize {
        self.frames.count
    }

    fn start(&self, trial: usize) -> Trial {
        let mut trail =
            self.frames.member(trial).map(|frame| Trail::new(frame, self.frames.seed + trial as u64));
        let mut left = self.walk;
        Trial::new(move |work| {
            let steps = work.div_ceil(WORK_A_STEP).min(left as u64) as usize;
            trail.iter_mut().for_each(|trail| trail.walk(steps));
            left -= steps;
            (left == 0)
                .then(|| Outcome { numbers: trail.as_ref().map(measure).unwrap_or_default(), board: None })
        })
    }

    fn findings(&self, outcomes: &[Option<Outcome>]) -> Findings {
        let ended = outcomes
            .iter()
            .enumerate()
            .filter_map(|(member, outcome)| Some((member, &*outcome.as_ref()?.numbers)));
        let all = Measured(ended.filter(|(_, numbers)| !numbers.is_empty()).collect());
        let dead = all.having(Measure::Dead, |cells| cells > 0.0);
        let revived = dead.having(Measure::DeadAfterRevival, |cells| cells == 0.0);
        let [count, tried, saved] = [&all, &dead, &revived].map(|frames| frames.0.len());
        let figures = Row::default()
            .with("frames", "", Field::count(count))
            .with("free_min", "", Field::Number(all.least(Measure::FreeLeast)))
            .with("free_max", "", Field::Number(all.most(Measure::FreeMost)))
            .with("dead_share", "", Field::Number((count > 0).then(|| tried as f64 / count as f64)))
            .with("revival_tried", "", Field::count(tried))
            .with("revived", "", Field::count(saved));
        let summary = all.least(Measure::FreeLeast).zip(all.most(Measure::FreeMost)).map(|(least, most)| {
            let free = if least == most { format!("exactly {}", figure(least)) } else { format!("{} to {}", figure(least), figure(most)) };
            format!("Every frame had {free} free exchanges at every step. Of {count} frames, {tried} were dead, and free exchanges revived {saved} of those.")
        });
        let caption =
            format!("{} frames, and a walk of {} from each", figure(count as f64), figure(self.walk as f64));
        let credit = "Published: Raphaël Anjou, eternity2.dev; 500 frames of the official set without pins, and a walk of 100, in about 7 s. \
                      Another 100 frames were 45% dead.";
        Findings::new(caption, self.rows(&all, &dead, &revived))
            .with_table("costs", "Exchanges by the matched seams that they lose".into(), self.costs(&all))
            .with_table("dead", "Frames by their dead cells".into(), self.dead(&all))
            .with_figures(figures)
            .with_summary(summary)
            .with_notes(["Figures are means over the frames, with 95% intervals; an interval too narrow to show is left out.".into(), credit.into()])
            .with_notes(Frames::note_on_missing(outcomes.iter().flatten()))
    }
}

impl Census {
    fn is_published(&self) -> bool {
        self.frames.rim.puzzle().name() == Some("none")
    }

    #[rustfmt::skip]
    fn rows(&self, all: &Measured, dead: &Measured, revived: &Measured) -> Vec<Row> {
        use Measure::*;
        let first = |frames: &Measured| self.frames.member(frames.0.first()?.0);
        let walked = all.0.first().zip(first(all)).map(|(&(member, _), frame)| {
            let mut trail = Trail::new(frame, self.frames.seed + member as u64);
            trail.walk(self.walk);
            trail.frame().clone()
        });
        let exact = |value: Option<f64>| value.map(Estimate::from);
        let of_walk = |published: &'static str| if self.walk == 100 { published } else { "–" };
        let at_b2 = all.having(DeadAtB2, |cells| cells > 0.0);
        let rows = [
            ("exchanges", "Exchanges a frame", all.mean(Exchanges), "1,546", first(all)),
            ("free", "Free exchanges", all.mean(Free), "45", None),
            ("raising", "Exchanges that raise BB", all.mean(Raising), "0", None),
            ("keeping_inward", "Free ones that keep the inward colour", all.mean(KeepingInward), "0", None),
            ("walk_bb_min", "Lowest BB on any walk", exact(all.least(MatchedLeast)), "60", None),
            ("walk_free_min", "Fewest free exchanges on any walk", exact(all.least(FreeLeast)), "45", None),
            ("walk_free_max", "Most free exchanges on any walk", exact(all.most(FreeMost)), "45", None),
            ("changed", "Rim cells changed by a walk", all.mean(Changed), of_walk("33"), walked),
            ("distinct", "Distinct inward vectors on a walk", all.mean(Distinct), of_walk("99"), None),
            ("dead", "Dead frames, %", all.percent(Dead, |cells| cells > 0.0), "36", first(dead)),
            ("dead_at_b2", "Frames dead at B2, %", all.percent(DeadAtB2, |cells| cells > 0.0), "9.2", first(&at_b2)),
            ("revived", "Dead frames revived, %", dead.percent(DeadAfterRevival, |cells| cells == 0.0), "60 of 60", first(revived).map(|frame| frame.revived())),
            ("revival_steps", "Exchanges a revival", revived.mean(RevivalSteps), "–", None),
        ];
        let is_published = self.is_published();
        let row = |(key, name, value, published, example): (&str, &str, _, &str, Option<Frame>)| {
            Row::default()
                .with("quantity", "Quantity", Field::Text(name.into()))
                .with("key", "", Field::Text(key.into()))
                .with("value", "Ours", Field::Estimate(value))
                .with("published", "Published", if is_published && published != "–" { Field::Text(published.into()) } else { Field::Number(None) })
                .with("link", "Example", Field::Board(example.map(|frame| (frame.board(), self.frames.rim.puzzle().clone()))))
        };
        rows.into_iter().map(row).collect()
    }

    fn costs(&self, all: &Measured) -> Vec<Row> {
        let is_published = self.is_published();
        let row = |(cost, published): (usize, f64)| {
            let share = |numbers: &[f64]| {
                100.0 * numbers[Measure::Free as usize + cost] / numbers[Measure::Exchanges as usize].max(1.0)
            };
            Row::default()
                .with("cost", "Cost", Field::count(cost))
                .with("percent", "Exchanges, %", Field::Estimate(all.mean_of(share)))
                .with("published", "Published", Field::Number(is_published.then_some(published)))
        };
        PUBLISHED_COSTS.into_iter().enumerate().map(row).collect()
    }

    fn dead(&self, all: &Measured) -> Vec<Row> {
        let (most, is_published) =
            (all.most(Measure::Dead).unwrap_or(0.0).max(3.0) as usize, self.is_published());
        let row = |cells: usize| {
            let has_so_many = |found: f64| found == cells as f64;
            let published =
                is_published.then(|| PUBLISHED_DEAD.get(cells).map_or(0.0, |frames| frames / 5.0));
            Row::default()
                .with("dead_cells", "Dead cells", Field::count(cells))
                .with("frames", "Frames", Field::count(all.having(Measure::Dead, has_so_many).0.len()))
                .with("percent", "Frames, %", Field::Estimate(all.percent(Measure::Dead, has_so_many)))
                .with("published", "Published", Field::Number(published))
        };
        (0..=most).map(row).collect()
    }
}
