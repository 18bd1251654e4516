//! Where each weight of the network stands, and in what unit. All weights come in lanes of
//! sixteen, which fill one AVX2 register. The engine and the trainer share this layout.

use super::windows::WINDOWS;
use crate::board::Color;
use crate::eval::feature::{Side, Stance, Tempo};
use crate::position::{Combination, Shape, Threats};
use crate::rules::Rule;

pub const WIDTH: usize = 16;
pub type Lane = [i16; WIDTH];
/// The lanes of the head's hidden layer.
pub const HIDDEN: usize = 2;
/// The lanes of the head's input: the points' and the areas' sums, each for us and for them.
pub const POOLED: usize = 4;
/// The lanes of its other input: the threat points' sum and their maximum, for us and for them.
pub const THREATS_POOLED: usize = 4;
/// An area is two patches square, so each point lies in four areas.
pub const PATCH_SIDE: usize = 3;

/// Along one axis, the area whose middle is nearest to `place`. Area 0 ends with the first patch.
pub const fn nearest_area(place: usize) -> usize {
    place.div_ceil(PATCH_SIDE)
}

/// The steps along a line that count as near a move, and as far.
pub const RINGS: [[i32; 4]; 2] = [[-2, -1, 1, 2], [-4, -3, 3, 4]];

/// The stored numbers that stand for one. Some factors are divided before use, to leave room for sums.
pub mod unit {
    use crate::kernels::Vectors;

    const fn product(a: i32, b: i32) -> i32 {
        a * b / Vectors::WHOLE
    }

    pub const POINT: i32 = 128;
    pub const AREA: i32 = 1024;
    pub const SENT: i32 = 4096;
    pub const LINK: i32 = 1 << 13;
    pub const THREAT: i32 = product(SENT / 2, LINK);
    pub const SURROUNDINGS: i32 = 2 * THREAT * Vectors::WHOLE / AREA;
    pub const INPUT: i32 = 1024;
    pub const MATRIX: i32 = 1 << 15;
    pub const HIDDEN: i32 = product(INPUT, MATRIX);
    pub const DEEP: i32 = product(HIDDEN / 2, MATRIX);
    pub const NEIGHBOR: i32 = 2048;
    pub const GATE: i32 = 1 << 14;
    pub const MOVE: i32 = 2 * product(NEIGHBOR / 4, GATE);
    pub const OUTPUT: i32 = 1024;
}

/// Where activations are clipped. Those of points and areas keep the largest board's sums in 16 bits.
pub mod limit {
    pub const POINT: i32 = 1;
    pub const AREA: i32 = 4;
    pub const THREAT: i32 = 4;
    pub const INPUT: i32 = 15;
    pub const HIDDEN: i32 = 8;
    /// Of the linear value as an input, in logits.
    pub const LINEAR: i32 = 4;
    pub const GAIN_ROOT: i32 = 2;
    /// Not a clip: training draws an area's sum back to within this, since the engine's wraps at twice it.
    #[cfg(feature = "lab")]
    pub const LEASH: i32 = (i16::MAX as i32 / super::unit::AREA + 1) / 2;
}

/// The sums over the board are divided by this before the head.
pub const POOL_DIVISOR: i32 = 8;
/// The same for the sums over the threat points, which are few.
pub const THREAT_DIVISOR: i32 = 2;
/// And for the sum that [`Part::Gain`] weighs.
pub const GAIN_DIVISOR: i32 = 8;

/// A combination's embedding is a row of lanes. In each pair, the first is for the side that would
/// make the combination and the second for its opponent.
pub mod row {
    /// Clipped at the point, and summed over the board.
    pub const POINT: usize = 0;
    /// Summed over each area, clipped there, and summed over the board.
    pub const AREA: usize = 2;
    /// For a move on the point.
    pub const MOVE: usize = 4;
    /// For a move on a line through the point.
    pub const NEIGHBOR: usize = 6;
    /// For a threat point, two lanes from the combination of the side whose threat it is: what the
    /// point keeps, and what it sends along its links. Then the same two from its opponent's.
    pub const THREAT: usize = 8;
    pub const LANES: usize = 12;
}

/// Renju's black has rows of its own, after those of every other player.
pub const ROWS: usize = 2 * Combination::TABLE;

pub fn first_row(rule: Rule, color: Color) -> usize {
    usize::from(rule.restricts(color)) * Combination::TABLE
}

