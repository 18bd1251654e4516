//! The network's weights as floats, to and from the engine's integers.

use std::ops::Range;

use rand::prelude::*;

use super::lanes::{Lane, ZERO, add_to, flat};
use super::ties::Ties;
use crate::eval::feature::{Side, Stance};
use crate::eval::network::Network;
use crate::eval::network::layout::*;
use crate::position::Shape;

pub type Row = [Lane; row::LANES];
pub const NO_ROW: Row = [ZERO; row::LANES];

#[inline(always)]
pub fn add_row(sum: &mut Row, row: &Row) {
    for (sum, &lane) in sum.iter_mut().zip(row) {
        add_to(sum, lane);
    }
}

/// Weights, or a slope for each of them.
#[derive(Clone)]
pub struct Model {
    pub rows: Vec<Row>,
    pub head: Vec<Lane>,
}

pub const ROW_UNITS: [i32; row::LANES] = {
    use unit::*;
    [POINT, POINT, AREA, AREA, MOVE, MOVE, NEIGHBOR, NEIGHBOR, THREAT, SENT, THREAT, SENT]
};

const LINKS: Range<usize> = Part::Link(Shape::Dead, Shape::Dead).lane()..Part::DeepMatrix.lane();
const GATES: Range<usize> =
    Part::Gates(Side::Ours, Shape::Dead).lane()..Part::MoveOutput(Stance::Free).lane();
/// Weights that bear on the whole board take smaller steps than those that serve a few threat points
/// or moves.
pub const GLOBAL_PACE: f32 = 0.25;

/// The size of the steps of a row's `lane`.
#[inline(always)]
pub fn row_pace(lane: usize) -> f32 {
    if lane < row::MOVE { GLOBAL_PACE } else { 1.0 }
}

/// Each position teaches the policy something new, so its lanes need not [fade](Ties::fadings).
#[inline(always)]
pub fn is_of_value(lane: usize) -> bool {
    !(row::MOVE..row::THREAT).contains(&lane)
}

#[inline(always)]
pub fn head_pace(lane: usize) -> f32 {
    if LINKS.contains(&lane) || GATES.contains(&lane) { 1.0 } else { GLOBAL_PACE }
}

fn head_units() -> impl Iterator<Item = i32> {
    let lengths = STARTS.windows(2).map(|ends| ends[1] - ends[0]);
    PARTS
        .into_iter()
        .zip(lengths)
        .flat_map(|((.., unit), length)| std::iter::repeat_n(unit, length))
}

/// For each lane of the head, the lowest and highest weights that the engine can take.
pub fn head_bounds() -> impl Iterator<Item = [f32; 2]> {
    head_units().enumerate().map(|(lane, unit)| {
        let most = f32::from(i16::MAX) / unit as f32;
        [-most, if lane == Part::AreaBias.lane() { 0.0 } else { most }]
    })
}

fn units() -> impl Iterator<Item = f32> {
    let of_rows = ROW_UNITS.into_iter().cycle().take(ROWS * row::LANES);
    of_rows.chain(head_units()).map(|unit| unit as f32)
}

impl Model {
    pub fn zero() -> Self {
        Self { rows: vec![NO_ROW; ROWS], head: vec![ZERO; HEAD_LANES] }
    }

    /// The same for the same `ties`.
    pub fn random(ties: &Ties) -> Self {
        let (mut model, mut rng) = (Self::zero(), StdRng::seed_from_u64(0));
        let mut noise = |size: f32| Lane::of(|_| rng.random_range(-size..=size));
        let terms: Vec<Row> = (ties.paces.iter().zip(&ties.is_basic))
            .map(|(pace, &is_basic)| NO_ROW.map(|_| noise(0.3 * pace * f32::from(is_basic))))
            .collect();
        for (row, own) in model.rows.iter_mut().zip(&ties.terms_of_row) {
            own.iter().for_each(|&term| add_row(row, &terms[term]));
        }
        model.head.fill_with(|| noise(0.05));
        model.part_mut(Part::HiddenMatrix)[..POOLED * WIDTH * HIDDEN].fill_with(|| noise(0.2));
        model.part_mut(Part::Gates(Side::Ours, Shape::Dead)).fill_with(|| noise(0.2));
        model.part_mut(Part::ThreatMatrix).fill_with(|| noise(0.03));
        model.head[LINKS].fill_with(|| noise(0.4));
        model.part_mut(Part::DeepMatrix).fill_with(|| noise(0.2));
        model.part_mut(Part::DeepBias).fill(ZERO);
        model.part_mut(Part::AreaBias)[0] = Lane([-0.1; WIDTH]);
        model
    }

    /// Where training starts from `network`. Weights that are all zero get no slopes, so a network
    /// that is blind to threat points, as one of version 1 is, gets random ones for them and
    /// for the parts that follow.
    pub fn going_on_from(network: &Network, ties: &Ties) -> Self {
        let mut model = Self::new(network);
        if flat(model.part(Part::ThreatMatrix)).iter().all(|&weight| weight == 0.0) {
            let random = Self::random(ties);
            model.part_mut(Part::ThreatMatrix).copy_from_slice(random.part(Part::ThreatMatrix));
            for (row, random) in model.rows.iter_mut().zip(&random.rows) {
                row[row::THREAT..].copy_from_slice(&random[row::THREAT..]);
            }
        }
        model
    }

    pub fn new(network: &Network) -> Self {
        let lanes = network.lanes().iter().zip(units());
        Self::from_lanes(
            lanes.map(|(lane, unit)| Lane::of(|i| f32::from(lane[i]) / unit)).collect(),
        )
    }

    pub fn from_lanes(mut lanes: Vec<Lane>) -> Self {
        let head = lanes.split_off(ROWS * row::LANES);
        Self { rows: lanes.as_chunks().0.to_vec(), head }
    }

    /// The rows, and then the head.
    pub fn lanes(&self) -> impl Iterator<Item = Lane> {
        self.rows.as_flattened().iter().chain(&self.head).copied()
    }

    /// With the linear weights of `over`.
    pub fn quantise(&self, over: &Network) -> Network {
        let lanes = self.lanes().zip(units());
        let lanes = lanes.map(|(lane, unit)| lane.0.map(|weight| (weight * unit).round() as i16));
        Network::new(lanes, |rule| over.linear(rule))
    }

    #[inline(always)]
    pub fn part(&self, part: Part) -> &[Lane] {
        &self.head[part.lane()..]
    }

    #[inline(always)]
    pub fn part_mut(&mut self, part: Part) -> &mut [Lane] {
        &mut self.head[part.lane()..]
    }
}
