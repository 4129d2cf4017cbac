//! The benchmark: what the page knows of it, and what its workers do.

use wasm_bindgen::prelude::*;

use super::{
    slices::TaskWorker,
    values::{from_js, to_js},
};
use crate::{
    bench::{self, Machine, Measure, REPEATS, Results, Runner, Sample},
    search::{Kernel, signature},
    view::labs::BenchPanel,
};

#[wasm_bindgen]
pub struct BenchJob {
    runner: Runner,
    is_busy: bool,
}

#[wasm_bindgen]
impl BenchJob {
    #[wasm_bindgen(constructor)]
    pub fn new(measure: JsValue) -> Result<BenchJob, JsError> {
        Ok(BenchJob { runner: Runner::new(from_js(measure)?), is_busy: false })
    }

    pub fn signature(&self) -> String {
        signature(Kernel::Simd)
    }

    pub fn tasks(&self) -> usize {
        self.runner.tasks()
    }

    pub fn slice(&mut self, offer: &[usize]) -> JsValue {
        self.work_through(offer)
    }
}

impl TaskWorker for BenchJob {
    type Result = u64;

    fn is_busy(&self) -> bool {
        self.is_busy
    }

    fn begin(&mut self, task: usize) {
        self.runner.begin(task);
        self.is_busy = true;
    }

    fn advance(&mut self) -> Option<u64> {
        self.runner.advance().inspect(|_| self.is_busy = false)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Benchmarking {
    own: Option<Results>,
    loaded: Option<Results>,
}

#[wasm_bindgen]
impl Benchmarking {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Benchmarking {
        Benchmarking::default()
    }

    /// The measures of each round.
    pub fn rounds(workers: usize) -> JsValue {
        to_js(&(0..REPEATS).map(|round| Measure::of_round(round, workers)).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = hasTimeFor)]
    pub fn has_time_for(round: usize, elapsed: f64) -> bool {
        bench::has_time_for(round, elapsed)
    }

    /// All the samples so far.
    pub fn record(&mut self, machine: JsValue, signature: String, samples: JsValue) -> Result<(), JsError> {
        self.own =
            Some(Results::new(from_js::<Machine>(machine)?, signature, &from_js::<Vec<Sample>>(samples)?));
        Ok(())
    }

    pub fn load(&mut self, text: &str) -> Result<(), JsError> {
        self.loaded = Some(Results::read(text)?);
        Ok(())
    }

    pub fn json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.own)? + "\n")
    }

    pub fn markdown(&self) -> String {
        self.panel(None).table().map(|table| table.markdown()).unwrap_or_default()
    }

    pub fn markup(&self, progress: Option<f64>) -> String {
        self.panel(progress).markup().into_string()
    }

    fn panel(&self, progress: Option<f64>) -> BenchPanel<'_> {
        BenchPanel { own: self.own.as_ref(), loaded: self.loaded.as_ref(), progress }
    }
}
