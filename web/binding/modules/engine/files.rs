//! Records to and from files and pictures.

use cinque::notation::svg;
use cinque::record::{self, Encoding, Format, Kind, Record};
use cinque::{Point, Rule, Size, Step, Symmetry};
use cinque_binding::game::position;
use cinque_binding::js::{Result, Returned, Word, export, import};
use cinque_binding::record::{GameRecord, Header};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct Given {
    rule: Option<Word<Rule>>,
    size: Option<Word<Size>>,
    encoding: Option<Word<Encoding>>,
    format: Option<Kind>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Listing {
    Game { header: Box<Header>, rule: Word<Rule>, size: Word<Size>, moves: usize },
    Damaged { error: String },
}

/// The games in a file of any format that `cinque convert` reads.
#[wasm_bindgen]
pub struct Collection(record::Collection);

#[wasm_bindgen]
impl Collection {
    /// Takes a file's content, and its name, which may be empty.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Given")] given: &JsValue,
    ) -> Result<Self> {
        let Given { rule, size, encoding, format } = import(given)?;
        let (rule, size, encoding) =
            (rule.map(|it| it.0), size.map(|it| it.0), encoding.map(|it| it.0));
        let given = record::Given { rule, size, encoding, kind: format, ..Default::default() };
        Ok(Self(record::Collection::new(bytes, name, given)?))
    }

    /// Whether some of its text is not in the encoding.
    #[wasm_bindgen(getter, js_name = isGarbled)]
    pub fn is_garbled(&self) -> bool {
        self.0.is_garbled()
    }

    /// Each game in short, or what is wrong with it.
    #[wasm_bindgen(unchecked_return_type = "Listing[]")]
    pub fn list(&self) -> Returned {
        export(&Vec::from_iter(self.0.games().map(|game| match game {
            Ok(Record { header, rule, size, tree, .. }) => Listing::Game {
                header: Box::new(Header::new(&header)),
                rule: Word(rule),
                size: Word(size),
                moves: tree.move_count(),
            },
            Err(error) => Listing::Damaged { error: error.to_string() },
        })))
    }

    /// The game with this number, counted from 1.
    #[wasm_bindgen(unchecked_return_type = "GameRecord")]
    pub fn game(&self, number: usize) -> Returned {
        export(&GameRecord::new(&self.0.game(number)?, |point| point))
    }
}

/// A file of one record. It throws if the format cannot hold the game.
#[wasm_bindgen]
pub fn write(
    #[wasm_bindgen(unchecked_param_type = "GameRecord")] record: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "WrittenFormat")] format: &JsValue,
) -> Result<Vec<u8>> {
    Ok(import::<Format>(format)?.write(&import::<GameRecord>(record)?.for_library()?)?)
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Motion {
    Turn,
    Mirror,
}

/// The record mirrored from left to right, or turned clockwise: by a quarter, or by a half if its
/// board is oblong. It throws if that breaks its opening rule.
#[wasm_bindgen(unchecked_return_type = "GameRecord")]
pub fn transform(
    #[wasm_bindgen(unchecked_param_type = "GameRecord")] record: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "\"turn\" | \"mirror\"")] motion: &JsValue,
) -> Returned {
    let record = import::<GameRecord>(record)?.for_library()?;
    let size = record.size;
    let (right, top) = (size.width() - 1, size.height() - 1);
    // A point that lies on no axis tells the symmetries apart.
    let image = match import(motion)? {
        Motion::Mirror => Point::at(right - 1, 0),
        Motion::Turn if right == top => Point::at(0, top - 1),
        Motion::Turn => Point::at(right - 1, top),
    };
    let symmetry = Symmetry::all(size).find(|it| it.apply(Point::at(1, 0)) == image);
    let symmetry = symmetry.expect("every board has these");
    let moved = |point| if size.contains(point) { symmetry.apply(point) } else { point };
    let check = GameRecord::new(&record, moved).for_library()?;
    check.transcript(check.tree.end())?;
    export(&GameRecord::new(&record, moved))
}

/// The board as an SVG file, with the moves since the last pass numbered.
#[wasm_bindgen]
pub fn picture(
    #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
    caption: &str,
) -> Result<String> {
    let (mut game, mut line) = (position(game)?, Vec::new());
    while game.steps().last().is_some_and(|&step| step != Step::Pass) {
        line.extend(game.take_back().and_then(Step::point));
    }
    line.reverse();
    Ok(svg::draw(game.board(), game.to_move(), &line, caption))
}
