//! `cinque-lab ladder`: spaces the levels evenly between the weakest and full strength.
//!
//! A round plays each level against the one below, which gives the Elo at ten places on the scale
//! of skill. The levels then move towards the places that would make equal steps.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::outlook::has_petered_out;
use crate::board::{Color, Size};
use crate::engine::{Engine, Limits, Openings, Skill};
use crate::eval::Network;
use crate::game::{Outcome, Position};
use crate::native::network_file::NetworkFlag;
use crate::native::{Outputs, terminal};
use crate::rules::Rule;

/// Levels with a larger search than this play fewer games, by the square root of its size.
const CHEAP_NODES: f64 = 1000.0;
/// Each is played several times, since every level varies its play.
const MOST_OPENINGS: usize = 200;
const OPENING_NODES: u64 = 5000;

#[derive(clap::Args)]
pub struct Arguments {
    /// How often to move the levels before they are measured; 0 only measures
    #[arg(long, default_value_t = 3)]
    rounds: u32,

    /// The games of a weak level in each round; strong ones play fewer
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,

    /// Decides the openings and every other random choice
    #[arg(long, default_value_t = 0)]
    seed: u32,

    /// Where to write the levels' skills, which are built in from src/engine/level/skills.txt
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    network: NetworkFlag,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut outputs = Outputs::new(arguments.force).reading(arguments.network.path());
    let out = outputs.claim_some(arguments.out.as_ref())?;
    let (network, seed) = (arguments.network.load()?, u64::from(arguments.seed));
    let recipe = Openings::new(Rule::Freestyle, Size::USUAL, seed);
    let count = MOST_OPENINGS.min(arguments.games as usize / 2);
    let openings = Vec::from_iter(Openings { nodes: OPENING_NODES, ..recipe }.iter().take(count));
    ensure!(!openings.is_empty(), "no balanced opening was found");
    let mut matches = Matches { network, openings, games: arguments.games, seed: seed << 32 };

    let mut skills = [&Skill::OF_LEVELS[..], &[Skill::HIGHEST.0]].concat();
    for round in 1..=arguments.rounds {
        let even = evenly_spaced(&skills, &matches.round(&skills)?);
        // Ever shorter moves average out the luck of the rounds.
        for (skill, even) in skills.iter_mut().zip(even) {
            *skill = (100.0 * (*skill + (even - *skill) / f64::from(round))).round() / 100.0;
        }
    }
    matches.round(&skills)?;
    out.map_or(Ok(()), |out| out.write(format!("{:.2?}\n", &skills[..Skill::OF_LEVELS.len()])))
}

/// The skills that would make equal steps, given the `leads` in Elo of each over the one before.
fn evenly_spaced(skills: &[f64], leads: &[f64]) -> Vec<f64> {
    let step = leads.iter().sum::<f64>() / leads.len() as f64;
    let skill_at = |mut elo: f64| {
        for (pair, lead) in skills.windows(2).zip(leads) {
            if elo < *lead {
                return pair[0] + (pair[1] - pair[0]) * elo / lead;
            }
            elo -= lead;
        }
        skills[leads.len()]
    };
    (0..skills.len()).map(|level| skill_at(step * level as f64)).collect()
}

struct Matches {
    network: Arc<Network>,
    openings: Vec<Position>,
    games: u32,
    /// Of the next game.
    seed: u64,
}

impl Matches {
    /// Prints a table, and returns each level's lead over the one below.
    fn round(&mut self, skills: &[f64]) -> Result<Vec<f64>> {
        terminal::print("level  skill  glances  oversights   nodes   won  lost drawn  score\n")?;
        let step = |(level, pair): (usize, &[f64])| {
            let (skill, habits) = (pair[1], Skill(pair[1]).habits());
            let [lost, drawn, won] = self.play([Skill(skill), Skill(pair[0])]);
            let (points, games) = (won as f64 + drawn as f64 / 2.0, (won + drawn + lost) as f64);
            terminal::print(format_args!(
                "{level:5}{skill:7.2}{:8.0}%{:11.0}%{:8.0}{won:6}{lost:6}{drawn:6}{:6.0}%\n",
                100.0 * habits.glances,
                100.0 * habits.oversights,
                habits.nodes,
                100.0 * points / games
            ))?;
            // An imagined draw keeps a clean sweep finite, and a better skill is never worse.
            Ok((400.0 * ((points + 0.5) / (games - points + 0.5)).log10()).max(1.0))
        };
        (2..).zip(skills.windows(2)).map(step).collect()
    }

    /// The losses, draws and wins of the first of two `skills`, with both colours of each opening.
    fn play(&mut self, skills: [Skill; 2]) -> [usize; 3] {
        let share = (CHEAP_NODES / skills[0].habits().nodes).sqrt().min(1.0);
        let games = 2 * (f64::from(self.games) * share / 2.0).ceil() as u64;
        let (seeds, progress) = (self.seed..self.seed + games, super::progress(games as usize));
        self.seed += games;
        let engines = || [Engine::new(), Engine::new()];
        let game = |engines: &mut [Engine; 2], seed: u64| {
            for (engine, seat) in engines.iter_mut().zip(0..) {
                engine.set_network(Arc::clone(&self.network));
                engine.set_seed(seed.wrapping_mul(2) + seat);
            }
            let opening = &self.openings[(seed / 2 % self.openings.len() as u64) as usize];
            let first = Color::BOTH[(seed % 2) as usize];
            let winner = winner(opening.clone(), first, skills, engines);
            progress.inc(1);
            winner.map_or(1, |winner| 2 * usize::from(winner == first))
        };
        let results: Vec<_> = seeds.par_bridge().map_init(engines, game).collect();
        progress.finish_and_clear();
        [0, 1, 2].map(|half_points| results.iter().filter(|&&it| it == half_points).count())
    }
}

fn winner(
    mut game: Position,
    first: Color,
    skills: [Skill; 2],
    engines: &mut [Engine; 2],
) -> Option<Color> {
    while !has_petered_out(&game) {
        let (mover, seat) = (game.to_move(), usize::from(game.to_move() != first));
        let line = engines[seat].play_with(skills[seat], &game, &Limits::new(), &mut ()).ok()?;
        // A player who glances may yet throw a proved win away.
        if line.score.is_win() && skills[seat].habits().glances == 0.0 {
            return Some(mover);
        }
        game.play(line.first()).expect("a level plays legal moves");
    }
    game.outcome().and_then(|end| if let Outcome::Win(color) = end { Some(color) } else { None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_move_to_equal_steps_and_the_ends_stay() {
        let even = evenly_spaced(&[0.0, 1.0, 2.0, 4.0], &[100.0, 400.0, 400.0]);
        assert_eq!(even, [0.0, 1.5, 2.5, 4.0]);
        assert_eq!(evenly_spaced(&even, &[300.0; 3]), even);
    }
}
