//! The `cinque` command line: one file for each subcommand.

pub mod analyze;
mod bench;
mod convert;
mod r#match;
mod openings;
mod play;
mod review;
mod solve;
mod standings;
mod verify;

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
    /// Play a game in the terminal, against the engine or a friend
    Play(play::Arguments),
    /// Show the best moves of a position as the search deepens
    Analyze(analyze::Arguments),
    /// Find a forced win, with a proof that anyone can check
    Solve(solve::Arguments),
    /// Check a proof against every legal reply
    Verify(verify::Arguments),
    /// Find where a game was won and lost
    Review(review::Arguments),
    /// Play a match or a tournament between Gomocup brains
    Match(r#match::Arguments),
    /// Merge the results of match folders
    Standings(standings::Arguments),
    /// Make balanced, distinct openings
    Openings(openings::Arguments),
    /// Convert games or openings between .psq, SGF and move lists
    Convert(convert::Arguments),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Arguments),
}

/// Runs the `cinque` program on this process's arguments.
pub fn run() -> ExitCode {
    exit_code(execute(Arguments::parse().command))
}

/// Prints the error, if there is one.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => play::run(arguments),
        Command::Analyze(arguments) => analyze::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Match(arguments) => r#match::run(arguments),
        Command::Standings(arguments) => standings::run(arguments),
        Command::Openings(arguments) => openings::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Bench(arguments) => bench::run(&arguments),
    }
}
