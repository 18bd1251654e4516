//! Elo ratings and sequential tests, from games that are played in pairs.
//!
//! ```
//! use cinque::rating::{Scoresheet, lead};
//!
//! // Ten openings, from each of which the engine won one game and drew its twin.
//! let mut sheet = Scoresheet::default();
//! for _ in 0..10 {
//!     sheet.add(2, None);
//!     sheet.add(1, Some(2));
//! }
//! assert_eq!(lead(&sheet).unwrap().elo.round(), 191.0);
//! ```

mod elo;
mod meeting;
mod sample;
mod sprt;

pub use elo::{Rating, expected_score, gap, lead, ratings};
pub use meeting::{Game, Meeting};
pub use sample::Sample;
pub use sprt::{Evidence, Hypothesis, Sprt};

/// One engine's games against another, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scoresheet {
    /// Losses, draws and wins: the index is the half points.
    pub games: [u64; 3],
    /// The pairs of games from one opening in which it made 0 to 4 half points.
    pub pairs: [u64; 5],
    /// Like `games`, for those whose twin is missing.
    pub singles: [u64; 3],
}

impl Scoresheet {
    /// The number of games.
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    /// A point for a win, and half for a draw.
    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The same games from the opponent's side.
    pub fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    /// Adds a game, given the half points of its twin if that has been added.
    pub fn add(&mut self, half_points: usize, twin: Option<usize>) {
        self.games[half_points] += 1;
        match twin {
            Some(twin) => {
                self.singles[twin] -= 1;
                self.pairs[twin + half_points] += 1;
            }
            None => self.singles[half_points] += 1,
        }
    }

    /// Adds both games from one opening.
    pub fn add_pair(&mut self, [first, second]: [usize; 2]) {
        self.add(first, None);
        self.add(second, Some(first));
    }
}
