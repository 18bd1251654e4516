//! `cinque-lab test-set` and `loss`: a yardstick for networks that takes seconds, where a match takes
//! minutes.

use std::path::PathBuf;

use anyhow::ensure;

use super::games::{self, TEST_SET};
use super::player::{League, Player, TEST_SEED};
use super::{network, selfplay};
use crate::eval::Network;
use crate::native::{Shard, network_file};
use crate::rules::Rule;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to add to. The same command goes on where it was stopped
    #[arg(long)]
    out: PathBuf,

    /// The number of games, over all leagues
    #[arg(long, default_value_t = 680)]
    games: u32,

    /// Nodes for each label
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,

    /// Decides the games
    #[arg(long, default_value_t = 0)]
    seed: u16,
}

pub fn make(arguments: &Arguments) -> anyhow::Result<()> {
    // The tests of generations leave the upper half of the test seeds alone.
    let seed = TEST_SEED | TEST_SEED >> 1 | u32::from(arguments.seed);
    let league = League::new(Rule::Freestyle, 15, arguments.nodes, seed);
    let selfplay = selfplay::Arguments {
        league: League { all_leagues: true, ..league },
        games: arguments.games,
        shard: Shard::WHOLE,
        player: Player::default(),
        out: arguments.out.clone(),
    };
    selfplay::record(&selfplay, TEST_SET)
}

#[derive(clap::Args)]
pub struct LossArguments {
    /// A test set, or any other self-play file
    games: PathBuf,

    /// The networks to measure, after the built-in one
    networks: Vec<PathBuf>,
}

pub fn report(arguments: &LossArguments) -> anyhow::Result<()> {
    let games = games::read(&arguments.games)?;
    ensure!(!games.is_empty(), "{} has no games", arguments.games.display());
    let games = Vec::from_iter(&games);
    let report = |name: &dyn std::fmt::Display, network: &Network| {
        let [linear, whole] = network::losses(network, &games);
        say!("{name}: {whole}");
        say!("  its linear weights alone: {linear}");
    };
    report(&"built in", &Network::embedded());
    for path in &arguments.networks {
        report(&path.display(), &*network_file::read(path)?);
    }
    Ok(())
}
