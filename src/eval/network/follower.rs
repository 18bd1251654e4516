//! The network in integers, kept up to date with one position.

use std::sync::Arc;

use super::areas::{Areas, Patches};
use super::arithmetic::{Hidden, Pair, Rows, Views, embedding, multiply, part, rows, vector};
use super::layout::*;
use super::policy::Neighbors;
use super::stones::Stones;
use super::threats::ThreatRoom;
use super::{Network, output};
use crate::board::{Color, Point};
use crate::eval::Score;
use crate::eval::feature::{Side, Stance, Tempo};
use crate::kernels::Vectors;
use crate::position::{Combination, FastPosition, MAX_PLY, Variant};

/// Follows one position. It catches up from the position's change log only when it is asked, so
/// most moves that lead to a proof, a table hit or a lopsided value cost it nothing.
pub struct Follower {
    network: Arc<Network>,
    /// The key of each ply that `sums` holds.
    keys: Vec<u64>,
    /// For each ply: the sums over each patch, row by row, and then over the clipped points.
    sums: Vec<Views>,
    patches: usize,
    patch_of: Box<[u8; Point::COUNT]>,
    /// The last hidden layer computed, and its position's key.
    hidden: (u64, Hidden),
    stones: Box<Stones>,
    areas: Box<Areas>,
    room: Box<ThreatRoom>,
    neighbors: Neighbors,
}

/// One ply's `sums`: that over the points, and those over the patches.
#[inline(always)]
fn split<'a>(
    sums: &'a mut [Views],
    of_point: &'a [u8; Point::COUNT],
) -> (&'a mut Pair, Patches<'a>) {
    let (Views(points), sums) = sums.split_last_mut().expect("the points' sums are last");
    (points, Patches { sums, of_point })
}

/// Adds the effect of points changing their combinations from old to new.
#[inline(always)]
fn exchange(
    v: Vectors,
    rows: [&Rows; 2],
    (points, patches): (&mut Pair, &mut Patches),
    changes: impl Iterator<Item = (Point, [Combination; 2], [Combination; 2])>,
) {
    const MOST: i32 = limit::POINT * unit::POINT;
    let mut total = *points;
    for (point, old, new) in changes {
        let gained = v.clip(embedding(v, rows, new, row::POINT), MOST);
        total = v.add(total, v.subtract(gained, v.clip(embedding(v, rows, old, row::POINT), MOST)));
        let in_area =
            v.subtract(embedding(v, rows, new, row::AREA), embedding(v, rows, old, row::AREA));
        patches.add(v, point, in_area);
    }
    *points = total;
}

/// A sum over the board as the head's input: our view, and then theirs.
#[inline(always)]
fn input(v: Vectors, sum: Pair, us: Color) -> Pair {
    const { assert!(unit::INPUT == unit::POINT * POOL_DIVISOR) };
    let views = v.unsigned_min(sum, [(limit::INPUT * unit::INPUT) as i16; _]);
    if us == Color::Black { views } else { v.swap(views) }
}

impl Follower {
    /// `position` must stand at its setup.
    pub fn new<V: Variant>(network: Arc<Network>, position: &FastPosition<V>) -> Self {
        assert_eq!(position.ply(), 0);
        let (size, blank) = (position.size(), [Combination::blank(); 2]);
        let columns = size.width().div_ceil(PATCH_SIDE);
        let patches = columns * size.height().div_ceil(PATCH_SIDE);
        let mut patch_of = Box::new([0; _]);
        for point in size.points() {
            patch_of[point.index()] =
                (point.row() / PATCH_SIDE * columns + point.column() / PATCH_SIDE) as u8;
        }
        let mut sums = Vec::with_capacity((MAX_PLY + 1) * (patches + 1));
        sums.resize(patches + 1, Views([0; _]));
        let both = |point| Color::BOTH.map(|color| position.combination(point, color));
        let changes = size.points().map(|point| (point, blank, both(point)));
        let stones = Box::new(Stones::new(position.lines().words()));
        position.kernels().run_vectors(
            #[inline(always)]
            |v| {
                let (points, mut patches) = split(&mut sums, &patch_of);
                exchange(v, rows(&network, position.rule()), (points, &mut patches), changes);
                for point in size.points() {
                    stones.count(v, &network, point, &mut patches);
                }
            },
        );
        let mut keys = Vec::with_capacity(MAX_PLY + 1);
        keys.push(position.key());
        let (hidden, (room, neighbors)) = ((!position.key(), [0; _]), Default::default());
        let areas = Box::new(Areas::new(size));
        Self { network, keys, sums, patches, patch_of, hidden, stones, areas, room, neighbors }
    }

