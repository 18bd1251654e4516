//! An event's settings, as `event.json` stores them.
//!
//! Later releases must read every such file: give a new field a default, and rename none.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cinque::native::Shard;
use cinque::notation::{parse_game, parse_step_list};
use cinque::rating::Sprt;
use cinque::{OpeningRule, Position, Rule, Size};
use serde::{Deserialize, Serialize};

use super::adjudication::Adjudication;
use super::played::Complaint;
use super::schedule::{Fixture, Schedule};
use crate::opponent::{Grace, LineEnd, Manager, Program, Terms};

const MAX_ENGINES: usize = 200;
const MAX_GAMES: usize = 10_000_000;
/// A tournament's pairings begin at so many different openings, each of which may have to be made.
const HEAD_STARTS: usize = 16;
pub const ODDS: std::ops::RangeInclusive<f64> = 0.001..=1000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub version: u32,
    /// The version in which the event began. Before 3, all pairings of a round shared an opening.
    #[serde(default = "latest_without_this_field")]
    pub begun_as: u32,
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
    #[serde(default)]
    pub increment_ms: u64,
    /// For each move. Without it there is a budget for the game.
    pub grace_ms: Option<u64>,
    pub start_time_ms: u64,
    pub nodes: Option<u64>,
    /// The memory that engines are told to keep within, or 0.
    pub memory_bytes: u64,
    /// The memory above which they forfeit.
    pub memory_limit_bytes: Option<u64>,
    /// Whether an engine that plays the next game too keeps its process.
    pub reuse: bool,
    pub replay_forfeits: u32,
    #[serde(default)]
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    #[serde(with = "as_text")]
    pub shard: Shard,
    pub engines: Vec<Entrant>,
    /// What the openings were made from, if they are our own.
    pub seed: Option<u64>,
    /// Move lists, in the order of play.
    pub openings: Vec<String>,
    /// Whether the engines open by Swap2.
    #[serde(default)]
    pub swap2: bool,
    /// Any other rule that they open by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
    /// The sizes that it had before this one, from the first.
    #[serde(default)]
    pub grown_from: Vec<Stage>,
}

fn latest_without_this_field() -> u32 {
    2
}

/// The size of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stage {
    pub engines: usize,
    pub games: usize,
}

impl Stage {
    pub fn of(event: &Event) -> Self {
        Self { engines: event.engines.len(), games: event.games }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub program: PathBuf,
    /// The CRC-32 of the program's file.
    pub checksum: u32,
    /// The build that entered, and any that the user has declared the same. Once an event has been
    /// examined or read, there is at least one.
    #[serde(default)]
    pub builds: Vec<String>,
    pub arguments: Vec<String>,
    pub info: Vec<(String, String)>,
    /// The factor on its clocks and on the event's node limit.
    pub odds: f64,
    pub nodes: Option<u64>,
    /// The least time between its move and our next request.
    pub pause_ms: u64,
    /// Why it could not be started, when that was last tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfit: Option<Complaint>,
    /// What makes up its build, besides the program.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The one to try first.
    #[serde(skip)]
    pub line_end: LineEnd,
}

impl Entrant {
    /// Without a name or any setting.
    pub fn new(program: PathBuf) -> Self {
        Self {
            name: String::new(),
            program,
            checksum: 0,
            builds: Vec::new(),
            arguments: Vec::new(),
            info: Vec::new(),
            odds: 1.0,
            nodes: None,
            pause_ms: 0,
            unfit: None,
            files: Vec::new(),
            line_end: LineEnd::default(),
        }
    }

    pub fn program(&self) -> Program {
        Program { path: self.program.clone(), arguments: self.arguments.clone() }
    }

    /// What the user set, without the program.
    pub fn settings(&self) -> Self {
        let Self { name, arguments, info, odds, nodes, pause_ms, .. } = self.clone();
        Self { name, arguments, info, odds, nodes, pause_ms, ..Self::new(PathBuf::new()) }
    }
}

impl Event {
    /// The version of the folder's format that we write. We read all up to it.
    pub const VERSION: u32 = 3;

    /// Checks what the rest of the arena takes for granted, but for the openings.
    pub fn check(&self) -> Result<()> {
        let engines = self.engines.len();
        ensure!(
            (2..=MAX_ENGINES).contains(&engines),
            "give 2 to {MAX_ENGINES} engines, not {engines}"
        );
        for (index, Entrant { name, odds, .. }) in self.engines.iter().enumerate() {
            let is_taken = self.engines[..index].iter().any(|other| other.name == *name);
            ensure!(!is_taken, "two engines have the name {name:?}");
            ensure!(ODDS.contains(odds), "{name:?} has odds of {odds}");
        }
        let games = self.total_games();
        ensure!(
            (1..=MAX_GAMES).contains(&games),
            "an event has 1 to {MAX_GAMES} games, not {games}"
        );
        self.opened_by().iter().try_for_each(|rule| rule.check_size(self.size))?;
        ensure!(self.sprt.is_none() || engines == 2, "--sprt compares two engines, not {engines}");
        let grows = |a: &Stage, b: &Stage| a.engines <= b.engines && a.games <= b.games;
        ensure!(self.stages().is_sorted_by(grows), "grown_from has a larger event than this");
        Ok(())
    }

