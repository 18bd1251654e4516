//! The loop that turns processor time into strength. `docs/training.md` shows how to use it.

/// As `println!`, but a reader that has left, as `head` does, does not end hours of work.
macro_rules! say {
    ($($argument:tt)*) => {{
        let _ = crate::native::terminal::print(format_args!("{}\n", format_args!($($argument)*)));
    }};
}

mod calibration;
mod duel;
mod fit;
mod games;
mod generation;
mod generations;
mod ladder;
mod losses;
mod model;
mod network;
mod outlook;
mod pairs;
mod player;
mod samples;
mod screen;
mod selfplay;
mod terms;
mod test_set;
#[cfg(test)]
mod tests;
mod tune;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use indicatif::ProgressBar;

use crate::native::{Output, Outputs, progress_bar};

/// Self-play, fitting and tuning for Cinque. RAYON_NUM_THREADS sets how many cores it uses.
#[derive(Parser)]
#[command(name = "cinque-lab", version)]
enum Command {
    /// Write rough weights for the first round of self-play
    Seed(Destination),
    /// Play games against itself and record them
    Selfplay(selfplay::Arguments),
    /// Fit the linear value and policy to recorded games
    Fit(fit::Arguments),
    /// Train the network on recorded games
    Train(network::Arguments),
    /// Play, train the network, and test it against the current one
    Generation(generation::Arguments),
    /// Run one generation after another, and keep the last network that won as FOLDER/best.bin
    Generations(generations::Arguments),
    /// Record games with deep labels, on which networks are measured and never trained
    TestSet(test_set::Arguments),
    /// Measure networks on a test set
    Loss(test_set::LossArguments),
    /// Play paired games between two sets of weights or parameters
    Duel(Box<duel::Arguments>),
    /// Test many changes to the search's parameters in one match
    Screen(screen::Arguments),
    /// Tune the search's parameters by SPSA
    Tune(tune::Arguments),
    /// Compare the winning chances that people are shown with the results of recorded games
    Calibrate(calibration::Arguments),
    /// Space the levels evenly, by matches between neighbours
    Ladder(ladder::Arguments),
}

/// The file that a command writes.
#[derive(clap::Args)]
struct Destination {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
}

impl Destination {
    fn claim<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<Output> {
        Outputs::new(self.force).reading(inputs).claim(&self.out)
    }
}

/// Runs the `cinque-lab` program on this process's arguments.
pub fn run() -> ExitCode {
    crate::native::exit_code(execute(Command::parse()))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Seed(out) => out.claim([])?.write(model::to_bytes(&[model::seed()]))?,
        Command::Selfplay(arguments) => selfplay::run(&arguments)?,
        Command::Fit(arguments) => fit::run(&arguments)?,
        Command::Train(arguments) => network::run(&arguments)?,
        Command::Generation(arguments) => drop(generation::run(&arguments)?),
        Command::Generations(arguments) => generations::run(&arguments)?,
        Command::TestSet(arguments) => test_set::make(&arguments)?,
        Command::Loss(arguments) => test_set::report(&arguments)?,
        Command::Duel(arguments) => duel::run(&arguments)?,
        Command::Screen(arguments) => screen::run(&arguments)?,
        Command::Tune(arguments) => tune::run(&arguments)?,
        Command::Calibrate(arguments) => calibration::run(&arguments)?,
        Command::Ladder(arguments) => ladder::run(&arguments)?,
    }
    Ok(())
}

fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    Output::replacing(path)?.write(bytes)
}

fn progress(games: usize) -> ProgressBar {
    progress_bar(games as u64, "{wide_bar} {pos}/{len} games, {eta} left")
}
