//! `draw`, in the JavaScript API.

use wasm_bindgen::prelude::*;

use super::showing::WebExplorer;
use crate::{explorer::Figure, view::explorer::draw_figure};

#[wasm_bindgen(js_class = Explorer)]
impl WebExplorer {
    /// The board as SVG, given flags of `e2 convert` and their values.
    pub fn figure(&self, names: Vec<String>, values: Vec<String>) -> Result<String, JsError> {
        let mut figure = Figure::default();
        for (name, value) in names.iter().zip(&values) {
            figure.set(name, value)?;
        }
        Ok(draw_figure(self.0.position(), &figure)?.into_string())
    }
}
