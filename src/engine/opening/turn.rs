//! The engine's turns under an opening rule.

use rand::prelude::*;

use super::balance::{for_side, stones};
use super::fifths::{glance_nodes, to_chooser};
use super::study::{Candidate, Study};
use crate::board::{Point, PointSet};
use crate::engine::{Engine, Limits, Line, Monitor, Score};
use crate::game::{Choice, Position, Step, Task, Turn};
use crate::rules::Setup;

/// An opening that is this close to even gives no reason to take either colour. Its maker may know
/// it better than we do, so in Swap2 we add two stones.
const TOO_CLOSE_TO_CALL: i32 = 20;
/// Stones that leave the chooser no more than this are as good as any, which varies the openings.
const EVEN: i32 = 10;

/// The steps that finish a turn, and a line whose score is for the player who takes them.
type Plan = (Vec<Step>, Line);

impl Engine {
    /// The steps that finish the [opening turn](Position::opening_turn) of `position`, and a line
    /// that tells what they are worth to their player. If the opening ends with that player to move,
    /// the move is among them. `None` if no such turn is due, or the board has no room for it.
    ///
    /// It ends by itself after some 40 million nodes, and the engine's seed varies its openings.
    ///
    /// ```
    /// use cinque::{Engine, Limits, OpeningRule, Position, Rule, Size};
    ///
    /// let mut position = Position::opened_by(OpeningRule::Soosyrv8, Rule::Renju, Size::USUAL);
    /// let (mut engine, limits) = (Engine::new(), Limits::new().nodes(5000));
    /// while let Some((steps, _)) = engine.open(&position, &limits, &mut ()) {
    ///     steps.into_iter().try_for_each(|step| position.take(step))?;
    /// }
    /// assert!(position.offers().contains(&position.moves()[4]));
    /// # Ok::<(), cinque::IllegalMove>(())
    /// ```
    pub fn open(
        &mut self,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<(Vec<Step>, Line)> {
        position.opening_turn()?;
        self.plan(position, limits, monitor)
    }

    /// The same for a review: it is repeatable, and once the opening is over it finds a move.
    pub(crate) fn weigh(
        &mut self,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Plan> {
        let rng = std::mem::replace(&mut self.rng, StdRng::seed_from_u64(0));
        let plan = self.plan(position, limits, monitor);
        self.rng = rng;
        plan
    }

    fn plan(
        &mut self,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Plan> {
        let mut study = Study::new(self, &position.into(), limits, monitor);
        let (steps, line) = study.plan(position)?;
        Some((steps, study.report(line)))
    }
}

impl Study<'_> {
    fn plan(&mut self, game: &Position) -> Option<Plan> {
        let Some(turn) = game.opening_turn() else {
            let line = self.value(&game.playable().ok()?, u64::MAX);
            let score = for_side(game.to_move(), line.score);
            return Some((vec![Step::Stone(line.first())], Line { score, ..line }));
        };
        match turn.task {
            Task::Place(_) => {
                let Candidate { line, number, .. } = self.place(game, turn)?;
                let mut steps = Vec::from_iter(line.moves.iter().copied().map(Step::Stone));
                let next = after(game, &steps)?.opening_turn().map(|turn| turn.task);
                let number = number.filter(|_| matches!(next, Some(Task::Declare { .. })));
                steps.extend(number.map(|number| Step::Choice(Choice::Declare(number))));
                Some((steps, line))
            }
            Task::Keep => {
                let kept = self.with_share(0.7, |study| study.place(game, turn))?;
                self.plan_after(game, Step::Stone(kept.line.first()))
            }
            Task::Declare { .. } => {
                let (line, number) = self.prospects(game, self.nodes_left());
                let score = -to_chooser(line.score);
                Some((vec![Step::Choice(Choice::Declare(number?))], Line { score, ..line }))
            }
            Task::Offer { left } => self.offer(game, left.into()),
            Task::Choose { or: None } => self.choose(game),
            Task::Choose { or: Some(other) } => {
                let is_better = self.with_share(0.35, |study| match other {
                    Choice::Add => Some(study.choose(game)?.1.score.points() < TOO_CLOSE_TO_CALL),
                    _ => Some(study.plan_after(game, Step::Choice(other))?.1.score.points() > EVEN),
                })?;
                if is_better {
                    self.plan_after(game, Step::Choice(other))
                } else {
                    self.choose(game)
                }
            }
        }
    }

    /// For a `step` that leaves the turn with its player.
    fn plan_after(&mut self, game: &Position, step: Step) -> Option<Plan> {
        let (steps, line) = self.plan(&after(game, &[step])?)?;
        Some(([vec![step], steps].concat(), line))
    }

    /// Plans the turn of the colour that acts next, and takes the other if that comes out badly.
    fn choose(&mut self, game: &Position) -> Option<Plan> {
        let [acting, waiting] = [game.to_move(), !game.to_move()].map(Choice::taking);
        let (steps, line) = self.plan_after(game, Step::Choice(acting))?;
        // Whoever places stones before a swap can at best leave an even game.
        let places = after(game, &steps[..1])?.ahead().swaps > 0;
        let acts = match line.score.points() {
            0 => self.engine.rng.random(),
            points => points >= if places { -EVEN } else { 0 },
        };
        Some(match acts {
            true => (steps, line),
            false => (vec![Step::Choice(waiting)], Line { score: -line.score, ..line }),
        })
    }

    /// The stones that are most even if a swap follows, and otherwise best for their player.
    fn place(&mut self, game: &Position, turn: Turn) -> Option<Candidate> {
        let (swaps, all) = (game.ahead().swaps, game.move_count() + turn.stones_left);
        // With two swaps to come, the stones between them can level any of the 26 openings.
        if all <= 3 && swaps >= 2 || turn.stones_left == 1 && game.legal_moves().len() == 1 {
            let mut game = game.clone();
            let draw = |_| {
                let point = *game.legal_moves().choose(&mut self.engine.rng)?;
                game.play(point).ok().map(|()| point)
            };
            let moves: Vec<Point> = (0..turn.stones_left).map(draw).collect::<Option<_>>()?;
            let line = Line::unsearched(moves[0], Score::DRAW);
            return Some(Candidate { line: Line { moves, ..line }, number: None, miss: 0 });
        }
        let judge = |study: &mut Study, stones: Vec<Point>, nodes| {
            let steps = Vec::from_iter(stones.iter().copied().map(Step::Stone));
            let (line, number) =
                study.prospects(&after(game, &steps).expect("they are legal"), nodes);
            let (score, best) = match swaps {
                0 => (for_side(turn.seat, line.score), i32::MAX),
                _ => (-to_chooser(line.score), -EVEN),
            };
            let miss = -score.points().min(best);
            Candidate { line: Line { moves: stones, score, ..line }, number, miss }
        };
        let candidates = stones(game, turn.stones_left, PointSet::default());
        self.race(candidates, (glance_nodes(game, all), game.offers().len().max(1)), judge)
    }

    /// The offers that are `left`, which with the earlier ones are worth what the worst is.
    fn offer(&mut self, game: &Position, left: usize) -> Option<Plan> {
        let (setup, offered) = (Setup::from(game), game.offers());
        let earlier = offered.iter().map(|&point| {
            let share = 1.0 / (offered.len() + left) as f64;
            self.with_share(share, |study| study.value(&setup.after(point), u64::MAX)).score
        });
        let earlier = earlier.min();
        let lines = self.fifths(&setup, &offered, left, u64::MAX);
        let worst = lines.get(left - 1)?.clone();
        let score = earlier.map_or(worst.score, |earlier| earlier.min(worst.score));
        let moves = Vec::from_iter(lines.iter().map(Line::first));
        let steps = moves.iter().map(|&point| Step::Choice(Choice::Offer(point))).collect();
        Some((steps, Line { moves, score, ..worst }))
    }
}

fn after(game: &Position, steps: &[Step]) -> Option<Position> {
    let mut game = game.clone();
    steps.iter().all(|&step| game.take(step).is_ok()).then_some(game)
}
