use super::Point;

/// A board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board is {} to {} points a side, not {width}x{height}", Size::MIN_SIDE, Size::MAX_SIDE)]
pub struct SizeError {
    width: i64,
    height: i64,
}

impl Size {
    pub const MIN_SIDE: usize = 5;
    pub const MAX_SIDE: usize = Point::STRIDE - 2 * Point::MARGIN;
    pub const MAX_AREA: usize = Self::MAX_SIDE * Self::MAX_SIDE;
    pub const LARGEST: Self = Self { width: Self::MAX_SIDE as u8, height: Self::MAX_SIDE as u8 };
    /// 15 by 15.
    pub const USUAL: Self = Self { width: 15, height: 15 };

    pub fn new(width: i64, height: i64) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE as i64..=Self::MAX_SIDE as i64;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError { width, height })
        }
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn height(self) -> usize {
        self.height.into()
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn center(self) -> Point {
        Point::new(self.width() / 2, self.height() / 2)
    }

    /// The point at `x`, `y`, if it is on the board.
    pub fn point(self, x: i64, y: i64) -> Option<Point> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width() && y < self.height()).then(|| Point::new(x, y))
    }

    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::new(x, y)))
    }
}
