//! The board on screen, or its puzzle, as a file.

use serde::Serialize;

use super::Scene;
use crate::{
    explorer::{Explorer, ExplorerError},
    formats::write,
    view::sheet,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Export {
    pub text: String,
    pub file_name: String,
}

/// As `link`, `json`, `csv`, `grid` or `svg`; or the puzzle as `puzzle`, `pieces` or `sheet`.
pub fn export(explorer: &Explorer, format: &str) -> Result<Export, ExplorerError> {
    let scene = Scene::new(explorer);
    let (board, puzzle, title) = (&scene.document.board, &scene.document.puzzle, scene.document.title());
    let name = Some(&*scene.document.name).filter(|name| !name.is_empty());
    let (text, ending) = match format {
        "link" => (write::link(board, puzzle, name)?, ".txt"),
        "json" => (write::board_json(board, puzzle, name), ".json"),
        "csv" => (write::csv(board, puzzle, name), ".csv"),
        "grid" => (write::grid(board, puzzle)?, "-grid.txt"),
        "svg" => (scene.still_picture().title(title).svg().into_string(), ".svg"),
        "puzzle" => (write::puzzle_json(puzzle, name), "-puzzle.json"),
        "pieces" => (write::piece_list(puzzle), "-pieces.txt"),
        "sheet" => (sheet(puzzle, title).into_string(), "-sheet.html"),
        _ => return Err(ExplorerError::Command(format!("export {format}"))),
    };
    let words = title.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    Ok(Export { text, file_name: [if stem.is_empty() { "board" } else { &stem }, ending].concat() })
}
