//! What a record says at a node, besides its step.

use crate::board::{Color, Content, Point};

/// One thing that is said at a node. A [`Tree`](super::Tree) takes and gives its text as `&str`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note<Text> {
    /// Set-up: these points are filled or cleared, before the node's step if it has one.
    Place(Content, Area),
    /// Set-up: this side is to move.
    ToMove(Color),
    /// Words about the step or the position.
    Comment(Text),
    /// Text that is drawn on a point.
    Label(Point, Text),
    /// A shape that is drawn on points.
    Mark(Shape, Area),
    /// The time spent on the step, in milliseconds.
    Time(u32),
    /// The step is a bad move.
    BadMove,
    /// A point that was offered in place of the node's stone and turned down, as renju's fifth
    /// moves are.
    Rejected(Point),
    /// The steps up to here were given to the players.
    OpeningEnd,
    /// The program that wrote the file opens it at this node.
    Shown,
    /// An SGF property that means nothing to us, and one of its values.
    Property(Text, Text),
}

impl<Text> Note<Text> {
    pub(super) fn map<Other>(self, mut convert: impl FnMut(Text) -> Other) -> Note<Other> {
        match self {
            Self::Place(content, area) => Note::Place(content, area),
            Self::ToMove(color) => Note::ToMove(color),
            Self::Comment(text) => Note::Comment(convert(text)),
            Self::Label(point, text) => Note::Label(point, convert(text)),
            Self::Mark(shape, area) => Note::Mark(shape, area),
            Self::Time(milliseconds) => Note::Time(milliseconds),
            Self::BadMove => Note::BadMove,
            Self::Rejected(point) => Note::Rejected(point),
            Self::OpeningEnd => Note::OpeningEnd,
            Self::Shown => Note::Shown,
            Self::Property(name, value) => Note::Property(convert(name), convert(value)),
        }
    }

    /// The points that the note is about.
    pub fn area(&self) -> Option<Area> {
        match *self {
            Self::Place(_, area) | Self::Mark(_, area) => Some(area),
            Self::Label(point, _) | Self::Rejected(point) => Some(point.into()),
            _ => None,
        }
    }

    pub(super) fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        match self {
            Self::Place(_, area) | Self::Mark(_, area) => {
                *area = Area::between(moved(area.low), moved(area.high));
            }
            Self::Label(point, _) | Self::Rejected(point) => *point = moved(*point),
            _ => {}
        }
    }
}

/// What a mark looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// SGF's `CR`.
    Circle,
    /// SGF's `MA`.
    Cross,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
}

/// A rectangle of points, most often a single one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    low: Point,
    high: Point,
}

impl Area {
    /// The rectangle with these opposite corners.
    pub fn between(one: Point, other: Point) -> Self {
        let corner = |pick: fn(usize, usize) -> usize| {
            Point::at(pick(one.column(), other.column()), pick(one.row(), other.row()))
        };
        Self { low: corner(usize::min), high: corner(usize::max) }
    }

    /// The lower left corner and the upper right.
    pub fn corners(self) -> [Point; 2] {
        [self.low, self.high]
    }

    /// Whether `point` lies in it.
    pub fn contains(self, point: Point) -> bool {
        (self.low.column()..=self.high.column()).contains(&point.column())
            && (self.low.row()..=self.high.row()).contains(&point.row())
    }

    /// Its points, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let Self { low, high } = self;
        (low.row()..=high.row())
            .flat_map(move |y| (low.column()..=high.column()).map(move |x| Point::at(x, y)))
    }
}

impl From<Point> for Area {
    fn from(point: Point) -> Self {
        Self { low: point, high: point }
    }
}
