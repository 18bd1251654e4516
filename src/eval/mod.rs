//! A value for positions and a policy for moves: a linear model over each point's pattern
//! combinations, and a network that corrects it. The weights of both are data.

mod evaluator;
pub mod feature;
mod linear;
pub mod network;
mod picker;
#[cfg(any(test, feature = "lab"))]
pub mod plain;
mod score;
pub mod weights;

pub use evaluator::Evaluator;
pub use linear::Linear;
pub use network::Network;
pub use picker::{Picker, Refinement};
pub use score::Score;
pub use weights::{POLICY_BIT, Weights};
