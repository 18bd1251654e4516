//! Recorded games to the features and labels that the fit works on.

use super::games::Recorded;
use crate::board::{Color, Point};
use crate::eval::feature::{Feature, Stance};
use crate::eval::{Score, plain};
use crate::kernels::Kernels;
use crate::position::{Position, Variant, with_variant};
use crate::rules::{Game, Setup};
use crate::solve::{Pressure, Vcf, instant_win, replies};

/// A feature's index.
pub type Index = u32;
pub const NO_FEATURE: Index = Feature::COUNT as Index;

pub struct Sample {
    pub mover: Color,
    /// The value features, each with how often it occurs.
    pub counts: Box<[(Index, u16)]>,
    pub win_chance: f32,
    /// The features of each move worth trying, the best move first. Empty if there is no choice.
    pub moves: Box<[[Index; 4]]>,
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The positions of `game` that the search would evaluate. `foresight` is how much of a label comes
/// from the next position's label, and so in the end from the result, and not from its own score.
pub fn from_game(game: &Recorded, foresight: f32, vcf: &mut Vcf) -> Vec<Sample> {
    let mut board = Game::new(game.rule, game.size);
    let mut samples = Vec::new();
    if game.opening.iter().any(|&point| board.play(point).is_err()) {
        return samples;
    }
    for (turn, win_chance) in game.turns.iter().zip(labels(game, foresight)) {
        // A lost side's moves only put off the end.
        let best = Some(turn.best).filter(|_| !turn.score.is_loss());
        let setup = Setup::from(&board);
        samples.extend(with_variant!(game.rule, V => sample::<V>(&setup, best, win_chance, vcf)));
        if board.play(turn.played).is_err() {
            break;
        }
    }
    samples
}

/// The mover's winning chance at each turn.
fn labels(game: &Recorded, foresight: f32) -> Vec<f32> {
    let after_last = Color::after(game.opening.len() + game.turns.len());
    let mut next = game.winner.map_or(0.5, |winner| f32::from(winner == after_last));
    let mut labels = vec![0.0; game.turns.len()];
    for (label, turn) in labels.iter_mut().zip(&game.turns).rev() {
        let searched = logistic(turn.score.points() as f32 / Score::PER_LOGIT as f32);
        // What follows a deliberate mistake says nothing about the position before it.
        let trust =
            if turn.played == turn.best && !turn.score.is_proof() { foresight } else { 0.0 };
        *label = searched + trust * (1.0 - next - searched);
        next = *label;
    }
    labels
}

fn sample<V: Variant>(
    setup: &Setup,
    best: Option<Point>,
    win_chance: f32,
    vcf: &mut Vcf,
) -> Option<Sample> {
    let position = &mut Position::<V>::new(setup, Kernels::PORTABLE);
    if instant_win(position).is_some() {
        return None;
    }
    let replies = replies(position, vcf);
    if replies.pressure == Pressure::Four || vcf.quick(position).is_some() {
        return None;
    }
    let mut features: Vec<Index> =
        plain::value_features(position).map(|f| f.index() as Index).collect();
    features.sort_unstable();
    let counts = features.chunk_by(Index::eq).map(|same| (same[0], same.len() as u16)).collect();

    let mut points = Vec::from_iter(best.filter(|&best| replies.points.contains(best)));
    if let Some(&best) = points.first() {
        points.extend(
            replies.points.iter().filter(|&p| p != best && !position.is_foul(p, setup.to_move)),
        );
    }
    let of_move = |&point: &Point| {
        let mut features =
            plain::move_features(position, Stance::new(position, replies.pressure), point);
        std::array::from_fn(|_| {
            features.next().map_or(NO_FEATURE, |feature| feature.index() as Index)
        })
    };
    let moves =
        if points.len() > 1 { points.iter().map(of_move).collect() } else { Box::default() };
    Some(Sample { mover: setup.to_move, counts, win_chance, moves })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::lab::games::Turn;
    use crate::rules::Rule;

    #[test]
    fn the_result_reaches_back_to_the_last_deliberate_mistake() {
        let best = Point::new(0, 0);
        let turn = |played| Turn { best, score: Score::DRAW, played };
        let game = Recorded {
            number: 0,
            rule: Rule::Freestyle,
            size: Size::USUAL,
            winner: Some(Color::Black),
            opening: Vec::new(),
            turns: vec![turn(Point::new(1, 1)), turn(best), turn(best)],
        };
        assert_eq!(labels(&game, 0.5), [0.5, 0.375, 0.75]);
    }
}
