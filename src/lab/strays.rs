//! Self-play's departures from the best move. Most positions that a search evaluates follow a move
//! that only looked good, and games of best moves alone would teach that every threat pays.

use std::sync::Arc;

use rand::prelude::*;

use crate::board::Point;
use crate::engine::Line;
use crate::eval::feature::Stance;
use crate::eval::{Care, Evaluator, Network, POLICY_BIT, Picker};
use crate::game::Position;
use crate::kernels::Kernels;
use crate::position::{FastPosition, Variant, with_variant};
use crate::rules::Setup;
use crate::threats::{Vcf, replies};

/// Later in a game there are none, so that it comes to an end.
const TURNS: usize = 50;
/// A side that is this many points behind never strays, and one as far ahead does so twice as often.
const LEAD: f64 = 200.0;
/// From this score, a side plays on to its win.
const WINNING: i32 = 600;
/// The likeliest moves, among which a stray one is drawn.
const CHOICES: usize = 8;
/// The policy is flattened by this, since a search tries unlikely moves too.
const TEMPERATURE: f64 = 2.0;

/// How likely a stray move is at this `turn`, given the `rate` in an even position. The leader's
/// strays keep a game close, and close positions teach most.
pub fn chance(rate: f64, line: &Line, turn: usize) -> f64 {
    let points = line.score.points();
    let factor = (1.0 + f64::from(points) / LEAD).clamp(0.0, 2.0);
    if turn < TURNS && points < WINNING { (rate * factor).min(1.0) } else { 0.0 }
}

/// A legal move that the policy likes, other than the `best`, if there is one.
pub fn draw(
    network: &Arc<Network>,
    game: &Position,
    best: Point,
    vcf: &mut Vcf,
    rng: &mut StdRng,
) -> Option<Point> {
    let choices = with_variant!(game.rule(), V => choices::<V>(network, game, best, vcf));
    let likelihood = |&(_, surprise): &(Point, i32)| {
        (-f64::from(surprise) / f64::from(POLICY_BIT) / TEMPERATURE).exp2()
    };
    Some(choices.choose_weighted(rng, likelihood).ok()?.0)
}

fn choices<V: Variant>(
    network: &Arc<Network>,
    game: &Position,
    best: Point,
    vcf: &mut Vcf,
) -> Vec<(Point, i32)> {
    let position = &mut FastPosition::<V>::new(&Setup::from(game), Kernels::detect());
    let (replies, mut picker) = (replies(position, vcf), Picker::new(position.kernels()));
    let moves = (&replies.points, Stance::new(position, replies.pressure));
    Evaluator::new(network, position).rank(&mut picker, position, moves, Care::Full, |_| 0);
    picker.finish(&[0; Point::COUNT], [Some(best), None]);
    let is_legal = |&(point, _): &(Point, i32)| !position.is_foul(point, game.to_move());
    std::iter::from_fn(|| picker.next()).filter(is_legal).take(CHOICES).collect()
}
