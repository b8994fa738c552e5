//! The boundary to JavaScript. It converts types and nothing more.

mod classifier;
mod crystal;
mod hardware;
mod import;
mod lab;
mod network;
mod settings;
mod sweep;
mod teach;

use wasm_bindgen::prelude::*;

/// Errors cross as JavaScript `Error`s with the core's message.
type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
