//! Work in a worker comes in slices, so that searches can share it and can be stopped.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::values::to_js;

const SLICE_SECONDS: f64 = 0.025;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

pub(super) fn seconds() -> f64 {
    milliseconds() / 1000.0
}

/// Repeats a short step for one slice, or until it says that there is no more to do.
pub(super) fn for_a_slice(mut step: impl FnMut() -> bool) {
    let end = seconds() + SLICE_SECONDS;
    while step() && seconds() < end {}
}

/// A worker's side of `shareTasks` in `pool.js`.
pub(super) trait TaskWorker {
    type Result: Serialize;

    fn is_busy(&self) -> bool;

    fn begin(&mut self, task: usize);

    /// Works on the task under way for a millisecond or so.
    fn advance(&mut self) -> Option<Self::Result>;

    /// Finishes the task under way, and begins as many of those on offer as one slice allows.
    fn work_through(&mut self, offer: &[usize]) -> JsValue {
        let (mut begun, mut results) = (0, Vec::new());
        for_a_slice(|| {
            if !self.is_busy() {
                let Some(&task) = offer.get(begun) else { return false };
                self.begin(task);
                begun += 1;
            }
            results.extend(self.advance());
            true
        });
        to_js(&Reply { begun, busy: self.is_busy(), results })
    }
}

#[derive(Serialize)]
struct Reply<T> {
    begun: usize,
    busy: bool,
    results: Vec<T>,
}
