//! A picture for paper: black lines on white, with no tint. Colours differ by the outlines of their emblems.

use maud::{Markup, html};

use super::{CELL, Picture, legend::Legend};
use crate::{
    puzzle::{Colour, GREY, Side},
    view::{
        lettering::{Lettering, strokes},
        marks::{BLACK, WHITE, printed_breaks},
        motif::{Detail, emblem, halves, numbers, on_sides, sides_by_colour},
        patch::tag_strokes,
        pen::{Pen, Point},
    },
};

/// The grey side of a piece.
const HATCHING: &str = "M -50 0 50 0 M -43 7 43 7 M -36 14 36 14 M -29 21 29 21";
const EMPTY_CELL: &str = "M -7 -7 7 7 M 7 -7 -7 7";
const FINE_LINE: i32 = 2;
const MIDDLE: Point = (0, 0);

impl Picture<'_> {
    /// The picture with a legend of all that it shows, and its width and height in its own units.
    pub(in crate::view) fn printed(&self) -> (Markup, Point) {
        let (mut legend, tiles) = (Legend::default(), self.tiles());
        let marks = self.printed_marks(&mut legend);

        let (width, height) = self.extent();
        let places = (0..height / CELL).flat_map(|row| (0..width / CELL).map(move |column| (column, row)));
        let centres = places.map(|(column, row)| (column * CELL + CELL / 2, row * CELL + CELL / 2));
        let empty = Pen::repeating(EMPTY_CELL, centres.filter(|&at| tiles.iter().all(|tile| tile.0 != at)));
        if !empty.is_empty() {
            legend.add_mark(fine(&Pen::repeating(EMPTY_CELL, [MIDDLE])), "empty");
        }

        let lettering = (self.faces.detail == Detail::Number).then(Lettering::new);
        let mut faces = Markup::default();
        for (colour, sides) in (0..).zip(sides_by_colour(&tiles)).filter(|(_, sides)| !sides.is_empty()) {
            faces.0 += &face(colour, &sides, lettering.as_ref()).0;
            if colour == GREY {
                legend.add_mark(face(GREY, &[((0, CELL / 2 - 10), Side::Up)], None), "grey");
            } else if lettering.is_none() {
                legend.add_colour(face(colour, &halves(MIDDLE), None), colour);
            }
        }

        let (tags, digits) = tag_strokes(&self.number_places());
        let (margin, board) = (self.margin(), self.outer_extent());
        let (keys, (outer_width, legend_height)) = legend.laid_out(board.0);
        let outer = (outer_width, board.1 + legend_height);
        let drawing = html! {
            rect x=(-margin) y=(-margin) width=(outer.0) height=(outer.1) fill=(WHITE) {}
            g transform={ "translate(" ((outer.0 - board.0) / 2) ")" } {
                (faces)
                (fine(&empty))
                (fine(&self.grid()))
                @if self.labels { (strokes(&self.rulers(), BLACK, 3)) }
                g.e2-marks { (marks) }
                (strokes(&tags, BLACK, 36)) (strokes(&tags, WHITE, 32)) (strokes(&digits, BLACK, 3))
            }
            g.e2-legend transform={ "translate(" (-margin) " " (board.1 - margin) ")" } { (keys) }
        };
        (self.document(outer, drawing), outer)
    }

    fn printed_marks(&self, legend: &mut Legend) -> Markup {
        let (breaks, mut marks) = (self.break_places(), Markup::default());
        if !breaks.is_empty() {
            legend.add_mark(printed_breaks(&halves(MIDDLE)[..1]), "break");
        }
        for (mark, cells) in &self.marks {
            let centres = self.centres(cells);
            if !centres.is_empty()
                && let Some(((drawing, name), (sample, _))) =
                    mark.printed(&centres).zip(mark.printed(&[MIDDLE]))
            {
                marks.0 += &drawing.0;
                legend.add_mark(sample, name);
            }
        }
        html! { (marks) (printed_breaks(&breaks)) }
    }
}

fn fine(pen: &Pen) -> Markup {
    strokes(pen, BLACK, FINE_LINE)
}

/// Given lettering, a colour is drawn as its number.
fn face(colour: Colour, sides: &[(Point, Side)], lettering: Option<&Lettering>) -> Markup {
    match lettering {
        _ if colour == GREY => fine(&on_sides(HATCHING, sides)),
        Some(lettering) => numbers(lettering, colour, sides, BLACK),
        None => fine(&on_sides(&emblem(colour), sides)),
    }
}
