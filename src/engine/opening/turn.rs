//! The engine's turns under an opening rule.

use super::Balance;
use super::balance::share_of_game;
use crate::engine::{Engine, Limits, Line, Monitor, Score, Survey};
use crate::game::{Choice, Position, Step};
use crate::rules::Setup;

/// An opening that is this close to even gives no reason to take either colour. Its maker may know
/// it better than we do, so we add two stones.
const TOO_CLOSE_TO_CALL: i32 = Score::PER_LOGIT / 10;
/// Ends the choice of a colour when nothing else does.
const MOST_NODES: u64 = 30_000_000;

impl Engine {
    /// The steps that finish the [opening turn](Position::opening_turn) of `position`, and the
    /// search behind them. A player who takes white also makes white's move. `None` if no such turn
    /// is due, or the board has no room for it.
    pub fn open(
        &mut self,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<(Vec<Step>, Line)> {
        let (turn, mut limits) = (position.opening_turn()?, limits.started());
        let setup = Setup::from(position);
        if turn.stones_left > 0 {
            let line =
                self.balance(position, &Balance::even(turn.stones_left), &limits, monitor)?;
            return Some((line.moves.iter().copied().map(Step::Stone).collect(), line));
        }
        if turn.offers(Choice::Add) {
            let half = half_of(&limits);
            let value = self.appraise(&setup, &half, monitor)?.score;
            limits.nodes = half.nodes;
            if value.points().abs() < TOO_CLOSE_TO_CALL {
                let (mut added, add) = (position.clone(), Step::Choice(Choice::Add));
                added.take(add).ok()?;
                let (stones, line) = self.open(&added, &limits, monitor)?;
                return Some(([vec![add], stones].concat(), line));
            }
        }
        let white = self.appraise(&setup, &limits, monitor)?;
        let steps = match white.score < Score::DRAW {
            true => vec![Step::Choice(Choice::Black)],
            false => vec![Step::Choice(Choice::White), Step::Stone(white.first())],
        };
        Some((steps, white))
    }

    /// Unlike a search for a move, this goes on when the move is forced, as the value is wanted.
    fn appraise(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Line> {
        let limits = share_of_game(limits).nodes(limits.nodes.unwrap_or(MOST_NODES));
        self.survey(setup, &limits, &Survey::best(1), monitor).pop()
    }
}

fn half_of(limits: &Limits) -> Limits {
    let mut half = limits.clone().clock(limits.clock.divided(2));
    (half.time, half.nodes) = (limits.time.map(|time| time / 2), limits.nodes.map(|all| all / 2));
    half
}
