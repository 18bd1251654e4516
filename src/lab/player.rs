//! Engines that play in this process, and the openings that they start from.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use rand::prelude::*;

use crate::board::Size;
use crate::engine::{Engine, Limits, Line, MEGABYTE, Openings, Resources, Scatter};
use crate::eval::{Network, Weights};
use crate::game::Position;
use crate::native::network_file;
use crate::rules::{Rule, Setup};
use crate::search::{Clock, Parameters};

/// Set in the seed of every test, so that no network has trained on a test's openings.
pub const TEST_SEED: u32 = 1 << 31;

/// The kinds of opening, each with its share: small ones anywhere and near the centre, and long ones.
const SCATTERS: [(u32, Scatter); 3] = [
    (5, Scatter::ANYWHERE),
    (4, Scatter { stones: 2..=9, spread: 3, inset: 6 }),
    (1, Scatter { stones: 12..=30, spread: 5, inset: 5 }),
];
/// How far an opening's chances may lie from even, in percentage points.
const MARGIN: u32 = 12;

/// Gomocup's leagues, each with its side and its share of the games. Caro's games are the longest,
/// so it has about a quarter of the positions. The total is prime, so every league has held-out games.
pub const LEAGUES: [(Rule, i64, u32); 6] = [
    (Rule::Freestyle, 15, 4),
    (Rule::Renju, 15, 4),
    (Rule::Standard, 15, 3),
    (Rule::Freestyle, 20, 3),
    (Rule::Caro, 15, 2),
    (Rule::StandardCaro, 15, 1),
];
pub const SHARES: u32 = 17;

/// What games are played under.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct League {
    #[arg(long, default_value = "freestyle")]
    pub rule: Rule,

    #[arg(long, default_value = "15")]
    pub size: Size,

    /// Take six leagues in turn, in place of one rule and size
    #[arg(long, conflicts_with_all = ["rule", "size"])]
    pub all_leagues: bool,

    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    pub nodes: u64,

    /// Decides the openings and every other random choice
    #[arg(long, default_value_t = 0)]
    pub seed: u32,
}

impl League {
    pub fn new(rule: Rule, side: i64, nodes: u64, seed: u32) -> Self {
        let size = Size::new(side, side).expect("the size is valid");
        Self { rule, size, all_leagues: false, nodes, seed }
    }

    /// The one league of the game or pair with this `number`.
    pub fn of_game(&self, number: u32) -> Self {
        let turns = LEAGUES.into_iter().flat_map(|it| std::iter::repeat_n(it, it.2 as usize));
        match turns.cycle().nth((number % SHARES) as usize).filter(|_| self.all_leagues) {
            Some((rule, side, _)) => Self::new(rule, side, self.nodes, self.seed),
            None => *self,
        }
    }

    /// The random source of one game or pair.
    pub fn rng(&self, number: u32) -> StdRng {
        StdRng::seed_from_u64(u64::from(self.seed) << 32 | u64::from(number))
    }

    pub fn engine(&self) -> Engine {
        let table_bytes = (64 * self.nodes as usize).clamp(MEGABYTE, 64 * MEGABYTE);
        Engine::with_resources(Resources { table_bytes, threads: 1 })
    }

    /// Stones scattered somewhere on the board, which `judge` finds roughly even.
    pub fn opening(&self, judge: &mut Engine, rng: &mut StdRng) -> Position {
        let (_, scatter) = SCATTERS.choose_weighted(rng, |it| it.0).expect("the shares are valid");
        let Self { rule, size, .. } = *self;
        let attempt = |failures: u32| {
            // The margin grows, so that the search ends on any board.
            let margin = (MARGIN + failures / 4).min(49) as u8;
            let openings =
                Openings { rule, size, seed: 0, nodes: self.nodes.min(20_000) / 2, margin };
            Some(openings.cluster(scatter, rng)).filter(|game| openings.is_balanced(judge, game))
        };
        (0..).find_map(attempt).expect("some cluster is not yet decided")
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.all_leagues {
            true => write!(f, "all leagues"),
            false => write!(f, "{} {}", self.rule, self.size),
        }
    }
}

/// How a player differs from the built-in engine: `network=FILE`, `weights=FILE`, `threads=N`,
/// `nodes=N` and `PARAMETER=VALUE`, with commas between. In place of nodes, `micros=N` is a time for
/// each move, and `clock=N` milliseconds for the game.
#[derive(Clone, Default)]
pub struct Player {
    weights: Option<Arc<Weights>>,
    network: Option<Arc<Network>>,
    pub parameters: Parameters,
    nodes: Option<u64>,
    time: Option<Duration>,
    clock: Option<Duration>,
    threads: Option<usize>,
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut player = Self::default();
        each_setting(text, |name, value| player.set(name, value))
            .map_err(|error| format!("{error:#}"))?;
        if let Some(weights) = &player.weights {
            player.network = Some(Arc::new(player.network().over(weights)));
        }
        Ok(player)
    }
}

fn each_setting(
    text: &str,
    mut set: impl FnMut(&str, &str) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
        let parts = setting.split_once('=').context("expected NAME=VALUE");
        parts.and_then(|(name, value)| set(name, value)).with_context(|| setting.to_owned())?;
    }
    Ok(())
}

impl Player {
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    pub fn network(&self) -> Arc<Network> {
        self.network.clone().unwrap_or_else(Network::embedded)
    }

    /// Applies settings of the form `PARAMETER=VALUE`, with commas between.
    pub fn change_parameters(&mut self, text: &str) -> anyhow::Result<()> {
        each_setting(text, |name, value| self.set_parameter(name, value))
    }

    fn set_parameter(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let entry = self.parameters.entries().into_iter().find(|entry| entry.0 == name);
        *entry.context("no such parameter")?.1 = value.parse()?;
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        match name {
            "weights" => {
                self.weights =
                    Some(Arc::new(Weights::from_bytes(&std::fs::read(PathBuf::from(value))?)?));
            }
            "network" => self.network = Some(network_file::read(value.as_ref())?),
            "threads" => self.threads = Some(value.parse()?),
            "nodes" => self.nodes = Some(value.parse()?),
            "micros" => self.time = Some(Duration::from_micros(value.parse()?)),
            "clock" => self.clock = Some(Duration::from_millis(value.parse()?)),
            _ => self.set_parameter(name, value)?,
        }
        Ok(())
    }

    /// Gives `engine` this player's style and an empty memory.
    pub fn seat(&self, engine: &mut Engine) {
        let threads = self.threads.unwrap_or(1);
        engine.set_resources(Resources { threads, ..engine.resources() });
        engine.set_network(self.network());
        engine.set_parameters(self.parameters);
    }

    /// The move in an unfinished `game`, on which this player has `spent` some time already.
    pub fn think(
        &self,
        engine: &mut Engine,
        game: &Position,
        league: &League,
        spent: Duration,
    ) -> Line {
        let (setup, mut limits) = (Setup::from(game), Limits::new());
        // The engine keeps its reserve for a manager's delays, and there are none here.
        let reserve = Clock::reserve(game.board().empty_points().count());
        limits.clock.left = self.clock.map(|clock| clock.saturating_sub(spent) + reserve);
        let is_timed = self.time.or(self.clock).is_some();
        limits.nodes = Some(if is_timed { u64::MAX } else { self.nodes.unwrap_or(league.nodes) });
        let report = match self.time {
            Some(time) => engine.think(&setup, &limits.time(time), &mut ()),
            None => engine.think(&setup, &limits, &mut ()),
        };
        report.expect("an unfinished game has an empty point")
    }
}
