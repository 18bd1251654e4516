//! Which moves survive the opponent's threat.

use super::{Reach, Verdict, solve};
use crate::board::{Content, Point};
use crate::rules::Setup;

/// The nodes for each move in the first round. Each later round has four times as many.
const FIRST_NODES: u64 = 4_000;

/// What is known about a move of the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The move makes five.
    Wins,
    /// It leaves the opponent no win of the kind asked for.
    Survives,
    Undecided,
    Loses,
}

pub struct Defences {
    /// The opponent's win after a pass.
    pub threat: Verdict,
    /// Every legal move, if there is a threat.
    pub fates: Vec<(Point, Fate)>,
}

/// Finds what the opponent threatens, and then tries every move against wins of the kind `reach`.
pub fn defend(setup: &Setup, reach: Reach, give_up: &mut dyn FnMut() -> bool) -> Defences {
    let passed =
        Setup { to_move: !setup.to_move, recent: [None, setup.recent[0]], ..setup.clone() };
    let threat = solve(&passed, reach, &mut |_| give_up());
    if !matches!(threat, Verdict::Win(..)) {
        return Defences { threat, fates: Vec::new() };
    }
    let mut fates: Vec<_> = setup.legal_points().map(|point| (point, Fate::Undecided)).collect();
    let (mut open, mut nodes): (Vec<_>, _) = (fates.iter_mut().collect(), FIRST_NODES);
    while !open.is_empty() && !give_up() {
        open.retain_mut(|(point, fate)| {
            let mut was_cut = false;
            *fate = fate_of(setup, *point, reach, &mut |used| {
                was_cut = was_cut || used > nodes || give_up();
                was_cut
            });
            *fate == Fate::Undecided && was_cut
        });
        nodes = nodes.saturating_mul(4);
    }
    Defences { threat, fates }
}

fn fate_of(
    setup: &Setup,
    point: Point,
    reach: Reach,
    give_up: &mut dyn FnMut(u64) -> bool,
) -> Fate {
    if setup.rule.winning_run(&setup.board, point, setup.to_move).is_some() {
        return Fate::Wins;
    }
    if setup.room() == 1 {
        return Fate::Survives;
    }
    if give_up(0) {
        return Fate::Undecided;
    }
    let recent = [Some(point), setup.recent[0]];
    let mut after = Setup { to_move: !setup.to_move, recent, ..setup.clone() };
    after.board.set(point, Content::Stone(setup.to_move));
    match solve(&after, reach, give_up) {
        Verdict::Win(..) => Fate::Loses,
        Verdict::None(_) => Fate::Survives,
        Verdict::Unknown => Fate::Undecided,
    }
}
