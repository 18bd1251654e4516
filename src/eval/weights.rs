//! Weights as stored, and rearranged for lookup. `docs/training.md` gives the file format.

use std::array::from_fn;
use std::sync::Arc;

use super::feature::{Distance, Feature, Initiative, Side, Stance, Tempo};
use crate::board::{Color, Point};
use crate::position::Combination;

pub const HEADER: &[u8] = b"cinque weights 1";
/// The stored length of one side's weights.
pub const SET_BYTES: usize = Feature::COUNT * size_of::<i16>();

/// Value weights are this much finer than a score.
pub const VALUE_SCALE: i32 = 8;
/// A policy score higher by this much makes a move twice as likely.
pub const POLICY_BIT: i32 = 64;

#[cfg(any(test, feature = "lab"))]
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("not a weights file of version 1")]
    Header,
    #[error("{0} bytes of weights fit neither one colour nor two")]
    Length(usize),
}

/// The differences between two points' indices, counted from the lowest.
const OFFSETS: usize = 2 * Point::COUNT;

pub struct PolicyWeights {
    /// By [`Side`] and combination.
    pub moves: [[i16; Combination::TABLE]; 2],
    /// By [`Side`] and offset from its last stone.
    follows: [[i16; OFFSETS]; 2],
}

impl PolicyWeights {
    /// Each point's weight for its distance from a side's last stone.
    #[inline(always)]
    pub fn follows(&self, side: Side, stone: Option<Point>) -> &[i16; Point::COUNT] {
        let from = |stone: Point| {
            self.follows[side as usize][Point::COUNT - stone.index()..].first_chunk()
        };
        stone.and_then(from).unwrap_or(&[0; Point::COUNT])
    }
}

/// A number for each side to move and [`Tempo`], so that one vector addition updates them all.
pub type Lanes<T> = [T; 2 * Tempo::ALL.len()];

pub fn lane(mover: Color, tempo: Tempo) -> usize {
    2 * tempo as usize + mover as usize
}

pub struct Weights {
    /// By the combination's owner and the combination.
    pub(super) points: [Box<[Lanes<i16>; Combination::TABLE]>; 2],
    /// By the side to move.
    pub(super) initiative: [Box<[i16; Initiative::COUNT]>; 2],
    /// By the side to move and its stance. Outside renju the colours share them.
    pub(super) policy: [Arc<[PolicyWeights]>; 2],
}

impl Weights {
    /// Reads a weights file.
    #[cfg(any(test, feature = "lab"))]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let body = bytes.strip_prefix(HEADER).ok_or(WeightsError::Header)?;
        if ![SET_BYTES, 2 * SET_BYTES].contains(&body.len()) {
            return Err(WeightsError::Length(body.len()));
        }
        Ok(Self::from_body(body))
    }

    /// From one set for both colours, or one for each.
    pub fn from_body(body: &[u8]) -> Self {
        let (words, _) = body.as_chunks::<2>();
        let weight = |mover: Color, feature: Feature| {
            i16::from_le_bytes(
                words[(mover as usize * Feature::COUNT + feature.index()) % words.len()],
            )
        };
        let points = |owner: Color, combination: usize| {
            from_fn(|lane| {
                let (mover, tempo) = (Color::BOTH[lane % 2], Tempo::ALL[lane / 2]);
                let side = if mover == owner { Side::Ours } else { Side::Theirs };
                weight(mover, Feature::Point(tempo, side, combination % Combination::COUNT))
            })
        };
        let policy = |mover: Color| -> Arc<[PolicyWeights]> {
            let of_stance = |stance: Stance| PolicyWeights {
                moves: Side::BOTH.map(|side| {
                    from_fn(|i| weight(mover, Feature::Move(stance, side, i % Combination::COUNT)))
                }),
                follows: Side::BOTH.map(|side| {
                    from_fn(|offset| {
                        weight(mover, Feature::Follows(stance, side, distance(offset)))
                    })
                }),
            };
            Stance::ALL.into_iter().map(of_stance).collect()
        };
        let black = policy(Color::Black);
        let white = if words.len() > Feature::COUNT { policy(Color::White) } else { black.clone() };
        Self {
            points: Color::BOTH.map(|owner| Box::new(from_fn(|index| points(owner, index)))),
            initiative: Color::BOTH.map(|mover| {
                Box::new(from_fn(|index| weight(mover, Feature::Initiative(Initiative(index)))))
            }),
            policy: [black, white],
        }
    }
}

/// Offsets that wrap round a row stand for two distances, but both are far.
fn distance(offset: usize) -> Distance {
    let (middle, half) = (OFFSETS / 2, Point::STRIDE / 2);
    let centered = offset + half;
    let dx = (centered % Point::STRIDE).abs_diff(half);
    Distance::new(dx, (centered / Point::STRIDE).abs_diff(middle / Point::STRIDE))
}
