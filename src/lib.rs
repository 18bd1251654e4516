//! Cinque, a five-in-a-row engine for gomoku, renju and caro.
//!
//! The public surface is the entry points of the programs. Inside, each layer uses only those
//! before it: `board`, `rules`, `position`, `eval` and `solve`, `search`, `engine`, `notation`,
//! and then the front ends. Nothing up to `engine` reads input or prints.

mod board;
mod brain;
mod cli;
mod notation;
mod record;
mod rules;

pub use cli::run as run_cli;
