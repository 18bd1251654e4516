//! The overlapping areas of the board, each the sum of four patches.

use super::Network;
use super::arithmetic::{Pair, Views, vector};
use super::layout::*;
use crate::board::{Point, Size};
use crate::kernels::Vectors;

/// Those at the edge reach beyond the board, so a row has one more than it has patches.
const MOST_IN_ROW: usize = Size::MAX_SIDE.div_ceil(PATCH_SIDE) + 1;
const SLOTS: usize = MOST_IN_ROW.pow(2).next_power_of_two();

/// The areas of the position that was pooled last.
pub struct Areas {
    /// Row by row, before the clip.
    sums: [Views; SLOTS],
    nearest: [u8; Point::COUNT],
    /// The patches in a row.
    columns: usize,
}

impl Areas {
    pub fn new(size: Size) -> Self {
        let (columns, mut nearest) = (size.width().div_ceil(PATCH_SIDE), [0; _]);
        for point in size.points() {
            nearest[point.index()] =
                (nearest_area(point.row()) * (columns + 1) + nearest_area(point.column())) as u8;
        }
        Self { sums: [Views([0; _]); _], nearest, columns }
    }

    #[inline(always)]
    pub fn around(&self, point: Point) -> Pair {
        self.sums[usize::from(self.nearest[point.index()]) % SLOTS].0
    }

    /// Works out the areas from the `patches`, and returns the sum of them clipped.
    #[inline(always)]
    pub fn pool(&mut self, v: Vectors, network: &Network, patches: &[Views]) -> Pair {
        let bias = bytemuck::cast([vector::<WIDTH>(network, Part::AreaBias); 2]);
        let (mut total, mut first) = ([0; _], 0);
        let in_row = self.columns + 1;
        self.sums[..in_row].fill(Views(bias));
        for line in patches.chunks_exact(self.columns) {
            let (above, below) = self.sums[first..][..2 * in_row].split_at_mut(in_row);
            let mut left = [0; _];
            for (x, (Views(above), Views(below))) in above.iter_mut().zip(below).enumerate() {
                let right = line.get(x).map_or([0; _], |patch| patch.0);
                let both = v.add(left, right);
                (*above, *below, left) = (v.add(*above, both), v.add(both, bias), right);
                total = add_clipped(v, total, *above);
            }
            first += in_row;
        }
        for Views(last) in &self.sums[first..][..in_row] {
            total = add_clipped(v, total, *last);
        }
        total
    }
}

#[inline(always)]
fn add_clipped(v: Vectors, total: Pair, area: Pair) -> Pair {
    let clipped = v.clip(area, limit::AREA * unit::AREA);
    v.add(total, v.times(clipped, [((unit::POINT << 16) / unit::AREA) as i16; _]))
}
