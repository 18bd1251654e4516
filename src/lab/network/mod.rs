//! `cinque-lab train`: the network's trainer. Most of a position's work is looking up and adding
//! rows, which this does in place.

mod checkpoint;
mod example;
mod lanes;
mod learner;
mod model;
mod optimiser;
mod policy;
#[cfg(test)]
mod tests;
mod ties;
mod torch;
mod value;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use rand::prelude::*;
use rayon::prelude::*;

use super::losses::Losses;
use super::samples;
use crate::eval::Network;
use crate::kernels::Kernels;
use crate::native::network_file;
use checkpoint::Checkpoint;
use example::Example;
use learner::Learner;
use model::Model;
use optimiser::{Optimiser, Stride};
use ties::Ties;

const BATCH: usize = 1024;
/// The steps over which the rate rises whenever the optimiser starts.
const WARM_UP: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// Self-play files, of any rules and sizes
    #[arg(required = true)]
    pub files: Vec<PathBuf>,

    /// The network to write. The same command goes on from the last epoch that it finished
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,

    /// A network to go on from, in place of random weights
    #[arg(long, value_name = "FILE", value_parser = network_file::parse)]
    pub from: Option<Arc<Network>>,

    #[command(flatten)]
    pub schedule: Schedule,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Schedule {
    /// Passes over the positions
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,

    /// Adam's step at the start; it falls to zero
    #[arg(long, default_value_t = 0.012)]
    rate: f32,

    /// The share of a weight that a step of size one takes away
    #[arg(long, default_value_t = 0.1)]
    decay: f32,

    /// How much of a position's label comes from the rest of its game
    #[arg(long, default_value_t = 0.8)]
    foresight: f32,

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

/// What both backends start from.
struct Run<'a> {
    examples: &'a [Example],
    ties: Ties,
    start: Model,
    schedule: Schedule,
    /// The epochs still to do, counted from zero.
    epochs: Range<usize>,
}

/// Takes an epoch's number, the model after it and its losses in training.
type AfterEpoch<'a> = dyn FnMut(usize, &Model, Losses) -> anyhow::Result<()> + 'a;

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { files, out, from, schedule } = arguments;
    let Schedule { epochs, rate, decay, foresight, backend } = *schedule;
    let [examples, held_out] = samples::read::<Example>(files, foresight)?;
    let origin =
        from.as_deref().map_or("nothing".into(), |from| format!("{:08x}", from.checksum()));
    let settings = format!(
        "{} positions, from {origin}, epochs {epochs} rate {rate} decay {decay} foresight {foresight}",
        examples.len()
    );
    let (checkpoint, ties) = (Checkpoint::new(out, settings), Ties::new(&examples));
    let (done, start) = match checkpoint.read()? {
        Some((done, network)) => (done, Model::new(&network)),
        None => (0, from.as_deref().map_or_else(|| Model::random(&ties), Model::new)),
    };
    let mut network = start.quantise();
    checkpoint.write(done, &network)?;
    say!("linear: held out {}", measure(&Model::zero(), &held_out));

    let mut began = Instant::now();
    let after_epoch = &mut |epoch: usize, model: &Model, losses| {
        let speed = examples.len() as f64 / began.elapsed().as_secs_f64();
        network = model.quantise();
        say!("epoch {}, {speed:.0} positions a second: {losses}", epoch + 1);
        say!("  held out {}", measure(&Model::new(&network), &held_out));
        began = Instant::now();
        checkpoint.write(epoch + 1, &network)
    };
    let run =
        Run { examples: &examples, ties, start, schedule: *schedule, epochs: done..epochs.into() };
    if backend == Backend::Torch || backend == Backend::Auto && torch::has_gpu() {
        torch::train(&run, after_epoch)?;
    } else {
        train(&run, after_epoch)?;
    }
    super::write_whole(out, &network.to_bytes())?;
    checkpoint.remove()
}

fn train(run: &Run, after_epoch: &mut AfterEpoch) -> anyhow::Result<()> {
    let mut optimiser = Optimiser::new(&run.start, &run.ties);
    let mut learners: Vec<_> = (0..rayon::current_num_threads()).map(|_| Learner::new()).collect();
    let (kernels, share) = (Kernels::detect(), BATCH.div_ceil(learners.len()));
    let batches = run.examples.len().div_ceil(BATCH);
    for epoch in run.epochs.clone() {
        let (mut examples, mut losses) = (Vec::from_iter(run.examples), Losses::default());
        examples.shuffle(&mut StdRng::seed_from_u64(epoch as u64));
        for (batch, step) in examples.chunks(BATCH).zip(epoch * batches..) {
            losses = (learners.par_iter_mut().zip(batch.par_chunks(share)))
                .map(|(learner, examples)| learner.learn(&optimiser.model, examples, step))
                .reduce(Losses::default, Losses::join)
                .join(losses);
            let stride = run.stride(step);
            kernels.run_vectors(
                #[inline(always)]
                |_| optimiser.step(&mut learners, stride),
            );
        }
        optimiser.refresh_all();
        after_epoch(epoch, &optimiser.model, losses)?;
    }
    Ok(())
}

impl Run<'_> {
    fn stride(&self, step: usize) -> Stride {
        let batches = self.examples.len().div_ceil(BATCH);
        let warmth = ((step + 1 - self.epochs.start * batches) as f32 / WARM_UP as f32).min(1.0);
        let left = 1.0 - step as f32 / (self.epochs.end * batches) as f32;
        Stride { rate: self.schedule.rate * warmth * left, decay: self.schedule.decay }
    }
}

fn measure(model: &Model, examples: &[Example]) -> Losses {
    (examples.par_chunks(examples.len().div_ceil(rayon::current_num_threads())))
        .map(|examples| Learner::new().measure(model, examples))
        .reduce(Losses::default, Losses::join)
}
