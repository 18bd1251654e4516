//! Playing a proof against any defence.

use super::{PlanId, Proof, Step};
use crate::board::Point;
use crate::error::{Error, ErrorKind};
use crate::game::Position;

impl Proof {
    /// The game in which the loser makes these `replies`, and from then on defends stubbornly. The
    /// winner's moves all come from the proof, and the last makes five unless the loser is left
    /// without a legal move. Fails if a reply is illegal, or finds a hole.
    ///
    /// ```
    /// use cinque::notation::spaced;
    /// use cinque::{Limits, Position, Reach, Rule, solve};
    ///
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 f8 i8 a15 j8 o1")?;
    /// let solution = solve(&position, Reach::Fours, &Limits::new())?;
    /// let proof = solution.proof().unwrap();
    /// assert_eq!(spaced(&proof.play_out(&["g8".parse()?])?), "k8 g8 l8");
    /// assert_eq!(spaced(&proof.play_out(&["l8".parse()?])?), "k8 l8 g8");
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn play_out(&self, replies: &[Point]) -> Result<Vec<Point>, Error> {
        let (tree, mut game) = (self.tree(), self.position().clone());
        let (mut step, mut run, mut replies) = (tree.first, &[][..], replies.iter().copied());
        loop {
            game.play(step.point)?;
            let plan = tree.plans.get(step.plan);
            let listed = || plan.replies.iter().map(|reply| reply.0);
            let Some(reply) = replies.next().or_else(|| stubborn_reply(&game, listed())) else {
                return Ok(game.moves().split_off(self.position().move_count()));
            };
            game.play(reply)?;
            if !plan.is_empty() {
                run = plan.otherwise;
            }
            let alone = |point| Step { point, plan: PlanId::EMPTY };
            let next = fives(&game).next().map(alone).or(plan.answer(reply));
            let next = next.or_else(|| run.split_off_first().copied().map(alone));
            step = next.ok_or_else(|| {
                ErrorKind::Refuted.because(format!("the proof has no answer to {reply}"))
            })?;
        }
    }
}

/// The points on which the side to move makes five.
fn fives(game: &Position) -> impl Iterator<Item = Point> {
    let board = game.board();
    board.empty_points().filter(|&point| game.rule().wins(board, point, game.to_move()))
}

/// The first of the `listed` replies, or else the legal move that comes nearest to blocking a five.
fn stubborn_reply(game: &Position, mut listed: impl Iterator<Item = Point>) -> Option<Point> {
    let legal = game.legal_moves();
    listed.find(|reply| legal.contains(reply)).or_else(|| {
        let passed = Position::set_up(game.rule(), game.board().clone(), !game.to_move());
        let threat = fives(&passed).next().or(game.moves().pop())?;
        legal.into_iter().min_by_key(|point| point.distance(threat))
    })
}
