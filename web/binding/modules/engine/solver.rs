//! Forced wins, their proofs, and puzzles.

use cinque::puzzle::Puzzle;
use cinque::record::Transcript;
use cinque::{Limits, Point, Reach, Solution};
use cinque_binding::game::{Game, position};
use cinque_binding::js::{Result, Returned, export, import};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{MEGABYTE, duration};

const USUAL_MEGABYTES: u16 = 64;

#[derive(Deserialize)]
struct SolverOptions {
    reach: Option<Reach>,
    first: Option<Point>,
    megabytes: Option<u16>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Standing {
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Reach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruled_out: Option<Reach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<usize>,
    nodes: u64,
    is_finished: bool,
}

/// Looks for a forced win of the side to move, in slices.
#[wasm_bindgen]
pub struct Solver {
    inner: cinque::Solver,
    solution: Solution,
}

#[wasm_bindgen]
impl Solver {
    /// Throws if the game is over.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Game")] game: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "SolverOptions")] options: &JsValue,
    ) -> Result<Self> {
        let SolverOptions { reach, first, megabytes } = import(options)?;
        let bytes = usize::from(megabytes.unwrap_or(USUAL_MEGABYTES)).saturating_mul(MEGABYTE);
        let mut inner =
            cinque::Solver::new(&position(game)?, reach.unwrap_or(Reach::Quiet), bytes)?;
        first.into_iter().for_each(|point| inner.require(point));
        Ok(Self { inner, solution: Solution::Unknown })
    }

    /// Goes on for so long. Once a win is found, it spends that time on finding a shorter one.
    #[wasm_bindgen(unchecked_return_type = "Solution")]
    pub fn run(&mut self, milliseconds: f64) -> Returned {
        let limits = Limits::new().time(duration(milliseconds));
        let shortest = self.inner.shorten(&mut self.solution, &limits);
        if shortest.is_none() {
            self.solution = self.inner.run(&limits);
        }
        let plies = shortest.map(|it| it.0).or(self.solution.proof().map(cinque::Proof::plies));
        let kind = if let Solution::Win(_, kind) = self.solution { Some(kind) } else { None };
        export(&Standing {
            result: self.solution.name(),
            kind,
            ruled_out: self.inner.ruled_out().filter(|_| kind.is_none()),
            moves: plies.map(|plies| plies.div_ceil(2)),
            nodes: self.inner.nodes(),
            is_finished: kind.is_some() || self.inner.is_finished(),
        })
    }

    /// The proof, once a win is found.
    pub fn proof(&self) -> Option<Proof> {
        self.solution.proof().cloned().map(Proof)
    }
}

/// A claim that the side to move wins, with an answer to every defence.
#[wasm_bindgen]
pub struct Proof(cinque::Proof);

#[wasm_bindgen]
impl Proof {
    /// Reads what `cinque solve --json` prints, or a puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self> {
        Ok(Self(cinque::Proof::from_json(json)?))
    }

    /// Checks it against every legal reply, by the plain rules, and throws at the first hole.
    pub fn verify(&self) -> Result<()> {
        Ok(self.0.verify()?)
    }

    /// The moves of both sides, up to the five, if the loser makes these `replies` and then defends
    /// stubbornly.
    #[wasm_bindgen(js_name = playOut, unchecked_return_type = "Point[]")]
    pub fn play_out(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point[]")] replies: &JsValue,
    ) -> Returned {
        export(&self.0.play_out(&import::<Vec<Point>>(replies)?)?)
    }

    /// As `cinque verify` reads it.
    pub fn json(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.0.write_json(&mut bytes)?;
        Ok(String::from_utf8(bytes)?)
    }
}

#[derive(Serialize)]
struct Listed<'a> {
    id: String,
    game: Game,
    kind: Reach,
    moves: usize,
    difficulty: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    json: &'a str,
}

/// Reads what `cinque puzzles` writes. The proofs are not checked yet.
#[wasm_bindgen(js_name = readPuzzles, unchecked_return_type = "Puzzle[]")]
pub fn read_puzzles(text: &str) -> Returned {
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let listed = lines.filter(|line| !line.0.trim().is_empty()).map(|(json, number)| {
        let puzzle = Puzzle::from_json(json);
        let puzzle = puzzle.map_err(|error| JsError::new(&format!("line {number}: {error}")))?;
        Ok(Listed {
            id: puzzle.id(),
            game: Game::new(&Transcript::new(puzzle.proof().position().clone())),
            kind: puzzle.kind(),
            moves: puzzle.moves(),
            difficulty: puzzle.difficulty(),
            source: puzzle.source,
            json,
        })
    });
    export(&listed.collect::<Result<Vec<_>>>()?)
}
