//! The kinds of error that a player can learn to avoid.

use std::fmt;

use super::{Judgement, Mark};
use crate::board::{Color, Point};
use crate::engine::Line;
use crate::game::Position;

/// Why a move was wrong, in a player's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// The move was forbidden.
    Foul,
    /// It left a four unblocked.
    FourIgnored,
    /// It left an open three unblocked.
    OpenThreeIgnored,
    /// It let white make a four that black could only block with a foul.
    FoulWalkedInto,
    /// It allowed a win by continuous fours.
    RunOfFoursAllowed,
    /// It allowed another forced win.
    WinAllowed,
    /// It passed over a five.
    FiveMissed,
    /// It passed over a win by continuous fours.
    RunOfFoursMissed,
    /// It passed over another forced win.
    WinMissed,
    /// It threw away 20 points of estimated chances or more.
    Misjudgement,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Foul => "a forbidden move",
            Self::FourIgnored => "a four ignored",
            Self::OpenThreeIgnored => "an open three ignored",
            Self::FoulWalkedInto => "a foul walked into",
            Self::RunOfFoursAllowed => "a run of fours allowed",
            Self::WinAllowed => "a forced win allowed",
            Self::FiveMissed => "a five missed",
            Self::RunOfFoursMissed => "a run of fours missed",
            Self::WinMissed => "a forced win missed",
            Self::Misjudgement => "a misjudgement",
        })
    }
}

impl Judgement {
    /// The kind of error that the move is, if it is more than an inaccuracy or a slower win.
    pub fn fault(&self) -> Option<Fault> {
        let (mover, best) = (self.mover(), self.best());
        Some(match self.mark()? {
            Mark::Foul => Fault::Foul,
            Mark::MissedWin | Mark::SlowWin if best.moves.len() == 1 => Fault::FiveMissed,
            Mark::MissedWin if is_run(&fives_along(&self.before, best, mover)) => {
                Fault::RunOfFoursMissed
            }
            Mark::MissedWin => Fault::WinMissed,
            Mark::AllowsWin => self.allowed_win(),
            Mark::Blunder | Mark::Mistake => Fault::Misjudgement,
            Mark::SlowWin | Mark::Inaccuracy => return None,
        })
    }

    fn allowed_win(&self) -> Fault {
        let threats = fives_along(&self.before, &self.played, !self.mover());
        match (self.played.score.plies(), &threats[..]) {
            (Some(2), _) => Fault::FourIgnored,
            (_, [.., Threat { is_block_foul: true, .. }]) => Fault::FoulWalkedInto,
            (Some(4), [Threat { fives, .. }]) if is_open_four(fives) => Fault::OpenThreeIgnored,
            _ if is_run(&threats) => Fault::RunOfFoursAllowed,
            _ => Fault::WinAllowed,
        }
    }
}

/// The fives that one of the winner's moves threatens.
struct Threat {
    fives: Vec<Point>,
    is_block_foul: bool,
}

/// One for each of the `winner`'s moves in `line`, up to the five.
fn fives_along(start: &Position, line: &Line, winner: Color) -> Vec<Threat> {
    let (mut game, rule, mut threats) = (start.clone(), start.rule(), Vec::new());
    for &point in &line.moves {
        if game.play(point).is_err() || game.outcome().is_some() {
            break;
        }
        if game.to_move() != winner {
            let board = game.board();
            let fives =
                Vec::from_iter(board.empty_points().filter(|&it| rule.wins(board, it, winner)));
            let is_block_foul =
                matches!(fives[..], [five] if rule.foul(board, five, !winner).is_some());
            threats.push(Threat { fives, is_block_foul });
        }
    }
    threats
}

fn is_run(threats: &[Threat]) -> bool {
    !threats.is_empty() && threats.iter().all(|threat| !threat.fives.is_empty())
}

/// Whether `fives` are the two ends of four stones in a row.
fn is_open_four(fives: &[Point]) -> bool {
    let is_along = |a: usize, b: usize| [0, 5].contains(&a.abs_diff(b));
    matches!(fives, [a, b] if is_along(a.column(), b.column()) && is_along(a.row(), b.row()))
}
