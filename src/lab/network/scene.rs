//! A position as the trainer's value sees it.

use crate::board::{Color, Direction, Point, Size};
use crate::eval::feature::Side;
use crate::eval::network::layout::{Part, first_row};
use crate::eval::network::links::Links;
use crate::eval::network::windows::windows;
use crate::eval::{Linear, Score};
use crate::position::{Combination, FastPosition, Threats, Variant};
use crate::rules::Rule;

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

pub struct Stone {
    pub point: Point,
    pub owner: Side,
    pub windows: [u16; 4],
}

impl Stone {
    fn on<V: Variant>(position: &FastPosition<V>, point: Point) -> Option<Self> {
        let lines = position.lines().words();
        let color = lines.stone(point)?;
        let owner = Side::BOTH[usize::from(color != position.to_move())];
        Some(Self { point, owner, windows: windows(lines, point, color) })
    }
}

/// Pairs are for us and for them.
pub struct Scene {
    pub rule: Rule,
    pub size: Size,
    pub mover: Color,
    /// For each point of the board, row by row.
    pub combinations: Box<[[Combination; 2]]>,
    pub stones: Box<[Stone]>,
    pub threats: [Threats; 2],
    pub webs: [Web; 2],
    /// The linear value, in logits.
    pub linear: f32,
}

impl Scene {
    pub fn new<V: Variant>(position: &FastPosition<V>, linear: &mut Linear) -> Self {
        let sides = [position.to_move(), !position.to_move()];
        let mut combinations = Vec::with_capacity(position.size().area());
        let both = |point| sides.map(|color| position.combination(point, color));
        combinations.extend(position.size().points().map(both));
        Self {
            rule: position.rule(),
            size: position.size(),
            mover: position.to_move(),
            combinations: combinations.into(),
            stones: position.size().points().filter_map(|it| Stone::on(position, it)).collect(),
            threats: sides.map(|color| position.threats(color)),
            webs: sides.map(|color| Web::new(position, color)),
            linear: linear.value(position).points() as f32 / Score::PER_LOGIT as f32,
        }
    }

    pub fn first_rows(&self) -> [usize; 2] {
        [self.mover, !self.mover].map(|color| first_row(self.rule, color))
    }

    /// Both sides' rows at each point.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        let first = self.first_rows();
        (self.combinations.iter())
            .flat_map(move |[ours, theirs]| [first[0] + ours.index(), first[1] + theirs.index()])
    }
}
