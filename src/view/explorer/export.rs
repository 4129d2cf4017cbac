//! The board on screen, or its puzzle, as a file.

use serde::Serialize;

use super::draw_figure;
use crate::{
    explorer::{Explorer, ExplorerError},
    formats::Format,
    view::sheet,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Export {
    pub text: String,
    pub file_name: String,
}

/// In the [`Format`] of this name, or drawn as `svg` or `sheet`.
pub fn export(explorer: &Explorer, format: &str) -> Result<Export, ExplorerError> {
    let (position, title) = (explorer.position(), explorer.position().title());
    let (text, ending) = match (Format::named(format), format) {
        (Some(format), _) => {
            (format.with_pin_origin(explorer.pin_origin()).write(position)?, format.file_ending)
        }
        (None, "svg") => (draw_figure(position, &explorer.figure())?.into_string(), ".svg"),
        (None, "sheet") => (sheet(&position.puzzle, title).into_string(), "-sheet.html"),
        _ => return Err(ExplorerError::Command(format!("export {format}"))),
    };
    let words = title.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    Ok(Export { text, file_name: [if stem.is_empty() { "board" } else { &stem }, ending].concat() })
}
