//! `cinque-lab generation`: self-play, training, and a test of the new network against the current.
//! Each step keeps its work in one folder, so the same command goes on after a kill.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::network::Origin;
use super::pairs::Pairs;
use super::player::{LEAGUES, League, Player, SHARES, TEST_SEED};
use super::{duel, network, selfplay};
use crate::eval::Network;
use crate::native::{Output, Shard, network_file};
use crate::rating::{Scoresheet, lead};

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Where the games, the new network and the result go
    pub folder: PathBuf,

    /// Self-play files of earlier generations to train on too
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pub with: Vec<PathBuf>,

    /// The current network, in place of the built-in one
    #[arg(long, value_name = "FILE", value_parser = network_file::parse)]
    pub network: Option<Arc<Network>>,

    /// Train from random weights, not from the current network: better, given millions of positions
    #[arg(long)]
    pub afresh: bool,

    /// Decides the openings; give each generation its own
    #[arg(long)]
    pub seed: u16,

    /// Self-play games, over all leagues
    #[arg(long, default_value_t = 100_000)]
    pub games: u32,

    /// Nodes a move in self-play
    #[arg(long, default_value_t = 2500)]
    pub nodes: u64,

    /// Test games, over all leagues
    #[arg(long, default_value_t = 2000)]
    pub test_games: u32,

    /// Nodes a move in the test
    #[arg(long, default_value_t = 10_000)]
    pub test_nodes: u64,

    #[command(flatten)]
    pub schedule: network::Schedule,
}

pub struct Outcome {
    /// The self-play files that were written.
    pub files: Vec<PathBuf>,
    /// The new network, if it has won its test.
    pub winner: Option<Arc<Network>>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Outcome> {
    let Arguments { folder, seed, schedule, .. } = arguments;
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let current = arguments.network.clone().unwrap_or_else(Network::embedded);
    claim(
        folder,
        &format!("cinque generation 1\nnetwork {:08x} seed {seed}\n", current.checksum()),
    )?;
    let player = |network: &Arc<Network>| Player::with_network(Arc::clone(network));
    let leagues = |nodes, games: u32, test_seed: u32| {
        LEAGUES.into_iter().zip(1..).map(move |((rule, side, share), number)| {
            let seed = test_seed | (u32::from(*seed) * 10 + number);
            let games = (u64::from(games) * u64::from(share)).div_ceil(SHARES.into()) as u32;
            (League::new(rule, side, nodes, seed), games, folder.join(format!("{rule}-{side}")))
        })
    };

    let (out, plays) = (folder.join("network.bin"), leagues(arguments.nodes, arguments.games, 0));
    let files = Vec::from_iter(plays.clone().map(|(.., name)| name.with_extension("games")));
    if !out.exists() {
        for ((league, games, _), out) in plays.zip(files.clone()) {
            say!("self-play: {league}");
            let (shard, player) = (Shard::WHOLE, player(&current));
            selfplay::run(&selfplay::Arguments { league, games, shard, player, out })?;
        }
        let files = [arguments.with.as_slice(), &files].concat();
        let origin = if arguments.afresh { Origin::Afresh } else { Origin::From };
        network::train(&files, origin(&current), &Output::replacing(&out)?, *schedule)?;
    }

    let trained = network_file::read(&out)?;
    let (new, old) = (player(&trained), player(&current));
    let mut total = Scoresheet::default();
    for (league, games, name) in leagues(arguments.test_nodes, arguments.test_games, TEST_SEED) {
        let score = test(league, [&new, &old], games.div_ceil(2), &name.with_extension("test"))?;
        say!("{league}: {}", duel::describe(&score));
        total.games = std::array::from_fn(|i| total.games[i] + score.games[i]);
        total.pairs = std::array::from_fn(|i| total.pairs[i] + score.pairs[i]);
    }
    let has_won = lead(&total).is_some_and(|lead| lead.low > 0.0);
    say!("all: {}", duel::describe(&total));
    say!("{} has {}won its test", out.display(), if has_won { "" } else { "not " });
    Ok(Outcome { files, winner: has_won.then_some(trained) })
}

/// Refuses a folder that holds another generation.
fn claim(folder: &Path, settings: &str) -> anyhow::Result<()> {
    let path = folder.join("generation.txt");
    if !path.exists() {
        super::write_whole(&path, settings.as_bytes())?;
    }
    let stored = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    ensure!(stored == settings, "{} began with another network or seed", folder.display());
    Ok(())
}

/// Plays a league's test, unless `path` has its result.
fn test(
    league: League,
    players: [&Player; 2],
    pairs: u32,
    path: &Path,
) -> anyhow::Result<Scoresheet> {
    let stored = std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some((settings, games, counts)) = stored
        && (league.nodes, pairs) == settings
    {
        return Ok(Scoresheet { games, pairs: counts, ..Scoresheet::default() });
    }
    let (score, _) = duel::play_pairs(&Pairs::unrecorded(league), players, pairs, None)?;
    super::write_whole(
        path,
        &serde_json::to_vec(&((league.nodes, pairs), score.games, score.pairs))?,
    )?;
    Ok(score)
}
