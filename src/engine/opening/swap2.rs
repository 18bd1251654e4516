//! Swap2. The opener places three stones. The chooser takes black, or takes white and moves, or
//! adds two stones and leaves the opener to take black, or to take white and move.

use super::Balance;
use super::balance::share_of_game;
use crate::board::Point;
use crate::engine::{Clock, Engine, Limits, Monitor, Report, Score, Survey};
use crate::rules::{Game, Setup};

/// An opening that is this close to even gives no reason to take either colour. Its maker may know
/// it better than we do, so we add two stones.
const TOO_CLOSE_TO_CALL: i32 = Score::PER_LOGIT / 10;
/// Ends the choice of a colour when nothing else does.
const MOST_NODES: u64 = 30_000_000;

/// A player's turn in the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2Reply {
    TakeBlack,
    /// The opening's three stones, white's move, or two more stones.
    Place(Vec<Point>),
}

impl Swap2Reply {
    /// Whether there is a turn to take at this number of stones.
    pub fn is_due(stones: usize) -> bool {
        matches!(stones, 0 | 3 | 5)
    }

    /// Whether the rules of the opening offer this reply at this number of stones.
    pub fn is_offered(&self, stones: usize) -> bool {
        match self {
            Self::TakeBlack => matches!(stones, 3 | 5),
            Self::Place(points) => matches!((stones, points.len()), (0, 3) | (3, 1 | 2) | (5, 1)),
        }
    }
}

impl Engine {
    /// Our turn in a `game` at which one [is due](Swap2Reply::is_due), and the search behind it.
    pub fn swap2(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<(Swap2Reply, Report)> {
        let setup = Setup::from(game);
        let mut limits = *limits;
        match game.moves().len() {
            0 => return self.place_evenly(&setup, &limits, 3, monitor),
            3 => {
                let half = half_of(&limits);
                let value = self.appraise(&setup, &half, monitor)?.score;
                limits.nodes = half.nodes;
                if value.points().abs() < TOO_CLOSE_TO_CALL {
                    return self.place_evenly(&setup, &limits, 2, monitor);
                }
            }
            _ => {}
        }
        let white = self.appraise(&setup, &limits, monitor)?;
        let reply = match white.score < Score::DRAW {
            true => Swap2Reply::TakeBlack,
            false => Swap2Reply::Place(vec![white.best]),
        };
        Some((reply, white))
    }

    fn place_evenly(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        stones: usize,
        monitor: &mut dyn Monitor,
    ) -> Option<(Swap2Reply, Report)> {
        let report = self.balance(setup, limits, &Balance::even(stones), monitor)?;
        Some((Swap2Reply::Place([&[report.best], &report.continuation[..]].concat()), report))
    }

    /// Unlike a search for a move, this goes on when the move is forced, as the value is wanted.
    fn appraise(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        let nodes = Some(limits.nodes.unwrap_or(MOST_NODES));
        let limits = Limits { nodes, ..share_of_game(limits) };
        self.survey(setup, &limits, &Survey::best(1), monitor).pop()
    }
}

fn half_of(limits: &Limits) -> Limits {
    let [turn, left] = [limits.clock.turn, limits.clock.left].map(|time| Some(time? / 2));
    Limits { clock: Clock { turn, left }, nodes: limits.nodes.map(|nodes| nodes / 2), ..*limits }
}
