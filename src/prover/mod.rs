//! Finds forced wins together with their proofs.

mod attacks;
mod costs;
mod defend;
mod imitation;
mod replies;
mod runs;
mod scout;
mod search;
mod table;
#[cfg(test)]
pub mod tests;

pub use defend::{Defences, Fate, defend};
pub use scout::Scout;
pub use search::Guide;
use search::{Memory, Scope, Search};
use table::Outlook;

use crate::eval::{Network, Weights};
use crate::kernels::Kernels;
use crate::position::{Variant, with_variant};
use crate::proof::Proof;
use crate::rules::Setup;

/// The most memory that solving a position takes.
const MEMORY_BYTES: usize = 512 << 20;

/// The kinds of win, each of which includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Every move of the winner is a four.
    Fours,
    /// Every move of the winner is a four, or threatens a run of fours.
    Threats,
    /// Any move will do.
    Quiet,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// A win, and the kind that its proof is of.
    Win(Proof, Reach),
    /// The side to move has no win of this kind.
    None(Reach),
    Unknown,
}

/// Looks for a win for the side to move, of the kind `reach` or a narrower one. `give_up` is told
/// the nodes used so far, many times a millisecond.
pub fn solve(setup: &Setup, reach: Reach, give_up: &mut dyn FnMut(u64) -> bool) -> Verdict {
    match solve_in_part(setup, reach, give_up) {
        Verdict::None(ruled_out) if ruled_out < reach => Verdict::Unknown,
        verdict => verdict,
    }
}

/// The same, but where that is unknown, this tells of a narrower kind that is ruled out.
pub fn solve_in_part(setup: &Setup, reach: Reach, give_up: &mut dyn FnMut(u64) -> bool) -> Verdict {
    with_variant!(setup.rule, V => widen(start::<V>(setup, give_up), reach))
}

/// A search that knows nothing yet, guided by the built-in evaluation.
fn start<'a, V: Variant>(setup: &Setup, give_up: &'a mut dyn FnMut(u64) -> bool) -> Search<'a, V> {
    let (weights, network) = (Weights::embedded(setup.rule), Network::embedded());
    let guide = Guide { weights, network, kernels: Kernels::detect() };
    Search::new(setup, &guide, Memory::new(MEMORY_BYTES), give_up)
}

/// Tries the narrower kinds briefly first, since their proofs are smaller.
fn widen<V: Variant>(mut search: Search<V>, widest: Reach) -> Verdict {
    let mut verdict = Verdict::Unknown;
    let stages = [(Reach::Fours, 5_000), (Reach::Threats, 20_000), (Reach::Quiet, u64::MAX)];
    for (reach, nodes) in stages.into_iter().filter(|stage| stage.0 <= widest) {
        let nodes = if reach == widest { u64::MAX } else { nodes };
        let mut outlook = search.run(Scope { reach, is_thorough: false }, nodes);
        if reach == Reach::Threats && outlook == Outlook::Failed {
            outlook = search.run(Scope { reach, is_thorough: true }, nodes);
        }
        match outlook {
            Outlook::Won(step) => {
                let proof = Proof::new(search.plans, step);
                let widest = if proof.has_quiet_moves() { Reach::Quiet } else { Reach::Threats };
                return Verdict::Win(proof, reach.min(widest));
            }
            Outlook::Failed if !search.has_gaps => verdict = Verdict::None(reach),
            _ => {}
        }
    }
    verdict
}
