//! `e2 convert`

use std::process::ExitCode;

use anyhow::{Context, bail};
use edgewise::{
    formats::{OpenedBoard, Report, write},
    puzzle::Puzzle,
    view::Picture,
};
use resvg::{tiny_skia, usvg};

use crate::{input, output};

/// Pixels of a PNG for each pixel of the SVG.
const PNG_SCALE: f32 = 2.0;

/// Write a board in another format, or draw it
#[derive(clap::Args)]
#[command(after_help = "A board that is not legal is converted too, with a warning.

Examples:
  e2 convert mail.txt --to link
  e2 convert pejic-465 --to png -o pejic-465.png
  e2 convert grid.txt --puzzle pieces.txt --to json > board.json")]
pub struct Arguments {
    /// A gallery name, a link, a file, or - for standard input
    board: String,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    destination: output::Destination,
    /// Print one JSON object, with the result under the format's name
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A link to the viewer at e2.bucas.name
    Link,
    /// Board JSON, with the puzzle and its pins
    Json,
    /// A table with a row for each cell
    Csv,
    /// Rows of id/rot
    Grid,
    /// A picture, with breaks and faults marked
    Svg,
    /// The same picture in pixels
    Png,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let opened = arguments.puzzle.board(&arguments.board, arguments.puzzle.open()?.as_ref())?;
    let (board, puzzle, name) = (&opened.board, &opened.puzzle, opened.name.as_deref());
    for fault in Report::new(board, puzzle).faults {
        output::message(&format!("warning: not legal: {}", fault.message));
    }
    let wrap = |key: &str, text: String| {
        if arguments.json { serde_json::json!({ key: text }).to_string() } else { text }
    };
    let text = match arguments.to {
        Format::Link => wrap("link", write::link(board, puzzle, name)?),
        Format::Json => write::board_json(board, puzzle, name),
        Format::Csv => wrap("csv", write::csv(board, puzzle, name)),
        Format::Grid => wrap("grid", write::grid(board, puzzle)?),
        Format::Svg => wrap("svg", svg(&opened)),
        Format::Png if arguments.json => bail!("a PNG is not text, so --json cannot hold it"),
        Format::Png if arguments.destination.is_terminal() => bail!("a PNG is not text: give -o FILE"),
        Format::Png => return arguments.destination.write(&png(&svg(&opened))?).map(|()| ExitCode::SUCCESS),
    };
    arguments.destination.write(format!("{}\n", text.trim_end()).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn svg(opened: &OpenedBoard) -> String {
    let title = opened.name.as_deref().unwrap_or("Untitled board");
    // The page pins the clues that a gallery board keeps.
    let is_from_gallery = opened.credit.is_some() && opened.puzzle == Puzzle::official();
    let puzzle =
        if is_from_gallery { &opened.puzzle.with_clues_kept_by(&opened.board) } else { &opened.puzzle };
    Picture::scored(&opened.board, puzzle).labels(true).title(title).svg().into_string()
}

fn png(svg: &str) -> anyhow::Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default())?;
    let size = tree.size().to_int_size().scale_by(PNG_SCALE);
    let pixels = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.context("the picture has no size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
