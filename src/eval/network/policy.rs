//! The network's correction to the policy, which looks along the four lines through a move.

use super::Network;
use super::arithmetic::{Hidden, Rows, multiply, part, rows, vector};
use super::layout::*;
use crate::board::{Direction, Point};
use crate::eval::POLICY_BIT;
use crate::eval::feature::{Side, Stance};
use crate::kernels::Vectors;
use crate::position::{Combination, FastPosition, Variant};

/// The points that one move looks at.
const IN_SIGHT: usize = Direction::ALL.len() * RINGS.as_flattened().len();

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned(Lane);

/// Each point's lane as a neighbour, looked up once for all the moves of a position. It is kept
/// less the lane of a closed point, so that what lies off the board stays zero.
pub struct Neighbors(Box<[Aligned; Point::COUNT]>);

impl Default for Neighbors {
    fn default() -> Self {
        Self(Box::new([Aligned([0; _]); _]))
    }
}

/// The mover's view of a point, from its combination and its opponent's, and their rows.
#[inline(always)]
fn view(v: Vectors, rows: [&Rows; 2], both: [Combination; 2], pair: usize) -> Lane {
    let lanes = |side: usize| rows[side][both[side].index()][pair / 2].as_chunks().0[side];
    v.add(lanes(0), lanes(1))
}

/// The mover's combination on `point`, and its opponent's.
#[inline(always)]
fn both<V: Variant>(position: &FastPosition<V>, point: Point) -> [Combination; 2] {
    let us = position.to_move();
    [position.combination(point, us), position.combination(point, !us)]
}

impl Neighbors {
    /// Calls `each` with the place and the correction of every one of `moves`.
    #[inline(always)]
    pub fn judge<V: Variant>(
        &mut self,
        v: Vectors,
        network: &Network,
        position: &FastPosition<V>,
        (hidden, stance): (&Hidden, Stance),
        moves: &[Point],
        mut each: impl FnMut(usize, i32),
    ) {
        const PER_STEP: f64 =
            (unit::MOVE * unit::OUTPUT) as f64 * std::f64::consts::LN_2 / POLICY_BIT as f64;
        let (us, size, rows) =
            (position.to_move(), position.size(), rows(network, position.rule()));
        let rows = [rows[us], rows[!us]];
        let closed = view(v, rows, Default::default(), row::NEIGHBOR);
        let lanes = &mut *self.0;
        if moves.len() * IN_SIGHT > size.area() {
            for y in 0..size.height() {
                for x in 0..size.width() {
                    let point = Point::at(x, y);
                    lanes[point.index()].0 =
                        v.subtract(view(v, rows, both(position, point), row::NEIGHBOR), closed);
                }
            }
        } else {
            for &point in moves {
                for line in Direction::ALL {
                    for &steps in RINGS.as_flattened() {
                        let near = point.step(line, steps);
                        lanes[near.index()].0 =
                            v.subtract(view(v, rows, both(position, near), row::NEIGHBOR), closed);
                    }
                }
            }
        }

        let mut closed_ring = [0; WIDTH];
        for _ in RINGS[0] {
            closed_ring = v.add(closed_ring, closed);
        }
        let matrix = part::<WIDTH, { HIDDEN * WIDTH }>(network, Part::MoveMatrix);
        let context = multiply(v, hidden, matrix, vector(network, Part::MoveBias(stance)));
        let output = vector(network, Part::MoveOutput(stance));
        for (place, &point) in moves.iter().enumerate() {
            let mut sum = v.add(context, view(v, rows, both(position, point), row::MOVE));
            for line in Direction::ALL {
                let gates = |side, color| {
                    let shape = position.shapes(point, color).along(line);
                    part::<WIDTH, { RINGS.len() }>(network, Part::Gates(side, shape))
                };
                let gates = [gates(Side::Ours, us), gates(Side::Theirs, !us)];
                for (ring, all_steps) in RINGS.iter().enumerate() {
                    let mut neighbors = closed_ring;
                    for &steps in all_steps {
                        neighbors = v.add(neighbors, lanes[point.step(line, steps).index()].0);
                    }
                    sum = v.add(sum, v.times(neighbors, v.add(gates[0][ring], gates[1][ring])));
                }
            }
            each(place, v.dot(v.clip(sum, limit::HIDDEN * unit::MOVE), output) / PER_STEP as i32);
        }
    }
}
