//! What `<e2-replay>` calls.

use wasm_bindgen::prelude::*;

use super::values::{from_js, to_js};
use crate::{
    study::{ReplayLab, ReplaySettings},
    view::labs::{ReplayPanel, Room},
};

#[wasm_bindgen]
pub struct Replaying {
    settings: ReplaySettings,
    lab: Result<ReplayLab, String>,
}

#[wasm_bindgen]
impl Replaying {
    /// Settings that give no replay are still drawn; `report` says what is wrong.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: JsValue) -> Result<Replaying, JsError> {
        let settings = from_js(settings)?;
        Ok(Replaying { lab: ReplayLab::new(&settings).map_err(|error| error.to_string()), settings })
    }

    /// The keys of `e2 replay --json`.
    pub fn report(&self) -> Result<JsValue, JsError> {
        Ok(to_js(self.lab.as_ref().map_err(|message| JsError::new(message))?.report()))
    }

    /// Says whether there is more to come.
    pub fn advance(&mut self, placements: u32) -> bool {
        self.lab.iter_mut().for_each(|lab| lab.seek(lab.position() + u64::from(placements)));
        self.lab.as_ref().is_ok_and(|lab| !lab.has_ended())
    }

    pub fn seek(&mut self, position: u32) {
        self.lab.iter_mut().for_each(|lab| lab.seek(position.into()));
    }

    pub fn command(&self) -> String {
        self.settings.command()
    }

    pub fn markup(&self, playing: JsValue, width: u32) -> Result<String, JsError> {
        let panel =
            ReplayPanel { settings: &self.settings, lab: self.lab.as_ref().ok(), playing: from_js(playing)? };
        Ok(panel.markup(Room { width }).into_string())
    }
}
