#![doc = include_str!("../docs/library.md")]

// `docs/engine.md` has the map of these modules, and the order in which they use each other.
mod board;
pub mod coach;
mod engine;
mod error;
mod eval;
mod game;
mod hash;
mod kernels;
#[cfg(feature = "lab")]
pub mod lab;
#[cfg(feature = "native")]
pub mod native;
pub mod notation;
mod position;
mod proof;
mod prover;
pub mod puzzle;
pub mod rating;
pub mod record;
pub mod review;
mod rules;
mod search;
mod threats;
pub mod workloads;

pub use board::{Board, Color, Content, Point, PointSet, Size, Symmetry};
pub use engine::{
    Analysis, Balance, Defences, Engine, Knowledge, Level, Openings, Resources, Solution, Solver,
    defend, solve,
};
pub use error::{Error, ErrorKind};
pub use eval::{Network, Score};
pub use game::{Choice, IllegalMove, OpeningRule, Outcome, Position, Step, Task, Turn, Zone};
pub use proof::Proof;
pub use prover::{Fate, Reach};
pub use rules::{Foul, Rule};
pub use search::{Clock, Limits, Line, Monitor, Stop, Survey};

// Programs rely on this, and a new private field could silently break it.
const _: () = {
    const fn can_change_threads<T: Send>() {}
    can_change_threads::<(Analysis, Engine, Error, Limits, Line, Position, Solution, Solver)>();
};
