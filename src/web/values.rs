//! Rust values as plain JavaScript ones.

use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Shaped as the command's JSON is: objects, not maps, and `null` for `None`.
pub(super) fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .expect_throw("a number is too large for JavaScript")
}

pub(super) fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}
