//! The only part of the library that sees the browser: what the scripts in `www/` call.

mod bench;
mod bits;
mod explorer;
mod frame;
mod hunt;
mod orders;
mod repair;
mod replay;
mod searches;
mod showing;
mod slices;
mod solve;
mod study;
mod values;
mod watch;

use wasm_bindgen::prelude::*;

use crate::formats::{self, Report};
use values::to_js;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Short enough to read in a command or an address.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|_| JsError::new("this browser gives no random numbers: name a seed"))
}

/// The keys of `e2 score --json`.
#[wasm_bindgen]
pub fn score(board: &str, puzzle: Option<String>) -> Result<JsValue, JsError> {
    let puzzle = puzzle.map(|text| formats::open_puzzle(&text)).transpose()?;
    let opened = formats::open_board(board, puzzle.as_ref().map(|opened| &opened.puzzle))?;
    Ok(to_js(&Report::new(&opened.board, &opened.puzzle)))
}
