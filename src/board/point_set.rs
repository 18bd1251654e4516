use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Point;

/// A set of points, with the operators `&`, `|` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PointSet {
    /// A bit for each point. A word holds two rows of the grid.
    pub(crate) words: [u64; Point::COUNT / 64],
}

impl PointSet {
    /// Whether `point` is in the set.
    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.words[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    /// Adds `point`.
    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.words[point.index() / 64] |= 1 << (point.index() % 64);
    }

    /// Takes `point` out.
    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        self.words[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    /// Whether the set has no point.
    pub fn is_empty(&self) -> bool {
        self.words.iter().fold(0, |all, word| all | word) == 0
    }

    /// The points in ascending order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        // Most sets are sparse, and listing the used words first saves a branch for each other.
        let mut used = (0..self.words.len())
            .fold(0_u32, |used, index| used | u32::from(self.words[index] != 0) << index);
        let (mut index, mut word) = (0, 0_u64);
        std::iter::from_fn(move || {
            if word == 0 {
                if used == 0 {
                    return None;
                }
                index = used.trailing_zeros() as usize % self.words.len();
                word = self.words[index];
                used &= used - 1;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Point::from_index(index * 64 + bit))
        })
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self { words: std::array::from_fn(|i| operation(self.words[i], other.words[i])) }
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign for PointSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

impl std::fmt::Debug for PointSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
