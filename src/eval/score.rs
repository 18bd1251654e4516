use std::ops::{Add, Neg, Sub};

/// How good a position is for the side to move: an estimate, or a proved result with its distance.
/// The greater score is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    /// Even chances.
    pub const DRAW: Self = Self(0);
    pub(crate) const INFINITY: Self = Self(Self::WIN + 1);
    /// The best score that is not a proof.
    pub const MAX_ESTIMATE: Self = Self(6000);
    /// An estimate of this size multiplies the odds of winning by e, in training and as shown to people.
    pub(crate) const PER_LOGIT: i32 = 200;

    const WIN: i32 = 30_000;
    const PROOF: i32 = Self::WIN - 1000;

    /// An estimate of so many points, which are held within its range.
    pub fn estimate(points: i32) -> Self {
        Self(points.clamp(-Self::MAX_ESTIMATE.0, Self::MAX_ESTIMATE.0))
    }

    /// A proved win, whose five is made after so many moves of both sides.
    pub fn win_in(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    /// The same for the other side.
    pub fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    /// Whether a win is proved.
    pub fn is_win(self) -> bool {
        self.0 >= Self::PROOF
    }

    /// Whether a loss is proved.
    pub fn is_loss(self) -> bool {
        self.0 <= -Self::PROOF
    }

    /// Whether a win or a loss is proved.
    pub fn is_proof(self) -> bool {
        self.0.abs() >= Self::PROOF
    }

    /// For a proved result, the most moves of both sides until the five. Fewer may do.
    pub fn plies(self) -> Option<usize> {
        self.is_proof().then(|| (Self::WIN - self.0.abs()).max(0) as usize)
    }

    /// The same result with its distance counted from `plies` earlier; negative counts from later.
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_proof() { Self(self.0 - plies * self.0.signum()) } else { self }
    }

    /// The score as a number, in the engine's own unit.
    pub fn points(self) -> i32 {
        self.0
    }

    pub(crate) fn to_bits(self) -> i16 {
        self.0 as i16
    }

    pub(crate) fn from_bits(bits: i16) -> Self {
        Self(bits.into())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}
