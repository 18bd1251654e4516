//! What a stone makes on one line, derived by recursion from what wins.

use crate::board::{Color, Direction, Point};
use crate::rules::Rule;

/// What a stone would make on one line. Each tier is defined by what one more stone can make, and
/// graded by how many points do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No five can pass through the point.
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    RoomyClosedTwo,
    NarrowOpenTwo,
    OpenTwo,
    WideOpenTwo,
    /// A stone short of a four.
    ClosedThree,
    RoomyClosedThree,
    /// A stone short of an open four.
    OpenThree,
    WideOpenThree,
    /// Threatens five, but one reply stops it.
    Four,
    /// Threatens five, and no reply stops it.
    OpenFour,
    /// Renju black's overline, or two fours on the one line.
    Foul,
    Five,
}

impl Shape {
    pub const ALL: [Self; 16] = [
        Self::Dead,
        Self::ClosedOne,
        Self::OpenOne,
        Self::ClosedTwo,
        Self::RoomyClosedTwo,
        Self::NarrowOpenTwo,
        Self::OpenTwo,
        Self::WideOpenTwo,
        Self::ClosedThree,
        Self::RoomyClosedThree,
        Self::OpenThree,
        Self::WideOpenThree,
        Self::Four,
        Self::OpenFour,
        Self::Foul,
        Self::Five,
    ];

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideOpenThree)
    }

    pub fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

/// Some of the ten points within five steps of a centre, on one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offsets(u16);

impl Offsets {
    pub const ALL: Self = Self(0b111_1101_1111);

    fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn points(self, center: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let steps = (bits != 0).then(|| bits.trailing_zeros() as i32 - 5)?;
            bits &= bits - 1;
            Some(center.step(direction, steps))
        })
    }
}

/// The points that matter to a shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyPoints {
    /// Where one more stone makes a four of a three.
    pub fours: Offsets,
    /// Where one more stone makes an open four of a three.
    pub open_fours: Offsets,
    /// Where an enemy stone lowers a four, an open four or a five.
    pub blocks: Offsets,
}

/// One side of a point as one colour sees it: nothing past the first obstacle matters.
#[derive(Clone, Copy)]
pub struct Arm {
    /// The points before the obstacle, at most five.
    pub length: u8,
    /// Our stones among them; bit 0 is next to the centre.
    pub stones: u8,
    /// The obstacle is an enemy stone, and the rule cares.
    pub capped: bool,
}

impl Arm {
    pub const CODES: usize = 128;

    pub fn code(self) -> usize {
        usize::from(self.stones | 1 << self.length | u8::from(self.capped) << 6)
    }

    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=5).flat_map(|length| {
            (0..1 << length)
                .flat_map(move |stones| [false, true].map(|capped| Self { length, stones, capped }))
        })
    }
}

/// The line round a stone of ours: the arm behind it, and the arm ahead.
#[derive(Clone, Copy)]
struct Segment([Arm; 2]);

/// An empty point of a segment: which arm, and how many points lie between it and the centre.
type Gap = (usize, u8);

impl Segment {
    fn code(self) -> usize {
        self.0[0].code() * Arm::CODES + self.0[1].code()
    }

    fn gaps(self) -> impl Iterator<Item = Gap> {
        (0..2).flat_map(move |side| {
            let Arm { length, stones, .. } = self.0[side];
            (0..length).filter(move |at| stones >> at & 1 == 0).map(move |at| (side, at))
        })
    }

    fn with_own(mut self, (side, at): Gap) -> Self {
        self.0[side].stones |= 1 << at;
        self
    }

    fn with_enemy(mut self, (side, at): Gap) -> Self {
        let stones = self.0[side].stones & ((1 << at) - 1);
        self.0[side] = Arm { length: at, stones, capped: true };
        self
    }

    fn run_length(self) -> usize {
        1 + self.0.iter().map(|arm| arm.stones.trailing_ones() as usize).sum::<usize>()
    }

    fn run_is_capped(self) -> bool {
        self.0.iter().all(|arm| arm.capped && arm.stones.trailing_ones() == u32::from(arm.length))
    }
}

pub const SEGMENT_CODES: usize = Arm::CODES * Arm::CODES;

/// The shape and key points of every segment, for one colour under one rule.
pub struct ShapeTable {
    pub shapes: [Shape; SEGMENT_CODES],
    pub key_points: Box<[KeyPoints]>,
}

