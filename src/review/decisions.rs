//! What the players decided under an opening rule. Each decision is weighed by what the rest of the
//! opening leaves its player, and not by the colour of any stone.

use std::fmt;

use super::budget::{Budget, Meter, Progress, Watcher};
use super::{MARKS_BY_COST, Mark};
use crate::engine::{Engine, Limits, Monitor, Score};
use crate::game::{Position, Step, Task};
use crate::notation::step_list;
use crate::record::Transcript;

/// However small the budget, each position gets so many nodes.
const LEAST_NODES: u64 = 5_000;

/// A choice of colour, the stones of a turn with any number declared, a set of offers, or the offer
/// that was kept. It is displayed as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// The position in which it was made. Its [seat](Position::seat) is the player's colour.
    pub before: Position,
    /// What the player did.
    pub steps: Vec<Step>,
    /// What that is worth to the player.
    pub score: Score,
    /// What the engine would have done and its worth, if that is better.
    pub better: Option<(Vec<Step>, Score)>,
}

impl Decision {
    /// What is wrong with it, if anything.
    pub fn mark(&self) -> Option<Mark> {
        let cost = self.better.as_ref()?.1.chances() - self.score.chances();
        MARKS_BY_COST.into_iter().find(|&(least, _)| cost >= least).map(|entry| entry.1)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = if self.before.is_openers_turn() { "opener" } else { "second player" };
        let (moves, steps) = (self.before.move_count(), step_list(&self.steps));
        write!(
            f,
            "After move {moves}, the {player} chose \"{steps}\" and kept {}%",
            self.score.percent()
        )?;
        match self.mark().zip(self.better.as_ref()) {
            Some((mark, (steps, score))) => {
                write!(
                    f,
                    " ({mark}); \"{}\" keeps {}% (estimates).",
                    step_list(steps),
                    score.percent()
                )
            }
            None => write!(f, " (estimate)."),
        }
    }
}

/// How many of `steps` make the first decision in `game`.
fn length(game: &Position, steps: &[Step]) -> usize {
    let (mut after, first) = (game.clone(), game.opening_turn().map(|turn| turn.task));
    let is_part = |step: &&Step| {
        let goes_on = match (first, after.opening_turn().map(|turn| turn.task)) {
            _ if after.steps().len() == game.steps().len() => true,
            (Some(Task::Place(_)), Some(Task::Place(_) | Task::Declare { .. })) => {
                after.seat() == game.seat()
            }
            (Some(Task::Offer { .. }), Some(Task::Offer { .. })) => true,
            _ => false,
        };
        goes_on && after.take(**step).is_ok()
    };
    steps.iter().take_while(is_part).count()
}

/// The position before each decision, and that after the last. It is empty without an opening rule.
fn stages(transcript: &Transcript) -> Vec<Position> {
    let (mut game, mut stages) = (transcript.game.start(), Vec::new());
    while game.opening_rule().is_some() {
        stages.push(game.clone());
        let rest = &transcript.game.steps()[game.steps().len()..];
        if rest.is_empty() || game.opening_turn().is_none() {
            break;
        }
        let steps = &rest[..length(&game, rest)];
        steps.iter().for_each(|&step| game.take(step).expect("the step has been taken before"));
    }
    stages
}

/// Judges the decisions with as much of `budget` as so many moves would get, and returns the rest.
pub fn judge(
    transcript: &Transcript,
    engine: &mut Engine,
    budget: Budget,
    watcher: Watcher,
) -> (Vec<Decision>, Budget) {
    let (stages, meter) = (stages(transcript), Meter::new(budget));
    let part = 1.0 / (stages.len() + transcript.game.move_count() + 1) as f64;
    let is_least = meter.nodes_in(part) < LEAST_NODES;
    let limits = if is_least { Limits::new().nodes(LEAST_NODES) } else { meter.limits(part) };
    let plans = Vec::from_iter(stages.iter().map(|game| {
        let progress = Progress { number: game.move_count() + 1, spent: 0.0 };
        engine.weigh(game, &limits, &mut Watch(watcher, progress))
    }));
    let decision = |index: usize| {
        let ([before, after], (best, line)) =
            ([&stages[index - 1], &stages[index]], plans[index - 1].as_ref()?);
        let next = plans[index].as_ref()?.1.score;
        let score = if after.is_openers_turn() == before.is_openers_turn() { next } else { -next };
        let (steps, best) =
            (after.steps()[before.steps().len()..].to_vec(), &best[..length(before, best)]);
        let is_same = steps.iter().all(|step| best.contains(step));
        let better = (!is_same && line.score > score).then(|| (best.to_vec(), line.score));
        Some(Decision { before: before.clone(), steps, score, better })
    };
    let left = 1.0 - part * stages.len() as f64;
    let rest = match budget {
        _ if stages.is_empty() => budget,
        Budget::Nodes(_) => Budget::Nodes(meter.nodes_in(left)),
        Budget::Time(time) => Budget::Time(time.mul_f64(left)),
    };
    ((1..stages.len()).filter_map(decision).collect(), rest)
}

struct Watch<'a>(Watcher<'a>, Progress);

impl Monitor for Watch<'_> {
    fn should_stop(&mut self) -> bool {
        self.0(self.1)
    }
}
