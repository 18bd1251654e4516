//! Threat space: what is forced, and wins by continuous fours (VCF).
//!
//! A missed attack only misses a win, but a missed defence invents one. So attacks may be
//! selective, and every set of replies holds all the moves that might hold.

mod forced;
#[cfg(test)]
mod tests;
mod vcf;

pub use forced::{Pressure, Replies, four_blocks, instant_win, replies};
pub use vcf::{Fours, Vcf};

use crate::board::Point;

/// A proved win for the side that plays `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub first: Point,
    /// At most this many moves, of both sides, up to and including the five.
    pub plies: usize,
}