impl ShapeTable {
    pub fn new(rule: Rule, color: Color) -> Self {
        let mut classifier = Classifier { rule, color, known: vec![None; SEGMENT_CODES] };
        let mut table = Self {
            shapes: [Shape::Dead; SEGMENT_CODES],
            key_points: vec![KeyPoints::default(); SEGMENT_CODES].into(),
        };
        let arms = Arm::all().filter(|arm| !arm.capped || rule.has_caps());
        for behind in arms.clone() {
            for segment in arms.clone().map(|ahead| Segment([behind, ahead])) {
                table.shapes[segment.code()] = classifier.shape(segment);
                table.key_points[segment.code()] = classifier.key_points(segment);
            }
        }
        table
    }
}

struct Classifier {
    rule: Rule,
    color: Color,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    fn shape(&mut self, segment: Segment) -> Shape {
        self.known[segment.code()].unwrap_or_else(|| {
            let shape = self.classify(segment);
            *self.known[segment.code()].insert(shape)
        })
    }

    fn classify(&mut self, segment: Segment) -> Shape {
        let restricted = self.rule.restricts(self.color);
        if self.rule.run_wins(self.color, segment.run_length(), segment.run_is_capped()) {
            return Shape::Five;
        }
        if restricted && segment.run_length() > 5 {
            return Shape::Foul;
        }
        let mut next = [0; Shape::ALL.len()];
        for gap in segment.gaps() {
            next[self.shape(segment.with_own(gap)) as usize] += 1;
        }
        let ways = |from: Shape, to: Shape| next[from as usize..=to as usize].iter().sum::<u32>();
        match ways(Shape::Five, Shape::Five) {
            0 => {}
            1 => return Shape::Four,
            _ if restricted && segment.run_length() != 4 => return Shape::Foul,
            _ if self.blocks(segment, Shape::Four).len() > 0 => return Shape::Four,
            _ => return Shape::OpenFour,
        }
        // The shapes that one more stone can make, how many ways that takes, and the name earned.
        let ladder = [
            (Shape::OpenFour, Shape::OpenFour, 2, Shape::WideOpenThree),
            (Shape::OpenFour, Shape::OpenFour, 1, Shape::OpenThree),
            (Shape::Four, Shape::Four, 3, Shape::RoomyClosedThree),
            (Shape::Four, Shape::Four, 1, Shape::ClosedThree),
            (Shape::OpenThree, Shape::WideOpenThree, 4, Shape::WideOpenTwo),
            (Shape::OpenThree, Shape::WideOpenThree, 3, Shape::OpenTwo),
            (Shape::OpenThree, Shape::WideOpenThree, 1, Shape::NarrowOpenTwo),
            (Shape::ClosedThree, Shape::RoomyClosedThree, 4, Shape::RoomyClosedTwo),
            (Shape::ClosedThree, Shape::RoomyClosedThree, 1, Shape::ClosedTwo),
            (Shape::NarrowOpenTwo, Shape::WideOpenTwo, 1, Shape::OpenOne),
            (Shape::ClosedTwo, Shape::RoomyClosedTwo, 1, Shape::ClosedOne),
        ];
        let rung = ladder.into_iter().find(|&(from, to, needed, _)| ways(from, to) >= needed);
        rung.map_or(Shape::Dead, |(.., shape)| shape)
    }

    fn key_points(&mut self, segment: Segment) -> KeyPoints {
        match self.shape(segment) {
            shape @ (Shape::Four | Shape::OpenFour | Shape::Five) => {
                KeyPoints { blocks: self.blocks(segment, shape), ..KeyPoints::default() }
            }
            shape if shape >= Shape::ClosedThree => KeyPoints {
                fours: gaps_where(segment, |gap| self.shape(segment.with_own(gap)).is_four()),
                open_fours: gaps_where(segment, |gap| {
                    self.shape(segment.with_own(gap)) == Shape::OpenFour
                }),
                ..KeyPoints::default()
            },
            _ => KeyPoints::default(),
        }
    }

    /// Where an enemy stone leaves less than `shape`.
    fn blocks(&mut self, segment: Segment, shape: Shape) -> Offsets {
        gaps_where(segment, |gap| self.shape(segment.with_enemy(gap)) < shape)
    }
}

fn gaps_where(segment: Segment, mut test: impl FnMut(Gap) -> bool) -> Offsets {
    let bit = |(side, at): Gap| if side == 0 { 1 << (4 - at) } else { 1 << (6 + at) };
    Offsets(segment.gaps().filter(|&gap| test(gap)).map(bit).sum())
}
