//! Training on a CPU. Most of a position's work is looking up and adding rows, which this does in
//! place.

use rayon::prelude::*;

use super::example::Example;
use super::learner::Learner;
use super::model::Model;
use super::optimiser::{Optimiser, Stride};
use super::ties::Ties;
use super::{BATCH, Trainer};
use crate::kernels::Kernels;
use crate::lab::losses::Losses;

pub struct Sparse<'a> {
    optimiser: Optimiser<'a>,
    learners: Vec<Learner>,
}

impl<'a> Sparse<'a> {
    pub fn new(start: &'a Model, ties: &'a Ties) -> Self {
        let learners = (0..rayon::current_num_threads()).map(|_| Learner::new()).collect();
        Self { optimiser: Optimiser::new(start, ties), learners }
    }
}

impl Trainer for Sparse<'_> {
    fn learn(
        &mut self,
        examples: &[Example],
        strides: &[Stride],
    ) -> anyhow::Result<(Model, Losses)> {
        let Self { optimiser, learners } = self;
        let (kernels, share) = (Kernels::detect(), BATCH.div_ceil(learners.len()));
        let mut losses = Losses::default();
        for (step, (batch, &stride)) in examples.chunks(BATCH).zip(strides).enumerate() {
            losses = (learners.par_iter_mut().zip(batch.par_chunks(share)))
                .map(|(learner, examples)| learner.learn(&optimiser.model, examples, step))
                .reduce(Losses::default, Losses::join)
                .join(losses);
            kernels.run_vectors(
                #[inline(always)]
                |_| optimiser.step(learners, stride),
            );
        }
        optimiser.catch_up();
        Ok((optimiser.model.clone(), losses))
    }
}
