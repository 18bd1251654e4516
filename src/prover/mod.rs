//! Finds forced wins together with their proofs.

mod attacks;
mod costs;
mod defend;
mod imitation;
mod long_run;
mod replies;
mod runs;
mod scout;
mod search;
mod stages;
#[cfg(feature = "native")]
pub mod sweep;
mod table;
mod team;
mod terms;
#[cfg(test)]
pub mod tests;

pub use defend::{Fate, defend};
pub use scout::{Answer, Scout};
pub use search::Guide;
use stages::Prover;
pub use team::Team;
pub use terms::Terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::proof::Tree;

/// The kinds of win, each of which includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reach {
    /// Every move of the winner is a four (VCF).
    Fours,
    /// Every move of the winner is a four, or threatens a run of fours (VCT).
    Threats,
    /// Any move will do.
    Quiet,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// A win, and the kind that its proof is of.
    Win(Arc<Tree>, Reach),
    /// The side to move has no win of this kind.
    None(Reach),
    Unknown,
}
