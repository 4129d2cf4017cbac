//! Where things lie in a picture, as it is cropped and turned.

use maud::{Markup, html};

use super::{CELL, LABELLED_MARGIN, PLAIN_MARGIN, Picture};
use crate::{
    puzzle::{Cell, Seam, Side, Size, Tile},
    search::Block,
    view::{
        lettering::Lettering,
        pen::{Pen, Point},
    },
};

/// The size that a picture asks for when nothing else sizes it.
const PIXELS_PER_CELL: i32 = 50;

impl Picture<'_> {
    /// The `<svg>` element round a drawing that is this large with its margins.
    pub(super) fn document(&self, (width, height): Point, drawing: Markup) -> Markup {
        let (margin, pixels) = (self.margin(), self.pixels((width, height)));
        html! {
            svg.e2-picture xmlns="http://www.w3.org/2000/svg"
                viewBox={ (-margin) " " (-margin) " " (width) " " (height) } width=(pixels.0) height=(pixels.1)
                stroke-linecap="round" stroke-linejoin="round"
                role="img" aria-hidden=[self.title.is_none().then_some("true")]
            {
                @if let Some(title) = &self.title { title { (title) } }
                (drawing)
            }
        }
    }

    pub(in crate::view) fn pixels(&self, (width, height): Point) -> Point {
        let across = self.width.unwrap_or(width * PIXELS_PER_CELL / CELL);
        (across, (height * across + width / 2) / width)
    }

    pub(super) fn margin(&self) -> i32 {
        if self.labels { LABELLED_MARGIN } else { PLAIN_MARGIN }
    }

    /// The width and height of the cells.
    pub(super) fn extent(&self) -> Point {
        let (width, height) = (self.window.width as i32 * CELL, self.window.height as i32 * CELL);
        if self.turns.is_multiple_of(2) { (width, height) } else { (height, width) }
    }

    /// The same with the margins.
    pub(in crate::view) fn outer_extent(&self) -> Point {
        let (width, height) = self.extent();
        (width + 2 * self.margin(), height + 2 * self.margin())
    }

    /// Where the window's own top left corner lies.
    fn origin(&self) -> Point {
        let (width, height) = self.extent();
        [(0, 0), (width, 0), (width, height), (0, height)][usize::from(self.turns)]
    }

    /// A cell's column and row in the window, which it may be outside.
    fn place(&self, cell: Cell) -> Point {
        let (column, row) = self.size().xy(cell);
        (column as i32 - self.window.x as i32, row as i32 - self.window.y as i32)
    }

    fn shows(&self, cell: Cell) -> bool {
        let (column, row) = self.place(cell);
        (0..self.window.width as i32).contains(&column) && (0..self.window.height as i32).contains(&row)
    }

    fn centre(&self, cell: Cell) -> Point {
        let (column, row) = self.place(cell);
        let upright = (column * CELL + CELL / 2, row * CELL + CELL / 2);
        let (x, y) = (0..self.turns).fold(upright, |(x, y), _| (-y, x));
        (self.origin().0 + x, self.origin().1 + y)
    }

    /// Of those that are shown.
    pub(super) fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().filter(|&&cell| self.shows(cell)).map(|&cell| self.centre(cell)).collect()
    }

    pub(super) fn tiles(&self) -> Vec<(Point, Tile)> {
        let shown = self.board.placed().filter(|&(cell, _)| self.shows(cell));
        shown.map(|(cell, tile)| (self.centre(cell), tile.turned(self.turns))).collect()
    }

    pub(super) fn number_places(&self) -> Vec<(Point, usize)> {
        let shown = self.numbers.iter().filter(|&&(cell, _)| self.shows(cell));
        shown.map(|&(cell, number)| (self.centre(cell), number)).collect()
    }

    pub(super) fn seam_place(&self, seam: Seam) -> (Point, Side) {
        (self.centre(seam.first), Side::ALL[(seam.side() as usize + usize::from(self.turns)) % 4])
    }

    /// Those on the window's edge too.
    pub(super) fn break_places(&self) -> Vec<(Point, Side)> {
        let shown = self.breaks.iter().filter(|seam| self.shows(seam.first) || self.shows(seam.second));
        shown.map(|&seam| self.seam_place(seam)).collect()
    }

    pub(super) fn overlay_transform(&self) -> Option<String> {
        let (x, y) = self.origin();
        (self.turns > 0).then(|| format!("translate({x} {y}) rotate({})", 90 * i32::from(self.turns)))
    }

    pub(super) fn grid(&self) -> Pen {
        let ((width, height), mut pen) = (self.extent(), Pen::default());
        (0..=width / CELL).for_each(|column| pen.line((column * CELL, 0), (0, height)));
        (0..=height / CELL).for_each(|row| pen.line((0, row * CELL), (width, 0)));
        pen
    }

    pub(super) fn rulers(&self) -> Pen {
        let (size, (width, height)) = (self.size(), self.extent());
        let (lettering, mut pen) = (Lettering::new(), Pen::default());
        let upright = self.turns.is_multiple_of(2);
        let Block { x: left, y: top, width: across, height: down } = self.window;
        let columns = (left..left + across).map(|column| ((column + 1).to_string(), column, upright));
        let rows = (top..top + down).map(|row| (Size::row_name(row), size.cell(0, row), !upright));
        for (name, cell, runs_along_top) in columns.chain(rows) {
            let ((x, y), gap) = (self.centre(cell), LABELLED_MARGIN / 2);
            let ends =
                if runs_along_top { [(x, -gap), (x, height + gap)] } else { [(-gap, y), (width + gap, y)] };
            ends.into_iter().for_each(|end| lettering.write(&mut pen, &name, end));
        }
        pen
    }
}
