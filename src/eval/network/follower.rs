//! The network in integers, kept up to date with one position.

use std::sync::Arc;

use super::Network;
use super::layout::*;
use crate::board::{Color, Direction, Point, Size};
use crate::eval::feature::{Side, Stance, Tempo};
use crate::eval::{POLICY_BIT, Score};
use crate::kernels::Vectors;
use crate::position::{Combination, FastPosition, MAX_PLY, Variant};
use crate::rules::Rule;

/// Two lanes side by side, which fill a cache line and an AVX-512 register.
type Pair = [i16; 2 * WIDTH];

/// A lane as black sees it and as white does.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Views(Pair);

type Rows = [[Pair; row::LANES / 2]; Combination::TABLE];
type Hidden = [i16; HIDDEN * WIDTH];
const MAX_PATCHES: usize = Size::MAX_SIDE.div_ceil(PATCH_SIDE);

/// Follows one position. It catches up from the position's change log only when it is asked, so
/// most moves that lead to a proof, a table hit or a lopsided value cost it nothing.
pub struct Follower {
    network: Arc<Network>,
    /// The key of each ply that `sums` holds.
    keys: Vec<u64>,
    /// For each ply: the sums over each patch, row by row, and then over the clipped points.
    sums: Vec<Views>,
    columns: usize,
    patches: usize,
    /// The last hidden layer computed, and its position's key.
    hidden: (u64, Hidden),
}

/// Black's rows and white's.
#[inline(always)]
fn rows(network: &Network, rule: Rule) -> [&Rows; 2] {
    let all = bytemuck::cast_slice(&network.lanes()[..ROWS * row::LANES]);
    let of = |color| all[first_row(rule, color)..].first_chunk().expect("each set is there");
    [of(Color::Black), of(Color::White)]
}

/// The first `COUNT` times `N` weights of a part.
#[inline(always)]
fn part<const N: usize, const COUNT: usize>(network: &Network, part: Part) -> &[[i16; N]; COUNT] {
    let weights = network.lanes()[ROWS * row::LANES + part.lane()..].as_flattened();
    weights.as_chunks().0.first_chunk().expect("the part is that long")
}

#[inline(always)]
fn vector<const N: usize>(network: &Network, which: Part) -> [i16; N] {
    part::<N, 1>(network, which)[0]
}

/// Both views of the lanes at `pair`, for a point with these combinations.
#[inline(always)]
fn embedding(v: Vectors, [black, white]: [&Rows; 2], both: [Combination; 2], pair: usize) -> Pair {
    v.add(black[both[0].index()][pair / 2], v.swap(white[both[1].index()][pair / 2]))
}

/// One side's view of a point, given its rows and then its opponent's.
#[inline(always)]
fn view<V: Variant>(
    v: Vectors,
    position: &FastPosition<V>,
    rows: [&Rows; 2],
    point: Point,
    pair: usize,
) -> Lane {
    let us = position.to_move();
    let (ours, theirs) = (position.combination(point, us), position.combination(point, !us));
    let lanes = |side: usize, of: Combination| rows[side][of.index()][pair / 2].as_chunks().0[side];
    v.add(lanes(0, ours), lanes(1, theirs))
}

/// Adds the effect of points changing their combinations from old to new.
#[inline(always)]
fn exchange(
    v: Vectors,
    rows: [&Rows; 2],
    (sums, columns): (&mut [Views], usize),
    changes: impl Iterator<Item = (Point, [Combination; 2], [Combination; 2])>,
) {
    const MOST: i32 = limit::POINT * unit::POINT;
    let (Views(points), patches) = sums.split_last_mut().expect("the points' sums are last");
    let mut total = *points;
    for (point, old, new) in changes {
        let along = |at: usize| usize::from(at as u8 / PATCH_SIDE as u8);
        let Views(patch) = &mut patches[along(point.row()) * columns + along(point.column())];
        let gained = v.clip(embedding(v, rows, new, row::POINT), MOST);
        total = v.add(total, v.subtract(gained, v.clip(embedding(v, rows, old, row::POINT), MOST)));
        let in_area =
            v.subtract(embedding(v, rows, new, row::AREA), embedding(v, rows, old, row::AREA));
        *patch = v.add(*patch, in_area);
    }
    *points = total;
}