    /// Every size that it has had, with the present one.
    pub fn stages(&self) -> impl Iterator<Item = Stage> {
        self.grown_from.iter().copied().chain([Stage::of(self)])
    }

    /// The number of games in all shards together.
    pub fn total_games(&self) -> usize {
        let others = self.engines.len() - 1;
        self.games.saturating_mul(if self.gauntlet { others } else { others * (others + 1) / 2 })
    }

    pub fn rounds(&self) -> usize {
        self.games.div_ceil(2)
    }

    /// How far down the list of openings a pairing begins.
    fn head_start(&self, [first, second]: [usize; 2]) -> usize {
        if self.begun_as < 3 { 0 } else { (first + second - 1) % HEAD_STARTS }
    }

    /// The number of openings with which no pairing has one twice.
    pub fn openings_needed(&self) -> usize {
        let head_starts =
            Schedule::of(self).pairings().map(|pairing| self.head_start(pairing)).max();
        self.rounds() + head_starts.unwrap_or_default()
    }

    fn opening_index(&self, fixture: Fixture) -> usize {
        (fixture.round() + self.head_start(fixture.engines)) % self.openings.len().max(1)
    }

    /// The moves that a game is given.
    pub fn opening_moves(&self, fixture: Fixture) -> &str {
        self.openings.get(self.opening_index(fixture)).map_or("", String::as_str)
    }

    pub fn opened_by(&self) -> Option<OpeningRule> {
        self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2))
    }

    pub fn opening(&self, fixture: Fixture) -> Result<Position> {
        self.opening_at(self.opening_index(fixture))
    }

    pub fn opening_at(&self, index: usize) -> Result<Position> {
        if let Some(rule) = self.opened_by() {
            let mut game = Position::opened_by(rule, self.rule, self.size);
            let place = || format!("opening {} under {}", index + 1, rule.title());
            game.play_list(self.openings.get(index).map_or("", String::as_str))
                .with_context(place)?;
            let is_halfway = self.swap2 && matches!(game.move_count(), 1 | 2);
            ensure!(!is_halfway, "{}: a brain cannot be asked to finish the three stones", place());
            return Ok(self.limited(game));
        }
        let moves = self.openings.get(index).context("the event has no openings")?;
        self.replay(moves).with_context(|| format!("opening {}", index + 1))
    }

    /// The position after a move list.
    pub fn replay(&self, moves: &str) -> Result<Position> {
        Ok(self.limited(parse_game(self.rule, self.size, moves)?))
    }

    /// The same for a game whose opening took these `steps`, if they are known.
    pub fn replay_opened(&self, steps: &str, moves: &str) -> Result<Position> {
        let plain = self.replay(moves)?;
        let Some(rule) = self.opened_by().filter(|_| !steps.is_empty()) else { return Ok(plain) };
        let mut game = self.limited(Position::opened_by(rule, self.rule, self.size));
        parse_step_list(steps)?.into_iter().try_for_each(|step| game.take(step))?;
        let all = plain.moves();
        let later = all.strip_prefix(&game.moves()[..]).context("its steps are not its moves")?;
        later.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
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
            increment: Duration::from_millis(self.increment_ms).mul_f64(entrant.odds),
            grace: self.grace_ms.map(Duration::from_millis).map_or(Grace::Budget, Grace::EachMove),
            start_time: Duration::from_millis(self.start_time_ms),
            memory: self.memory_limit_bytes,
            info: limits.chain(entrant.info.iter().cloned()).collect(),
            manager: Manager::Arena,
            line_end: entrant.line_end,
            hidden_variables: &[],
        }
    }

    /// As in `standard 15x15 with Swap2`.
    pub fn league(&self) -> String {
        let opening = self.opened_by().map(|rule| format!(" with {}", rule.title()));
        format!("{} {}{}", self.rule, self.size, opening.unwrap_or_default())
    }

    /// An engine's own limits and settings, as in `4000 nodes, 200ms a move`.
    pub fn limits(&self, entrant: &Entrant) -> String {
        let (terms, time) = (self.terms(entrant), humantime::format_duration);
        let setting = |(key, value): &(String, String)| match key.as_str() {
            "max_memory" => None,
            "max_node" => Some(format!("{value} nodes")),
            _ => Some(format!("{key} {value}")),
        };
        let mut parts: Vec<_> = terms.info.iter().filter_map(setting).collect();
        if terms.match_time.is_none_or(|whole| terms.move_time < whole) {
            parts.push(format!("{} a move", time(terms.move_time)));
        }
        parts.extend(terms.match_time.map(|whole| match terms.increment {
            Duration::ZERO => format!("{} a game", time(whole)),
            increment => format!("{}+{} a game", time(whole), time(increment)),
        }));
        parts.join(", ")
    }

    /// What all shards and copies of an event have in common, wherever their programs lie and
    /// however they have grown.
    pub fn identity(&self) -> Self {
        let first = self.stages().next().expect("there is the present one");
        let engines = self.engines[..first.engines].iter().map(Entrant::settings).collect();
        let mut identity = Self { engines, games: first.games, ..self.clone() };
        (identity.version, identity.shard) = (Self::VERSION, Shard::WHOLE);
        identity.grown_from.clear();
        identity.openings.truncate(identity.rounds());
        identity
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
