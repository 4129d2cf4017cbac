//! An explanation as markup: its findings, the fill drawn over the board, and the colours along it.

use maud::{Markup, html};

use super::{
    Explanation,
    colours::ColourUse,
    fill::{Fill, Likely},
    report::{Finding, NEAREST_KIN, USED_EARLY, sureness},
    route::Heading,
    traces::FirstBreak,
};
use crate::{
    formats::gallery_position,
    lab::View,
    puzzle::{Side, Size},
    view::{
        CELL, Picture,
        chart::{Axis, Chart, Point, Series},
        form::capitalised,
        lettering::strokes,
        motif,
        parts::{centre, figure},
        pen::{Pen, Stamp},
    },
};

/// Along each line of the chart.
const CHART_POINTS: usize = 48;
/// Pointing up, and as long as three cells of the official board.
const ARROW: &str = "M 0 150 0 -150 M -70 -70 0 -150 70 -70";
const RING: &str = "O 85 0 0";

impl Explanation {
    pub(super) fn markup(&self, view: &View) -> Markup {
        let (settings, fill) = (view.form.settings, self.fill.as_ref().ok());
        let nearest =
            self.relatives.as_ref().and_then(|it| it.nearest.as_ref()).filter(|kin| kin.is_related());
        let picture = fill.filter(|_| settings.shows("picture")).map(|fill| self.picture(fill));
        html! {
            div.columns[picture.is_some()] {
                dl.explained part="findings" {
                    @for finding in self.fill_findings() {
                        (row(&finding, html! {
                            @if finding.label == USED_EARLY { span.motifs { @for colour in self.early_colours() { (motif(colour)) } } }
                        }))
                    }
                    @for finding in self.kin_findings() {
                        (row(&finding, html! {
                            @if let Some(kin) = nearest.filter(|_| finding.label == NEAREST_KIN) {
                                @let comparing = [("panel", "compare".into()), ("with", gallery_position(kin.entry).address())];
                                a href={ "index.html#" (self.position.address_with(&comparing)) } target="_blank" { "Compare" }
                            }
                        }))
                    }
                }
                @if let Some(picture) = picture { (picture) }
            }
            @if let Some(fill) = fill.filter(|_| settings.shows("chart")) { (figure(&chart(fill), view.room)) }
            p.note { "Worked out from the board alone: from where its breaks, colours and empty cells lie." }
        }
    }

    fn picture(&self, fill: &Fill) -> Markup {
        let (size, board) = (self.position.size(), &self.position.board);
        let first_break = fill.first_break.map(|Likely(FirstBreak { seam, .. }, _)| {
            let (first, second) = (centre(size, seam.first), centre(size, seam.second));
            ((first.0 + second.0) / 2, (first.1 + second.1) / 2)
        });
        let picture = Picture::new(board)
            .thumbnail()
            .labels(true)
            .breaks(&self.position.analysis().breaks)
            .overlay(html! { (arrows(size, fill.heading.0)) (bold(&Pen::repeating(RING, first_break), 16)) })
            .title(&format!("The fill went toward the {}", fill.heading.0.name()));
        html! {
            figure.fill part="picture" {
                (picture.svg())
                figcaption {
                    "Arrows show the way that the fill went."
                    @if first_break.is_some() { " White bars are breaks, and the ring marks the first." }
                }
            }
        }
    }
}

fn row(finding: &Finding, more: Markup) -> Markup {
    html! {
        dt { (capitalised(finding.label)) }
        dd {
            (finding.words) " "
            @if let Some(probability) = finding.probability { small { (sureness(probability)) } }
            (more)
        }
    }
}

fn bold(pen: &Pen, width: i32) -> Markup {
    html! { (strokes(pen, "#14171f", width + 20)) (strokes(pen, "#ffd43b", width)) }
}

fn arrows(size: Size, heading: Heading) -> Markup {
    // They are drawn on a board of 16 cells along its shorter side, and scaled to this one.
    let shorter = size.width().min(size.height()) as i32;
    let (mut pen, mut angle) = (Pen::default(), 0);
    let mut arrow = |toward: Side, side: Side, cells: i32| {
        let (x, y) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side as usize];
        pen.stamp(&Stamp::turned(ARROW, toward as u8), (x * cells * CELL, y * cells * CELL));
    };
    match heading {
        Heading::Side(side) => [5, 1].into_iter().for_each(|cells| arrow(side, side.opposite(), cells)),
        Heading::Corner(first, second) => {
            angle = if (first == Side::Up) == (second == Side::Right) { 45 } else { -45 };
            [5, 1].into_iter().for_each(|cells| arrow(first, first.opposite(), cells));
        }
        Heading::Centre => Side::ALL.into_iter().for_each(|side| arrow(side.opposite(), side, 6)),
        Heading::Rim => Side::ALL.into_iter().for_each(|side| arrow(side, side, 3)),
    }
    html! {
        g transform={
            "translate(" (size.width() as i32 * CELL / 2) " " (size.height() as i32 * CELL / 2) ") rotate(" (angle) ") scale(" (shorter * 625) "e-4)"
        } { (bold(&pen, 30)) }
    }
}

fn chart(fill: &Fill) -> Chart {
    let last = fill.colours.iter().filter_map(|it| it.depths.last()).copied().max().unwrap_or(0);
    let points = |it: &ColourUse| {
        let depths = (0..=CHART_POINTS).map(|step| last * step / CHART_POINTS);
        depths.map(|depth| Point::new(depth as f64, it.percent_by(depth))).collect()
    };
    let (early, others): (Vec<_>, Vec<_>) = fill.colours.iter().partition(|it| it.is_early);
    let mut names = [if early.is_empty() { "each colour" } else { "other colours" }].into_iter();
    let others = others.into_iter().map(|it| Series::line(names.next().unwrap_or(""), 0, points(it)).faint());
    let early =
        (0..).zip(early).map(|(look, it)| Series::line(&format!("colour {}", it.colour), look, points(it)));
    let (along, value) = (Axis::whole("Pieces placed"), Axis::whole("Sides used, %").including(100.0));
    Chart::new("Each colour's use along the fill", along, value).with(others).with(early)
}