/// Adds each of `inputs` times its line of `matrix` to `bias`.
#[inline(always)]
fn multiply<const N: usize>(
    v: Vectors,
    inputs: &[i16],
    matrix: &[[i16; N]],
    bias: [i16; N],
) -> [i16; N] {
    // Each product is rounded down, by a half on average.
    let mut sums = v.add(bias, [(inputs.len() / 2) as i16; N]);
    for (&input, &weights) in inputs.iter().zip(matrix) {
        sums = v.add(sums, v.times(weights, v.repeat(input)));
    }
    sums
}

#[inline(always)]
fn add_area(v: Vectors, total: Pair, area: Pair) -> Pair {
    let clipped = v.clip(area, limit::AREA * unit::AREA);
    v.add(total, v.times(clipped, [((unit::POINT << 16) / unit::AREA) as i16; _]))
}

/// A sum over the board as the head's input: our view, and then theirs.
#[inline(always)]
fn input(v: Vectors, sum: Pair, us: Color) -> Pair {
    const { assert!(unit::INPUT == 2 * unit::POINT * POOL_DIVISOR) };
    let half = v.unsigned_min(sum, [(limit::INPUT * unit::INPUT / 2) as i16; _]);
    let views = v.add(half, half);
    if us == Color::Black { views } else { v.swap(views) }
}

impl Follower {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(network: Arc<Network>, position: &FastPosition<V>) -> Self {
        assert_eq!(position.ply(), 0);
        let (size, blank) = (position.size(), [Combination::blank(); 2]);
        let columns = size.width().div_ceil(PATCH_SIDE);
        let patches = columns * size.height().div_ceil(PATCH_SIDE);
        let mut sums = Vec::with_capacity((MAX_PLY + 1) * (patches + 1));
        sums.resize(patches + 1, Views([0; _]));
        let both = |point| Color::BOTH.map(|color| position.combination(point, color));
        let changes = size.points().map(|point| (point, blank, both(point)));
        position.kernels().run_vectors(
            #[inline(always)]
            |v| exchange(v, rows(&network, position.rule()), (&mut sums, columns), changes),
        );
        let mut keys = Vec::with_capacity(MAX_PLY + 1);
        keys.push(position.key());
        Self { network, keys, sums, columns, patches, hidden: (!position.key(), [0; _]) }
    }

    #[inline(always)]
    fn catch_up<V: Variant>(&mut self, v: Vectors, position: &FastPosition<V>) {
        let (held, length) = (self.keys.len().min(position.ply() + 1), self.patches + 1);
        let known = (1..held).rfind(|&ply| self.keys[ply] == position.key_at(ply)).unwrap_or(0);
        self.keys.truncate(known + 1);
        self.sums.truncate((known + 1) * length);
        let rows = rows(&self.network, position.rule());
        for ply in known + 1..position.ply() + 1 {
            self.keys.push(position.key_at(ply));
            self.sums.extend_from_within((ply - 1) * length..);
            let changes = position.changes_at(ply).iter();
            let changes = changes.map(|change| (change.point, change.old.combinations, change.new));
            exchange(v, rows, (&mut self.sums[ply * length..], self.columns), changes);
        }
    }

    /// The sum of the clipped areas. Those at the edge reach beyond the board.
    #[inline(always)]
    fn pool_areas(&self, v: Vectors, patches: &[Views]) -> Pair {
        let bias = bytemuck::cast([vector::<WIDTH>(&self.network, Part::AreaBias); 2]);
        let (mut total, mut above) = ([0; _], [Views(bias); MAX_PATCHES + 1]);
        let above = &mut above[..=self.columns];
        for line in patches.chunks_exact(self.columns) {
            let mut left = [0; _];
            for (x, Views(above)) in above.iter_mut().enumerate() {
                let right = line.get(x).map_or([0; _], |patch| patch.0);
                let both = v.add(left, right);
                total = add_area(v, total, v.add(*above, both));
                (*above, left) = (v.add(both, bias), right);
            }
        }
        for Views(last) in above {
            total = add_area(v, total, *last);
        }
        total
    }

