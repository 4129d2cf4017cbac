//! The face of `<e2-solve>`.

use maud::{Markup, html};

use super::parts::{self, Room};
use crate::{
    formats::numbers,
    puzzle::{Board, Puzzle},
    view::{
        Picture,
        chart::{Axis, Chart, Point, Series},
    },
};

const TIMES: [(&str, &str); 5] = [
    ("2s", "2 seconds"),
    ("10s", "10 seconds"),
    ("30s", "30 seconds"),
    ("2m", "2 minutes"),
    ("10m", "10 minutes"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Ready,
    Running,
    Ended,
}

pub struct SolvePanel<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle and the time, as the element's attributes give them.
    pub puzzle_text: &'a str,
    pub time_text: &'a str,
    pub seconds: f64,
    pub elapsed: f64,
    pub phase: Phase,
    /// When each better board came, and its score.
    pub gains: &'a [(f64, usize)],
    pub best: Option<&'a Board>,
    /// A host that draws the board chooses the puzzle too.
    pub shows_board: bool,
}

impl SolvePanel<'_> {
    pub fn markup(&self, room: Room) -> Markup {
        let is_running = self.phase == Phase::Running;
        html! {
            .controls part="controls" {
                button.primary type="button" data-action=(if is_running { "stop" } else { "start" }) {
                    (if is_running { "Stop" } else { "Solve" })
                }
                @if self.shows_board { (parts::puzzle_menu(self.puzzle_text, &[])) }
                (parts::menu("time", "Time", &TIMES, self.time_text, self.time_text))
                (parts::button("copyLink", "Copy link", self.best.is_some()))
            }
            p.status role="status" { (self.status()) }
            progress max="1000" value=((1000.0 * self.elapsed / self.seconds) as u32) aria-label="Time used" {}
            @if self.shows_board {
                .columns { div part="board" { (self.picture()) } (parts::figure(&self.chart(), room.column())) }
            } @else if self.phase != Phase::Ready {
                (parts::figure(&self.chart(), room))
            }
        }
    }

    fn status(&self) -> Markup {
        let perfect = self.puzzle.size().seam_count();
        html! {
            @match (self.phase, self.gains.last()) {
                (Phase::Running, None) => "Searching…",
                (_, None) => { "A perfect board scores " (perfect) "." },
                (phase, Some(&(found_at, score))) => {
                    (if phase == Phase::Running { "Best so far: " } else if score == perfect { "A perfect board: " } else { "Best board: " })
                    strong { (score) " of " (perfect) }
                    ", found after " (numbers::figure(found_at)) "\u{a0}s."
                },
            }
        }
    }

    fn picture(&self) -> Markup {
        let start = self.puzzle.starting_board();
        let title =
            if self.best.is_some() { "The best board so far" } else { "The empty board, with its pins" };
        Picture::scored(self.best.unwrap_or(&start), self.puzzle).title(title).svg()
    }

    fn chart(&self) -> Chart {
        let now = self
            .gains
            .last()
            .map(|&(found_at, score)| (self.elapsed.clamp(found_at, self.seconds.max(found_at)), score));
        let points = self
            .gains
            .iter()
            .copied()
            .chain(now)
            .map(|(at, score)| Point::new(at.min(self.seconds), score as f64));
        let time = Axis::linear("Time (seconds)").including(0.0).including(self.seconds);
        let mut score = Axis::whole("Score (seams)");
        if self.gains.is_empty() {
            score = score.including(0.0).including(self.puzzle.size().seam_count() as f64);
        }
        Chart::new("Best score against time", time, score).with([Series::steps("", 0, points.collect())])
    }
}
