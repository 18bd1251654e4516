//! `cinque-lab duel`: paired games between two styles of this build, with no processes between.

use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

use super::player::{League, Player, has_petered_out};
use crate::board::Color;
use crate::engine::Engine;
use crate::game::Position;
use crate::rating::{Scoresheet, Sprt, lead};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    league: League,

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

pub fn run(arguments: &Arguments) {
    let Arguments { league, new, old, .. } = arguments;
    let test = arguments.sprt.map(|elo1| Sprt { elo0: 0.0, elo1, alpha: 0.05, beta: 0.05 });
    let (score, accepted) = play_pairs(league, [new, old], arguments.games / 2, test);
    say!("{}{}", describe(&score), accepted.map_or(String::new(), |it| format!(", {it} accepted")));
}

/// The first player's score, and the hypothesis that `test` has accepted.
pub fn play_pairs(
    league: &League,
    players: [&Player; 2],
    pairs: u32,
    test: Option<Sprt>,
) -> (Scoresheet, Option<String>) {
    let (score, progress) =
        (Mutex::new(Scoresheet::default()), super::progress(2 * pairs as usize));
    let verdict = (0..pairs).par_bridge().try_for_each_init(
        || [league.engine(), league.engine()],
        |engines, number| {
            let [as_black, as_white] = play_pair(league, players, engines, number);
            progress.inc(2);
            let mut score = score.lock().expect("no thread panics");
            score.add(as_black, None);
            score.add(as_white, Some(as_black));
            test.and_then(|test| test.weigh(score.pairs).accepted).map_or(Ok(()), Err)
        },
    );
    progress.finish_and_clear();
    let accepted = verdict.err().map(|hypothesis| format!("{hypothesis:?}"));
    (score.into_inner().expect("no thread panics"), accepted)
}

pub fn describe(score: &Scoresheet) -> String {
    let [losses, draws, wins] = score.games;
    let elo = lead(score)
        .map(|lead| format!(", Elo {:+.0} ({:+.0} to {:+.0})", lead.elo, lead.low, lead.high));
    format!("{} games, +{wins} ={draws} -{losses}{}", score.count(), elo.unwrap_or_default())
}

/// The first player's half points from one opening, as black and as white.
pub fn play_pair(
    league: &League,
    players: [&Player; 2],
    engines: &mut [Engine; 2],
    number: u32,
) -> [usize; 2] {
    let league = &league.of_game(number);
    Player::default().seat(&mut engines[0]);
    let opening = league.opening(&mut engines[0], &mut league.rng(number));
    let half_points =
        |first_color: Color| match play(league, players, engines, opening.clone(), first_color) {
            None => 1,
            Some(winner) => 2 * usize::from(winner == first_color),
        };
    Color::BOTH.map(half_points)
}

/// A reported win is a proof, so it ends the game.
fn play(
    league: &League,
    players: [&Player; 2],
    engines: &mut [Engine; 2],
    mut game: Position,
    first_color: Color,
) -> Option<Color> {
    players.iter().zip(&mut *engines).for_each(|(player, engine)| player.seat(engine));
    let mut spent = [Duration::ZERO; 2];
    while !has_petered_out(&game) {
        let (mover, seat) = (game.to_move(), usize::from(game.to_move() != first_color));
        let report = players[seat].think(&mut engines[seat], &game, league, spent[seat]);
        spent[seat] += report.elapsed;
        if report.score.is_win() {
            return Some(mover);
        }
        if report.score.is_loss() || game.play(report.first()).is_err() {
            return Some(!mover);
        }
    }
    None
}
