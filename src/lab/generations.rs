//! `cinque-lab generations`: one generation after another, each from the last network that won.
//! A finished generation gives its result at once, so after a kill the run passes through them all.

use std::path::PathBuf;

use anyhow::Context;

use super::generation;
use crate::eval::Network;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    first: generation::Arguments,

    /// How many generations the folder should hold in the end
    #[arg(long, default_value_t = 1000)]
    count: u16,

    /// How many earlier generations' games each is trained on too. Those of --with count as one
    #[arg(long, default_value_t = 4)]
    window: usize,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { first, count, window } = arguments;
    let mut best = first.network.clone().unwrap_or_else(Network::embedded);
    let mut earlier: Vec<Vec<PathBuf>> = vec![first.with.clone()];
    let folder_of = |number: u32| first.folder.join(format!("{number:04}"));
    for number in 1..=*count {
        say!("generation {number}");
        let outcome = generation::run(&generation::Arguments {
            folder: folder_of(number.into()),
            with: earlier[earlier.len().saturating_sub(*window)..].concat(),
            network: Some(best.clone()),
            seed: first.seed.checked_add(number - 1).context("the seeds have run out")?,
            ..first.clone()
        })?;
        earlier.push(outcome.files);
        best = outcome.winner.unwrap_or(best);
        // A run that is only passing through must not put an older network back.
        if !folder_of(u32::from(number) + 1).exists() {
            super::write_whole(&first.folder.join("best.bin"), &best.to_bytes())?;
        }
    }
    Ok(())
}
