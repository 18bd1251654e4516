//! The `cinque` command line: a file or a folder for each subcommand.

mod analyze;
mod arena;
mod bench;
mod book;
mod check;
mod convert;
mod in_order;
mod opening_rule;
mod openings;
mod opponent;
mod play;
mod puzzles;
mod review;
mod show;
mod solve;
mod verify;

use std::process::ExitCode;

use cinque::native::{exit_code, terminal};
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
    Play(play::arguments::Arguments),
    /// Show the best moves of a position as the search deepens
    Analyze(analyze::Arguments),
    /// Find a forced win, with a proof that anyone can check
    Solve(solve::Arguments),
    /// Check a proof against every legal reply
    Verify(verify::Arguments),
    /// Find where a game was won and lost
    Review(review::Arguments),
    /// Keep analysis in a book, grow it, and drive it to a proof
    #[command(subcommand)]
    Book(book::Command),
    /// Mine puzzles from self-play, or find the missed wins in your games
    Puzzles(puzzles::Arguments),
    /// Play a match or a tournament between Gomocup brains
    Match(arena::command::Arguments),
    /// Take a brain through the Gomocup protocol, and explain what it gets wrong
    Check(check::Arguments),
    /// Merge the results of match folders
    Standings(arena::standings::Arguments),
    /// Make balanced, distinct openings
    Openings(openings::Arguments),
    /// List the games of a file, or draw one with its branches
    Show(show::Arguments),
    /// Convert or join games and openings, into SGF, RenLib, .psq or move lists
    Convert(convert::Arguments),
    /// Search fixed positions, and print the node count and the speed
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    exit_code(execute(terminal::arguments::<Arguments>().command))
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => play::arguments::run(arguments),
        Command::Analyze(arguments) => analyze::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Book(command) => book::run(command),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Match(arguments) => arena::command::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Standings(arguments) => arena::standings::run(arguments),
        Command::Openings(arguments) => openings::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Bench(arguments) => bench::run(&arguments),
    }
}
