//! Charts as standalone SVG. Series differ in marker and dash as well as colour, and a bound is an arrow.
//!
//! Colours are attributes, so that an exported chart needs no style sheet; classes let a page restyle them.

mod axis;
mod series;

pub use axis::Axis;
use axis::Ruler;
use maud::{Markup, html};
pub use series::{Point, Series};

use crate::search::Objective;

/// A little wider than most letters at the charts' 12 px.
const LETTER: f64 = 6.8;
const LINE: f64 = 18.0;
const PADDING: f64 = 12.0;
const KEY_WIDTH: f64 = 30.0;

/// Each [`Point`] lies at some place on `along`, and has a value on `value`.
#[must_use]
pub struct Chart {
    title: String,
    /// What a partial result rests on.
    shortfall: Option<String>,
    along: Axis,
    value: Axis,
    series: Vec<Series>,
    is_sideways: bool,
    is_low: bool,
}

/// Turns a place and a value into a position in the picture.
struct Plot {
    along: Ruler,
    value: Ruler,
    is_sideways: bool,
}

impl Plot {
    fn position(&self, at: f64, value: f64) -> (f64, f64) {
        let (at, value) = (self.along.pixel(at), self.value.pixel(value));
        if self.is_sideways { (value, at) } else { (at, value) }
    }
}

impl Chart {
    pub fn new(title: &str, along: Axis, value: Axis) -> Chart {
        Chart {
            title: title.into(),
            shortfall: None,
            along,
            value,
            series: Vec::new(),
            is_sideways: false,
            is_low: false,
        }
    }

    /// Says in its title that it is of a partial result, if that has a shortfall such as “3 of 10 runs”.
    pub fn partial(self, shortfall: Option<&str>) -> Chart {
        Chart { shortfall: shortfall.map(String::from), ..self }
    }

    /// Values run across, and the places, which are names, run down.
    pub fn sideways(self) -> Chart {
        Chart { is_sideways: true, ..self }
    }

    /// As low as a chart gets, for a few figures beside something more important.
    pub fn low(self) -> Chart {
        Chart { is_low: true, ..self }
    }

    pub fn with(mut self, series: impl IntoIterator<Item = Series>) -> Chart {
        self.series.extend(series);
        self
    }

    /// A name for its file, from its title.
    pub fn file_name(&self) -> String {
        let words: Vec<&str> = self
            .title
            .split(|sign: char| !sign.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        words.join("-").to_ascii_lowercase() + ".svg"
    }

    /// Laid out for this many pixels across, so that text keeps its size on any screen.
    pub fn svg(&self, width: u32) -> Markup {
        let width = f64::from(width.clamp(280, 1100));
        let whole_title = match &self.shortfall {
            Some(shortfall) => format!("{} (partial: {shortfall})", self.title),
            None => self.title.clone(),
        };
        let title = wrap(&whole_title, ((width - 2.0 * PADDING) / (1.15 * LETTER)) as usize);
        let (legend, legend_bottom) = self.legend(width, PADDING + LINE * title.len() as f64);
        let top = legend_bottom + if self.is_sideways { 6.0 } else { 12.0 };
        let row = if self.series.len() > 2 { 34.0 } else { 26.0 };
        let height = if self.is_sideways {
            row * self.along.name_count() as f64
        } else if self.is_low {
            130.0
        } else {
            (0.45 * width).clamp(190.0, 300.0)
        };
        let bottom = top + height;

        let points = || self.series.iter().flat_map(Series::points);
        let places: Vec<f64> = points().map(|point| point.at).collect();
        let values: Vec<f64> = points().flat_map(Point::values).collect();
        let ((x_axis, x_data), (y_axis, y_data)) = if self.is_sideways {
            ((&self.value, values), (&self.along, places))
        } else {
            ((&self.along, places), (&self.value, values))
        };
        let y = y_axis.ruler(&y_data, if self.is_sideways { (top, bottom) } else { (bottom, top) }, 34.0);
        let left = PADDING
            + if y_axis.label.is_empty() { 0.0 } else { LINE }
            + LETTER * y.longest_label() as f64
            + 6.0;
        let right = width - 2.0 * PADDING;
        let x = x_axis.ruler(&x_data, (left, right), 64.0);
        let total_height = bottom + 2.0 * LINE + PADDING;
        let grid = grid(&x, &y, [left, top, right, bottom]);
        let (along, value) = if self.is_sideways { (y, x) } else { (x, y) };
        let plot = Plot { along, value, is_sideways: self.is_sideways };
        html! {
            svg.e2-chart xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (Px(width)) " " (Px(total_height)) }
                width=(Px(width)) height=(Px(total_height)) role="img" color="#1d2027" fill="currentColor"
                font-family="system-ui, sans-serif" font-size="12" stroke-linejoin="round"
            {
                title { (whole_title) }
                rect.ground width="100%" height="100%" fill="#fff" {}
                g font-size="13" font-weight="600" {
                    @for (line, number) in title.iter().zip(1..) {
                        (text(PADDING, PADDING + LINE * f64::from(number) - 5.0, "start", line))
                    }
                }
                g { (legend) }
                (grid)
                (text((left + right) / 2.0, bottom + 2.0 * LINE, "middle", &x_axis.label))
                g transform="rotate(-90)" { (text(-(top + bottom) / 2.0, PADDING + 9.0, "middle", &y_axis.label)) }
                @for series in &self.series { (series.draw(&plot)) }
            }
        }
    }

