//! What the page knows of a hunt.

use wasm_bindgen::prelude::*;

use crate::{
    hunt::Hunt,
    view::labs::{HuntPanel, Room},
};

#[wasm_bindgen]
#[derive(Default)]
pub struct Hunting {
    hunt: Option<Hunt>,
    pub chosen: usize,
}

#[wasm_bindgen]
impl Hunting {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Hunting {
        Hunting::default()
    }

    /// Joins the ledgers of these folders, as `e2 merge` does.
    pub fn open(&mut self, folders: Vec<String>, ledgers: Vec<String>) -> Result<(), JsError> {
        let read = |(folder, ledger): (String, String)| match Hunt::read(&ledger) {
            Ok(hunt) => Ok((folder, hunt)),
            Err(error) => Err(JsError::new(&format!("{folder}: {error}"))),
        };
        let hunts = folders.into_iter().zip(ledgers).map(read).collect::<Result<_, _>>()?;
        *self = Hunting { hunt: Some(Hunt::merge(hunts)?), chosen: 0 };
        Ok(())
    }

    pub fn markup(&self, width: u32) -> String {
        HuntPanel { hunt: self.hunt.as_ref(), chosen: self.chosen }.markup(Room { width }).into_string()
    }
}
