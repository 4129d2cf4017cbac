//! What `<e2-frame>` calls.

use wasm_bindgen::prelude::*;

use super::values::from_js;
use crate::{
    study::{FrameLab, FrameSettings},
    view::labs::{FramePanel, Room, frame_classes},
};

#[wasm_bindgen]
pub struct Framing {
    settings: FrameSettings,
    lab: Result<FrameLab, String>,
}

#[wasm_bindgen]
impl Framing {
    /// Settings that give no frame are still drawn; `check` says what is wrong.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: JsValue) -> Result<Framing, JsError> {
        let settings = from_js(settings)?;
        Ok(Framing { lab: FrameLab::new(&settings).map_err(|error| error.to_string()), settings })
    }

    fn lab(&self) -> Result<&FrameLab, JsError> {
        self.lab.as_ref().map_err(|message| JsError::new(message))
    }

    pub fn check(&self) -> Result<(), JsError> {
        self.lab().map(drop)
    }

    /// Says whether there is more to come.
    pub fn walk(&mut self, steps: usize) -> bool {
        self.lab.iter_mut().for_each(|lab| lab.walk_on(steps));
        self.lab.as_ref().is_ok_and(FrameLab::can_walk)
    }

    pub fn choose(&mut self, cell: usize) {
        self.lab.iter_mut().for_each(|lab| lab.choose(cell));
    }

    pub fn exchange(&mut self, one: usize, other: usize) {
        self.lab.iter_mut().for_each(|lab| _ = lab.exchange(one, other));
    }

    pub fn undo(&mut self) {
        self.lab.iter_mut().for_each(FrameLab::undo);
    }

    pub fn restart(&mut self) {
        self.lab.iter_mut().for_each(FrameLab::restart);
    }

    pub fn revive(&mut self) {
        self.lab.iter_mut().for_each(FrameLab::revive);
    }

    #[wasm_bindgen(js_name = nextSeed)]
    pub fn next_seed(&self) -> String {
        self.lab.as_ref().map_or(1, |lab| lab.seed + 1).to_string()
    }

    #[wasm_bindgen(js_name = nextDeadSeed)]
    pub fn next_dead_seed(&self) -> Result<String, JsError> {
        Ok(self.lab()?.next_dead_seed()?.to_string())
    }

    pub fn exchanges(&self, playing: JsValue, width: u32) -> Result<String, JsError> {
        let panel =
            FramePanel { settings: &self.settings, lab: self.lab.as_ref().ok(), playing: from_js(playing)? };
        Ok(panel.markup(Room { width }).into_string())
    }

    pub fn classes(&self) -> String {
        self.lab.as_ref().map(|lab| frame_classes(lab).into_string()).unwrap_or_default()
    }
}