    #[inline(always)]
    fn catch_up<V: Variant>(&mut self, v: Vectors, position: &FastPosition<V>) {
        let (held, length) = (self.keys.len().min(position.ply() + 1), self.patches + 1);
        let known = (1..held).rfind(|&ply| self.keys[ply] == position.key_at(ply)).unwrap_or(0);
        self.keys.truncate(known + 1);
        self.sums.truncate((known + 1) * length);
        self.stones.go_back(known);
        let rows = rows(&self.network, position.rule());
        for ply in known + 1..position.ply() + 1 {
            self.keys.push(position.key_at(ply));
            self.sums.extend_from_within((ply - 1) * length..);
            let changes = position.changes_at(ply).iter();
            let changes = changes.map(|change| (change.point, change.old.combinations, change.new));
            let (points, mut patches) = split(&mut self.sums[ply * length..], &self.patch_of);
            self.stones.play(v, &self.network, position.move_at(ply), &mut patches);
            exchange(v, rows, (points, &mut patches), changes);
        }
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
        let areas = self.areas.pool(v, network, patches);
        let inputs = [input(v, points[0].0, us), input(v, areas, us)];

        let most = limit::LINEAR * Score::PER_LOGIT;
        let linear = linear.points().clamp(-most, most) * unit::INPUT / Score::PER_LOGIT;
        let mut bias: Hidden = v.times(vector(network, Part::LinearValue), v.repeat(linear as i16));
        bias = v.add(bias, vector(network, Part::OurThreats(position.threats(us))));
        bias = v.add(bias, vector(network, Part::TheirThreats(position.threats(!us))));
        bias = v.add(bias, vector(network, Part::Mover(position.rule(), us)));
        let matrix = part::<_, { POOLED * WIDTH }>(network, Part::HiddenMatrix);
        let sums = multiply(v, inputs.as_flattened(), matrix, bias);

        let ours = self.room.pool(v, network, position, &self.areas, Side::Ours);
        let inputs = [ours, self.room.pool(v, network, position, &self.areas, Side::Theirs)];
        let inputs = inputs.as_flattened().as_flattened();
        let matrix = part::<_, { THREATS_POOLED * WIDTH }>(network, Part::ThreatMatrix);
        let sums = multiply(v, inputs, matrix, sums);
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
                output::value(v, &self.network, &self.hidden.1, tempo, linear)
            },
        )
    }

    /// Whether the last [`Self::value`] was of this position, as [`Self::policy`] needs.
    pub fn has_valued<V: Variant>(&self, position: &FastPosition<V>) -> bool {
        self.hidden.0 == position.key()
    }

    /// Gives the correction to the linear score of each of `moves`, in [`POLICY_BIT`]s.
    ///
    /// [`POLICY_BIT`]: crate::eval::POLICY_BIT
    #[inline(always)]
    pub fn policy<V: Variant>(
        &mut self,
        v: Vectors,
        position: &FastPosition<V>,
        (moves, stance): (&[Point], Stance),
        each: impl FnMut(usize, i32),
    ) {
        #[cfg(test)]
        assert!(self.has_valued(position));
        let context = (&self.hidden.1, stance);
        self.neighbors.judge(v, &self.network, position, context, moves, each);
    }
}
