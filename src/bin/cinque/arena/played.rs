//! A finished game, as a line of `games.jsonl` stores it.
//!
//! Later releases must read every such line: give a new field a default, and rename none.

use std::time::Duration;

use anyhow::{Context, Result};
use cinque::Color;
use cinque::record::{Record, Transcript, Verdict};
use serde::{Deserialize, Serialize};

use super::Event;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    /// Its number in the schedule.
    pub game: usize,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub reason: Reason,
    /// The reason in words, for a forfeit.
    pub detail: String,
    /// How many of the moves were the opening's.
    pub opening: usize,
    pub moves: String,
    /// The time of each move after the opening.
    pub ms: Vec<u64>,
    /// Whether the engine that opened in Swap2 came to play white.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    pub fn of(color: Color) -> Self {
        [Self::Black, Self::White][color]
    }

    pub fn color(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| Self::of(color) == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Five,
    Full,
    Crash,
    Time,
    Flood,
    Memory,
    Illegal,
    Foul,
    Refused,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Five | Self::Full)
    }
}

impl Played {
    pub fn record(&self, event: &Event) -> Result<Record> {
        let game = event.replay(&self.moves).with_context(|| format!("game {}", self.game))?;
        let opening = std::iter::repeat_n(0, self.opening.min(game.move_count()));
        let verdict = || Verdict { winner: self.result.color(), reason: self.detail.clone() };
        let transcript = Transcript {
            players: [self.black.clone(), self.white.clone()],
            times: opening.chain(self.ms.iter().copied()).map(Duration::from_millis).collect(),
            verdict: self.reason.is_forfeit().then(verdict),
            opening: self.opening,
            ..Transcript::new(game)
        };
        Ok(transcript.record())
    }
}
