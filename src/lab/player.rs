//! Engines that play in this process, and the openings that they start from.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use rand::prelude::*;

use crate::board::Size;
use crate::engine::{Engine, Limits, Line, MEGABYTE, Resources};
use crate::eval::{Network, Weights};
use crate::game::Position;
use crate::native::network_file;
use crate::rules::{Rule, Setup};
use crate::search::{Clock, Parameters};

/// What games are played under.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct League {
    #[arg(long, default_value = "freestyle")]
    pub rule: Rule,

    #[arg(long, default_value = "15")]
    pub size: Size,

    /// Nodes a move
    #[arg(long, default_value_t = 10_000)]
    pub nodes: u64,

    /// Decides the openings and every other random choice
    #[arg(long, default_value_t = 0)]
    pub seed: u32,
}

impl League {
    /// The random source of one game or pair.
    pub fn rng(&self, number: u32) -> StdRng {
        StdRng::seed_from_u64(u64::from(self.seed) << 32 | u64::from(number))
    }

    pub fn engine(&self) -> Engine {
        let table_bytes = (64 * self.nodes as usize).clamp(MEGABYTE, 64 * MEGABYTE);
        Engine::with_resources(Resources { table_bytes, threads: 1 })
    }

    /// A few stones scattered somewhere on the board, which `judge` finds roughly even.
    pub fn opening(&self, judge: &mut Engine, rng: &mut StdRng) -> Position {
        (100..)
            .step_by(3)
            .find_map(|tolerance| {
                let game = scatter(self.rule, self.size, rng);
                judge.clear();
                let mut is_even = |nodes, tolerance| {
                    let report =
                        judge.think(&Setup::from(&game), &Limits::new().nodes(nodes), &mut ());
                    report.is_some_and(|report| report.score.points().abs() <= tolerance)
                };
                (is_even(1, 2 * tolerance) && is_even(self.nodes.min(20_000) / 2, tolerance))
                    .then_some(game)
            })
            .expect("the tolerance grows until it is met")
    }
}

fn scatter(rule: Rule, size: Size, rng: &mut StdRng) -> Position {
    let center = size.points().choose(rng).expect("a board has points");
    let (reach, stones) = (rng.random_range(2..=5), rng.random_range(2..=8));
    let near = size.points().filter(|p| {
        p.column().abs_diff(center.column()).max(p.row().abs_diff(center.row())) <= reach
    });
    let mut points = near.sample(rng, stones);
    points.shuffle(rng);
    let mut game = Position::empty(rule, size);
    points.into_iter().take_while(|&point| game.play(point).is_ok()).for_each(drop);
    game
}

/// How a player differs from the built-in engine: `network=FILE`, `weights=FILE`, `threads=N`,
/// `nodes=N` and `PARAMETER=VALUE`, with commas between. In place of nodes, `micros=N` is a time for
/// each move, and `clock=N` milliseconds for the game.
#[derive(Clone, Default)]
pub struct Player {
    pub weights: Option<Arc<Weights>>,
    pub network: Option<Arc<Network>>,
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
        for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            player.set(setting).map_err(|error| format!("{setting}: {error:#}"))?;
        }
        Ok(player)
    }
}

impl Player {
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    fn set(&mut self, setting: &str) -> anyhow::Result<()> {
        let (name, value) = setting.split_once('=').context("expected NAME=VALUE")?;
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
            _ => {
                let entry = self.parameters.entries().into_iter().find(|entry| entry.0 == name);
                *entry.context("no such parameter")?.1 = value.parse()?;
            }
        }
        Ok(())
    }

    /// Gives `engine` this player's style and an empty memory.
    pub fn seat(&self, engine: &mut Engine, rule: Rule) {
        let weights = self.weights.clone().unwrap_or_else(|| Weights::embedded(rule));
        let network = self.network.clone().unwrap_or_else(Network::embedded);
        let threads = self.threads.unwrap_or(1);
        engine.set_resources(Resources { threads, ..engine.resources() });
        engine.set_network(network);
        engine.set_style(weights, self.parameters);
        engine.clear();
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

/// Whether `game` should be called a draw: few that last this long are ever decided.
pub fn has_petered_out(game: &Position) -> bool {
    game.outcome().is_some() || game.move_count() >= game.size().area() * 2 / 3
}
