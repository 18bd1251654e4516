//! Points, colours and rules.

use std::fmt;
use std::str::FromStr;

use super::{Error, ErrorKind};
use crate::{board, rules};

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(super) board::Point);

impl Point {
    /// The point in `column` and `row`, counted from 0. Fails if no board is that large.
    pub fn new(column: usize, row: usize) -> Result<Self, Error> {
        if column.max(row) >= board::Size::MAX_SIDE {
            return Err(ErrorKind::OffBoard.because(format!("{column},{row} is off every board")));
        }
        Ok(Self(board::Point::new(column, row)))
    }

    /// The column, with 0 for `a`.
    pub fn column(self) -> usize {
        self.0.x()
    }

    /// The row, with 0 for the one that is written `1`.
    pub fn row(self) -> usize {
        self.0.y()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(|error| ErrorKind::Unreadable.because(error))
    }
}

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Places the first stone.
    Black,
    /// Places the second.
    White,
}

impl Color {
    /// The other side.
    pub fn opponent(self) -> Self {
        Self::wrap(!self.inner())
    }

    pub(super) fn wrap(color: board::Color) -> Self {
        [Self::Black, Self::White][color]
    }

    fn inner(self) -> board::Color {
        board::Color::BOTH[self as usize]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// What wins. A rule is written and parsed by its name.
///
/// ```
/// use cinque::Rule;
///
/// for name in ["freestyle", "standard", "renju", "caro", "standard-caro"] {
///     assert_eq!(name.parse::<Rule>()?.to_string(), name);
/// }
/// assert_eq!("Renju".parse::<Rule>()?, Rule::Renju);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a line.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five, and may not make a double three, a double four or an overline.
    /// White wins with five or more. On 15x15, the game is drawn at 200 stones.
    Renju,
    /// Five that the opponent has not closed at both ends, or any longer line.
    Caro,
    /// Exactly five, not closed by the opponent at both ends.
    StandardCaro,
}

impl Rule {
    pub(super) fn wrap(rule: rules::Rule) -> Self {
        match rule {
            rules::Rule::Freestyle => Self::Freestyle,
            rules::Rule::Standard => Self::Standard,
            rules::Rule::Renju => Self::Renju,
            rules::Rule::Caro => Self::Caro,
            rules::Rule::StandardCaro => Self::StandardCaro,
        }
    }

    pub(super) fn inner(self) -> rules::Rule {
        let is_this = |&rule: &rules::Rule| Self::wrap(rule) == self;
        rules::Rule::ALL.into_iter().find(is_this).expect("every rule wraps one")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::wrap).map_err(|error| ErrorKind::Unreadable.because(error))
    }
}
