//! `cinque-lab tune`: SPSA over the search's parameters. Each pair of games pits a random
//! perturbation against its opposite, and every parameter moves a little towards the winner.

use std::sync::Mutex;

use rand::prelude::*;

use super::pairs;
use super::player::Player;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pairs: pairs::Arguments,

    /// Where to start, as for a duel
    #[arg(long, default_value = "")]
    player: Player,

    #[arg(long, default_value_t = 10_000)]
    games: u32,

    /// The share of its step that a parameter moves for each game won, at the start
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (pairs, player) = (arguments.pairs.open()?, &arguments.player);
    let mut start = player.parameters;
    let entries = start.entries();
    let values = Mutex::new(entries.iter().map(|entry| f64::from(*entry.1)).collect::<Vec<_>>());
    let current = || values.lock().expect("no thread panics");
    let describe = || {
        let named = entries
            .iter()
            .zip(current().clone())
            .map(|(entry, value)| format!("{}={value:.0}", entry.0));
        named.collect::<Vec<_>>().join(",")
    };
    let count = arguments.games / 2;
    pairs.run(count, |pair| {
        let (number, progress, mut rng) = (pair.number, pair.progress, pair.rng());
        let nudges: Vec<f64> = entries
            .iter()
            .map(|entry| f64::from(if rng.random() { entry.2 } else { -entry.2 }))
            .collect();
        let [plus, minus] = [1.0, -1.0].map(|sign| {
            let mut nudged = player.clone();
            let targets = nudged.parameters.entries().into_iter().zip(current().clone());
            for (((_, parameter, _), value), nudge) in targets.zip(&nudges) {
                *parameter = (value + sign * nudge).round().max(0.0) as i32;
            }
            nudged
        });
        let half_points: usize = pair.play([&plus, &minus])?.iter().sum();
        let lead = half_points as f64 / 2.0 - 1.0;
        let rate = arguments.rate * (1.0 - 0.8 * f64::from(number) / f64::from(count));
        for (value, nudge) in current().iter_mut().zip(&nudges) {
            *value = (*value + 2.0 * rate * lead * nudge).max(0.0);
        }
        if number % 500 == 499 {
            progress.suspend(|| say!("{}", describe()));
        }
        Ok(None::<()>)
    })?;
    say!("{}", describe());
    Ok(())
}
