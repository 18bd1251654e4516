//! Values cross the border as JSON, which the host reads and writes far faster than a call for each
//! field.

use std::fmt::Display;
use std::str::FromStr;

use cinque::Step;
use cinque::notation::{parse_step_list, step_list};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wasm_bindgen::prelude::*;

/// An error is thrown.
pub type Result<T> = std::result::Result<T, JsError>;
pub type Returned = Result<JsValue>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> std::result::Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&format!("Cinque has a bug: {panic}"))));
}

/// An argument that is left out reads as an empty object.
pub fn import<T: DeserializeOwned>(value: &JsValue) -> Result<T> {
    let text = stringify(value).map_err(|_| JsError::new("an argument is not plain data"))?;
    Ok(serde_json::from_str(text.as_deref().unwrap_or("{}"))?)
}

/// Plain data, and nothing that needs freeing.
pub fn export(value: &impl Serialize) -> Returned {
    Ok(parse(&serde_json::to_string(value)?))
}

/// A value as the library spells it.
#[derive(Clone, Copy)]
pub struct Word<T>(pub T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, writer: S) -> std::result::Result<S::Ok, S::Error> {
        writer.serialize_str(&self.0.to_string())
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(reader)?.parse().map(Self).map_err(D::Error::custom)
    }
}

pub fn step_word(step: Step) -> String {
    step_list(&[step])
}

/// The empty word is no step.
pub fn parse_step(word: &str) -> Result<Option<Step>> {
    match parse_step_list(word)?[..] {
        [] => Ok(None),
        [step] => Ok(Some(step)),
        _ => Err(JsError::new("a step is one point, a pass or one choice")),
    }
}
