//! `cinque-lab duel`: paired games between two styles of this build, with no processes between.

use std::sync::Mutex;

use super::pairs::{self, Pairs};
use super::player::Player;
use crate::rating::{Scoresheet, Sprt, lead};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pairs: pairs::Arguments,

    /// The player under test: network=FILE, weights=FILE, threads=N, nodes=N, micros=N (a move),
    /// clock=N (milliseconds a game) and PARAMETER=VALUE, with commas
    #[arg(long, default_value = "")]
    new: Player,

    /// Its opponent
    #[arg(long, default_value = "")]
    old: Player,

    /// The most games to play
    #[arg(long, default_value_t = 2000)]
    games: u32,

    /// Stop once the lead is shown to be nearer this many Elo than zero, or the reverse
    #[arg(long, value_name = "ELO")]
    sprt: Option<f64>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { pairs, new, old, .. } = arguments;
    let test = arguments.sprt.map(|elo1| Sprt { elo0: 0.0, elo1, alpha: 0.05, beta: 0.05 });
    let (score, accepted) = play_pairs(&pairs.open()?, [new, old], arguments.games / 2, test)?;
    say!("{}{}", describe(&score), accepted.map_or(String::new(), |it| format!(", {it} accepted")));
    Ok(())
}

/// The first player's score, and the hypothesis that `test` has accepted.
pub fn play_pairs(
    pairs: &Pairs,
    players: [&Player; 2],
    count: u32,
    test: Option<Sprt>,
) -> anyhow::Result<(Scoresheet, Option<String>)> {
    let score = Mutex::new(Scoresheet::default());
    let accepted = pairs.run(count, |pair| {
        let half_points = pair.play(players)?;
        let mut score = score.lock().expect("no thread panics");
        score.add_pair(half_points);
        Ok(test.and_then(|test| test.weigh(score.pairs).accepted))
    })?;
    let accepted = accepted.map(|hypothesis| format!("{hypothesis:?}"));
    Ok((score.into_inner().expect("no thread panics"), accepted))
}

pub fn describe(score: &Scoresheet) -> String {
    let [losses, draws, wins] = score.games;
    let elo = lead(score)
        .map(|lead| format!(", Elo {:+.0} ({:+.0} to {:+.0})", lead.elo, lead.low, lead.high));
    format!("{} games, +{wins} ={draws} -{losses}{}", score.count(), elo.unwrap_or_default())
}
