//! `cinque-lab fit`: logistic regression for the value and softmax regression for the policy.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::Context;
use rand::prelude::*;

use super::Destination;
use super::games::Recorded;
use super::losses::Losses;
use super::model;
use super::samples::{self, Corpus, Labelled, Sample, logistic};
use super::terms::Terms;
use crate::board::{Color, Point};
use crate::eval::feature::Feature;
use crate::eval::weights::HEADER;
use crate::eval::{Linear, Network, plain};
use crate::position::{FastPosition, Variant};
use crate::rules::Rule;
use crate::threats::Vcf;

const BATCH: usize = 2048;

/// A feature's index.
type Index = u32;
const NO_FEATURE: Index = Feature::COUNT as Index;

struct Features {
    rule: Rule,
    mover: Color,
    /// The value features, each with how often it occurs.
    counts: Box<[(Index, u16)]>,
    win_chance: f32,
    /// The features of each move worth trying, the best move first.
    moves: Box<[[Index; 4]]>,
}

impl Sample for Features {
    fn new<V: Variant>(
        position: &mut FastPosition<V>,
        _: (&mut Linear, &mut Vcf),
        labelled: &Labelled,
    ) -> Self {
        let index = |feature: Feature| feature.index() as Index;
        let mut all: Vec<Index> = plain::value_features(position).map(index).collect();
        all.sort_unstable();
        let of_move = |&point: &Point| {
            let mut features = plain::move_features(position, labelled.stance, point);
            std::array::from_fn(|_| features.next().map_or(NO_FEATURE, index))
        };
        Self {
            rule: position.rule(),
            mover: position.to_move(),
            counts: all.chunk_by(Index::eq).map(|same| (same[0], same.len() as u16)).collect(),
            win_chance: labelled.win_chance,
            moves: labelled.moves.iter().map(of_move).collect(),
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Self-play files. If they are of renju, each colour gets its own weights
    #[arg(required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    out: Destination,

    /// Weights to start from and to decay towards, for a rule with few games of its own
    #[arg(long, value_name = "FILE")]
    prior: Option<PathBuf>,

    #[command(flatten)]
    schedule: Schedule,
}

#[derive(Clone, Copy, clap::Args)]
struct Schedule {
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
    let Arguments { files, out, prior, schedule } = arguments;
    let out = out.claim(files.iter().chain(prior))?;
    let priors = prior.as_deref().map(model::read).transpose()?;
    let priors = priors.unwrap_or_else(|| [(); 2].map(|()| vec![0.0; Feature::COUNT]));
    let corpus = Corpus::read(files)?;
    let games = [&corpus.training, &corpus.held_out].map(Vec::from_iter);
    out.write(fit(games, &priors, &Terms::new(), schedule).context("too few games to fit to")?)
}

/// A network of nothing but linear weights: those of `old`, fitted again to at `most` so many
/// positions of each rule. A rule that has too few keeps its weights.
pub fn refit(corpus: &Corpus, old: &Network, most: usize, foresight: f32) -> Network {
    const FEWEST: usize = 20_000;
    let (schedule, terms) =
        (Schedule { epochs: 2, rate: 0.001, decay: 100.0, foresight }, OnceCell::new());
    let owner = |rule| if rule == Rule::StandardCaro { Rule::Caro } else { rule };
    let files = Rule::ALL.map(|rule| {
        let [training, held_out] =
            [(&corpus.training, most), (&corpus.held_out, FEWEST)].map(|(games, most)| {
                samples::first(games.iter().filter(|it| owner(it.rule) == rule), most)
            });
        if training.iter().map(|game| game.turns.len()).sum::<usize>() < FEWEST {
            return None;
        }
        say!("linear weights: {rule}");
        let priors = model::from_body(old.linear(rule));
        fit([training, held_out], &priors, terms.get_or_init(Terms::new), &schedule)
    });
    Network::new(std::iter::empty(), |rule| {
        files[owner(rule) as usize].as_ref().map_or(old.linear(rule), |file| &file[HEADER.len()..])
    })
}

/// A weights file from the games to learn from and those held out, if there are enough of both.
fn fit(
    games: [Vec<&Recorded>; 2],
    priors: &[Vec<f32>; 2],
    terms: &Terms,
    schedule: &Schedule,
) -> Option<Vec<u8>> {
    let [training, held_out] = games
        .map(|games| samples::replay::<Features>(&games, &Network::embedded(), schedule.foresight));
    let by_color = training.iter().any(|sample| sample.rule.restricts(Color::Black));
    let mut fitted = Vec::new();
    for color in Color::BOTH.into_iter().take(if by_color { 2 } else { 1 }) {
        let [training, held_out] = [&training, &held_out].map(|samples| -> Vec<&Features> {
            samples.iter().filter(|sample| !by_color || sample.mover == color).collect()
        });
        if training.is_empty() || held_out.is_empty() {
            return None;
        }
        fitted.push(train(schedule, terms, &priors[color], training, &held_out));
    }
    Some(model::to_bytes(&fitted))
}

fn train(
    schedule: &Schedule,
    terms: &Terms,
    prior: &[f32],
    mut training: Vec<&Features>,
    held_out: &[&Features],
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
    let (steps, mut step) = (schedule.epochs * training.len().div_ceil(BATCH), 0);
    let mut rng = StdRng::seed_from_u64(0);
    for epoch in 1..=schedule.epochs {
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            let gradient = terms.gather(&measure(&weights(&values), batch).1);
            let rate = schedule.rate * (1.0 - step as f32 / steps as f32);
            step += 1;
            let (debias_mean, debias_square) =
                (1.0 - 0.9_f32.powi(step), 1.0 - 0.999_f32.powi(step));
            let decay = schedule.decay * batch.len() as f32 / training.len() as f32;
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
        say!("epoch {epoch}: held out {}", measure(&weights(&values), held_out).0);
    }
    weights(&values)[..Feature::COUNT].to_vec()
}

/// A term that occurs hundreds of times in each position must take smaller steps.
fn paces(terms: &Terms, samples: &[&Features]) -> Vec<f32> {
    let mut occurrences = vec![0.0; Feature::COUNT];
    let some = &samples[..samples.len().min(50_000)];
    for &(feature, count) in some.iter().flat_map(|sample| &sample.counts) {
        occurrences[feature as usize] += f32::from(count) / some.len() as f32;
    }
    terms.gather(&occurrences).iter().map(|mean| (1.0 + mean).powf(-0.8)).collect()
}

/// The losses, and their gradient.
fn measure(weights: &[f32], samples: &[&Features]) -> (Losses, Vec<f32>) {
    let (mut losses, mut gradient) = (Losses::default(), vec![0.0; weights.len()]);
    let mut odds = Vec::new();
    for sample in samples {
        let counts = || sample.counts.iter().map(|&(feature, n)| (feature as usize, f32::from(n)));
        let chance = logistic(counts().map(|(feature, n)| weights[feature] * n).sum());
        counts().for_each(|(feature, n)| gradient[feature] += (chance - sample.win_chance) * n);
        losses.add_value(chance, sample.win_chance);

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
            features.iter().for_each(|&feature| gradient[feature as usize] += slope);
        }
        losses.add_choice(odds[0] / total, odds[1..].iter().all(|&other| other < odds[0]));
    }
    (losses, gradient)
}
