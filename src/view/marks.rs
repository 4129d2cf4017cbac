//! The marks over a board's pieces: breaks, pins, faults. They differ in shape, not in colour alone.

use maud::{Markup, html};

use super::{
    CELL,
    lettering::strokes,
    motif::toward,
    pen::{Pen, Point, Stamp},
};
use crate::{puzzle::Side, sorting};

const DARK: &str = "#14171f";
const RED: &str = "#f01832";
pub(super) const BLACK: &str = "#000";
pub(super) const WHITE: &str = "#fff";

const SQUARE: &str = "M -50 -50 50 -50 50 50 -50 50 Z";
const CROSSED_BOX: &str = "M -43 -43 43 -43 43 43 -43 43 Z M -43 -43 43 43 M 43 -43 -43 43";
const PIN_FRAME: &str = "M -46 -46 46 -46 46 46 -46 46 Z";
const TACK: [&str; 2] = ["O 15 -33 -33", "O 4 -33 -33"];
const STAR: &str = "M 33 -54 39 -41 53 -39 43 -29 46 -15 33 -22 20 -15 23 -29 13 -39 27 -41 Z";
const RING: &str = "O 33 0 0";
const DIAMOND: &str = "M 0 -30 30 0 0 30 -30 0 Z";

/// A way to pick out cells. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// A dark veil, which leaves the other cells standing out.
    Veil,
    /// A blue wash, outlined as one area.
    Region,
    /// A red crossed box.
    Fault,
    /// A white frame with a tack.
    Pin,
    /// A gold star in the corner.
    Clue,
    /// An amber ring: the cell touches two breaks.
    TouchesTwo,
    /// A violet diamond: the cell pays two breaks.
    PaysTwo,
    /// Green corner brackets.
    Candidate,
    /// A heavy white frame, round the outside of the cell.
    Chosen,
}

impl Mark {
    /// The mark on the cells with these centres.
    pub(crate) fn draw(self, centres: &[Point]) -> Markup {
        let each = |source: &str| Pen::repeating(source, centres.iter().copied());
        let badge = |source: &str, fill: &str| {
            html! { path d=(each(source)) fill=(fill) stroke=(DARK) stroke-width="3" {} }
        };
        match self {
            Mark::Veil => html! { path d=(each(SQUARE)) fill=(DARK) fill-opacity=".74" {} },
            Mark::Region => html! {
                path d=(each(SQUARE)) fill="#38bdf8" fill-opacity=".2" {}
                (cased(&outline(centres), "#7dd8ff", DARK, 7))
            },
            Mark::Fault => cased(&each(CROSSED_BOX), RED, "#fff", 6),
            Mark::Pin => html! {
                (cased(&each(PIN_FRAME), "#fff", DARK, 3))
                (badge(TACK[0], "#fff"))
                (badge(TACK[1], DARK))
            },
            Mark::Clue => badge(STAR, "#ffd43b"),
            Mark::TouchesTwo => cased(&each(RING), "#ffb703", DARK, 7),
            Mark::PaysTwo => html! {
                path d=(each(DIAMOND)) fill="#8b2cf5" stroke="#fff" stroke-width="6" {}
            },
            Mark::Candidate => cased(
                &each(
                    "M -43 -18 -43 -43 -18 -43 M 18 -43 43 -43 43 -18 \
                     M 43 18 43 43 18 43 M -18 43 -43 43 -43 18",
                ),
                "#4dff91",
                DARK,
                8,
            ),
            Mark::Chosen => cased(
                &each(
                    "M -48 -62 48 -62 C 14 62 -48 62 48 C 14 48 62 -48 62 C 14 -62 48 -62 -48 C 14 -48 -62",
                ),
                "#fff",
                DARK,
                10,
            ),
        }
    }

    /// The same shape in black and white, and its name in a legend. `None` for marks of work in progress.
    pub(super) fn printed(self, centres: &[Point]) -> Option<(Markup, &'static str)> {
        let each = |source: &str| Pen::repeating(source, centres.iter().copied());
        let line = |source: &str| cased(&each(source), BLACK, WHITE, 5);
        let badge = |source: &str, fill: &str, edge: &str| {
            html! { path d=(each(source)) fill=(fill) stroke=(edge) stroke-width="3" {} }
        };
        Some(match self {
            Mark::Fault => (line(CROSSED_BOX), "not legal"),
            Mark::Pin => (
                html! { (line(PIN_FRAME)) (badge(TACK[0], WHITE, BLACK)) (badge(TACK[1], BLACK, BLACK)) },
                "pin",
            ),
            Mark::Clue => (badge(STAR, BLACK, WHITE), "clue"),
            Mark::TouchesTwo => (line(RING), "two breaks"),
            Mark::PaysTwo => (badge(DIAMOND, BLACK, WHITE), "double break"),
            Mark::Veil | Mark::Region | Mark::Candidate | Mark::Chosen => return None,
        })
    }

    /// The mark alone, for a legend.
    pub fn icon(self) -> Markup {
        icon(
            html! { g transform=[(self == Mark::Chosen).then_some("scale(.75)")] { (self.draw(&[(0, 0)])) } },
        )
    }
}

/// A bar along each seam, given as a cell's centre and its side.
pub(super) fn breaks(seams: &[(Point, Side)], is_bold: bool) -> Markup {
    if is_bold { strokes(&bars(seams), "#fff", 36) } else { cased(&bars(seams), RED, "#fff", 14) }
}

/// The same in black, far heavier than any other line on the paper.
pub(super) fn printed_breaks(seams: &[(Point, Side)]) -> Markup {
    cased(&bars(seams), BLACK, WHITE, 17)
}

fn bars(seams: &[(Point, Side)]) -> Pen {
    let bars = [Stamp::new("M -36 0 36 0"), Stamp::new("M 0 -36 0 36")];
    let mut pen = Pen::default();
    seams
        .iter()
        .for_each(|&(centre, side)| pen.stamp(&bars[side as usize % 2], toward(centre, side, CELL / 2)));
    pen
}

/// The bar that marks a break, for a legend.
pub fn break_icon() -> Markup {
    icon(breaks(&[((0, CELL / 2), Side::Up)], false))
}

fn icon(mark: Markup) -> Markup {
    html! {
        svg.e2-mark viewBox="-60 -60 120 120" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true" {
            rect x="-60" y="-60" width="120" height="120" rx="20" fill="#3a4152" {}
            (mark)
        }
    }
}

/// A line with a contrasting edge, which shows on any motif.
fn cased(pen: &Pen, colour: &str, casing: &str, width: i32) -> Markup {
    html! { (strokes(pen, casing, width + 7)) (strokes(pen, colour, width)) }
}

fn outline(centres: &[Point]) -> Pen {
    let mut sorted = centres.to_vec();
    sorting::rising(&mut sorted);
    let edges = [Stamp::new("M -50 0 50 0"), Stamp::new("M 0 -50 0 50")];
    let mut pen = Pen::default();
    for &centre in centres {
        for side in Side::ALL {
            if sorted.binary_search(&toward(centre, side, CELL)).is_err() {
                pen.stamp(&edges[side as usize % 2], toward(centre, side, CELL / 2));
            }
        }
    }
    pen
}
