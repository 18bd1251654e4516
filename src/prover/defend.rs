//! Which moves survive the opponent's threat.

use super::{Guide, Prover, Reach, Verdict};
use crate::board::Point;
use crate::rules::Setup;

/// The nodes for each move in the first round. Each later round has four times as many.
const FIRST_NODES: u64 = 4_000;

/// What is known about a move of the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// The move makes five.
    Wins,
    /// It leaves the opponent no win of the kind asked for.
    Survives,
    /// The limits ran out first.
    Undecided,
    /// It leaves the opponent a win.
    Loses,
}

/// Finds what the opponent threatens, and if that is a win of the kind `reach`, the fate of every
/// legal move. `give_up` is told the nodes of all searches so far.
pub fn defend(
    setup: &Setup,
    reach: Reach,
    bytes: usize,
    give_up: &mut dyn FnMut(u64) -> bool,
) -> (Verdict, Vec<(Point, Fate)>) {
    let mut used = 0;
    // Also says whether more nodes might tell more.
    let mut solve = |setup: Setup, most: u64| {
        if give_up(used) {
            return (Verdict::Unknown, false);
        }
        let mut prover = Prover::new(setup.clone(), reach, Guide::embedded(), bytes);
        let verdict = prover.run(&mut |nodes| nodes > most || give_up(used + nodes));
        used += prover.nodes();
        (verdict, !prover.is_finished())
    };
    let (threat, _) = solve(setup.passed(), u64::MAX);
    if !matches!(threat, Verdict::Win(..)) {
        return (threat, Vec::new());
    }
    let at_once = |point| match setup.room() {
        _ if setup.rule.wins(&setup.board, point, setup.to_move) => Fate::Wins,
        1 => Fate::Survives,
        _ => Fate::Undecided,
    };
    let mut fates: Vec<_> = setup.legal_points().map(|point| (point, at_once(point))).collect();
    let mut open: Vec<_> = fates.iter_mut().filter(|it| it.1 == Fate::Undecided).collect();
    let mut nodes = FIRST_NODES;
    while !open.is_empty() {
        open.retain_mut(|(point, fate)| {
            let (verdict, was_cut) = solve(setup.after(*point), nodes);
            *fate = match verdict {
                Verdict::Win(..) => Fate::Loses,
                Verdict::None(_) => Fate::Survives,
                Verdict::Unknown => Fate::Undecided,
            };
            was_cut
        });
        nodes = nodes.saturating_mul(4);
    }
    (threat, fates)
}
