//! What the evaluation has weights for, and where each stands in a weights file.

use crate::position::{Combination, FastPosition, Threats, Variant};
use crate::threats::Pressure;

/// Whose stone a feature is about, seen from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];
}

/// The policy has separate weights for each kind of position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Free,
    Attacking,
    Pressed,
    FacingVcf,
    FacingThree,
}

impl Stance {
    pub const ALL: [Self; 5] =
        [Self::Free, Self::Attacking, Self::Pressed, Self::FacingVcf, Self::FacingThree];

    #[inline(always)]
    pub fn new<V: Variant>(position: &FastPosition<V>, pressure: Pressure) -> Self {
        let us = position.to_move();
        match (pressure, Tempo::new(position.threats(us), position.threats(!us))) {
            (Pressure::Three | Pressure::Four, _) => Self::FacingThree,
            (Pressure::Vcf, _) => Self::FacingVcf,
            (Pressure::None, Tempo::Quiet) => Self::Free,
            (Pressure::None, Tempo::Attacking) => Self::Attacking,
            (Pressure::None, Tempo::Pressed | Tempo::FacingThree) => Self::Pressed,
        }
    }
}

/// The value has separate weights for each balance of threats: a three matters little to a side
/// that must keep defending, and much to one that is free to attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    Quiet,
    Attacking,
    Pressed,
    FacingThree,
}

impl Tempo {
    pub const ALL: [Self; 4] = [Self::Quiet, Self::Attacking, Self::Pressed, Self::FacingThree];

    #[inline(always)]
    pub fn new(ours: Threats, theirs: Threats) -> Self {
        if theirs.any_of(Threats::OPEN_FOUR) {
            Self::FacingThree
        } else if theirs.any_of(Threats::FOUR_THREE | Threats::DOUBLE_THREE) {
            Self::Pressed
        } else if ours.any_of(Threats::THREE_PLUS | Threats::DOUBLE_THREE | Threats::STRONG_FOURS) {
            Self::Attacking
        } else {
            Self::Quiet
        }
    }
}

/// How far apart two points are, up to symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Distance(usize);

impl Distance {
    const NEAR: usize = 5;
    const FAR: usize = (Self::NEAR + 1) * (Self::NEAR + 2) / 2;
    const COUNT: usize = Self::FAR + 1;

    pub fn new(dx: usize, dy: usize) -> Self {
        let (long, short) = (dx.max(dy), dx.min(dy));
        Self(if long > Self::NEAR { Self::FAR } else { long * (long + 1) / 2 + short })
    }
}

/// The threat classes that both sides hold. Fives are never evaluated, and nor is an open four of
/// the side to move, unless it is a foul.
#[derive(Clone, Copy, Debug)]
pub struct Initiative(pub usize);

impl Initiative {
    pub const BITS: usize = 13;
    pub const COUNT: usize = 1 << Self::BITS;

    #[inline(always)]
    pub fn new(ours: Threats, theirs: Threats) -> Self {
        Self(usize::from(ours.0 & 63) | usize::from(theirs.0 & 127) << 6)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// Value: an empty point on which a side would make the combination with this index.
    Point(Tempo, Side, usize),
    /// Value: who holds which threats.
    Initiative(Initiative),
    /// Policy: the move is on a point on which a side would make the combination with this index.
    Move(Stance, Side, usize),
    /// Policy: the move's distance from a side's last stone.
    Follows(Stance, Side, Distance),
}

impl Feature {
    const INITIATIVE: usize = Tempo::ALL.len() * 2 * Combination::COUNT;
    const MOVE: usize = Self::INITIATIVE + Initiative::COUNT;
    const FOLLOWS: usize = Self::MOVE + Stance::ALL.len() * 2 * Combination::COUNT;
    pub const COUNT: usize = Self::FOLLOWS + Stance::ALL.len() * 2 * Distance::COUNT;

    pub fn index(self) -> usize {
        let table = |stance: Stance, side: Side| 2 * stance as usize + side as usize;
        match self {
            Self::Point(tempo, side, combination) => {
                (2 * tempo as usize + side as usize) * Combination::COUNT + combination
            }
            Self::Initiative(initiative) => Self::INITIATIVE + initiative.0,
            Self::Move(stance, side, combination) => {
                Self::MOVE + table(stance, side) * Combination::COUNT + combination
            }
            Self::Follows(stance, side, distance) => {
                Self::FOLLOWS + table(stance, side) * Distance::COUNT + distance.0
            }
        }
    }
}
