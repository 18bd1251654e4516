//! The `cinque` command line: one file for each subcommand.

mod convert;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cinque, a five-in-a-row engine for gomoku, renju and caro.
#[derive(Parser)]
#[command(name = "cinque", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Convert games or openings between .psq, SGF and move lists
    Convert(convert::Arguments),
}

/// Runs the `cinque` program on this process's arguments.
pub fn run() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Convert(arguments) => convert::run(arguments),
    }
}
