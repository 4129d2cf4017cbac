//! The legend under a printed picture: the marks, then the colours, in lines that fit its width.

use maud::{Markup, html};

use crate::{
    puzzle::Colour,
    view::{
        lettering::{Lettering, strokes},
        marks::BLACK,
        pen::{Pen, Point},
    },
};

/// A sample is as large as on the board.
const SAMPLE: i32 = 112;
const PADDING: i32 = 12;
/// Under a narrower picture, the legend would run to many lines.
const MIN_WIDTH: i32 = 520;
/// With its number. Eleven fit under the official board, which has twice as many.
const COLOUR_KEY: i32 = 150;

/// A drawing about the origin, and what it stands for.
type Key = (Markup, String);

#[derive(Default)]
pub(super) struct Legend {
    marks: Vec<Key>,
    colours: Vec<Key>,
}

impl Legend {
    pub fn add_mark(&mut self, sample: Markup, name: &str) {
        self.marks.push((
            html! { rect x="-50" y="-50" width="100" height="100" fill="none" stroke=(BLACK) {} (sample) },
            name.into(),
        ));
    }

    pub fn add_colour(&mut self, sample: Markup, colour: Colour) {
        self.colours.push((sample, colour.to_string()));
    }

    /// From the origin down, under a picture of this width. Also gives the width and height that it takes.
    pub fn laid_out(&self, picture_width: i32) -> (Markup, Point) {
        let width = picture_width.max(MIN_WIDTH);
        let (lettering, mut names) = (Lettering::new(), Pen::default());
        let (mut samples, mut bottom) = (Markup::default(), PADDING);
        for (keys, are_colours) in [(&self.marks, false), (&self.colours, true)] {
            let (mut left, longest) =
                (width, keys.iter().map(|(_, name)| Lettering::width(name)).fold(0, i32::max));
            for (sample, name) in keys {
                let length = Lettering::width(name);
                // An emblem is smaller than a cell.
                let (side, room) =
                    if are_colours { (92, COLOUR_KEY) } else { (SAMPLE, SAMPLE + longest + 50) };
                if left + room > width {
                    (left, bottom) = (3 * PADDING, bottom + side);
                }
                let middle = bottom - side / 2;
                samples.0 +=
                    &html! { g transform={ "translate(" (left + side / 2) " " (middle) ")" } { (sample) } }.0;
                lettering.write(
                    &mut names,
                    name,
                    (left + side + length / 2 + if are_colours { 0 } else { PADDING }, middle),
                );
                left += room;
            }
        }
        (html! { (samples) (strokes(&names, BLACK, 3)) }, (width, bottom + PADDING))
    }
}
