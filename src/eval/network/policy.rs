//! The network's correction to the policy, which looks along the four lines through a move.

use super::Network;
use super::arithmetic::{Hidden, Pair, Rows, multiply, part, rows, vector};
use super::layout::*;
use crate::board::{Direction, Point};
use crate::eval::POLICY_BIT;
use crate::eval::feature::{Side, Stance};
use crate::kernels::Vectors;
use crate::position::{Cell, Combination, FastPosition, Shape, Shapes, Variant};

/// The most that the indices of a move and of its neighbour differ by.
const SIGHT: usize = RINGS[1][3] as usize * (Point::STRIDE + 1);

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(32))]
struct Aligned(Lane);

/// Each point's lane as a neighbour. Few points differ from one position of a search to the next.
pub struct Neighbors {
    /// For each mover, and less the lane of a closed point, so that what lies off the board stays zero.
    lanes: Box<[[Aligned; Point::COUNT]; 2]>,
    /// The cells that the lanes were looked up for.
    seen: Box<[Cell; Point::COUNT]>,
}

impl Default for Neighbors {
    fn default() -> Self {
        Self { lanes: bytemuck::zeroed_box(), seen: Box::new([Cell::default(); _]) }
    }
}

/// The mover's view of a point, from its combination and its opponent's, and their rows.
#[inline(always)]
fn view(v: Vectors, rows: [&Rows; 2], both: [Combination; 2], pair: usize) -> Lane {
    let lanes = |side: usize| rows[side][both[side].index()][pair / 2].as_chunks().0[side];
    v.add(lanes(0), lanes(1))
}

/// Both views of a point as a neighbour. A row may fill its 16 bits, so each is quartered to leave
/// room for the sum of a ring.
#[inline(always)]
fn as_neighbor(v: Vectors, rows: [&Rows; 2], both: [Combination; 2]) -> Pair {
    let quarter = |color: usize| v.divide(rows[color][both[color].index()][row::NEIGHBOR / 2], 4);
    v.add(quarter(0), v.swap(quarter(1)))
}

/// The mover's combination on `point`, and its opponent's.
#[inline(always)]
fn both<V: Variant>(position: &FastPosition<V>, point: Point) -> [Combination; 2] {
    let us = position.to_move();
    [position.combination(point, us), position.combination(point, !us)]
}

/// For each shape, a lane for each ring.
type Gates = [[i16; RINGS.len() * WIDTH]; Shape::ALL.len()];

/// What a move hears from its neighbours on one line. The gates and shapes are each side's.
#[inline(always)]
fn along(
    v: Vectors,
    line: Direction,
    (gates, shapes): ([&Gates; 2], [Shapes; 2]),
    (around, closed_ring): (&[Aligned; 2 * SIGHT + 1], Lane),
) -> Lane {
    let gates = |side: usize| gates[side][shapes[side].number(line as usize)];
    let gates: [Lane; RINGS.len()] = bytemuck::cast(v.add_saturating(gates(0), gates(1)));
    let mut sum = [0; WIDTH];
    for (ring, gate) in RINGS.into_iter().zip(gates) {
        let mut neighbors = closed_ring;
        for steps in ring {
            let place = SIGHT.wrapping_add_signed((line.stride() * steps) as isize);
            neighbors = v.add(neighbors, around[place].0);
        }
        sum = v.add(sum, v.times(neighbors, gate));
    }
    sum
}

impl Neighbors {
    /// Brings the lanes up to date, and returns that of a closed point for each mover.
    #[inline(always)]
    fn refresh<V: Variant>(
        &mut self,
        v: Vectors,
        rows: [&Rows; 2],
        position: &FastPosition<V>,
    ) -> [Lane; 2] {
        let closed = as_neighbor(v, rows, Default::default());
        for point in position.differences(v, &self.seen).iter() {
            let cell = position.cell(point);
            let views = as_neighbor(v, rows, cell.combinations);
            let [black, white] = &mut *self.lanes;
            [black[point.index()].0, white[point.index()].0] =
                bytemuck::cast(v.subtract(views, closed));
            self.seen[point.index()] = cell;
        }
        bytemuck::cast(closed)
    }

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
        let (us, rows) = (position.to_move(), rows(network, position.rule()));
        let closed = self.refresh(v, rows, position)[us];
        let (rows, lanes) = ([rows[us], rows[!us]], &self.lanes[us]);

        let mut closed_ring = [0; WIDTH];
        for _ in RINGS[0] {
            closed_ring = v.add(closed_ring, closed);
        }
        let matrix = part::<WIDTH, { HIDDEN * WIDTH }>(network, Part::MoveMatrix);
        let context =
            multiply(v, &v.divide(*hidden, 2), matrix, vector(network, Part::MoveBias(stance)));
        let output = vector(network, Part::MoveOutput(stance));
        let all_gates = |side| {
            part::<{ RINGS.len() * WIDTH }, { Shape::ALL.len() }>(
                network,
                Part::Gates(side, Shape::Dead),
            )
        };
        let all_gates = [all_gates(Side::Ours), all_gates(Side::Theirs)];
        for (place, &point) in moves.iter().enumerate() {
            let own = v.add(context, view(v, rows, both(position, point), row::MOVE));
            let shapes = [position.shapes(point, us), position.shapes(point, !us)];
            let around: &[_; 2 * SIGHT + 1] =
                lanes[point.index() - SIGHT..].first_chunk().expect("the margin is wider");
            // The compiler leaves a loop over the lines rolled, and then cannot fix the offsets.
            let (gates, lanes) = ((all_gates, shapes), (around, closed_ring));
            let mut heard = along(v, Direction::Row, gates, lanes);
            heard = v.add(heard, along(v, Direction::Column, gates, lanes));
            heard = v.add(heard, along(v, Direction::Diagonal, gates, lanes));
            heard = v.add(heard, along(v, Direction::Antidiagonal, gates, lanes));
            let sum = v.add_saturating(own, v.add_saturating(heard, heard));
            each(place, v.dot(v.clip(sum, limit::HIDDEN * unit::MOVE), output) / PER_STEP as i32);
        }
    }
}
