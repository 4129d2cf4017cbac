//! A puzzle's pieces on paper, to print and cut out.

use maud::{DOCTYPE, Markup, html};

use super::{
    CELL,
    lettering::{Lettering, strokes},
    motif::Faces,
    pen::Pen,
};
use crate::puzzle::{Puzzle, Tile};

/// 180 mm of pieces fits across A4 and US Letter alike.
const PIECES_PER_ROW: usize = 8;
const STYLE: &str = "@page{margin:12mm}body{width:180mm;margin:8mm auto;font:11pt system-ui,sans-serif}\
                     h1{font-size:15pt;margin:0}svg{display:block;break-inside:avoid}";

/// A whole HTML document. Each row of pieces is its own picture, so that no page break cuts a piece.
pub fn sheet(puzzle: &Puzzle, title: &str) -> Markup {
    let lettering = Lettering::new();
    html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (title) } style { (STYLE) } }
            body {
                h1 { (title) }
                p {
                    (puzzle.pieces().len()) " pieces for a " (puzzle.size().to_string()) " board. "
                    "Cut along the lines, then lay them so that touching sides match and grey faces the rim."
                }
                @if !puzzle.pins().is_empty() {
                    p {
                        "Pinned: "
                        @for (index, pin) in puzzle.pins().iter().enumerate() {
                            @if index > 0 { "; " }
                            "piece " (pin.piece + 1) " at " (puzzle.size().cell_name(pin.cell))
                            (["", ", turned right", ", upside down", ", turned left"][usize::from(pin.turns)])
                        }
                        "."
                    }
                }
                @for (index, pieces) in puzzle.pieces().chunks(PIECES_PER_ROW).enumerate() {
                    (row(pieces, index * PIECES_PER_ROW + 1, &lettering))
                }
            }
        }
    }
}

fn row(pieces: &[Tile], first_number: usize, lettering: &Lettering) -> Markup {
    let tiles: Vec<_> =
        (0..).zip(pieces).map(|(place, &tile)| ((place * CELL + CELL / 2, CELL / 2), tile)).collect();
    let centres = || tiles.iter().map(|&(centre, _)| centre);
    // The numbers are written on a grid twice as fine, to come out at half size.
    let mut digits = Pen::default();
    for (number, (x, y)) in (first_number..).zip(centres()) {
        lettering.write(&mut digits, &number.to_string(), (2 * x, 2 * y));
    }
    let cuts = Pen::repeating("M -50 -50 50 -50 50 50 -50 50 Z", centres());
    html! {
        svg viewBox={ "0 0 " (PIECES_PER_ROW as i32 * CELL) " " (CELL) } width="180mm" height="22.5mm"
            stroke-linecap="round" stroke-linejoin="round" role="img"
            aria-label={ "Pieces " (first_number) " to " (first_number + pieces.len() - 1) }
        {
            (Faces::default().draw(&tiles))
            (strokes(&Pen::repeating("M -10 0 10 0", centres()), "#fff", 18))
            g transform="scale(.5)" { (strokes(&digits, "#000", 3)) }
            (strokes(&cuts, "#000", 1))
        }
    }
}
