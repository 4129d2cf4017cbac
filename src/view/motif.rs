//! The motif of each colour: a background, an ink and an emblem.
//!
//! A side of a piece is a triangle that holds half an emblem, so a matched seam shows a whole one.

use maud::{Markup, html};

use super::{
    CELL,
    lettering::{Lettering, strokes},
    pen::{Pen, Point, Stamp},
};
use crate::puzzle::{Colour, GREY, MAX_COLOURS, Side, Tile};

/// Half emblems, about the middle of a piece's top side.
const EMBLEMS: [&str; 22] = [
    "M -38 0 Q -6 6 0 38 Q 6 6 38 0 Z",
    "M -27 0 W 27 27 0 15 0 C 15 -15 0 Z",
    "M 0 0 Q -26 2 -22 22 Q -2 26 0 0 Q 2 26 22 22 Q 26 2 0 0 Z",
    "M -35 0 -20 15 -5 0 Z M 5 0 20 15 35 0 Z M 0 5 -15 20 0 35 15 20 Z",
    "M -29 0 -29 8 -8 8 -8 29 8 29 8 8 29 8 29 0 Z",
    "M -34 0 -14 6 -21 21 -6 14 0 34 6 14 21 21 14 6 34 0 Z",
    "M -30 0 W 13 -12 12 W 13 0 30 W 13 12 12 W 13 30 0 Z",
    "M -28 0 W 28 28 0 21 0 C 21 -21 0 Z M -11 0 W 11 11 0 Z",
    "M 0 0 -33 0 -18 18 Z M 0 0 0 33 18 18 Z",
    "M -11 0 W 11 11 0 Z O 6 -23 10 O 6 -10 23 O 6 10 23 O 6 23 10",
    "M -38 0 0 38 38 0 27 0 0 27 -27 0 Z M -13 0 0 13 13 0 Z",
    "M -10 0 -25 15 -15 25 0 10 15 25 25 15 10 0 Z",
    "M -23 0 W 23 23 0 Z",
    "M -28 0 W 28 28 0 C 18 -8 0 Z",
    "M -20 0 -20 20 20 20 20 0 10 0 10 10 -10 10 -10 0 Z",
    "O 10 -13 13 O 10 13 13",
    "M -36 0 Q 0 42 36 0 10 0 C 10 -10 0 Z",
    "M -5 0 -5 29 W 5 5 29 5 0 Z M -22 0 -22 14 W 5 -12 14 -12 0 Z M 12 0 12 14 W 5 22 14 22 0 Z",
    "M -30 0 W 9 -20 8 W 9 -8 20 W 9 8 20 W 9 20 8 W 9 30 0 10 0 C 10 -10 0 Z",
    "M -30 0 0 30 30 0 Z",
    "M -14 0 -14 6 -27 6 -27 14 -14 14 -14 27 -6 27 -6 14 6 14 6 27 14 27 14 14 27 14 27 6 14 6 14 0 \
     6 0 6 6 -6 6 -6 0 Z",
    "M -2 0 -18 24 18 24 2 0 Z",
];

/// Past the 22nd colour the emblems come round again, with one of these at the triangle's tip or feet.
const TRIMS: [&str; 3] = ["", "M -9 41 0 50 9 41 Z", "M -50 0 -39 11 -39 0 Z M 50 0 39 11 39 0 Z"];

/// Ground and ink. The five deep ones come first, as the frame's colours do, so the frame reads as one.
/// None is the pure red of a break.
const PAINTS: [(&str, &str); 22] = [
    ("#1f3a6e", "#e3bf5f"),
    ("#7a2442", "#d899a9"),
    ("#17594a", "#80c3a1"),
    ("#4b2f83", "#b09adb"),
    ("#6b3f1d", "#d4995d"),
    ("#f4c542", "#b27924"),
    ("#3f8fd8", "#c3ddf5"),
    ("#f6ecd4", "#d78e75"),
    ("#57a85c", "#c9e5bb"),
    ("#ee8a3c", "#fbdab8"),
    ("#a9dcee", "#528aae"),
    ("#c25b9e", "#efc5df"),
    ("#1fa39c", "#136567"),
    ("#f5b5c4", "#bb5e7b"),
    ("#c5da6a", "#708d3a"),
    ("#8a6fd1", "#e1d1be"),
    ("#cf6552", "#f3cab9"),
    ("#d6c6f2", "#856fbc"),
    ("#3a5fc0", "#9cc3ef"),
    ("#a8e4c6", "#4d9c83"),
    ("#d2ab78", "#85623e"),
    ("#87862f", "#ddd798"),
];

const GREY_GROUND: &str = "#6b7280";
const TRIANGLE: &str = "M -50 0 50 0 0 50 Z";
const DARK_INK: &str = "#14171f";

/// A colour's ground and ink. Each round of the emblems pairs them with other paints.
fn paint(colour: Colour) -> (&'static str, &'static str) {
    let Some(index) = usize::from(colour).checked_sub(1) else { return (GREY_GROUND, "#fff") };
    PAINTS[(index + 7 * (index / EMBLEMS.len())) % PAINTS.len()]
}

