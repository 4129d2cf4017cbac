//! `explain`, in the JavaScript API.

use wasm_bindgen::prelude::*;

use super::showing::WebExplorer;
use crate::features::explain::Explanation;

#[wasm_bindgen(js_class = Explorer)]
impl WebExplorer {
    /// What `e2 explain --json` prints.
    pub fn explain(&self) -> String {
        Explanation::new(self.0.position().clone()).json()
    }
}
