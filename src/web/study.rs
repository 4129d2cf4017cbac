//! A study: what its element knows, and what its workers do.

use wasm_bindgen::prelude::*;

use super::{
    slices::{TaskWorker, seconds},
    values::{from_js, to_js},
};
use crate::{
    study::{Outcome, Run, Spec, Trial},
    view::labs::{Room, StudyPanel},
};

/// The names of a study's settings, each with its default.
#[wasm_bindgen(js_name = studyDefaults)]
pub fn study_defaults(name: &str) -> Result<JsValue, JsError> {
    Ok(to_js(
        &Spec::new(name)?.settings().map(|(parameter, value)| (parameter.name, value)).collect::<Vec<_>>(),
    ))
}

#[wasm_bindgen]
pub struct Studying {
    spec: Spec,
    run: Option<Run>,
}

#[wasm_bindgen]
impl Studying {
    /// Bad values are kept, so that the form can show them: see `check`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, query: &str) -> Result<Studying, JsError> {
        Ok(Studying { spec: Spec::from_query(name, query)?, run: None })
    }

    pub fn check(&self) -> Result<(), JsError> {
        Ok(self.spec.check()?)
    }

    #[wasm_bindgen(js_name = publishedScale)]
    pub fn published_scale(&self) -> JsValue {
        to_js(&self.spec.kind().published_scale)
    }

    /// Gives the number of trials.
    pub fn begin(&mut self, settled: &str) -> Result<usize, JsError> {
        Ok(self.run.insert(Run::new(&Spec::from_query(self.spec.kind().name, settled)?)?).trials())
    }

    pub fn record(&mut self, results: JsValue) -> Result<(), JsError> {
        let results: Vec<(usize, Outcome)> = from_js(results)?;
        if let Some(run) = &mut self.run {
            results.into_iter().for_each(|(trial, outcome)| run.record(trial, outcome));
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.run = None;
    }

    /// The keys of `e2 study --json`; `null` before a run.
    pub fn report(&self, elapsed: f64) -> JsValue {
        to_js(&self.run.as_ref().map(|run| run.report(elapsed)))
    }

    pub fn csv(&self, table: &str) -> String {
        self.run.as_ref().map(|run| run.findings().to_csv(table)).unwrap_or_default()
    }

    pub fn command(&self) -> String {
        self.run.as_ref().map_or(&self.spec, Run::spec).command()
    }

    /// `elsewhere` names, with spaces between them, the settings to give no field.
    pub fn markup(&self, is_running: bool, elapsed: f64, elsewhere: &str, width: u32) -> String {
        let elsewhere: Vec<&str> = elsewhere.split(' ').collect();
        let panel = StudyPanel {
            spec: &self.spec,
            run: self.run.as_ref(),
            is_running,
            elapsed,
            elsewhere: &elsewhere,
        };
        panel.markup(Room { width }).into_string()
    }
}

#[wasm_bindgen]
pub struct StudyJob {
    name: String,
    run: Option<Run>,
    under_way: Option<(usize, Trial)>,
}

#[wasm_bindgen]
impl StudyJob {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String) -> StudyJob {
        StudyJob { name, run: None, under_way: None }
    }

    /// One worker settles the spec, and all then plan from what it gives.
    pub fn settle(&self, query: &str) -> Result<String, JsError> {
        Ok(Spec::from_query(&self.name, query)?.settled(&seconds)?.to_query())
    }

    pub fn plan(&mut self, settled: &str) -> Result<(), JsError> {
        self.run = Some(Run::new(&Spec::from_query(&self.name, settled)?)?);
        Ok(())
    }

    pub fn slice(&mut self, offer: &[usize]) -> JsValue {
        self.work_through(offer)
    }
}

impl TaskWorker for StudyJob {
    type Result = (usize, Outcome);

    fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    fn begin(&mut self, task: usize) {
        self.under_way = self.run.as_ref().map(|run| (task, run.start(task)));
    }

    fn advance(&mut self) -> Option<Self::Result> {
        let outcome = self.under_way.as_mut()?.1.advance(Trial::STEP)?;
        Some((self.under_way.take()?.0, outcome))
    }
}