pub(super) fn emblem(colour: Colour) -> String {
    let index = usize::from(colour) - 1;
    [EMBLEMS[index % EMBLEMS.len()], TRIMS[index / EMBLEMS.len()]].join(" ")
}

/// Black or white, whichever reads better on a ground.
fn lettering_ink(ground: &str) -> &'static str {
    let [_, red, green, blue] = u32::from_str_radix(&ground[1..], 16).unwrap_or_default().to_be_bytes();
    let brightness = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    if brightness > 1250 { DARK_INK } else { "#fff" }
}

/// The point this far from a cell's centre, toward one of its sides.
pub(super) fn toward((x, y): Point, side: Side, distance: i32) -> Point {
    let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side as usize];
    (x + dx * distance, y + dy * distance)
}

/// What is drawn on a side's ground.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Detail {
    #[default]
    Emblem,
    Number,
    Nothing,
}

impl Detail {
    pub fn numbers_if(numbered: bool) -> Detail {
        if numbered { Detail::Number } else { Detail::Emblem }
    }
}

/// How the sides of pieces are drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Faces {
    pub detail: Detail,
    /// Every other colour fades.
    pub picked: Option<Colour>,
}

impl Faces {
    /// Tiles, each about its centre, as two paths a colour.
    pub fn draw(self, tiles: &[(Point, Tile)]) -> Markup {
        let sides_of = sides_by_colour(tiles);
        let lettering = (self.detail == Detail::Number).then(Lettering::new);
        html! {
            @for (colour, sides) in (0..).zip(&sides_of).filter(|(_, sides)| !sides.is_empty()) {
                @let (ground, ink) = paint(colour);
                g opacity=[self.picked.is_some_and(|picked| picked != colour).then_some(".16")] {
                    path d=(on_sides(TRIANGLE, sides)) fill=(ground) {}
                    @match &lettering {
                        _ if colour == GREY || self.detail == Detail::Nothing => {},
                        Some(lettering) => (numbers(lettering, colour, sides, lettering_ink(ground))),
                        None => path d=(on_sides(&emblem(colour), sides)) fill=(ink) {},
                    }
                }
            }
        }
    }
}

/// For each colour from grey on, the centre and the side of each tile that shows it.
pub(super) fn sides_by_colour(tiles: &[(Point, Tile)]) -> Vec<Vec<(Point, Side)>> {
    let mut sides_of = vec![Vec::new(); usize::from(MAX_COLOURS) + 1];
    for &(centre, tile) in tiles {
        Side::ALL.into_iter().for_each(|side| sides_of[usize::from(tile[side])].push((centre, side)));
    }
    sides_of
}

pub(super) fn on_sides(source: &str, sides: &[(Point, Side)]) -> Pen {
    let mut stamps = [const { None }; 4];
    let mut pen = Pen::default();
    for &(centre, side) in sides {
        let stamp = stamps[side as usize].get_or_insert_with(|| Stamp::turned(source, side as u8));
        pen.stamp(stamp, toward(centre, side, CELL / 2));
    }
    pen
}

/// Written on a finer grid and scaled down, so that the numbers either side of a seam stand apart.
pub(super) fn numbers(lettering: &Lettering, colour: Colour, sides: &[(Point, Side)], ink: &str) -> Markup {
    let (text, mut pen) = (colour.to_string(), Pen::default());
    for &(centre, side) in sides {
        let (x, y) = toward(centre, side, 29);
        lettering.write(&mut pen, &text, (x * 5 / 4, y * 5 / 4));
    }
    html! { g transform="scale(.8)" { (strokes(&pen, ink, 4)) } }
}

/// One piece, for a list or a panel. It is decoration: name the piece beside it.
pub fn piece(tile: Tile, numbered: bool) -> Markup {
    html! {
        svg.e2-piece viewBox="-50 -50 100 100" stroke-linecap="round" aria-hidden="true" {
            (Faces { detail: Detail::numbers_if(numbered), picked: None }.draw(&[((0, 0), tile)]))
        }
    }
}

/// The two sides that meet at a point.
pub(super) fn halves((x, y): Point) -> [(Point, Side); 2] {
    [((x, y + CELL / 2), Side::Up), ((x, y - CELL / 2), Side::Down)]
}

/// One whole motif, as two matched sides show it. It is decoration: name the colour beside it.
pub fn motif(colour: Colour) -> Markup {
    let (ground, ink) = paint(colour);
    let halves = halves((0, 0));
    html! {
        svg.e2-motif viewBox="-50 -50 100 100" aria-hidden="true" {
            path d=(on_sides(TRIANGLE, &halves)) fill=(ground) {}
            @if colour != GREY {
                path d=(on_sides(&emblem(colour), &halves)) fill=(ink) {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_colour_has_a_shape_of_its_own() {
        let shapes: BTreeSet<String> = (1..=MAX_COLOURS).map(emblem).collect();
        assert_eq!(shapes.len(), usize::from(MAX_COLOURS));
    }

    #[test]
    fn colours_that_share_an_emblem_differ_in_paint() {
        for colour in 1..=MAX_COLOURS {
            assert!((colour..=MAX_COLOURS).step_by(22).skip(1).all(|other| paint(other) != paint(colour)));
        }
    }
}
