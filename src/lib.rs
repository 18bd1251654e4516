//! Cinque, a five-in-a-row engine for gomoku, renju and caro.
//!
//! The public surface is the entry points of the programs. Inside, each layer uses only those
//! before it: `board`, `rules`, `position`, `eval` and `solve`, `search`, `engine`, `notation`,
//! and then the front ends. Nothing up to `engine` reads input or prints.

mod api;
mod arena;
mod board;
mod brain;
mod cli;
mod engine;
mod eval;
mod hash;
mod kernels;
#[cfg(feature = "lab")]
mod lab;
mod notation;
mod openings;
mod play;
mod position;
mod proof;
mod protocol;
mod prover;
mod record;
mod review;
mod rules;
mod search;
mod solve;
/// For this package's benchmarks only: no part of the public interface.
#[doc(hidden)]
pub mod workloads;

pub use cli::run as run_cli;
#[cfg(feature = "lab")]
pub use lab::run as run_lab;
#[cfg(fuzzing)]
pub use protocol::fuzzing::check_parser;
pub use protocol::run as run_brain;
