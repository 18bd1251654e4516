//! Cinque for JavaScript. It only translates: `types.d.ts` describes what goes in and comes out.
//!
//! This library is the rules, and is built into two modules: `rules`, which has nothing else, and
//! `engine`.

mod facts;
pub mod game;
pub mod js;
mod note;
pub mod record;

use cinque::{Level, OpeningRule, Rule, Size};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::js::{Returned, Word, export};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("../types.d.ts");

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Catalogue {
    rules: [Word<Rule>; Rule::ALL.len()],
    opening_rules: [Opening; OpeningRule::ALL.len()],
    least_side: usize,
    most_side: usize,
    levels: u8,
    usual_level: u8,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Opening {
    name: Word<OpeningRule>,
    title: &'static str,
    rule: Option<Word<Rule>>,
    least_side: Option<i64>,
}

/// The rules, boards and levels that there are.
#[wasm_bindgen(unchecked_return_type = "Catalogue")]
pub fn catalogue() -> Returned {
    let opening = |it: OpeningRule| {
        let fits =
            |&side: &i64| Size::new(side, side).is_ok_and(|size| it.check_size(size).is_ok());
        let least_side = (0..=Size::MAX_SIDE as i64).find(fits);
        Opening { name: Word(it), title: it.title(), rule: it.usual_rule().map(Word), least_side }
    };
    export(&Catalogue {
        rules: Rule::ALL.map(Word),
        opening_rules: OpeningRule::ALL.map(opening),
        least_side: Size::MIN_SIDE,
        most_side: Size::MAX_SIDE,
        levels: Level::FULL.number(),
        usual_level: Level::USUAL.number(),
    })
}
