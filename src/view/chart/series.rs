//! The data of a chart, and their marks.

use maud::{Markup, html};

use super::{Plot, Px};

/// The lengths of these three lists share no factor, so no two of the first 105 series look alike.
const COLOURS: [&str; 7] = ["#1d5fc2", "#c8520a", "#17803f", "#a63aa0", "#8a6a00", "#0a7f8c", "#c22047"];
const MARKERS: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l-4.5-8h9z",
    "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

const ARROW_UP: &str = "m-4 0h8m-4 0v-11m-4 4l4-4 4 4";
const ARROW_RIGHT: &str = "m0-4v8m0-4h13m-4-4l4 4-4 4";

/// On a longer line, only some points get a marker.
const MAX_MARKERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub at: f64,
    pub value: f64,
    /// The ends of an interval. With `low` alone, it is open upward.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The true value is at least this.
    pub is_bound: bool,
}

impl Point {
    pub fn new(at: f64, value: f64) -> Point {
        Point { at, value, low: None, high: None, is_bound: false }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        [Some(self.value), self.low, self.high].into_iter().flatten()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Dots,
    Line,
    Steps,
    Bars,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Marking {
    Along,
    AtEnd,
    None,
}

#[must_use]
pub struct Series {
    /// A series with no name stays out of the legend.
    pub(super) name: String,
    /// Chooses the colour, the marker and the dash.
    look: usize,
    style: Style,
    is_hollow: bool,
    is_faint: bool,
    marking: Marking,
    points: Vec<Point>,
}

impl Series {
    pub fn dots(name: &str, look: usize, points: Vec<Point>) -> Series {
        Series {
            name: name.into(),
            look,
            style: Style::Dots,
            is_hollow: false,
            is_faint: false,
            marking: Marking::Along,
            points,
        }
    }

    pub fn line(name: &str, look: usize, points: Vec<Point>) -> Series {
        Series { style: Style::Line, ..Series::dots(name, look, points) }
    }

    /// Each value holds until the next point.
    pub fn steps(name: &str, look: usize, points: Vec<Point>) -> Series {
        Series { style: Style::Steps, ..Series::dots(name, look, points) }
    }

    /// Upright, a place wide, each with its value written above it.
    pub fn bars(name: &str, look: usize, points: Vec<Point>) -> Series {
        Series { style: Style::Bars, ..Series::dots(name, look, points) }
    }

    /// Larger open markers, for figures to compare with, such as published ones.
    pub fn hollow(self) -> Series {
        Series { is_hollow: true, ..self }
    }

    /// A line told apart by its dash alone.
    pub fn unmarked(self) -> Series {
        Series { marking: Marking::None, ..self }
    }

    /// A pale, plain line: one of many behind those that matter.
    pub fn faint(self) -> Series {
        Series { is_faint: true, look: 0, ..self.unmarked() }
    }

    /// For many lines that start together.
    pub fn marked_at_end(self) -> Series {
        Series { marking: Marking::AtEnd, ..self }
    }

    pub(super) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(super) fn draw(&self, plot: &Plot) -> Markup {
        let position = |point: &Point| plot.position(point.at, point.value);
        let every =
            if self.style == Style::Dots { 1 } else { self.points.len().div_ceil(MAX_MARKERS).max(1) };
        let unmarked = if self.marking == Marking::AtEnd { self.points.len().saturating_sub(1) } else { 0 };
        let marked = self.points.iter().skip(unmarked).step_by(every).filter(|point| !point.is_bound);
        self.coloured(html! {
            @match self.style {
                Style::Bars => @for point in &self.points { (bar(point, plot)) },
                Style::Dots => {},
                Style::Line | Style::Steps => (self.stroke(html! {
                    @for (index, (x, y)) in self.points.iter().map(position).enumerate() {
                        @if index == 0 { "M" (Px(x)) " " } @else if self.style == Style::Steps { "H" (Px(x)) "V" } @else { "L" (Px(x)) " " }
                        (Px(y))
                    }
                })),
            }
            @for point in self.points.iter().filter(|point| !point.is_bound) { (interval(point, plot)) }
            @if self.style != Style::Bars && self.marking != Marking::None { (self.markers(marked.map(position).collect())) }
            (arrows(self.points.iter().filter(|point| point.is_bound).map(position).collect(), plot.is_sideways))
        })
    }

    /// A sample for the legend, round the origin.
    pub(super) fn key(&self) -> Markup {
        self.coloured(html! {
            @if matches!(self.style, Style::Line | Style::Steps) { (self.stroke(html! { "M-12 0h24" })) }
            @if self.marking != Marking::None { (self.markers(vec![(0.0, 0.0)])) }
        })
    }

    fn coloured(&self, marks: Markup) -> Markup {
        if self.is_faint {
            return html! { g stroke="currentColor" opacity=".2" { (marks) } };
        }
        let colour = self.look % COLOURS.len();
        html! { g class={ "series-" (colour) } color=(COLOURS[colour]) fill="currentColor" stroke="currentColor" { (marks) } }
    }

    fn stroke(&self, path: Markup) -> Markup {
        html! { path d=(path) fill="none" stroke-width="1.75" stroke-dasharray=(DASHES[self.look % DASHES.len()]) {} }
    }

    fn markers(&self, positions: Vec<(f64, f64)>) -> Markup {
        let scale = if self.is_hollow { 1.5 } else { 1.0 };
        html! {
            path fill=[self.is_hollow.then_some("none")] stroke-width=(if self.is_hollow { "1" } else { "0" })
                transform={ "scale(" (Px(scale)) ")" }
                d={ @for (x, y) in positions { "M" (Px(x / scale)) " " (Px(y / scale)) (MARKERS[self.look % MARKERS.len()]) } } {}
        }
    }
}

fn bar(point: &Point, plot: &Plot) -> Markup {
    let ((left, top), (right, _)) =
        (plot.position(point.at - 0.35, point.value), plot.position(point.at + 0.35, 0.0));
    html! {
        path stroke="none" d={ "M" (Px(left)) " " (Px(plot.value.start())) "V" (Px(top)) "H" (Px(right)) "V" (Px(plot.value.start())) } {}
        g stroke="none" { (super::text((left + right) / 2.0, top - 4.0, "middle", &crate::formats::numbers::figure(point.value))) }
    }
}

/// A whisker with a tick at each known end. An open end stops at the value.
fn interval(point: &Point, plot: &Plot) -> Markup {
    let Some(low) = point.low else { return Markup::default() };
    let at = |value: f64| {
        let (x, y) = plot.position(point.at, value);
        html! { (Px(x)) " " (Px(y)) }
    };
    let tick = if plot.is_sideways { "m0-3v6" } else { "m-3 0h6" };
    html! {
        path stroke-opacity=".6" stroke-width="1.25" d={
            "M" (at(low)) "L" (at(point.high.unwrap_or(point.value)))
            @for end in [point.low, point.high].into_iter().flatten() { "M" (at(end)) (tick) }
        } {}
    }
}

fn arrows(positions: Vec<(f64, f64)>, is_sideways: bool) -> Markup {
    html! {
        path fill="none" stroke="currentColor" stroke-width="1.75" d={
            @for (x, y) in positions { "M" (Px(x)) " " (Px(y)) (if is_sideways { ARROW_RIGHT } else { ARROW_UP }) }
        } {}
    }
}

pub(super) fn bound_key(is_sideways: bool) -> Markup {
    arrows(vec![if is_sideways { (-6.0, 0.0) } else { (0.0, 5.0) }], is_sideways)
}
