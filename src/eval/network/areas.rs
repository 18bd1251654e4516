//! The overlapping areas of the board, each the sum of four patches.

use super::Network;
use super::arithmetic::{Pair, Views, vector};
use super::layout::*;
use crate::board::{Point, Size};
use crate::kernels::Vectors;

/// Those at the edge reach beyond the board, so a row has one more than it has patches.
const MOST_IN_ROW: usize = Size::MAX_SIDE.div_ceil(PATCH_SIDE) + 1;
const SLOTS: usize = MOST_IN_ROW.pow(2).next_power_of_two();

/// One position's sums over its patches, row by row.
pub struct Patches<'a> {
    pub sums: &'a mut [Views],
    pub of_point: &'a [u8; Point::COUNT],
}

impl Patches<'_> {
    #[inline(always)]
    pub fn add(&mut self, v: Vectors, point: Point, change: Pair) {
        let Views(sum) = &mut self.sums[usize::from(self.of_point[point.index()])];
        *sum = v.add(*sum, change);
    }
}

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
        const { assert!(Size::MIN_SIDE > PATCH_SIDE && MOST_IN_ROW == 9) };
        match self.columns {
            2 => self.pool_rows::<2>(v, bias, patches),
            3 => self.pool_rows::<3>(v, bias, patches),
            4 => self.pool_rows::<4>(v, bias, patches),
            5 => self.pool_rows::<5>(v, bias, patches),
            6 => self.pool_rows::<6>(v, bias, patches),
            7 => self.pool_rows::<7>(v, bias, patches),
            _ => self.pool_rows::<8>(v, bias, patches),
        }
    }

    /// With its length known, a row is unrolled and the one above stays in registers.
    #[inline(always)]
    fn pool_rows<const COLUMNS: usize>(
        &mut self,
        v: Vectors,
        bias: Pair,
        patches: &[Views],
    ) -> Pair {
        let (mut total, mut above) = ([0; _], [bias; MOST_IN_ROW]);
        let lines = patches.as_chunks::<COLUMNS>().0.iter().chain([&[Views([0; _]); COLUMNS]]);
        for (line, sums) in lines.zip(self.sums.chunks_exact_mut(COLUMNS + 1)) {
            let mut left = [0; _];
            for x in 0..COLUMNS + 1 {
                let right = line.get(x).map_or([0; _], |patch| patch.0);
                let both = v.add(left, right);
                let area = v.add(above[x], both);
                (sums[x].0, above[x], left) = (area, v.add(both, bias), right);
                total = add_clipped(v, total, area);
            }
        }
        total
    }
}

#[inline(always)]
fn add_clipped(v: Vectors, total: Pair, area: Pair) -> Pair {
    let clipped = v.clip(area, limit::AREA * unit::AREA);
    v.add(total, v.times(clipped, [(unit::POINT * Vectors::WHOLE / unit::AREA) as i16; _]))
}
