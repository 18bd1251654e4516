//! The loop that turns processor time into strength. `docs/training.md` shows how to use it.

/// As `println!`, but a reader that has left, as `head` does, does not end hours of work.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($argument)*);
    }};
}

mod calibration;
mod duel;
mod fit;
mod games;
mod generation;
mod ladder;
mod losses;
mod model;
mod network;
mod player;
mod samples;
mod selfplay;
mod strays;
mod terms;
#[cfg(test)]
mod tests;
mod tune;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

/// Self-play, fitting and tuning for Cinque. RAYON_NUM_THREADS sets how many cores it uses.
#[derive(Parser)]
#[command(name = "cinque-lab", version)]
enum Command {
    /// Write rough weights for the first round of self-play
    Seed {
        #[arg(long)]
        out: PathBuf,
    },
    /// Play games against itself and record them
    Selfplay(selfplay::Arguments),
    /// Fit the linear value and policy to recorded games
    Fit(fit::Arguments),
    /// Train the network on recorded games
    Train(network::Arguments),
    /// Play, train the network, and test it against the current one
    Generation(generation::Arguments),
    /// Play paired games between two sets of weights or parameters
    Duel(Box<duel::Arguments>),
    /// Tune the search's parameters by SPSA
    Tune(tune::Arguments),
    /// Compare the winning chances that people are shown with the results of recorded games
    Calibrate(calibration::Arguments),
    /// Space the levels evenly, by matches between neighbours
    Ladder(ladder::Arguments),
}

/// Runs the `cinque-lab` program on this process's arguments.
pub fn run() -> ExitCode {
    crate::native::exit_code(execute(Command::parse()))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Seed { out } => model::write(&out, &[model::seed()])?,
        Command::Selfplay(arguments) => selfplay::run(&arguments)?,
        Command::Fit(arguments) => fit::run(&arguments)?,
        Command::Train(arguments) => network::run(&arguments)?,
        Command::Generation(arguments) => generation::run(&arguments)?,
        Command::Duel(arguments) => duel::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Calibrate(arguments) => calibration::run(&arguments)?,
        Command::Ladder(arguments) => ladder::run(&arguments)?,
    }
    Ok(())
}

fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    crate::native::Output::replacing(path)?.write(bytes)
}

fn progress(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games as u64).with_style(style.expect("the template is valid"))
}
