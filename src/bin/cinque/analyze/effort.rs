//! The engine that a command thinks with, and for how long.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use cinque::native::book::Book;
use cinque::native::network_file::NetworkFlag;
use cinque::{Engine, Limits, Resources};

use crate::arena::command::parse_time;

/// How far an analysis goes.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Extent {
    /// How long to search; Ctrl-C ends it sooner [default: 10s, or no limit with --depth or --nodes]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Stop after this iteration; with one thread, the result is then repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    pub depth: Option<u8>,
    /// Stop after so many positions; with one thread, the result is then repeatable
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
}

impl Extent {
    pub fn is_limited(&self) -> bool {
        self.time.is_some() || self.depth.is_some() || self.nodes.is_some()
    }

    /// So many `parts` of a `whole`.
    pub fn part(self, parts: u32, whole: u32) -> Self {
        let nodes = |nodes| (u128::from(nodes) * u128::from(parts) / u128::from(whole)) as u64;
        Self {
            time: self.time.map(|time| time * parts / whole),
            nodes: self.nodes.map(nodes),
            ..self
        }
    }

    pub fn limits(self) -> Limits {
        let mut limits = Limits::new().depth(self.depth.map_or(usize::MAX, usize::from));
        if let Some(time) = self.time {
            limits = limits.time(time);
        }
        self.nodes.into_iter().fold(limits, Limits::nodes)
    }
}

#[derive(clap::Args)]
pub struct EngineArguments {
    /// Search threads [default: 1, or every core for many games]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: Option<u16>,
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

    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn engine(&self, book: Option<&Arc<Book>>) -> Result<Engine> {
        let mut engine = self.lone_engines(1, book)?.remove(0);
        engine.set_threads(self.threads().unwrap_or(1));
        Ok(engine)
    }

    /// So many engines, each on one thread and with a table of its own.
    pub fn lone_engines(&self, count: usize, book: Option<&Arc<Book>>) -> Result<Vec<Engine>> {
        let table_bytes = usize::from(self.hash).saturating_mul(1 << 20);
        let network = self.network.load()?;
        let engine = |_| {
            let mut engine = Engine::with_resources(Resources { table_bytes, threads: 1 });
            engine.set_network(network.clone());
            book.into_iter().for_each(|book| engine.set_knowledge(book.clone()));
            engine
        };
        Ok((0..count).map(engine).collect())
    }
}
