use super::Point;
use crate::error::{Error, ErrorKind};

/// A board's width and height. It is written and parsed as `15x15`, and `15` is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The fewest points along an edge.
    pub const MIN_SIDE: usize = 5;
    /// The most points along an edge.
    pub const MAX_SIDE: usize = Point::STRIDE - 2 * Point::MARGIN;
    /// The points of the largest board.
    pub const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    /// 22 by 22.
    pub const LARGEST: Self = Self { width: Self::MAX_SIDE as u8, height: Self::MAX_SIDE as u8 };
    /// 15 by 15.
    pub const USUAL: Self = Self { width: 15, height: 15 };

    /// Fails unless each side is 5 to 22.
    pub fn new(width: i64, height: i64) -> Result<Self, Error> {
        let sides = Self::MIN_SIDE as i64..=Self::MAX_SIDE as i64;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            let (least, most) = sides.into_inner();
            let refusal =
                format!("a board is {least} to {most} points a side, not {width}x{height}");
            Err(ErrorKind::BoardSize.because(refusal))
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The middle point, or on an even side the one just past the middle.
    pub fn center(self) -> Point {
        Point::at(self.width() / 2, self.height() / 2)
    }

    /// The point at `x`, `y`, if it is on the board.
    pub fn point(self, x: i64, y: i64) -> Option<Point> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width() && y < self.height()).then(|| Point::at(x, y))
    }

    /// Whether `point` is on a board of this size.
    pub fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::at(x, y)))
    }
}
