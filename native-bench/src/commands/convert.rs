//! `e2 convert`

use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::builder::{PossibleValue, PossibleValuesParser};
use edgewise::{explorer::Figure, formats::Format, view::explorer::draw_figure};
use resvg::{tiny_skia, usvg};

use crate::{input, output};

/// Pixels of a PNG for each pixel of the SVG, where no size is given.
const PNG_SCALE: f32 = 2.0;

/// Write a board in another format, or draw it
#[derive(clap::Args)]
#[command(
    after_help = "A board that is not legal is converted too, with a warning. So is one whose pins or unused
pieces the format cannot hold. The flags for pictures are refused with any other format; to turn the
board itself, use --rotate.

Examples:
  e2 convert mail.txt --to link
  e2 convert pejic-465 --to png -o pejic-465.png
  e2 convert jef-466 --style print --block 9,3,7,13 --turn 1 --size 1200 -o ending.png
  e2 convert palimpsest-463 --show breaks,labels,paying-two --order spiral-in --to svg
  e2 convert grid.txt --puzzle pieces.txt --to json > board.json"
)]
pub struct Arguments {
    /// A gallery name, a link, a file, or - for standard input
    board: String,
    /// The format to write; a picture needs none if the file's name ends in .svg or .png
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: Option<String>,
    #[command(flatten)]
    destination: output::Destination,
    /// Print one JSON object, with the result under the format's name
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
    #[command(flatten)]
    picture: PictureArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures (svg and png only)")]
struct PictureArguments {
    /// Clockwise quarter turns, 0 to 3; cells keep their names
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    turn: Option<String>,
    /// With commas between them, any of breaks, pins, labels, piece-numbers, colour-numbers, touching-two,
    /// paying-two; or none [default: breaks,pins,labels]
    #[arg(long, value_name = "MARKS")]
    show: Option<String>,
    /// The fill order in which cells pay for breaks, for paying-two [default: row-major]
    #[arg(long, value_name = "O")]
    order: Option<String>,
    /// Draw only this rectangle of the unturned board; X and Y count from 0
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    block: Option<String>,
    /// Draw only the rectangle round these cells, such as K11-P16
    #[arg(long, value_name = "CELLS", conflicts_with = "block")]
    cells: Option<String>,
    /// colour, or print: black and white, with a legend [default: colour]
    #[arg(long, value_name = "STYLE")]
    style: Option<String>,
    /// The width in pixels [default: 50 a cell for svg, 100 for png]
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    size: Option<String>,
}

impl PictureArguments {
    /// Each flag that was given, with its value.
    fn given(&self) -> Vec<(&str, &str)> {
        let PictureArguments { turn, show, order, block, cells, style, size } = self;
        let flags = [
            ("turn", turn),
            ("show", show),
            ("order", order),
            ("block", block),
            ("cells", cells),
            ("style", style),
            ("size", size),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?))).collect()
    }
}

impl Arguments {
    fn format(&self) -> anyhow::Result<&str> {
        let flag = self.picture.given().first().map(|&(name, _)| name);
        match (self.to.as_deref(), self.destination.extension().as_deref(), flag) {
            (Some(to), _, Some(flag)) if Format::named(to).is_some() => {
                let instead = if flag == "turn" { "; --rotate DEGREES turns the board itself" } else { "" };
                bail!("--{flag} is for pictures (--to svg or png), and not for --to {to}{instead}")
            }
            (Some(to), ..) => Ok(to),
            (None, Some("png"), _) => Ok("png"),
            (None, Some("svg"), _) | (None, None, Some(_)) => Ok("svg"),
            (None, ..) => bail!("give --to FORMAT, or -o with a name that ends in .svg or .png"),
        }
    }
}

fn formats() -> PossibleValuesParser {
    let texts =
        Format::ALL.iter().filter(|format| format.holds_board).map(|format| (format.name, format.about));
    let pictures =
        [("svg", "A picture, with breaks and faults marked"), ("png", "The same picture in pixels")];
    PossibleValuesParser::new(texts.chain(pictures).map(|(name, about)| PossibleValue::new(name).help(about)))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (to, mut figure) = (arguments.format()?, Figure::default());
    for (name, value) in arguments.picture.given() {
        figure.set(name, value).with_context(|| format!("--{name}"))?;
    }
    let opened = arguments.puzzle.board(&arguments.board, arguments.puzzle.open()?.as_ref())?;
    let position = opened.clone().into_position();
    for fault in position.analysis().faults() {
        output::message(&format!("warning: not legal: {}", fault.message));
    }
    let svg = || draw_figure(&position, &figure).map(|svg| svg.into_string());
    let png_scale = if arguments.picture.size.is_some() { 1.0 } else { PNG_SCALE };
    let mut text = match (Format::named(to), to) {
        (Some(format), _) => output::written(format.passing_on(&opened), &position)?,
        (None, "svg") => svg()?,
        _ if arguments.json => bail!("a PNG is not text, so --json cannot hold it"),
        _ if arguments.destination.is_terminal() => bail!("a PNG is not text: give -o FILE"),
        _ => return arguments.destination.write(&png(&svg()?, png_scale)?).map(|()| ExitCode::SUCCESS),
    };
    if arguments.json && to != Format::JSON.name {
        text = serde_json::json!({ to: text }).to_string();
    }
    arguments.destination.write(format!("{}\n", text.trim_end()).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn png(svg: &str, scale: f32) -> anyhow::Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default())?;
    let size = tree.size().to_int_size().scale_by(scale);
    let pixels = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.context("the picture has no size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
