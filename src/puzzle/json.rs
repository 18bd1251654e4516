//! A puzzle as one line of JSON: a proof as `cinque verify` reads it, with one more field.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::engine::Solution;
use crate::error::{Error, ErrorKind};
use crate::proof::Proof;
use crate::prover::Reach;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct More<T> {
    puzzle: T,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize, Serialize)]
struct Particulars {
    version: u32,
    kind: Reach,
    moves: usize,
    difficulty: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Puzzle {
    /// Writes one line.
    pub fn write_json(&self, output: impl Write) -> io::Result<()> {
        let Self { kind, moves, difficulty, .. } = *self;
        let source = self.source.clone();
        let puzzle = Particulars { version: VERSION, kind, moves, difficulty, source };
        let solution = Solution::Win(self.proof.clone(), kind);
        solution.write_json(self.proof.position(), &More { puzzle }, output)
    }

    /// Reads such a line. Its proof is only a claim until it is [verified](Proof::verify).
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let refusal = |error| ErrorKind::Unreadable.because(format!("not a puzzle: {error}"));
        let More { puzzle: Versioned { version } } = serde_json::from_str(text).map_err(refusal)?;
        if version != VERSION {
            let refusal = format!("a puzzle of version {version}; Cinque reads version {VERSION}");
            return Err(ErrorKind::Unreadable.because(refusal));
        }
        let More { puzzle: Particulars { kind, moves, difficulty, source, .. } } =
            serde_json::from_str(text).map_err(refusal)?;
        Ok(Self { proof: Proof::from_json(text)?, kind, moves, difficulty, source })
    }
}
