//! A figure for a paper, and the part of the See panel that sets it up.

use maud::{Markup, html};

use super::{Scene, board::still_picture};
use crate::{
    explorer::{ExplorerError, Figure, Style},
    puzzle::{Position, Size},
};

/// In pixels. With the limit on the width, it keeps a PNG's pixels within 400 MB.
const MAX_HEIGHT: i32 = 12_000;

/// One `<svg>` element.
pub fn draw_figure(position: &Position, figure: &Figure) -> Result<Markup, ExplorerError> {
    if let Some(block) = figure.block {
        block.cells(position.size())?;
    }
    let picture = still_picture(position, &position.analysis(), &figure.look)
        .title(position.title())
        .cropped(figure.block)
        .width(figure.width);
    let (svg, extent) = match figure.style {
        Style::Colour => (picture.svg(), picture.outer_extent()),
        Style::Print => picture.printed(),
    };
    match picture.pixels(extent) {
        (_, height) if height > MAX_HEIGHT => Err(ExplorerError::TooHigh { height, limit: MAX_HEIGHT }),
        _ => Ok(svg),
    }
}

impl Scene<'_> {
    pub(super) fn figure_section(&self) -> Markup {
        let (figure, crops) = (self.explorer.figure(), self.explorer.crops_figure);
        let is_as_on_screen = figure.block.is_none() && figure.style == Style::Colour;
        html! {
            h2 { "Figure" }
            p.muted { "A picture for a paper, with the marks above and the board's turn." }
            div.row {
                label.inline {
                    "Style"
                    select data-command="figure-style" {
                        @for style in Style::ALL { option value=(style.name()) selected[style == figure.style] { (style.title()) } }
                    }
                }
            }
            div.row {
                label { input type="checkbox" checked[crops] data-command="figure-crop"; "Crop to the selection" }
                span.muted role="status" {
                    @if let Some(block) = figure.block {
                        (Size::place_name((block.x, block.y))) " to "
                        (Size::place_name((block.x + block.width - 1, block.y + block.height - 1)))
                    } @else if crops {
                        "Press Select, and drag over the board."
                    }
                }
            }
            div.row {
                button data-save="svg" { "Save SVG" }
                button data-save="png" { "Save PNG" }
            }
            @if !is_as_on_screen && let Ok(svg) = draw_figure(self.position, &figure) { div.figure-preview { (svg) } }
        }
    }
}
