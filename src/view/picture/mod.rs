//! A board as standalone SVG: no ids, fonts or style sheets, so every renderer draws it alike.

mod layout;
mod legend;
mod print;

use maud::{Markup, html};

use super::{
    Mark,
    lettering::strokes,
    marks,
    motif::{Detail, Faces},
    patch,
};
use crate::{
    puzzle::{Analysis, Board, Cell, Colour, Puzzle, Seam, Size},
    search::Block,
};

/// The side of a cell in a picture's units. The first cell's corner is at 0, 0.
pub const CELL: i32 = 100;

const PLAIN_MARGIN: i32 = 12;
pub(crate) const LABELLED_MARGIN: i32 = 52;

/// ```
/// use edgewise::{puzzle::{Puzzle, gallery}, view::Picture};
///
/// let board = gallery::find("pejic-465").unwrap().board();
/// let svg = Picture::scored(&board, &Puzzle::official()).labels(true).svg().into_string();
/// assert!(svg.starts_with("<svg"));
/// ```
#[must_use]
pub struct Picture<'a> {
    board: &'a Board,
    title: Option<String>,
    /// The cells that are drawn.
    window: Block,
    /// In pixels.
    width: Option<i32>,
    turns: u8,
    labels: bool,
    in_patches: bool,
    faces: Faces,
    numbers: Vec<(Cell, usize)>,
    breaks: Vec<Seam>,
    marks: Vec<(Mark, Vec<Cell>)>,
    overlay: Markup,
}

