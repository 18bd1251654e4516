//! The names of colours, rules and sizes.

use std::fmt;
use std::str::FromStr;

use crate::board::{Color, Size};
use crate::error::{Error, ErrorKind};
use crate::rules::Rule;

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["black", "white"][*self])
    }
}

/// The one of `all` that is displayed as `text`, in any letter case.
fn named<T: fmt::Display + Copy>(all: &[T], text: &str, what: &str) -> Result<T, Error> {
    let found = all.iter().find(|it| it.to_string().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| {
        let start: String = text.trim().chars().take(20).collect();
        let names = Vec::from_iter(all.iter().map(T::to_string)).join(", ");
        ErrorKind::Unreadable.because(format!("{start:?} is not {what}: one of {names}"))
    })
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(&Self::BOTH, text, "a side")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::StandardCaro => "standard-caro",
        })
    }
}

impl Rule {
    /// The rule's number in Gomocup's `INFO rule`.
    pub fn number(self) -> i64 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 8,
            Self::StandardCaro => 9,
        }
    }

    /// The rule that has this number.
    pub fn from_number(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.number() == number)
    }
}

/// Takes a rule's name or its Gomocup number.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let named = Self::ALL.into_iter().find(|rule| rule.to_string().eq_ignore_ascii_case(text));
        named.or_else(|| Self::from_number(text.parse().ok()?)).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.to_string()).join(", ");
            ErrorKind::Unreadable.because(format!("{text:?} is not a rule; the rules are {names}"))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}

/// Takes `15`, or width and height as in `20x15`.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(ErrorKind::Unreadable
                .because(format!("{text:?} is not a size such as 15 or 20x15"))),
        }
    }
}