    #[inline(always)]
    fn compute_hidden<V: Variant>(
        &mut self,
        v: Vectors,
        position: &FastPosition<V>,
        linear: Score,
    ) {
        self.catch_up(v, position);
        let (us, network) = (position.to_move(), &*self.network);
        let sums = &self.sums[position.ply() * (self.patches + 1)..];
        let (patches, points) = sums.split_at(self.patches);
        let inputs = [input(v, points[0].0, us), input(v, self.pool_areas(v, patches), us)];

        let most = limit::LINEAR * Score::PER_LOGIT;
        let linear = linear.points().clamp(-most, most) * unit::INPUT / Score::PER_LOGIT;
        let mut bias: Hidden = v.times(vector(network, Part::LinearValue), v.repeat(linear as i16));
        bias = v.add(bias, vector(network, Part::OurThreats(position.threats(us))));
        bias = v.add(bias, vector(network, Part::TheirThreats(position.threats(!us))));
        bias = v.add(bias, vector(network, Part::Mover(position.rule(), us)));
        let matrix = part::<_, { POOLED * WIDTH }>(network, Part::HiddenMatrix);
        let sums = multiply(v, std::hint::black_box(&inputs).as_flattened(), matrix, bias);
        self.hidden = (position.key(), v.clip(sums, limit::HIDDEN * unit::HIDDEN));
    }

    /// Corrects the position's `linear` value.
    pub fn value<V: Variant>(&mut self, position: &FastPosition<V>, linear: Score) -> Score {
        position.kernels().run_vectors(
            #[inline(always)]
            |v| {
                self.compute_hidden(v, position, linear);
                let us = position.to_move();
                let tempo = Tempo::new(position.threats(us), position.threats(!us));
                let sum = v.dot(self.hidden.1, vector(&self.network, Part::ValueOutput(tempo)));
                let points = sum / unit::OUTPUT * Score::PER_LOGIT / unit::HIDDEN;
                Score::estimate(linear.points() + points)
            },
        )
    }

    /// Whether the last [`Self::value`] was of this position, as [`Self::policy`] needs.
    pub fn has_valued<V: Variant>(&self, position: &FastPosition<V>) -> bool {
        self.hidden.0 == position.key()
    }

    /// Gives the correction to a move's linear score, in [`POLICY_BIT`]s.
    #[inline(always)]
    pub fn policy<V: Variant>(
        &self,
        v: Vectors,
        position: &FastPosition<V>,
        stance: Stance,
    ) -> impl Fn(Point) -> i32 {
        const PER_STEP: f64 =
            (unit::MOVE * unit::OUTPUT) as f64 * std::f64::consts::LN_2 / POLICY_BIT as f64;
        #[cfg(test)]
        assert!(self.has_valued(position));
        let (us, network) = (position.to_move(), &*self.network);
        let rows = rows(network, position.rule());
        let rows = [rows[us], rows[!us]];
        let matrix = part::<WIDTH, { HIDDEN * WIDTH }>(network, Part::MoveMatrix);
        let context = multiply(v, &self.hidden.1, matrix, vector(network, Part::MoveBias(stance)));
        let output = vector(network, Part::MoveOutput(stance));
        #[inline(always)]
        move |point| {
            let mut sum = v.add(context, view(v, position, rows, point, row::MOVE));
            for line in Direction::ALL {
                let gates = |side, color| {
                    let shape = position.shapes(point, color).along(line);
                    part::<WIDTH, { RINGS.len() }>(network, Part::Gates(side, shape))
                };
                let gates = [gates(Side::Ours, us), gates(Side::Theirs, !us)];
                for (ring, all_steps) in RINGS.iter().enumerate() {
                    let mut neighbors = [0; WIDTH];
                    for &steps in all_steps {
                        let neighbor = point.step(line, steps);
                        neighbors =
                            v.add(neighbors, view(v, position, rows, neighbor, row::NEIGHBOR));
                    }
                    sum = v.add(sum, v.times(neighbors, v.add(gates[0][ring], gates[1][ring])));
                }
            }
            v.dot(v.clip(sum, limit::HIDDEN * unit::MOVE), output) / PER_STEP as i32
        }
    }
}
