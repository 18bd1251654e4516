//! `cinque bench`: a node count that identifies the search, and its speed.

use std::io::Write;
use std::time::Duration;

use crate::engine::Resources;
use crate::kernels::Kernels;
use crate::workloads::search_all;

#[derive(clap::Args)]
pub struct Arguments {
    /// The depth to search each position to
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: u8,

    /// Search threads; with more than one, the node count varies from run to run
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: u16,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut out = std::io::stdout();
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (setup, report) in search_all(arguments.depth.into(), arguments.threads.into()) {
        let (rule, size) = (setup.rule, setup.board.size());
        writeln!(
            out,
            "{rule:<14}{size}  {:<4}{:>6}{:>11}",
            report.best, report.score, report.nodes
        )?;
        nodes += report.nodes;
        time += report.elapsed;
    }
    writeln!(out, "kernels {}", Kernels::detect().name())?;
    writeln!(out, "nodes {nodes}")?;
    writeln!(out, "nodes/s {:.0}", nodes as f64 / time.as_secs_f64())?;
    Ok(())
}
