//! The public interface. Its types wrap the internal ones, which are then free to change.

mod engine;
mod error;
mod limits;
mod names;
mod position;
mod solver;

pub use engine::{Engine, Line, Score};
pub use error::{Error, ErrorKind};
pub use limits::{Limits, Stop};
pub use names::{Color, Point, Rule};
pub use position::{Outcome, Position};
pub use solver::{Proof, Reach, Solution, solve};

// Programs rely on this, and a new private field could silently break it.
const _: () = {
    const fn can_change_threads<T: Send>() {}
    can_change_threads::<(Engine, Error, Limits, Line, Position, Solution)>();
};
