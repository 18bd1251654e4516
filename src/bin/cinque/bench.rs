//! `cinque bench`: a node count that identifies the search, and its speed.

use std::io::Write;
use std::time::Duration;

use cinque::native::Output;
use cinque::native::network_file::NetworkFlag;
use cinque::workloads::{kernels, search_all};
use cinque::{Engine, Resources};

#[derive(clap::Args)]
pub struct Arguments {
    /// The depth to search each position to
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=100))]
    depth: u8,

    /// Search threads; with more than one, the node count varies from run to run
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: u16,

    #[command(flatten)]
    network: NetworkFlag,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Output::standard().stream(|out| measure(arguments, out))
}

fn measure(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    let resources = Resources { threads: arguments.threads.into(), ..Resources::default() };
    let mut engine = Engine::with_resources(resources);
    engine.set_network(arguments.network.load()?);
    for (position, report) in search_all(engine, arguments.depth.into()) {
        let (rule, size) = (position.rule(), position.size());
        writeln!(
            out,
            "{rule:<14}{size}  {:<4}{:>6}{:>11}",
            report.first(),
            report.score(),
            report.nodes()
        )?;
        out.flush()?;
        nodes += report.nodes();
        time += report.elapsed();
    }
    writeln!(out, "kernels {}", kernels())?;
    writeln!(out, "nodes {nodes}")?;
    writeln!(out, "nodes/s {:.0}", nodes as f64 / time.as_secs_f64())?;
    Ok(())
}