/// The parts of the network that follow the rows. Each is some consecutive lanes.
#[derive(Clone, Copy)]
pub enum Part {
    /// Never positive, so that empty areas add nothing on a board of any size.
    AreaBias,
    /// [`HIDDEN`] lanes for each input.
    HiddenMatrix,
    LinearValue,
    OurThreats(Threats),
    TheirThreats(Threats),
    Mover(Rule, Color),
    ValueOutput(Tempo),
    /// A lane for each hidden unit.
    MoveMatrix,
    MoveBias(Stance),
    /// A lane for each ring: how much a line's neighbours matter, given a side's shape on it.
    Gates(Side, Shape),
    MoveOutput(Stance),
    /// [`HIDDEN`] lanes for each input from the threat points.
    ThreatMatrix,
    /// How much of what is sent arrives, given the receiver's shape on the line and the sender's.
    Link(Shape, Shape),
    /// The value's second hidden layer: [`HIDDEN`] lanes for each unit of the first.
    DeepMatrix,
    DeepBias,
    DeepOutput(Tempo),
    /// Weighs the hidden units. The value is multiplied by the square of one plus their sum.
    Gain,
    /// How much a side's threat point receives of its area: as that side sees it, and as the other does.
    Surroundings(Side),
    /// What a stone adds to its areas for each of its windows: as its owner sees it, and as the other side does.
    Window(u16),
}

/// The sets of threat classes that an evaluated position can hold: the mover's lie below an open
/// four, and the opponent's below a five.
const OUR_THREATS: usize = Threats::OPEN_FOUR.0 as usize;
const THEIR_THREATS: usize = Threats::FIVE.0 as usize;
/// Freestyle, standard, caro, and renju's two colours.
const MOVERS: usize = 5;

/// For each [`Part`] in order: its lanes, its number of alternatives, and its unit.
pub const PARTS: [(usize, usize, i32); 19] = [
    (1, 1, unit::AREA),
    (POOLED * WIDTH * HIDDEN, 1, unit::MATRIX),
    (HIDDEN, 1, unit::MATRIX),
    (HIDDEN, OUR_THREATS, unit::HIDDEN),
    (HIDDEN, THEIR_THREATS, unit::HIDDEN),
    (HIDDEN, MOVERS, unit::HIDDEN),
    (HIDDEN, Tempo::ALL.len(), unit::OUTPUT),
    (HIDDEN * WIDTH, 1, unit::MATRIX),
    (1, Stance::ALL.len(), unit::MOVE),
    (RINGS.len(), 2 * Shape::ALL.len(), unit::GATE),
    (1, Stance::ALL.len(), unit::OUTPUT),
    (THREATS_POOLED * WIDTH * HIDDEN, 1, unit::MATRIX),
    (1, Shape::ALL.len() * Shape::ALL.len(), unit::LINK),
    (HIDDEN * WIDTH * HIDDEN, 1, unit::MATRIX),
    (HIDDEN, 1, unit::DEEP),
    (HIDDEN, Tempo::ALL.len(), unit::OUTPUT),
    (HIDDEN, 1, unit::OUTPUT),
    (2, Side::BOTH.len(), unit::SURROUNDINGS),
    (2, WINDOWS, unit::AREA),
];

/// Each part begins a cache line, so that no pair of its lanes lies across two.
pub const STARTS: [usize; PARTS.len() + 1] = {
    let (mut starts, mut part) = ([0; PARTS.len() + 1], 0);
    while part < PARTS.len() {
        starts[part + 1] = starts[part] + (PARTS[part].0 * PARTS[part].1).next_multiple_of(2);
        part += 1;
    }
    starts
};

pub const HEAD_LANES: usize = STARTS[PARTS.len()];

impl Part {
    /// The first lane, counted from the end of the rows.
    #[inline(always)]
    pub const fn lane(self) -> usize {
        let (part, alternative) = match self {
            Self::AreaBias => (0, 0),
            Self::HiddenMatrix => (1, 0),
            Self::LinearValue => (2, 0),
            Self::OurThreats(threats) => (3, threats.0 as usize % OUR_THREATS),
            Self::TheirThreats(threats) => (4, threats.0 as usize % THEIR_THREATS),
            Self::Mover(Rule::Freestyle, _) => (5, 0),
            Self::Mover(Rule::Standard, _) => (5, 1),
            Self::Mover(Rule::Caro | Rule::StandardCaro, _) => (5, 2),
            Self::Mover(Rule::Renju, color) => (5, 3 + color as usize),
            Self::ValueOutput(tempo) => (6, tempo as usize),
            Self::MoveMatrix => (7, 0),
            Self::MoveBias(stance) => (8, stance as usize),
            Self::Gates(side, shape) => (9, side as usize * Shape::ALL.len() + shape as usize),
            Self::MoveOutput(stance) => (10, stance as usize),
            Self::ThreatMatrix => (11, 0),
            Self::Link(to, from) => (12, to as usize * Shape::ALL.len() + from as usize),
            Self::DeepMatrix => (13, 0),
            Self::DeepBias => (14, 0),
            Self::DeepOutput(tempo) => (15, tempo as usize),
            Self::Gain => (16, 0),
            Self::Surroundings(side) => (17, side as usize),
            Self::Window(number) => (18, number as usize),
        };
        STARTS[part] + alternative * PARTS[part].0
    }
}
