//! `cinque-lab selfplay`: games to fit to.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

use super::games::{Appender, Recorded, Turn};
use super::outlook::{has_petered_out, is_settled};
use super::player::{League, Player};
use crate::engine::{Engine, Score};
use crate::native::Shard;

/// A third of all positions are in games that are settled, and a search with one in so many of the
/// nodes labels them as well. To leave them out would teach the network that they are rare.
const SETTLED_SHARE: u64 = 8;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub league: League,

    /// The number of games, over all shards
    #[arg(long)]
    pub games: u32,

    /// Play only every Nth game, starting with the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    pub shard: Shard,

    /// Changes to the built-in engine, such as weights=FILE
    #[arg(long, default_value = "")]
    pub player: Player,

    /// The file to add to. The same command goes on where it was stopped
    #[arg(long)]
    pub out: PathBuf,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    record(arguments, &arguments.league.to_string())
}

/// Adds the missing games to a file whose settings line begins with `title`.
pub fn record(arguments: &Arguments, title: &str) -> anyhow::Result<()> {
    let Arguments { league, shard, player, .. } = arguments;
    let settings = format!("{title} nodes {} seed {}", league.nodes, league.seed);
    let (file, mut done) = Appender::open(&arguments.out, &settings)?;
    done.sort_by_key(|game| game.number);
    let numbers = (shard.first as u32 - 1..arguments.games).step_by(shard.count);
    let missing =
        numbers.filter(|number| done.binary_search_by_key(number, |game| game.number).is_err());
    let missing: Vec<u32> = missing.collect();
    let (file, progress) = (Mutex::new(file), super::progress(missing.len()));
    missing.into_iter().par_bridge().try_for_each_init(
        || league.engine(),
        |engine, number| {
            let game = play(&league.of_game(number), player, engine, number);
            progress.inc(1);
            file.lock().expect("no writer panics").append(&game)
        },
    )?;
    progress.finish_and_clear();
    Ok(())
}

/// Plays until the side to move is a few moves from its five, when nothing is left to learn.
fn play(league: &League, player: &Player, engine: &mut Engine, number: u32) -> Recorded {
    let mut rng = league.rng(number);
    player.seat(engine);
    let mut game = league.opening(engine, &mut rng);
    let (opening, mut turns, mut winner) = (game.moves().to_vec(), Vec::new(), None);
    let mut spent = [Duration::ZERO; 2];
    while winner.is_none() && !has_petered_out(&game) {
        let mover = game.to_move();
        let search = |league: &League| {
            let report = player.think(engine, &game, league, spent[mover]);
            spent[mover] += report.elapsed;
            Turn { best: report.first(), score: report.score, played: report.first() }
        };
        let Turn { score, played, .. } = add_turn(&mut turns, game.move_count(), league, search);
        if score >= Score::win_in(7) {
            winner = Some(mover);
        } else if game.play(played).is_err() {
            winner = Some(!mover);
        }
    }
    Recorded { number, rule: league.rule, size: league.size, winner, opening, turns }
}

/// Adds the turn at so many `stones`. A brief search will do if it finds the game settled still.
fn add_turn(
    turns: &mut Vec<Turn>,
    stones: usize,
    league: &League,
    mut search: impl FnMut(&League) -> Turn,
) -> Turn {
    if is_settled(stones, turns) {
        let turn = search(&League { nodes: league.nodes.div_ceil(SETTLED_SHARE), ..*league });
        turns.push(turn);
        if is_settled(stones, turns) {
            return turn;
        }
        turns.pop();
    }
    let turn = search(league);
    turns.push(turn);
    turn
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;
    use crate::rules::Rule;

    #[test]
    fn a_brief_search_labels_a_settled_game_unless_it_disagrees() {
        let (league, point) = (League::new(Rule::Freestyle, 15, 800, 0), Point::at(0, 0));
        // Each search's score, and the nodes that it should be given.
        let searches = [(900, 800), (-910, 800), (920, 100), (-200, 100), (-300, 800), (310, 800)];
        let (mut searches, mut turns) = (searches.into_iter(), Vec::new());
        for stones in 20..25 {
            add_turn(&mut turns, stones, &league, |league| {
                let (points, nodes) = searches.next().unwrap();
                assert_eq!(league.nodes, nodes);
                Turn { best: point, score: Score::estimate(points), played: point }
            });
        }
        let labels = Vec::from_iter(turns.iter().map(|turn| turn.score.points()));
        assert_eq!(labels, [900, -910, 920, -300, 310]);
    }
}
