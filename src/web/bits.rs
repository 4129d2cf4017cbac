//! What `<e2-bits>` knows.

use wasm_bindgen::prelude::*;

use super::values::from_js;
use crate::{
    formats::numbers::whole_setting,
    puzzle::Size,
    view::labs::{Bits, DEMOS},
};

#[wasm_bindgen]
pub struct Demos(Bits);

#[wasm_bindgen]
impl Demos {
    #[wasm_bindgen(constructor)]
    pub fn new(piece: &str) -> Result<Demos, JsError> {
        Ok(Demos(Bits::new(whole_setting("piece", piece, 1, Size::OFFICIAL.area() as u64)? as usize - 1)))
    }

    pub fn names() -> Vec<String> {
        DEMOS.map(String::from).into()
    }

    /// One demo, or all of them.
    pub fn advance(&mut self, steps: usize, only: Option<usize>) {
        let chosen =
            self.0.steps.iter_mut().enumerate().filter(|&(demo, _)| only.is_none_or(|only| only == demo));
        chosen.for_each(|(_, step)| *step += steps);
    }

    pub fn restart(&mut self) {
        self.0.steps = [0; 4];
    }

    /// `shown` names demos, with spaces between them.
    pub fn markup(&self, shown: &str, playing: JsValue) -> Result<String, JsError> {
        Ok(self.0.markup(&shown.split(' ').collect::<Vec<_>>(), &from_js(playing)?).into_string())
    }
}
