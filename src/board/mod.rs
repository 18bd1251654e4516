//! Points, colours and the plain board that rules and front ends work on.

mod color;
mod figure;
mod point;
mod point_set;
mod size;
mod symmetry;

pub use color::Color;
pub use figure::Figure;
pub use point::{Direction, Point};
pub use point_set::PointSet;
pub use size::Size;
pub use symmetry::Symmetry;

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// Nothing.
    Empty,
    /// A stone of this side.
    Stone(Color),
    /// Off the board, or a dead stone of a continuous game: it belongs to no line.
    Wall,
}

/// Stones on a grid, with no history and no rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    contents: [Content; Point::COUNT],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let mut contents = [Content::Wall; Point::COUNT];
        for point in size.points() {
            contents[point.index()] = Content::Empty;
        }
        Self { size, contents }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What stands on `point`.
    pub fn get(&self, point: Point) -> Content {
        self.contents[point.index()]
    }

    /// Puts `content` on `point`. Panics if that is off the board.
    pub fn set(&mut self, point: Point, content: Content) {
        assert!(self.size.contains(point), "{point:?} is off the board");
        self.contents[point.index()] = content;
    }

    /// Whether `point` is on the board, and free.
    pub fn is_empty(&self, point: Point) -> bool {
        self.get(point) == Content::Empty
    }

    /// The free points, row by row.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.size.points().filter(|&point| self.is_empty(point))
    }
}
