use std::ops::{Index, IndexMut, Not};

/// A side. `!color` is its opponent, and an array of two can be indexed by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Places the first stone.
    Black,
    /// Places the second.
    White,
}

impl Color {
    /// Black, and then white.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The other side.
    pub fn opponent(self) -> Self {
        !self
    }

    /// The side to move once `stones` have been played in turn.
    pub fn after(stones: usize) -> Self {
        Self::BOTH[stones % 2]
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}
