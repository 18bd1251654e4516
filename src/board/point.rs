use super::Size;
use crate::error::{Error, ErrorKind};

/// A place on a board, written as a column's letter and a row's number. The letter `i` is used.
///
/// ```
/// use cinque::Point;
///
/// let point: Point = "H9".parse()?;
/// assert_eq!((point.column(), point.row()), (7, 8));
/// assert_eq!(Point::new(0, 0)?.to_string(), "a1");
/// assert!(Point::new(22, 0).is_err());
/// # Ok::<(), cinque::Error>(())
/// ```
// It indexes a 32 by 32 grid. The board lies inside a margin, so a walk of up to five steps from any
// of its points needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    pub(crate) const STRIDE: usize = 32;
    pub(crate) const MARGIN: usize = 5;
    pub(crate) const COUNT: usize = Self::STRIDE * Self::STRIDE;

    /// The point in `column` and `row`, counted from 0. Fails if no board is that large.
    pub fn new(column: usize, row: usize) -> Result<Self, Error> {
        if column.max(row) >= Size::MAX_SIDE {
            return Err(ErrorKind::OffBoard.because(format!("{column},{row} is off every board")));
        }
        Ok(Self::at(column, row))
    }

    /// As [`new`](Self::new), for numbers that are known to be in range. Panics if they are not.
    pub const fn at(column: usize, row: usize) -> Self {
        assert!(column < Size::MAX_SIDE && row < Size::MAX_SIDE);
        Self::from_index((row + Self::MARGIN) * Self::STRIDE + column + Self::MARGIN)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The place in an array of [`Self::COUNT`]. The remainder spares callers a bounds check.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The column, with 0 for `a`.
    #[inline(always)]
    pub const fn column(self) -> usize {
        (self.index() % Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    /// The row, with 0 for the one that is written `1`.
    #[inline(always)]
    pub const fn row(self) -> usize {
        (self.index() / Self::STRIDE).wrapping_sub(Self::MARGIN)
    }

    /// The point `steps` along `direction`; negative steps go back.
    #[inline(always)]
    pub(crate) const fn step(self, direction: Direction, steps: i32) -> Self {
        Self((self.0 as i32 + direction.stride() * steps) as u16)
    }

    /// The number of steps to `other`, where a step may be diagonal.
    pub fn distance(self, other: Self) -> usize {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row()))
    }
}

impl std::fmt::Debug for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match Size::LARGEST.contains(*self) {
            true => write!(f, "{self}"),
            false => write!(f, "({},{})", self.column() as isize, self.row() as isize),
        }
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
