//! A finished game, as a line of `games.jsonl` stores it.
//!
//! Later releases must read every such line: give a new field a default, and rename none.

use std::time::Duration;

use anyhow::{Context, Result};
use cinque::native::terminal;
use cinque::notation::words::printable;
use cinque::record::{self, Note, Record, Verdict};
use cinque::{Color, IllegalMove};
use serde::{Deserialize, Serialize};

use super::Event;
use super::schedule::Fixture;
use crate::opponent::{Evaluation, Explanation, Fault, Thought, Transcript};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    /// Its number in the schedule.
    pub game: usize,
    pub black: String,
    pub white: String,
    /// Black's and white's. Formats 1 and 2 have none, and are read as with the event's.
    #[serde(default)]
    pub builds: [String; 2],
    pub result: Winner,
    pub reason: Reason,
    /// The reason in words, unless the board shows it.
    pub detail: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// How many of the moves were the opening's.
    pub opening: usize,
    pub moves: String,
    /// The time of each move after the opening.
    pub ms: Vec<u64>,
    /// What the engines reported for those moves. A score is for the side that moved.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub depths: Vec<Option<u32>>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub scores: Vec<Option<Evaluation>>,
    /// Under an opening rule, the stones and choices of the opening.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub steps: String,
    /// Whether the engine that opened came to play white.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
}

fn is_blank<T>(values: &[Option<T>]) -> bool {
    values.iter().all(Option::is_none)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    Dead,
    Adjudicated,
    Crash,
    Time,
    Protocol,
    Flood,
    Memory,
    Illegal,
    Foul,
    Refused,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Five | Self::Full | Self::Dead | Self::Adjudicated)
    }

    /// `None` if the fault is not the engine's.
    pub fn of(fault: &Fault) -> Option<Self> {
        Some(match fault {
            Fault::Stopped | Fault::Launch(_) => return None,
            Fault::Refused { .. } => Self::Refused,
            Fault::Crashed(_) => Self::Crash,
            Fault::Late(_) => Self::Time,
            Fault::Protocol(_) => Self::Protocol,
            Fault::Flood => Self::Flood,
            Fault::Memory { .. } => Self::Memory,
            Fault::Illegal(_, IllegalMove::Forbidden(_)) => Self::Foul,
            Fault::OffBoard(..) | Fault::NotOffered { .. } | Fault::Illegal(..) => Self::Illegal,
        })
    }
}

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Complaint {
    /// One line, which names the engine.
    pub detail: String,
    pub explanation: Explanation,
}

impl Complaint {
    pub fn new(name: &str, fault: &Fault, transcript: &Transcript) -> Self {
        Self { detail: format!("{name} {fault}"), explanation: transcript.explain(fault) }
    }

    pub fn plain(detail: String) -> Self {
        Self { detail, explanation: Explanation::default() }
    }

    /// Line by line, since one note would not hold a whole traceback.
    pub fn tell(&self, heading: &str) {
        terminal::note(format_args!("{heading}{}", printable(&self.detail)));
        self.explanation.to_string().lines().for_each(terminal::note);
    }
}

impl Played {
    /// Black's and white's places in the event's list.
    pub fn engines(&self, fixture: Fixture) -> [usize; 2] {
        let [first, second] = fixture.engines;
        if self.swapped { [second, first] } else { [first, second] }
    }

    /// The side that forfeited.
    pub fn offender(&self) -> Option<Color> {
        self.result.color().filter(|_| self.reason.is_forfeit()).map(|winner| !winner)
    }

    pub fn complaint(&self) -> Complaint {
        let explanation = self.explanation.clone().unwrap_or_default();
        Complaint { detail: self.detail.clone(), explanation }
    }

    /// For a move after the opening, counted from 0.
    pub fn thought(&self, index: usize) -> Thought {
        let depth = self.depths.get(index).copied().flatten();
        Thought { depth, score: self.scores.get(index).cloned().flatten() }
    }

    /// The result as a sentence.
    pub fn outcome(&self) -> String {
        let winner = self.result.color().map(|color| [&self.black, &self.white][color]);
        let end = winner.map_or("Draw".to_owned(), |name| format!("{name} wins"));
        if self.detail.is_empty() { end + "." } else { format!("{end}: {}", self.detail) }
    }

    pub fn record(&self, event: &Event) -> Result<Record> {
        let game = event
            .replay_opened(&self.steps, &self.moves)
            .with_context(|| format!("game {}", self.game))?;
        let opening = std::iter::repeat_n(0, self.opening.min(game.move_count()));
        let verdict = || Verdict { winner: self.result.color(), reason: self.detail.clone() };
        let transcript = record::Transcript {
            players: [self.black.clone(), self.white.clone()],
            times: opening.chain(self.ms.iter().copied()).map(Duration::from_millis).collect(),
            verdict: game.outcome().is_none().then(verdict),
            opening: self.opening,
            ..record::Transcript::new(game)
        };
        let (mut record, nodes) = transcript.in_context();
        for (index, node) in nodes.into_iter().skip(self.opening).enumerate() {
            let words = self.thought(index).to_string();
            if !words.is_empty() {
                record.tree.annotate(node, Note::Comment(&words));
            }
        }
        Ok(record)
    }
}
