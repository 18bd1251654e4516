#![doc = include_str!("../docs/library.md")]

// Each layer uses only those before it: `board`, `rules`, `position`, `eval` and `solve`, `search`,
// `engine`, `notation`, `proof` and `prover`, `record`, `review`, and then the front ends, of which
// `api` is one. Nothing up to `engine` reads input or prints.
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
mod network_file;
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
mod whole_file;
/// For this package's benchmarks only: no part of the public interface.
#[doc(hidden)]
pub mod workloads;

pub use api::{
    Color, Engine, Error, ErrorKind, Limits, Line, Outcome, Point, Position, Proof, Reach, Rule,
    Score, Solution, Stop, solve,
};

// The entry points of this package's programs: no part of the public interface either.
#[doc(hidden)]
pub use cli::run as run_cli;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use lab::run as run_lab;
#[cfg(fuzzing)]
pub use protocol::fuzzing::check_parser;
#[doc(hidden)]
pub use protocol::run as run_brain;
