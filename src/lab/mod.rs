//! The loop that turns processor time into strength. `docs/training.md` shows how to use it.

mod duel;
mod fit;
mod games;
mod model;
mod player;
mod samples;
mod selfplay;
mod terms;
mod tune;

use std::path::PathBuf;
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
    /// Fit the value and the policy to recorded games
    Fit(fit::Arguments),
    /// Play paired games between two sets of weights or parameters
    Duel(duel::Arguments),
    /// Tune the search's parameters by SPSA
    Tune(tune::Arguments),
}

/// Runs the `cinque-lab` program on this process's arguments.
pub fn run() -> ExitCode {
    crate::cli::exit_code(execute(Command::parse()))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Seed { out } => model::write(&out, &[model::seed()])?,
        Command::Selfplay(arguments) => selfplay::run(&arguments)?,
        Command::Fit(arguments) => fit::run(&arguments)?,
        Command::Duel(arguments) => duel::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
    }
    Ok(())
}

fn progress(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games as u64).with_style(style.expect("the template is valid"))
}
