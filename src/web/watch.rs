//! Backtrackers to look at, for `<e2-orders>` and `<e2-race>`.

use wasm_bindgen::prelude::*;

use super::{orders::Sketching, values::from_js};
use crate::{
    study::Watch,
    view::labs::{Room, WatchPanel},
};

#[wasm_bindgen]
pub struct Watching(Watch);

#[wasm_bindgen]
impl Watching {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str, orders: &str) -> Result<Watching, JsError> {
        Ok(Watching(Watch::new(puzzle, orders)?))
    }

    /// On the first puzzle of the race with these settings.
    #[wasm_bindgen(js_name = ofRace)]
    pub fn of_race(query: &str) -> Result<Watching, JsError> {
        Ok(Watching(Watch::of_race(query)?))
    }

    /// Says whether there is more to come.
    pub fn advance(&mut self, placements: u32) -> bool {
        self.0.advance(placements.into());
        !self.0.is_finished()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn race(&self, playing: JsValue, width: u32) -> Result<String, JsError> {
        Ok(WatchPanel { watch: &self.0, playing: from_js(playing)? }.race(Room { width }).into_string())
    }

    pub fn single(
        &self,
        sketching: &Sketching,
        has_menus: bool,
        playing: JsValue,
        width: u32,
    ) -> Result<String, JsError> {
        let menus = if has_menus { sketching.panel().menus() } else { maud::Markup::default() };
        Ok(WatchPanel { watch: &self.0, playing: from_js(playing)? }
            .single(menus, Room { width })
            .into_string())
    }
}
