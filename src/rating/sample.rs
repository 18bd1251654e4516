//! Games as evidence.

use super::Scoresheet;

/// What one engine's games show: the counts of a [`Scoresheet`], in which repeated games may have
/// been weighed down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// The pairs of games in which it made 0 to 4 half points.
    pub pairs: [f64; 5],
    /// The games without a twin in which it made 0 to 2 half points.
    pub singles: [f64; 3],
}

impl Sample {
    /// The number of games that it is worth.
    pub fn count(&self) -> f64 {
        2.0 * self.pairs.iter().sum::<f64>() + self.singles.iter().sum::<f64>()
    }

    /// The points in those games.
    pub fn points(&self) -> f64 {
        let points = |counts: &[f64]| -> f64 {
            counts.iter().enumerate().map(|(half_points, n)| n * half_points as f64 / 2.0).sum()
        };
        points(&self.pairs) + points(&self.singles)
    }

    /// The same games from the opponent's side.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.singles.reverse();
        self
    }
}

impl std::iter::Sum for Sample {
    fn sum<I: Iterator<Item = Self>>(samples: I) -> Self {
        samples.fold(Self::default(), |sum, next| Self {
            pairs: std::array::from_fn(|i| sum.pairs[i] + next.pairs[i]),
            singles: std::array::from_fn(|i| sum.singles[i] + next.singles[i]),
        })
    }
}

impl From<&Scoresheet> for Sample {
    fn from(sheet: &Scoresheet) -> Self {
        Self { singles: sheet.singles.map(|count| count as f64), ..sheet.pairs.into() }
    }
}

/// From the numbers of pairs with 0 to 4 half points.
impl From<[u64; 5]> for Sample {
    fn from(pairs: [u64; 5]) -> Self {
        Self { pairs: pairs.map(|count| count as f64), singles: [0.0; 3] }
    }
}