    /// And where it ends.
    fn legend(&self, width: f64, top: f64) -> (Markup, f64) {
        let has_bounds = self.series.iter().flat_map(Series::points).any(|point| point.is_bound);
        let named = self.series.iter().filter(|series| !series.name.is_empty());
        let keys = named.map(|series| (series.name.as_str(), series.key()));
        let keys = keys.chain(has_bounds.then(|| ("at least: capped", series::bound_key(self.is_sideways))));
        let (mut x, mut bottom, mut placed) = (width, top, Vec::new());
        for (name, key) in keys {
            let room = KEY_WIDTH + LETTER * name.chars().count() as f64 + 16.0;
            if x + room > width + 8.0 {
                (x, bottom) = (PADDING, bottom + LINE);
            }
            placed.push(html! {
                g transform={ "translate(" (Px(x + 12.0)) " " (Px(bottom - 7.0)) ")" } { (key) }
                (text(x + KEY_WIDTH, bottom - 3.0, "start", name))
            });
            x += room;
        }
        (html! { @for key in placed { (key) } }, bottom)
    }
}

fn grid(x: &Ruler, y: &Ruler, [left, top, right, bottom]: [f64; 4]) -> Markup {
    html! {
        path stroke="currentColor" stroke-opacity=".13" d={
            @if !x.has_names() { @for (at, _) in x.ticks() { "M" (Px(at)) " " (Px(top)) "V" (Px(bottom)) } }
            @for (at, _) in y.ticks() { "M" (Px(left)) " " (Px(at)) "H" (Px(right)) }
        } {}
        path stroke="currentColor" stroke-opacity=".6" fill="none"
            d={ "M" (Px(left)) " " (Px(top)) "V" (Px(bottom)) "H" (Px(right)) } {}
        g fill-opacity=".8" {
            @for (at, label) in x.ticks() { (text(at, bottom + LINE - 2.0, "middle", label)) }
            @for (at, label) in y.ticks() { (text(left - 6.0, at + 4.0, "end", label)) }
        }
    }
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> Markup {
    html! { text x=(Px(x)) y=(Px(y)) text-anchor=(anchor) { (words) } }
}

fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < letters) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// A length, to a tenth of a pixel.
struct Px(f64);

impl maud::Render for Px {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(&crate::formats::numbers::rounded(self.0, 1).to_string());
    }
}

/// For a solve's figure against time: the titles of the chart and of its upright axis.
pub(crate) fn progress_titles(objective: Objective) -> (&'static str, &'static str) {
    match objective {
        Objective::Score => ("Best score against time", "Score (seams)"),
        Objective::Pieces => ("Most pieces against time", "Pieces placed"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(points: Vec<Point>) -> String {
        let chart = Chart::new("A <title>", Axis::linear("Depth"), Axis::log("Boards"));
        chart.with([Series::line("a & b", 0, points)]).svg(400).into_string()
    }

    #[test]
    fn a_chart_has_its_labels_as_text() {
        let svg = drawn(vec![Point::new(1.0, 10.0), Point::new(2.0, 1e6)]);
        for label in [">A &lt;title&gt;<", ">Depth<", ">Boards<", ">a &amp; b<", ">10⁶<"] {
            assert!(svg.contains(label), "{label}");
        }
        assert!(!svg.contains("capped"));
    }

    #[test]
    fn a_bound_is_explained() {
        assert!(drawn(vec![Point { is_bound: true, ..Point::new(1.0, 10.0) }]).contains("at least: capped"));
    }

    #[test]
    fn no_data_one_point_and_zero_on_a_log_scale_all_draw() {
        for points in [vec![], vec![Point::new(1.0, 1.0)], vec![Point::new(0.0, 0.0), Point::new(1.0, 5.0)]] {
            let svg = drawn(points);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }
}
