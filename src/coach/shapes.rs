//! The lines that players have names for, found by the plain rules. Unlike the search's threat
//! classes, they know which stones they are made of.

use std::fmt;

use crate::board::{Board, Color, Content, Direction, Point};
use crate::rules::Rule;

/// How far apart two stones of one five may lie.
const REACH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// One move makes it an open three.
    OpenTwo,
    /// One legal move makes it an open four.
    OpenThree,
    /// One move makes it five.
    Four,
    /// Either of two moves does.
    OpenFour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub kind: Kind,
    /// In their order along the line.
    pub stones: Vec<Point>,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.kind {
            Kind::OpenTwo => "open two",
            Kind::OpenThree => "open three",
            Kind::Four => "four",
            Kind::OpenFour => "open four",
        };
        write!(f, "the {name} {}", span(&self.stones))
    }
}

/// As in `h8-j8`, from the left or from below.
pub fn span(stones: &[Point]) -> String {
    let mut ends = [stones[0], stones[stones.len() - 1]];
    ends.sort_by_key(|end| (end.column(), end.row()));
    format!("{}-{}", ends[0], ends[1])
}

/// One side's view of a board.
#[derive(Clone)]
pub struct Side {
    pub rule: Rule,
    pub board: Board,
    pub color: Color,
}

impl Side {
    pub fn opponent(&self) -> Self {
        Self { color: !self.color, ..self.clone() }
    }

    /// After a stone of this side on `point`, if it may play there.
    pub fn after(&self, point: Point) -> Option<Self> {
        let may_play =
            self.board.is_empty(point) && self.rule.foul(&self.board, point, self.color).is_none();
        may_play.then(|| {
            let mut after = self.clone();
            after.board.set(point, Content::Stone(self.color));
            after
        })
    }

    /// The points at which this side would make five.
    pub fn winning_points(&self) -> Vec<Point> {
        let wins = |&point: &Point| self.rule.wins(&self.board, point, self.color);
        self.board.empty_points().filter(wins).collect()
    }

    /// All open threes and fours, the strongest first.
    pub fn threats(&self) -> Vec<Shape> {
        let is_ours = |&point: &Point| self.board.get(point) == Content::Stone(self.color);
        let stones = self.board.size().points().filter(is_ours);
        strongest_first(stones.flat_map(|stone| self.shapes_with(stone, Kind::OpenThree)))
    }

    /// The shapes that the `stone` is part of, down to the `least` kind, the strongest first.
    pub fn shapes_with(&self, stone: Point, least: Kind) -> Vec<Shape> {
        let along = |direction| {
            let fours = self.fours(stone, direction);
            if !fours.is_empty() {
                return fours;
            }
            let kinds = [Kind::OpenThree, Kind::OpenTwo].into_iter().filter(|&kind| kind >= least);
            Vec::from_iter(kinds.filter_map(|kind| self.open(kind, stone, direction)).take(1))
        };
        strongest_first(Direction::ALL.into_iter().flat_map(along))
    }

    fn gaps_near(&self, stone: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let points = (-REACH..=REACH).map(move |steps| stone.step(direction, steps));
        points.filter(|&point| self.board.is_empty(point))
    }

    fn fours(&self, stone: Point, direction: Direction) -> Vec<Shape> {
        let mut fours: Vec<Shape> = Vec::new();
        for gap in self.gaps_near(stone, direction) {
            let five = self.rule.winning_run(&self.board, gap, self.color);
            let stones = five.into_iter().flat_map(|five| five.points()).filter(|&it| it != gap);
            let stones = Vec::from_iter(stones);
            match fours.iter_mut().find(|four| four.stones == stones) {
                Some(four) => four.kind = Kind::OpenFour,
                None if stones.contains(&stone) => fours.push(Shape { kind: Kind::Four, stones }),
                None => {}
            }
        }
        fours
    }

    /// An open two or three, which is what one more stone makes into the next open shape.
    fn open(&self, kind: Kind, stone: Point, direction: Direction) -> Option<Shape> {
        self.gaps_near(stone, direction).find_map(|gap| {
            let after = self.after(gap)?;
            let mut stones = match kind {
                Kind::OpenTwo => after.open(Kind::OpenThree, stone, direction)?.stones,
                _ => {
                    let mut fours = after.fours(stone, direction).into_iter();
                    fours.find(|four| four.kind == Kind::OpenFour)?.stones
                }
            };
            stones.remove(stones.iter().position(|&point| point == gap)?);
            Some(Shape { kind, stones })
        })
    }
}

fn strongest_first(shapes: impl Iterator<Item = Shape>) -> Vec<Shape> {
    let mut distinct: Vec<Shape> = Vec::new();
    for shape in shapes {
        if !distinct.contains(&shape) {
            distinct.push(shape);
        }
    }
    distinct.sort_by_key(|shape| std::cmp::Reverse(shape.kind));
    distinct
}
