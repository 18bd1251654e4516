//! `cinque-lab train`: the network's trainer. It holds games, and replays them a round at a time.

mod areas;
mod checkpoint;
mod example;
mod lanes;
mod learner;
mod matrix;
mod model;
mod muon;
mod optimiser;
mod output;
mod policy;
mod rivals;
mod scene;
mod sparse;
mod stones;
#[cfg(test)]
mod tests;
mod threats;
mod ties;
mod torch;
mod value;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use rand::prelude::*;
use rayon::prelude::*;

use super::games::Recorded;
use super::losses::Losses;
use super::samples::{self, Corpus};
use super::{Destination, fit};
use crate::eval::Network;
use crate::native::{Output, network_file};
use checkpoint::Checkpoint;
use example::Example;
use learner::Learner;
use model::Model;
use optimiser::Stride;
use sparse::Sparse;
use ties::Ties;
use torch::Torch;

const BATCH: usize = 1024;
/// The steps over which the rate rises whenever the optimiser starts.
const WARM_UP: usize = 100;
/// About so many searched positions are replayed and shuffled at a time, which bounds the memory.
const ROUND: usize = 500_000;
/// The most held-out positions that are measured.
const MEASURED: usize = 200_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Self-play files, of any rules and sizes
    #[arg(required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    out: Destination,

    /// A network to go on from, in place of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    schedule: Schedule,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Schedule {
    /// Passes over the positions
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,

    /// The optimiser's step at the start; it falls to zero
    #[arg(long, default_value_t = 0.012)]
    rate: f32,

    /// The share of a weight that a step of size one takes away
    #[arg(long, default_value_t = 0.1)]
    decay: f32,

    /// How much of a position's label comes from the rest of its game
    #[arg(long, default_value_t = 0.8)]
    foresight: f32,

    /// Fit each rule's linear weights again first, to at most this many of its positions
    #[arg(long, value_name = "POSITIONS", default_value_t = 400_000)]
    refit: usize,

    #[arg(long, value_enum, default_value_t = Backend::Auto)]
    backend: Backend,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Backend {
    /// PyTorch if it is installed and sees a GPU, and otherwise the sparse trainer
    Auto,
    /// Our own trainer, for CPUs
    Sparse,
    /// PyTorch, on a GPU or without one
    Torch,
}

/// Where training begins.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// At random weights, beside this network's linear ones.
    Afresh(&'a Network),
    From(&'a Network),
}

/// What both backends do.
trait Trainer {
    /// Takes one of `strides` for each batch of `examples`. Returns the model after them, and the
    /// losses on the way.
    fn learn(
        &mut self,
        examples: &[Example],
        strides: &[Stride],
    ) -> anyhow::Result<(Model, Losses)>;
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { files, out, from, schedule } = arguments;
    let out = out.claim(files.iter().chain(from))?;
    let from = from.as_deref().map(network_file::read).transpose()?;
    let embedded = Network::embedded();
    train(files, from.as_deref().map_or(Origin::Afresh(&embedded), Origin::From), &out, *schedule)
}

/// Goes on from the last round that a run with these arguments finished.
pub fn train(
    files: &[PathBuf],
    origin: Origin,
    out: &Output,
    schedule: Schedule,
) -> anyhow::Result<()> {
    let Schedule { epochs, rate, decay, foresight, refit, backend } = schedule;
    let corpus = Corpus::read(files)?;
    let positions = samples::turns(&corpus.training);
    let share = corpus.training.len().div_ceil(positions.div_ceil(ROUND));
    let rounds = corpus.training.len().div_ceil(share);
    let (former, from) = match origin {
        Origin::Afresh(former) => (former, "nothing".into()),
        Origin::From(former) => (former, format!("{:08x}", former.checksum())),
    };
    let settings = format!(
        "{positions} positions refit {refit}, from {from}, epochs {epochs} rate {rate} decay {decay} foresight {foresight}"
    );
    let checkpoint = Checkpoint::new(out.path(), settings);
    let stored = checkpoint.read(rounds)?;

    let linear = &match &stored {
        Some((_, network)) => Model::zero().quantise(network),
        None => fit::refit(&corpus, former, refit, foresight),
    };
    let held_out = samples::replay(&samples::first(&corpus.held_out, MEASURED), linear, foresight);
    ensure!(!held_out.is_empty(), "too few games to learn from");
    let ties = Ties::new(&held_out);
    let (done, start) = match (&stored, origin) {
        (Some((done, network)), _) => (*done, Model::going_on_from(network, &ties)),
        (None, Origin::From(former)) => (0, Model::going_on_from(former, &ties)),
        (None, Origin::Afresh(_)) => (0, Model::random(&ties)),
    };
    let mut network = start.quantise(linear);
    checkpoint.write(done, &network)?;
    say!("linear: held out {}", measure(&Model::zero(), &held_out));
    say!("start: held out {}", measure(&start, &held_out));

    let mut trainer: Box<dyn Trainer> =
        if backend == Backend::Torch || backend == Backend::Auto && torch::has_gpu() {
            Box::new(Torch::new(&start, &ties)?)
        } else {
            Box::new(Sparse::new(&start, &ties))
        };
    let (all_rounds, mut steps) = (usize::from(epochs) * rounds, 0);
    let (mut began, mut losses) = (Instant::now(), Losses::default());
    for round in done..all_rounds {
        let (epoch, mut games) = (round / rounds, Vec::from_iter(&corpus.training));
        games.shuffle(&mut StdRng::seed_from_u64(epoch as u64));
        let strands = samples::part(&games, share, round % rounds);
        let mut examples = samples::replay_strands(&strands, linear, foresight);
        examples.shuffle(&mut StdRng::seed_from_u64(round as u64));

        let batches = examples.len().div_ceil(BATCH);
        let strides = Vec::from_iter((0..batches).map(|batch| {
            steps += 1;
            let warmth = (steps as f32 / WARM_UP as f32).min(1.0);
            let left = 1.0 - (round as f32 + batch as f32 / batches as f32) / all_rounds as f32;
            Stride { rate: rate * warmth * left, decay }
        }));
        let (model, on_the_way) = trainer.learn(&examples, &strides)?;
        (network, losses) = (model.quantise(linear), losses.join(on_the_way));
        checkpoint.write(round + 1, &network)?;
        if (round + 1) % rounds == 0 {
            let speed = losses.positions() / began.elapsed().as_secs_f64();
            say!("epoch {}, {speed:.0} positions a second: {losses}", epoch + 1);
            say!("  held out {}", measure(&Model::new(&network), &held_out));
            (began, losses) = (Instant::now(), Losses::default());
        }
    }
    out.write(network.to_bytes())?;
    checkpoint.remove()
}

/// The losses of a network's linear weights alone, and of all of it, against the scores of `games`.
pub fn losses(network: &Network, games: &[&Recorded]) -> [Losses; 2] {
    let examples = samples::replay(games, network, 0.0);
    [Model::zero(), Model::new(network)].map(|model| measure(&model, &examples))
}

fn measure(model: &Model, examples: &[Example]) -> Losses {
    (examples.par_chunks(examples.len().div_ceil(rayon::current_num_threads()).max(1)))
        .map(|examples| Learner::new().measure(model, examples))
        .reduce(Losses::default, Losses::join)
}
