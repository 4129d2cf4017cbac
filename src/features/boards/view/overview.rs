//! What a listing's boards come to together: how they score, and where their breaks fall.

use maud::{Markup, html};

use crate::{
    features::boards::Listing,
    puzzle::{Cell, Size},
    view::{
        chart::{Axis, Chart, Point, Series},
        heat::heat_map,
        parts::{self, Room},
    },
};

/// Room for a bar's count and its score, in pixels.
const BAR_WIDTH: u32 = 40;
const AXIS_WIDTH: u32 = 90;

pub(in crate::features::boards) struct Overview {
    /// How many boards have each score.
    scores: Vec<usize>,
    /// That of the first board. Those of other sizes have no place on its map.
    size: Option<Size>,
    /// How many boards have a break at each cell.
    breaks: Vec<(Cell, u64)>,
    other_sizes: usize,
}

impl Overview {
    pub fn new(listing: &Listing) -> Overview {
        let size = listing.rows.first().map(|row| row.entry.cells.size());
        let breaks = size.iter().flat_map(|size| size.cells()).map(|cell| (cell, 0)).collect();
        let mut overview = Overview { scores: Vec::new(), size, breaks, other_sizes: 0 };
        for entry in listing.rows.iter().map(|row| &row.entry) {
            overview.scores.resize(overview.scores.len().max(entry.score + 1), 0);
            overview.scores[entry.score] += 1;
            if Some(entry.cells.size()) != size {
                overview.other_sizes += 1;
                continue;
            }
            for (y, mut bits) in entry.broken.iter().copied().enumerate() {
                while bits != 0 {
                    overview.breaks[entry.cells.size().cell(bits.trailing_zeros() as usize, y)].1 += 1;
                    bits &= bits - 1;
                }
            }
        }
        overview
    }

    pub(super) fn markup(&self, room: Room) -> Markup {
        html! {
            @if let Some(size) = self.size { .columns {
                (parts::figure(&self.histogram(room.column()), room.column()))
                div {
                    (heat_map(size, &self.breaks, "Where the breaks fall", "Boards with a break"))
                    @if self.other_sizes > 0 { p.note { "The map leaves out the boards that are not " (size) ": " (self.other_sizes) "." } }
                }
            } }
        }
    }

    /// Scores far below the median share one bar, or a few partial boards would crowd all the others into one.
    fn histogram(&self, room: Room) -> Chart {
        let most_bars = (room.width.saturating_sub(AXIS_WIDTH) / BAR_WIDTH).max(5) as usize;
        let (best, half) = (self.scores.len() - 1, self.scores.iter().sum::<usize>().div_ceil(2));
        let with_so_many_up_to = |boards: usize| {
            let mut sum = 0;
            let is_enough = |count: &usize| {
                sum += count;
                sum >= boards
            };
            self.scores.iter().position(is_enough).unwrap_or(best)
        };
        let (worst, median) = (with_so_many_up_to(1), with_so_many_up_to(half));
        let lowest = worst.max(best.saturating_sub((3 * (best - median)).max(most_bars - 2)));
        let step = (best + 1 - lowest).div_ceil(most_bars - 1);
        let start = (best + 1).saturating_sub((best + 1 - lowest).next_multiple_of(step));
        let below = (worst < start).then(|| (format!("<{start}"), &self.scores[..start]));
        let bins = self.scores[start..]
            .chunks(step)
            .zip((start..).step_by(step))
            .map(|(bin, from)| (from.to_string(), bin));
        let (names, counts): (Vec<String>, Vec<f64>) =
            below.into_iter().chain(bins).map(|(name, bin)| (name, bin.iter().sum::<usize>() as f64)).unzip();
        let points = (0..)
            .zip(&counts)
            .filter(|(_, count)| **count > 0.0)
            .map(|(at, &count)| Point::new(f64::from(at), count));
        let label = if step == 1 { "Score".into() } else { format!("Score, in steps of {step}") };
        let tallest = counts.iter().copied().fold(0.0, f64::max);
        Chart::new(
            "Scores",
            Axis::names(&label, names),
            Axis::whole("Boards").including(0.0).including(1.08 * tallest),
        )
        .with([Series::bars("", 0, points.collect())])
    }
}
