//! The engine that a command thinks with.

use std::path::Path;

use anyhow::Result;
use cinque::native::network_file::NetworkFlag;
use cinque::{Engine, Resources};

#[derive(clap::Args)]
pub struct EngineArguments {
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: u16,
    /// The size of the search's table, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 128)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    hash: u16,
    #[command(flatten)]
    network: NetworkFlag,
}

impl EngineArguments {
    pub fn network_file(&self) -> Option<&Path> {
        self.network.path()
    }

    pub fn engine(&self) -> Result<Engine> {
        let table_bytes = usize::from(self.hash).saturating_mul(1 << 20);
        let mut engine =
            Engine::with_resources(Resources { table_bytes, threads: self.threads.into() });
        engine.set_network(self.network.load()?);
        Ok(engine)
    }
}
