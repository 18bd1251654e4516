//! `cinque analyze`.

mod input;

pub use input::PositionArguments;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> anyhow::Result<()> {
    anyhow::bail!("`analyze` is not built yet")
}
