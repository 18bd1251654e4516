//! Pairs of games between two players, from one opening with each colour.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::ensure;
use indicatif::ProgressBar;
use rand::rngs::StdRng;
use rayon::prelude::*;

use super::games::{Appender, Recorded, Turn};
use super::outlook::{has_petered_out, stays_even};
use super::player::{League, Player};
use crate::board::Color;
use crate::engine::Engine;
use crate::game::Position;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    league: League,

    /// Keep the games in this new file, to train on as on self-play
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Arguments {
    pub fn open(&self) -> anyhow::Result<Pairs> {
        let (league, mut file) = (self.league, None);
        if let Some(path) = &self.record {
            let settings = format!("pairs of {league} nodes {} seed {}", league.nodes, league.seed);
            let (appender, games) = Appender::open(path, &settings)?;
            ensure!(games.is_empty(), "{} holds games already", path.display());
            file = Some(Mutex::new(appender));
        }
        Ok(Pairs { league, file })
    }
}

pub struct Pairs {
    league: League,
    file: Option<Mutex<Appender>>,
}

impl Pairs {
    pub fn unrecorded(league: League) -> Self {
        Self { league, file: None }
    }

    /// Calls `each` for so many pairs, on all cores, until a call finds something.
    pub fn run<T: Send>(
        &self,
        count: u32,
        each: impl Fn(Pair) -> anyhow::Result<Option<T>> + Sync,
    ) -> anyhow::Result<Option<T>> {
        let progress = &super::progress(2 * count as usize);
        let findings = (0..count).par_bridge().map_init(
            || [self.league.engine(), self.league.engine()],
            |engines, number| each(Pair { number, progress, pairs: self, engines }),
        );
        let found = findings.find_map_any(Result::transpose).transpose();
        progress.finish_and_clear();
        found
    }
}

/// One opening, ready to be played with each colour.
pub struct Pair<'a> {
    pub number: u32,
    pub progress: &'a ProgressBar,
    pairs: &'a Pairs,
    engines: &'a mut [Engine; 2],
}

impl Pair<'_> {
    /// A random source for the choice of its players.
    pub fn rng(&self) -> StdRng {
        self.pairs.league.rng(!self.number)
    }

    /// The first player's half points, as black and as white.
    pub fn play(self, players: [&Player; 2]) -> std::io::Result<[usize; 2]> {
        let Self { number, progress, pairs, engines } = self;
        let league = &pairs.league.of_game(number);
        Player::default().seat(&mut engines[0]);
        let opening = league.opening(&mut engines[0], &mut league.rng(number));
        let mut half_points = [0; 2];
        for color in Color::BOTH {
            let (winner, turns) = play(league, players, engines, opening.clone(), color);
            half_points[color] = winner.map_or(1, |winner| 2 * usize::from(winner == color));
            if let Some(file) = &pairs.file {
                // Both games have the pair's number, so that training holds out both or neither.
                let (League { rule, size, .. }, opening) = (*league, opening.moves().to_vec());
                let game = Recorded { number, rule, size, winner, opening, turns };
                file.lock().expect("no writer panics").append(&game)?;
            }
        }
        progress.inc(2);
        Ok(half_points)
    }
}

/// The winner and the moves. A reported win is a proof, so it ends the game.
fn play(
    league: &League,
    players: [&Player; 2],
    engines: &mut [Engine; 2],
    mut game: Position,
    first_color: Color,
) -> (Option<Color>, Vec<Turn>) {
    players.iter().zip(&mut *engines).for_each(|(player, engine)| player.seat(engine));
    let (mut spent, mut turns) = ([Duration::ZERO; 2], Vec::new());
    while !has_petered_out(&game) && !stays_even(game.move_count(), &turns) {
        let (mover, seat) = (game.to_move(), usize::from(game.to_move() != first_color));
        let report = players[seat].think(&mut engines[seat], &game, league, spent[seat]);
        spent[seat] += report.elapsed;
        turns.push(Turn { best: report.first(), score: report.score, played: report.first() });
        if report.score.is_win() {
            return (Some(mover), turns);
        }
        if report.score.is_loss() || game.play(report.first()).is_err() {
            return (Some(!mover), turns);
        }
    }
    (None, turns)
}
