//! The whole module: the rules of the library beside it, and the files, the engine and the solver.
//! `engine.d.ts` describes what goes in and comes out.

mod files;
mod search;
mod solver;

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("../../engine.d.ts");

const MEGABYTE: usize = 1 << 20;

/// A time from JavaScript, where it may be negative, endless or not a number.
fn duration(milliseconds: f64) -> Duration {
    Duration::from_millis((milliseconds as u32).into())
}
