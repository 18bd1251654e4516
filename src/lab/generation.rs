//! `cinque-lab generation`: self-play, training, and a test of the new network against the current.
//! Each step keeps its work in one folder, so the same command goes on after a kill.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::player::{League, Player};
use super::{duel, network, selfplay};
use crate::board::Size;
use crate::eval::Network;
use crate::native::Shard;
use crate::native::network_file;
use crate::rating::{Scoresheet, lead};
use crate::rules::Rule;

/// Each league, and the percentage of the games that it gets. Caro's are few, as they are long.
const LEAGUES: [(Rule, i64, u32); 6] = [
    (Rule::Freestyle, 15, 32),
    (Rule::Renju, 15, 32),
    (Rule::Standard, 15, 19),
    (Rule::Freestyle, 20, 13),
    (Rule::Caro, 15, 3),
    (Rule::StandardCaro, 15, 1),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the games, the new network and the result go
    folder: PathBuf,

    /// Self-play files of earlier generations to train on too
    #[arg(long, num_args = 1.., value_name = "FILE")]
    with: Vec<PathBuf>,

    /// The current network, in place of the built-in one
    #[arg(long, value_name = "FILE", value_parser = network_file::parse)]
    network: Option<Arc<Network>>,

    /// Decides the openings; give each generation its own
    #[arg(long)]
    seed: u16,

    /// Self-play games, over all leagues
    #[arg(long, default_value_t = 100_000)]
    games: u32,

    /// Nodes a move in self-play
    #[arg(long, default_value_t = 2500)]
    nodes: u64,

    /// Test games, over all leagues
    #[arg(long, default_value_t = 2000)]
    test_games: u32,

    /// Nodes a move in the test
    #[arg(long, default_value_t = 10_000)]
    test_nodes: u64,

    #[command(flatten)]
    schedule: network::Schedule,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { folder, seed, schedule, .. } = arguments;
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let current = arguments.network.clone().unwrap_or_else(Network::embedded);
    claim(
        folder,
        &format!("cinque generation 1\nnetwork {:08x} seed {seed}\n", current.checksum()),
    )?;
    let player = |network: &Arc<Network>| Player::with_network(Arc::clone(network));
    // Tests have seeds of their own, so that no network has trained on their openings.
    let leagues = |nodes, games: u32, is_test: bool| {
        LEAGUES.into_iter().zip(1..).map(move |((rule, side, share), number)| {
            let size = Size::new(side, side).expect("the size is valid");
            let seed = u32::from(is_test) << 31 | (u32::from(*seed) * 10 + number);
            let games = (u64::from(games) * u64::from(share)).div_ceil(100) as u32;
            (League { rule, size, nodes, seed }, games, folder.join(format!("{rule}-{side}")))
        })
    };

    let out = folder.join("network.bin");
    if !out.exists() {
        let mut files = arguments.with.clone();
        for (league, games, name) in leagues(arguments.nodes, arguments.games, false) {
            say!("self-play: {} {}", league.rule, league.size);
            let (player, out) = (player(&current), name.with_extension("games"));
            files.push(out.clone());
            selfplay::run(&selfplay::Arguments {
                league,
                games,
                shard: Shard::WHOLE,
                player,
                stray: selfplay::STRAY_RATE,
                out,
            })?;
        }
        let (out, from) = (out.clone(), Some(Arc::clone(&current)));
        network::run(&network::Arguments { files, out, from, schedule: *schedule })?;
    }

    let (new, old) = (player(&network_file::read(&out)?), player(&current));
    let mut total = Scoresheet::default();
    for (league, games, name) in leagues(arguments.test_nodes, arguments.test_games, true) {
        let score = test(league, [&new, &old], games.div_ceil(2), &name.with_extension("test"))?;
        say!("{} {}: {}", league.rule, league.size, duel::describe(&score));
        total.games = std::array::from_fn(|i| total.games[i] + score.games[i]);
        total.pairs = std::array::from_fn(|i| total.pairs[i] + score.pairs[i]);
    }
    let has_won = lead(&total).is_some_and(|lead| lead.low > 0.0);
    say!("all: {}", duel::describe(&total));
    say!("{} has {}won its test", out.display(), if has_won { "" } else { "not " });
    Ok(())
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
    let (score, _) = duel::play_pairs(&league, players, pairs, None);
    super::write_whole(
        path,
        &serde_json::to_vec(&((league.nodes, pairs), score.games, score.pairs))?,
    )?;
    Ok(score)
}
