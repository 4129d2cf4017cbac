//! Digits and capitals as strokes, so that a picture looks the same wherever it is drawn, fonts or none.

use maud::{Markup, html};

use super::pen::{Pen, Point, Stamp};

const GLYPH_WIDTH: i32 = 12;
const GLYPH_HEIGHT: i32 = 22;
const ADVANCE: i32 = 18;

/// 0 to 9, then A to Z.
const GLYPHS: [&str; 36] = [
    "M 0 6 C 6 12 6 12 16 C 6 0 16 Z",
    "M 2 4 7 0 7 22",
    "M 0 5 Q 1 0 6 0 Q 12 0 12 6 Q 12 10 0 22 12 22",
    "M 0 3 Q 2 0 6 0 C 5 6 10 C 6 6 22 Q 2 22 0 19",
    "M 10 22 10 0 -1 16 13 16",
    "M 11 0 2 0 1 10 Q 12 6 12 15 Q 12 22 6 22 Q 2 22 0 19",
    "M 9 0 Q 0 4 0 16 O 6 6 16",
    "M 0 0 12 0 4 22",
    "O 5 6 5 O 6 6 16",
    "M 3 22 Q 12 18 12 6 O 6 6 6",
    "M -2 22 6 0 14 22 M 1 15 11 15",
    "M 0 10 6 10 W 5 6 0 0 0 0 22 7 22 W 6 7 10",
    "M 13 3 Q 11 0 7 0 Q -1 0 -1 11 Q -1 22 7 22 Q 11 22 13 19",
    "M 0 0 4 0 Q 13 0 13 11 Q 13 22 4 22 0 22 Z",
    "M 12 0 0 0 0 22 12 22 M 0 11 10 11",
    "M 12 0 0 0 0 22 M 0 11 10 11",
    "M 13 3 Q 11 0 7 0 Q -1 0 -1 11 Q -1 22 7 22 Q 14 22 14 12 8 12",
    "M 0 0 0 22 M 13 0 13 22 M 0 11 13 11",
    "M 6 0 6 22 M 2 0 10 0 M 2 22 10 22",
    "M 11 0 11 16 Q 11 22 5 22 Q 1 22 0 18",
    "M 0 0 0 22 M 12 0 0 13 M 4 9 13 22",
    "M 1 0 1 22 12 22",
    "M -2 22 -2 0 6 14 14 0 14 22",
    "M 0 22 0 0 13 22 13 0",
    "M 6 0 Q 14 0 14 11 Q 14 22 6 22 Q -2 22 -2 11 Q -2 0 6 0",
    "M 0 22 0 0 7 0 C 6 7 12 0 12",
    "M 6 0 Q 14 0 14 11 Q 14 22 6 22 Q -2 22 -2 11 Q -2 0 6 0 M 8 16 14 24",
    "M 0 22 0 0 6 0 C 6 6 12 0 12 M 6 12 13 22",
    "M 12 3 Q 10 0 6 0 Q 0 0 0 5 Q 0 9 6 11 Q 12 13 12 17 Q 12 22 6 22 Q 2 22 0 19",
    "M -1 0 13 0 M 6 0 6 22",
    "M 0 0 0 16 W 6 12 16 12 0",
    "M -1 0 6 22 13 0",
    "M -4 0 1 22 6 6 11 22 16 0",
    "M 0 0 12 22 M 12 0 0 22",
    "M -1 0 6 12 13 0 M 6 12 6 22",
    "M 0 0 12 0 0 22 12 22",
];

pub(crate) struct Lettering([Stamp; 36]);

impl Lettering {
    pub fn new() -> Lettering {
        Lettering(GLYPHS.map(Stamp::new))
    }

    pub fn width(text: &str) -> i32 {
        ADVANCE * (text.len() as i32 - 1) + GLYPH_WIDTH
    }

    /// Centred on the point. Any other sign is left as a space.
    pub fn write(&self, pen: &mut Pen, text: &str, (x, y): Point) {
        let left = x - Lettering::width(text) / 2;
        for (place, letter) in (0..).zip(text.chars()) {
            let Some(glyph) = letter.to_digit(36) else { continue };
            pen.stamp(&self.0[glyph as usize], (left + place * ADVANCE, y - GLYPH_HEIGHT / 2));
        }
    }
}

/// A path of round-ended strokes; nothing if the pen is empty.
pub(crate) fn strokes(pen: &Pen, colour: &str, width: i32) -> Markup {
    html! {
        @if !pen.is_empty() {
            path d=(pen) fill="none" stroke=(colour) stroke-width=(width) {}
        }
    }
}
