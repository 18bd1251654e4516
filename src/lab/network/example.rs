//! A position as the network's trainer sees it.

use crate::board::{Color, Direction, Point, Size};
use crate::eval::feature::Stance;
use crate::eval::network::REFINED_WITHIN;
use crate::eval::network::layout::{Part, first_row};
use crate::eval::network::links::Links;
use crate::eval::{Linear, POLICY_BIT, Score};
use crate::lab::samples::{Labelled, Sample};
use crate::position::{Combination, FastPosition, Shapes, Threats, Variant};
use crate::rules::Rule;

/// A move that is likely enough for the network to judge it. Pairs are for us and for them.
pub struct Candidate {
    pub point: Point,
    pub shapes: [Shapes; 2],
    pub linear: f32,
}

/// One side's threat points.
pub struct Web {
    /// Each point, and its rows: that side's, and its opponent's.
    pub points: Box<[(Point, [u16; 2])]>,
    /// Each link, once for each way: the receiver, the sender, and the gate's lane in the head.
    pub messages: Box<[[u16; 3]]>,
}

impl Web {
    fn new<V: Variant>(position: &FastPosition<V>, color: Color) -> Self {
        let mut room = Links::default();
        let (points, links) = position.kernels().run_vectors(
            #[inline(always)]
            |v| room.find(v, position, color),
        );
        let rows = |point: Point| {
            [color, !color].map(|it| {
                (first_row(position.rule(), it) + position.combination(point, it).index()) as u16
            })
        };
        let messages = links.iter().flat_map(|link| {
            let shape =
                |end: usize| position.shapes(points[end], color).along(Direction::ALL[link.line()]);
            let [a, b] = link.ends();
            [[a, b], [b, a]].map(|[to, from]| {
                [to, from, Part::Link(shape(to), shape(from)).lane()].map(|n| n as u16)
            })
        });
        let points = points.iter().map(|&point| (point, rows(point))).collect();
        Self { points, messages: messages.collect() }
    }
}

/// Pairs are for us and for them, and the linear evaluation's outputs are in logits.
pub struct Example {
    pub rule: Rule,
    pub size: Size,
    pub mover: Color,
    /// For each point of the board, row by row.
    pub combinations: Box<[[Combination; 2]]>,
    pub threats: [Threats; 2],
    pub webs: [Web; 2],
    pub linear: f32,
    pub win_chance: f32,
    pub stance: Stance,
    /// Empty if there is no choice. Their linear logits are relative to the likeliest's.
    pub candidates: Box<[Candidate]>,
    /// The summed odds of the other moves.
    pub other_odds: f32,
    /// The best move's place among the candidates, or else its logit.
    pub best: Result<usize, f32>,
}

impl Sample for Example {
    fn new<V: Variant>(
        position: &FastPosition<V>,
        linear: &mut Linear,
        labelled: &Labelled,
    ) -> Self {
        let sides = [position.to_move(), !position.to_move()];
        let value = linear.value(position);
        let policy = linear.policy(position, labelled.stance);
        let top = labelled.moves.iter().map(|&point| policy(point)).max().unwrap_or(0);
        let logit =
            |point| (policy(point) - top) as f32 / POLICY_BIT as f32 * std::f32::consts::LN_2;
        let (likely, others): (Vec<Point>, Vec<Point>) =
            labelled.moves.iter().partition(|&&point| policy(point) >= top - REFINED_WITHIN);
        let candidate = |&point: &Point| Candidate {
            point,
            shapes: sides.map(|color| position.shapes(point, color)),
            linear: logit(point),
        };
        let mut combinations = Vec::with_capacity(position.size().area());
        let both = |point| sides.map(|color| position.combination(point, color));
        combinations.extend(position.size().points().map(both));
        Self {
            rule: position.rule(),
            size: position.size(),
            mover: position.to_move(),
            combinations: combinations.into(),
            threats: sides.map(|color| position.threats(color)),
            webs: sides.map(|color| Web::new(position, color)),
            linear: value.points() as f32 / Score::PER_LOGIT as f32,
            win_chance: labelled.win_chance,
            stance: labelled.stance,
            candidates: likely.iter().map(candidate).collect(),
            other_odds: others.iter().map(|&point| logit(point).exp()).sum(),
            best: match labelled.moves.first() {
                Some(&best) if likely[0] != best => Err(logit(best)),
                _ => Ok(0),
            },
        }
    }
}
