//! From the hidden layer to the value.

use super::Network;
use super::arithmetic::{Hidden, multiply, part, vector};
use super::layout::*;
use crate::eval::Score;
use crate::eval::feature::Tempo;
use crate::kernels::Vectors;

#[inline(always)]
pub fn value(v: Vectors, network: &Network, hidden: &Hidden, tempo: Tempo, linear: Score) -> Score {
    let matrix = part::<_, { HIDDEN * WIDTH }>(network, Part::DeepMatrix);
    let deep = multiply(v, &v.divide(*hidden, 2), matrix, vector(network, Part::DeepBias));
    let deep = v.clip(deep, limit::HIDDEN * unit::DEEP);
    let weigh = |layer: Hidden, part| v.dot(layer, vector(network, part)) / unit::OUTPUT;
    let sum = weigh(*hidden, Part::ValueOutput(tempo))
        + weigh(deep, Part::DeepOutput(tempo)) * (unit::HIDDEN / unit::DEEP);
    let points = linear.points() + sum * Score::PER_LOGIT / unit::HIDDEN;

    const ONE: i64 = unit::HIDDEN as i64;
    let root = ONE + i64::from(weigh(*hidden, Part::Gain) / GAIN_DIVISOR);
    let gain = root.clamp(0, i64::from(limit::GAIN_ROOT) * ONE).pow(2);
    Score::estimate((i64::from(points) * gain / ONE.pow(2)) as i32)
}
