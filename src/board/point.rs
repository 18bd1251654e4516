use super::Size;

/// A place on a 32 by 32 grid. The board lies inside a margin, so a walk of up to five steps from
/// any of its points needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    pub const STRIDE: usize = 32;
    pub const MARGIN: usize = 5;
    pub const COUNT: usize = Self::STRIDE * Self::STRIDE;

    /// The point in column `x` and row `y`, from 0. Check input with [`Size::point`] instead.
    pub const fn new(x: usize, y: usize) -> Self {
        assert!(x < Size::MAX_SIDE && y < Size::MAX_SIDE);
        Self::from_index((y + Self::MARGIN) * Self::STRIDE + x + Self::MARGIN)
    }

    #[inline(always)]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The place in an array of [`Self::COUNT`]. The remainder spares callers a bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline(always)]
    pub const fn x(self) -> usize {
        (self.index() % Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    #[inline(always)]
    pub const fn y(self) -> usize {
        (self.index() / Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    /// The point `steps` along `direction`; negative steps go back.
    #[inline(always)]
    pub const fn step(self, direction: Direction, steps: i32) -> Self {
        Self((self.0 as i32 + direction.stride() * steps) as u16)
    }
}

impl std::fmt::Debug for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({},{})", self.x() as isize, self.y() as isize)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    /// x and y grow together.
    Diagonal,
    /// x grows as y falls.
    Antidiagonal,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    #[inline(always)]
    pub const fn stride(self) -> i32 {
        const ROW: i32 = Point::STRIDE as i32;
        [1, ROW, ROW + 1, 1 - ROW][self as usize]
    }
}
