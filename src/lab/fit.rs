//! `cinque-lab fit`: logistic regression for the value and softmax regression for the policy.

use std::path::PathBuf;

use anyhow::ensure;
use rand::prelude::*;
use rayon::prelude::*;

use super::samples::{self, Sample, logistic};
use super::terms::Terms;
use super::{games, model};
use crate::board::Color;
use crate::eval::feature::Feature;
use crate::solve::Vcf;

const BATCH: usize = 2048;
/// One game in this many is held out.
const HOLD_OUT: u32 = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Self-play files. If they are of renju, each colour gets its own weights
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// The weights file to write
    #[arg(long)]
    out: PathBuf,

    /// Weights to start from and to decay towards, for a rule with few games of its own
    #[arg(long, value_name = "FILE")]
    prior: Option<PathBuf>,

    #[arg(long, default_value_t = 6)]
    epochs: usize,

    /// Adam's step at the start; it falls to zero
    #[arg(long, default_value_t = 0.002)]
    rate: f32,

    /// The pull of each weight's own remainder towards zero, against the loss summed over the data
    #[arg(long, default_value_t = 30.0)]
    decay: f32,

    /// How much of a position's label comes from the rest of its game
    #[arg(long, default_value_t = 0.8)]
    foresight: f32,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let games: Vec<_> =
        arguments.files.iter().map(|path| games::read(path)).collect::<Result<_, _>>()?;
    let (held_out, training): (Vec<_>, Vec<_>) =
        games.iter().flatten().partition(|game| game.number % HOLD_OUT == 0);
    let by_color = training.iter().any(|game| game.rule.restricts(Color::Black));
    let [training, held_out] = [training, held_out].map(|games| -> Vec<Sample> {
        let of_game = |vcf: &mut Vcf, game| samples::from_game(game, arguments.foresight, vcf);
        games.into_par_iter().map_init(Vcf::default, of_game).flatten_iter().collect()
    });
    let priors = arguments.prior.as_deref().map(model::read).transpose()?;
    let terms = Terms::new();
    let mut fitted = Vec::new();
    for color in Color::BOTH.into_iter().take(if by_color { 2 } else { 1 }) {
        let [training, held_out] = [&training, &held_out].map(|samples| -> Vec<&Sample> {
            samples.iter().filter(|sample| !by_color || sample.mover == color).collect()
        });
        ensure!(!training.is_empty() && !held_out.is_empty(), "too few games to fit to");
        println!("{} positions, and {} held out", training.len(), held_out.len());
        let prior = priors.as_ref().map_or(vec![0.0; Feature::COUNT], |all| all[color].clone());
        fitted.push(train(arguments, &terms, &prior, training, &held_out));
    }
    model::write(&arguments.out, &fitted)
}

fn train(
    arguments: &Arguments,
    terms: &Terms,
    prior: &[f32],
    mut training: Vec<&Sample>,
    held_out: &[&Sample],
) -> Vec<f32> {
    // The zero at the end is the weight of `NO_FEATURE`.
    let weights = |values: &[f32]| -> Vec<f32> {
        terms
            .flatten(values)
            .zip(prior)
            .map(|(change, prior)| prior + change)
            .chain([0.0])
            .collect()
    };
    let paces = paces(terms, &training);
    let mut values = vec![0.0; terms.count()];
    let mut moments = vec![(0.0_f32, 0.0_f32); terms.count()];
    let (steps, mut step) = (arguments.epochs * training.len().div_ceil(BATCH), 0);
    let mut rng = StdRng::seed_from_u64(0);
    for epoch in 1..=arguments.epochs {
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            let gradient = terms.gather(&measure(&weights(&values), batch).gradient);
            let rate = arguments.rate * (1.0 - step as f32 / steps as f32);
            step += 1;
            let (debias_mean, debias_square) =
                (1.0 - 0.9_f32.powi(step), 1.0 - 0.999_f32.powi(step));
            let decay = arguments.decay * batch.len() as f32 / training.len() as f32;
            for (term, (mean, square)) in moments.iter_mut().enumerate() {
                let pull = if terms.is_remainder[term] { decay } else { decay / 4.0 };
                let slope = gradient[term] + pull * values[term];
                // Numbers that decay for ever become subnormal, and those are very slow.
                if slope.abs() > 1e-9 {
                    *mean += 0.1 * (slope - *mean);
                    *square += 0.001 * (slope * slope - *square);
                    let spread = (*square / debias_square).sqrt() + 1e-3;
                    values[term] -= rate * paces[term] * *mean / debias_mean / spread;
                }
            }
        }
        println!("epoch {epoch}: held out {}", measure(&weights(&values), held_out));
    }
    weights(&values)[..Feature::COUNT].to_vec()
}

/// A term that occurs hundreds of times in each position must take smaller steps.
fn paces(terms: &Terms, samples: &[&Sample]) -> Vec<f32> {
    let mut occurrences = vec![0.0; Feature::COUNT];
    let some = &samples[..samples.len().min(50_000)];
    for &(feature, count) in some.iter().flat_map(|sample| &sample.counts) {
        occurrences[feature as usize] += f32::from(count) / some.len() as f32;
    }
    terms.gather(&occurrences).iter().map(|mean| (1.0 + mean).powf(-0.8)).collect()
}

/// Sums over some samples.
struct Measurement {
    gradient: Vec<f32>,
    positions: f64,
    value_loss: f64,
    choices: f64,
    policy_loss: f64,
    best_first: f64,
}

impl std::fmt::Display for Measurement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (value, policy) = (self.value_loss / self.positions, self.policy_loss / self.choices);
        let first = 100.0 * self.best_first / self.choices;
        write!(f, "value loss {value:.4}, policy loss {policy:.4}, best move first {first:.1}%")
    }
}

fn measure(weights: &[f32], samples: &[&Sample]) -> Measurement {
    let mut sums = Measurement {
        gradient: vec![0.0; weights.len()],
        positions: samples.len() as f64,
        value_loss: 0.0,
        choices: 0.0,
        policy_loss: 0.0,
        best_first: 0.0,
    };
    let mut odds = Vec::new();
    for sample in samples {
        let counts = || sample.counts.iter().map(|&(feature, n)| (feature as usize, f32::from(n)));
        let chance = logistic(counts().map(|(feature, n)| weights[feature] * n).sum());
        counts()
            .for_each(|(feature, n)| sums.gradient[feature] += (chance - sample.win_chance) * n);
        let (chance, label) =
            (f64::from(chance).clamp(1e-6, 1.0 - 1e-6), f64::from(sample.win_chance));
        sums.value_loss -= label * chance.ln() + (1.0 - label) * (1.0 - chance).ln();

        if sample.moves.is_empty() {
            continue;
        }
        odds.clear();
        odds.extend(
            sample.moves.iter().map(|m| m.iter().map(|&f| weights[f as usize]).sum::<f32>().exp()),
        );
        let total: f32 = odds.iter().sum();
        for (index, (features, odds)) in sample.moves.iter().zip(&odds).enumerate() {
            let slope = odds / total - f32::from(index == 0);
            features.iter().for_each(|&feature| sums.gradient[feature as usize] += slope);
        }
        sums.choices += 1.0;
        sums.policy_loss -= f64::from((odds[0] / total).ln());
        sums.best_first += f64::from(odds[1..].iter().all(|&other| other < odds[0]));
    }
    sums
}
