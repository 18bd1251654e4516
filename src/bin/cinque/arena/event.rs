//! An event's settings, as `event.json` stores them.
//!
//! Later releases must read every such file: give a new field a default, and rename none.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::native::Shard;
use cinque::notation::parse_game;
use cinque::rating::Sprt;
use cinque::{OpeningRule, Position, Rule, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::opponent::{Program, Terms};

const MAX_ENGINES: usize = 200;
const MAX_GAMES: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub version: u32,
    #[serde(with = "as_text")]
    pub rule: Rule,
    #[serde(with = "as_text")]
    pub size: Size,
    /// Whether the first engine meets all others, and they do not meet each other.
    pub gauntlet: bool,
    /// For each pair of engines.
    pub games: usize,
    pub move_time_ms: u64,
    pub match_time_ms: Option<u64>,
    pub grace_ms: u64,
    pub start_time_ms: u64,
    pub nodes: Option<u64>,
    /// The memory that engines are told to keep within, or 0.
    pub memory_bytes: u64,
    /// The memory above which they forfeit.
    pub memory_limit_bytes: Option<u64>,
    /// Whether an engine that plays the next game too keeps its process.
    pub reuse: bool,
    pub replay_forfeits: u32,
    pub sprt: Option<Sprt>,
    #[serde(with = "as_text")]
    pub shard: Shard,
    pub engines: Vec<Entrant>,
    /// What the openings were made from, if they are our own.
    pub seed: Option<u64>,
    /// Move lists, in the order of play.
    pub openings: Vec<String>,
    /// Whether the engines make the openings themselves. Left out when false, as in version 1,
    /// since a folder's default name is a checksum of this text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap2: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub program: PathBuf,
    /// The CRC-32 of the program's file, which tells a moved program from another one.
    pub checksum: u32,
    pub arguments: Vec<String>,
    pub info: Vec<(String, String)>,
    /// The factor on its clocks and on the event's node limit.
    pub odds: f64,
    pub nodes: Option<u64>,
    /// The least time between its move and our next request.
    pub pause_ms: u64,
}

impl Entrant {
    pub fn program(&self) -> Program {
        Program { path: self.program.clone(), arguments: self.arguments.clone() }
    }
}

impl Event {
    /// The latest version of the folder's format.
    pub const VERSION: u32 = 2;

    /// The earliest version that can hold an event, so that as many releases as possible read it.
    pub fn version_for(swap2: bool) -> u32 {
        if swap2 { 2 } else { 1 }
    }

    /// Checks what the rest of the arena takes for granted, but for the openings.
    pub fn check(&self) -> Result<()> {
        let engines = self.engines.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&engines),
            "give 2 to {MAX_ENGINES} engines, not {engines}"
        );
        for (index, Entrant { name, .. }) in self.engines.iter().enumerate() {
            let is_taken = self.engines[..index].iter().any(|other| other.name == *name);
            ensure!(!is_taken, "two engines have the name {name:?}");
        }
        let games = self.games.saturating_mul(self.pairings());
        ensure!(
            (1..=MAX_GAMES).contains(&games),
            "an event has 1 to {MAX_GAMES} games, not {games}"
        );
        ensure!(self.sprt.is_none() || engines == 2, "--sprt compares two engines, not {engines}");
        Ok(())
    }

    pub fn opening(&self, round: usize) -> Result<Position> {
        if self.swap2 {
            return Ok(self.limited(Position::opened_by(OpeningRule::Swap2, self.rule, self.size)));
        }
        let index = round.checked_rem(self.openings.len()).context("the event has no openings")?;
        self.replay(&self.openings[index]).with_context(|| format!("opening {}", index + 1))
    }

    /// The position after a move list.
    pub fn replay(&self, moves: &str) -> Result<Position> {
        Ok(self.limited(parse_game(self.rule, self.size, moves)?))
    }

    /// Gomocup draws its renju games at 200 stones.
    fn limited(&self, mut game: Position) -> Position {
        game.set_stone_limit((self.rule == Rule::Renju && self.size == Size::USUAL).then_some(200));
        game
    }

    pub fn terms(&self, entrant: &Entrant) -> Terms {
        let scale = |amount: u64| ((amount as f64 * entrant.odds).round() as u64).max(1);
        let nodes = entrant.nodes.or(self.nodes.map(scale));
        let limits = [("max_memory", Some(self.memory_bytes)), ("max_node", nodes)].into_iter();
        let limits = limits
            .filter(|(key, _)| entrant.info.iter().all(|own| own.0 != *key))
            .filter_map(|(key, limit)| Some((key.to_owned(), limit?.to_string())));
        Terms {
            rule: self.rule,
            size: self.size,
            move_time: Duration::from_millis(scale(self.move_time_ms)),
            match_time: self.match_time_ms.map(scale).map(Duration::from_millis),
            grace: Duration::from_millis(self.grace_ms),
            start_time: Duration::from_millis(self.start_time_ms),
            memory: self.memory_limit_bytes,
            info: limits.chain(entrant.info.iter().cloned()).collect(),
        }
    }

    /// The rule, the board and the limits, as in `renju 15x15, 200ms a move`.
    pub fn conditions(&self) -> String {
        let time = |ms| humantime::format_duration(Duration::from_millis(ms));
        let parts = [
            Some(format!("{} {}, {} a move", self.rule, self.size, time(self.move_time_ms))),
            self.match_time_ms.map(|ms| format!("{} a game", time(ms))),
            self.nodes.map(|nodes| format!("{nodes} nodes a move")),
            self.swap2.then(|| "Swap2".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// What all shards of an event have in common, wherever their programs lie.
    pub fn identity(&self) -> Self {
        let mut identity = Self { shard: Shard::WHOLE, ..self.clone() };
        identity.engines.iter_mut().for_each(|engine| engine.program.clear());
        identity
    }

    /// How these settings differ from those `stored`. A program may have been moved or rebuilt,
    /// and our own openings are whatever was stored.
    pub fn differences(&self, stored: &Self) -> Result<Vec<String>> {
        if self.swap2 != stored.swap2 {
            return Ok(vec![format!("swap2 was {} and is now {}", stored.swap2, self.swap2)]);
        }
        let mut ours = self.clone();
        if self.seed.is_some() || self.games != stored.games {
            ours.openings.clone_from(&stored.openings);
        }
        for (engine, old) in ours.engines.iter_mut().zip(&stored.engines) {
            if engine.program == old.program || engine.checksum == old.checksum {
                engine.program.clone_from(&old.program);
            }
            engine.checksum = old.checksum;
        }
        Ok(differences("", &serde_json::to_value(stored)?, &serde_json::to_value(ours)?))
    }
}

fn differences(name: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(old), _) => {
            let field = |(key, old)| differences(&format!("{name}{key}"), old, &new[key]);
            old.iter().flat_map(field).collect()
        }
        (Value::Array(old), Value::Array(new)) if name == "engines" && old.len() == new.len() => {
            let engine = |i: usize| differences(&format!("engine {}'s ", i + 1), &old[i], &new[i]);
            (0..old.len()).flat_map(engine).collect()
        }
        (Value::Array(_), _) => vec![format!("{name} differ")],
        _ => vec![format!("{name} was {old} and is now {new}")],
    }
}

/// Stores a value as the text that the command line takes for it.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(value)
    }

    pub fn deserialize<'a, T: FromStr<Err: Display>, D: Deserializer<'a>>(
        input: D,
    ) -> Result<T, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}