impl<'a> Picture<'a> {
    /// The pieces alone.
    pub fn new(board: &'a Board) -> Picture<'a> {
        Picture {
            board,
            title: None,
            window: Block { x: 0, y: 0, width: board.size().width(), height: board.size().height() },
            width: None,
            turns: 0,
            labels: false,
            in_patches: false,
            faces: Faces::default(),
            numbers: Vec::new(),
            breaks: Vec::new(),
            marks: Vec::new(),
            overlay: Markup::default(),
        }
    }

    /// The usual picture: breaks, faults, pins and the clues that are kept.
    pub fn scored(board: &'a Board, puzzle: &Puzzle) -> Picture<'a> {
        let analysis = Analysis::new(board, puzzle);
        Picture::new(board)
            .breaks(&analysis.breaks)
            .faults(&analysis)
            .pins(puzzle)
            .mark(Mark::Clue, analysis.clues)
    }

    /// What a screen reader says. A picture without one is hidden from screen readers.
    pub fn title(mut self, title: &str) -> Self {
        // XML cannot hold control characters, even escaped.
        let is_xml = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
        self.title = Some(title.chars().filter(is_xml).collect());
        self
    }

    /// Turns the whole picture clockwise. Cells keep their names, and lettering stays upright.
    pub fn turned(mut self, quarter_turns: u8) -> Self {
        self.turns = quarter_turns % 4;
        self
    }

    /// Only this block of the board, which must lie on it. Cells keep their names.
    pub(super) fn cropped(mut self, block: Option<Block>) -> Self {
        self.window = block.unwrap_or(self.window);
        self
    }

    /// The width that it asks for, in pixels.
    pub(super) fn width(mut self, pixels: Option<i32>) -> Self {
        self.width = pixels;
        self
    }

    /// Row letters and column numbers round the board.
    pub fn labels(mut self, shown: bool) -> Self {
        self.labels = shown;
        self
    }

    /// Colour numbers in place of emblems.
    pub fn colour_numbers(mut self, shown: bool) -> Self {
        self.faces.detail = Detail::numbers_if(shown);
        self
    }

    /// Dim grounds and bold breaks, for a picture too small to show emblems.
    pub fn thumbnail(mut self) -> Self {
        self.faces.detail = Detail::Nothing;
        self
    }

    /// For a page that redraws it often, and fills in the patches.
    pub(super) fn in_patches(mut self) -> Self {
        self.in_patches = true;
        self
    }

    /// Fades every other colour.
    pub fn pick_out(mut self, colour: Option<Colour>) -> Self {
        self.faces.picked = colour;
        self
    }

    /// A number in the middle of each of these cells.
    pub fn numbers(mut self, numbers: impl IntoIterator<Item = (Cell, usize)>) -> Self {
        self.numbers.extend(numbers);
        self
    }

    /// Each piece's number in the puzzle, from 1.
    pub fn piece_numbers(self, puzzle: &Puzzle) -> Self {
        let pieces = puzzle.identify(self.board);
        self.numbers(pieces.into_iter().flatten().map(|placed| (placed.cell, placed.piece + 1)))
    }

    /// Draws a red bar on each of these seams.
    pub fn breaks(mut self, seams: &[Seam]) -> Self {
        self.breaks.extend(seams);
        self
    }

    /// Marks each cell that makes the board illegal.
    pub fn faults(self, analysis: &Analysis) -> Self {
        let rim = analysis.rim_faults.iter().map(|(cell, _)| cell);
        let surplus = analysis.overused.iter().flatten().chain(&analysis.foreign);
        self.mark(Mark::Fault, rim.chain(surplus).chain(&analysis.pins_lost).copied())
    }

    /// Marks the cells that the puzzle pins.
    pub fn pins(self, puzzle: &Puzzle) -> Self {
        self.mark(Mark::Pin, puzzle.pins().iter().map(|pin| pin.cell))
    }

    /// Draws a mark on each of these cells.
    pub fn mark(mut self, mark: Mark, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        self.marks.insert(self.marks.partition_point(|(other, _)| *other <= mark), (mark, cells));
        self
    }

    /// SVG to draw over everything else, in units of [`CELL`]. It turns with the picture.
    pub fn overlay(mut self, overlay: Markup) -> Self {
        self.overlay = overlay;
        self
    }

    /// The finished picture, as one `<svg>` element.
    pub fn svg(&self) -> Markup {
        let (width, height) = self.extent();
        let (margin, (outer_width, outer_height)) = (self.margin(), self.outer_extent());
        let is_thumbnail = self.faces.detail == Detail::Nothing;
        let tiles = self.tiles();
        self.document((outer_width, outer_height), html! {
            rect.e2-tray x=(-margin) y=(-margin) width=(outer_width) height=(outer_height)
                rx=(margin.min(24)) fill="#1b2030" {}
            rect.e2-cells width=(width) height=(height) fill="#2d3447" {}
            g opacity=[is_thumbnail.then_some(".5")] {
                @if self.in_patches { (patch::tile_patches(self.faces, &tiles)) } @else { (self.faces.draw(&tiles)) }
            }
            path d=(self.grid()) fill="none" stroke="#11141d" stroke-width="4" stroke-opacity=".8" {}
            g { @if self.labels { (strokes(&self.rulers(), "#b4bdd2", 3)) } }
            g.e2-marks {
                (self.cell_marks())
                g { (marks::breaks(&self.break_places(), is_thumbnail)) }
            }
            g.e2-numbers { @if !self.numbers.is_empty() { (self.number_tags()) } }
            g transform=[self.overlay_transform()] { (self.overlay) }
        })
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn cell_marks(&self) -> Markup {
        html! {
            @for (mark, cells) in &self.marks {
                g { @if !cells.is_empty() { (mark.draw(&self.centres(cells))) } }
            }
        }
    }

    fn number_tags(&self) -> Markup {
        let numbers = self.number_places();
        if self.in_patches { patch::tag_patches(&numbers) } else { patch::tags(&numbers) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Recipe, Side, gallery};

    fn oblong() -> Board {
        Recipe { size: Size::new(3, 2).unwrap(), colours: 4, framed: false, seed: 1 }
            .generate()
            .unwrap()
            .solution
    }

    #[test]
    fn a_picture_refers_to_nothing_outside_itself() {
        let (board, puzzle) = (gallery::find("pejic-465").unwrap().board(), Puzzle::named("five").unwrap());
        let picture =
            Picture::scored(&board, &puzzle).labels(true).piece_numbers(&puzzle).colour_numbers(true);
        let svg = picture.svg().into_string();
        for reference in [" id=", "href", "url(", "<text", "<style"] {
            assert!(!svg.contains(reference), "{reference}");
        }
    }

    #[test]
    fn a_title_stays_text() {
        let svg = Picture::new(&oblong()).title("<b>&\u{1}").svg().into_string();
        assert!(svg.contains("<title>&lt;b&gt;&amp;</title>"));
    }

    #[test]
    fn turning_carries_cells_and_seams_round() {
        let board = oblong();
        let first_seam = |turns| Picture::new(&board).turned(turns).seam_place(Seam { first: 0, second: 1 });
        assert_eq!(first_seam(0), ((50, 50), Side::Right));
        assert_eq!(first_seam(1), ((150, 50), Side::Down));
        assert_eq!(first_seam(2), ((250, 150), Side::Left));
        assert_eq!(first_seam(3), ((50, 250), Side::Up));
    }
}
