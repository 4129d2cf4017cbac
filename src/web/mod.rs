//! The only part of the library that sees the browser. It has four bindings: the explorer, a game, a lab, and a job.

mod declarations;
mod explain;
mod explorer;
mod figure;
mod game;
mod job;
mod lab;
mod showing;
mod values;

use values::to_js;
use wasm_bindgen::prelude::*;

use crate::{
    formats::{self, Report},
    search::{self, Kernel},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

fn seconds() -> f64 {
    milliseconds() / 1000.0
}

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
    Ok(to_js(&Report::passing_on(&opened)))
}

/// What `e2 bench --signature` prints, from this build's SIMD kernel or its scalar one.
#[wasm_bindgen]
pub fn signature(simd: bool) -> String {
    search::signature(if simd { Kernel::Simd } else { Kernel::Scalar })
}
