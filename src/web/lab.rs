//! Any lab of the registry. Each method is the [`Host`]'s of that name.

use wasm_bindgen::prelude::*;

use super::{
    fresh_seed, seconds,
    values::{from_js, to_js},
};
use crate::{
    features::registry,
    lab::{FileOffer, FileReader, Host, LabKind},
    study::Spec,
};

fn kind(tag: &str) -> Result<&'static LabKind, JsError> {
    registry::labs()
        .into_iter()
        .find(|kind| kind.tag == tag)
        .ok_or_else(|| JsError::new(&format!("no lab is called {tag}")))
}

#[wasm_bindgen]
pub struct Lab(Host);

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(tag: &str) -> Result<Lab, JsError> {
        Ok(Lab(Host::new(kind(tag)?)))
    }

    pub fn style(tag: &str) -> Result<String, JsError> {
        Ok(kind(tag)?.style.into())
    }

    pub fn configure(&mut self, attributes: JsValue, browser: JsValue) -> Result<(), JsError> {
        self.0.configure(&from_js::<Vec<_>>(attributes)?, from_js(browser)?, &seconds);
        Ok(())
    }

    pub fn command(&mut self, command: &str) -> Result<(), JsError> {
        Ok(self.0.command(command, &seconds)?)
    }

    #[wasm_bindgen(js_name = fieldChanged)]
    pub fn field_changed(&mut self, name: &str, value: &str) {
        self.0.field_changed(name, value);
    }

    pub fn tick(&mut self, frame_seconds: f64) -> bool {
        self.0.tick(frame_seconds, &seconds)
    }

    pub fn work(&mut self) -> Result<bool, JsError> {
        Ok(self.0.work(&seconds)?)
    }

    pub fn write(&mut self) -> Option<String> {
        self.0.write(&seconds)
    }

    pub fn art(&mut self, name: &str) -> Option<String> {
        self.0.art(name)
    }

    pub fn summary(&mut self) -> Option<String> {
        self.0.summary()
    }

    pub fn markup(&self, width: u32) -> String {
        self.0.markup(width)
    }

    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(&mut self) -> JsValue {
        to_js(&self.0.take_update())
    }

    pub fn report(&mut self) -> Option<String> {
        self.0.report()
    }

    #[wasm_bindgen(js_name = beginRun)]
    pub fn begin_run(&mut self) -> Result<(), JsError> {
        Ok(self.0.begin_run(fresh_seed()?.into())?)
    }

    pub fn job(&mut self) -> JsValue {
        to_js(&self.0.job())
    }

    pub fn receive(&mut self, results: &str, elapsed: f64) -> Result<bool, JsError> {
        Ok(self.0.receive(results, elapsed)?)
    }

    #[wasm_bindgen(js_name = setElapsed)]
    pub fn set_elapsed(&mut self, elapsed: f64) {
        self.0.set_elapsed(elapsed);
    }

    #[wasm_bindgen(js_name = endJob)]
    pub fn end_job(&mut self, end: JsValue) -> Result<(), JsError> {
        Ok(self.0.end_job(from_js(end)?)?)
    }

    #[wasm_bindgen(js_name = failRun)]
    pub fn fail_run(&mut self, message: String) {
        self.0.fail_run(message);
    }

    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files(&mut self, offers: JsValue) -> Result<Vec<usize>, JsError> {
        Ok(self.files()?.choose(&from_js::<Vec<FileOffer>>(offers)?)?)
    }

    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&mut self, files: JsValue) -> Result<(), JsError> {
        Ok(self.files()?.open(from_js(files)?)?)
    }

    fn files(&mut self) -> Result<&mut dyn FileReader, JsError> {
        self.0.files().ok_or_else(|| JsError::new("this lab opens no files"))
    }
}

/// An element passes over attributes that it does not know, but a function refuses them.
#[wasm_bindgen(js_name = checkStudySettings)]
pub fn check_study_settings(study: &str, names: Vec<String>) -> Result<(), JsError> {
    names.iter().try_fold(Spec::new(study)?, |spec, name| spec.with(name, ""))?;
    Ok(())
}
