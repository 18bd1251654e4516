//! The patches and the areas in floats, forwards and backwards. Pairs are for us and for them.

use super::lanes::{Lane, ZERO, add, add_to, clip, unclip};
use super::model::Model;
use crate::board::{Point, Size};
use crate::eval::network::layout::{PATCH_SIDE, Part, limit, nearest_area};

/// Patches in a row, with room for a shifted grid and a blank border.
const SIDE: usize = (Size::MAX_SIDE + PATCH_SIDE - 1).div_ceil(PATCH_SIDE) + 2;
/// From an area's first patch to each of its four.
const PATCHES: [usize; 4] = [0, 1, SIDE, SIDE + 1];

/// The loss's slope at a sum, for each unit by which it is beyond [`limit::LEASH`]. Nothing else
/// holds back one that is clipped.
pub const PULL: f32 = 0.001;

type Grid = [[Lane; 2]; SIDE * SIDE];
const BLANK: Grid = [[ZERO; 2]; SIDE * SIDE];

pub struct Areas {
    /// How many points before the board the grid starts, on each axis.
    shift: [usize; 2],
    /// The sum over each patch, which [`Self::backward`] replaces with the loss's slope there.
    pub patches: Grid,
    /// The first patch of each area on the board. It is the area's place in the two grids below.
    corners: Vec<usize>,
    /// Before the clip.
    sums: Grid,
    slopes: Grid,
}

impl Default for Areas {
    fn default() -> Self {
        Self { shift: [0; 2], patches: BLANK, corners: Vec::new(), sums: BLANK, slopes: BLANK }
    }
}

#[inline(always)]
fn pull(sum: Lane) -> Lane {
    const LEASH: f32 = limit::LEASH as f32;
    let Lane(held) = clip(add(sum, Lane([LEASH; _])), 2 * limit::LEASH);
    Lane::of(|i| PULL * (sum.0[i] + LEASH - held[i]))
}

impl Areas {
    /// Empties the patches. The network is symmetric but for their grid, so shifts stand for all
    /// reflections and translations.
    #[inline(always)]
    pub fn lay_out(&mut self, size: Size, shift: [usize; 2]) {
        self.shift = shift;
        self.patches.fill([ZERO; 2]);
        self.corners.clear();
        let last = self.patch(size.width() - 1, size.height() - 1);
        for y in 0..=last / SIDE {
            self.corners.extend(y * SIDE..=y * SIDE + last % SIDE);
        }
    }

    #[inline(always)]
    pub fn patch(&self, x: usize, y: usize) -> usize {
        (1 + (y + self.shift[1]) / PATCH_SIDE) * SIDE + 1 + (x + self.shift[0]) / PATCH_SIDE
    }

    #[inline(always)]
    fn nearest(&self, point: Point) -> usize {
        nearest_area(point.row() + self.shift[1]) * SIDE
            + nearest_area(point.column() + self.shift[0])
    }

    #[inline(always)]
    pub fn around(&self, point: Point) -> &[Lane; 2] {
        &self.sums[self.nearest(point)]
    }

    #[inline(always)]
    pub fn slopes_around(&mut self, point: Point) -> &mut [Lane; 2] {
        &mut self.slopes[self.nearest(point)]
    }

    /// Works out the areas from the patches, and returns the sum of them clipped.
    #[inline(always)]
    pub fn forward(&mut self, model: &Model) -> [Lane; 2] {
        let mut totals = [ZERO; 2];
        for &corner in &self.corners {
            for (side, total) in totals.iter_mut().enumerate() {
                let mut sum = model.part(Part::AreaBias)[0];
                for offset in PATCHES {
                    add_to(&mut sum, self.patches[corner + offset][side]);
                }
                (self.sums[corner][side], self.slopes[corner][side]) = (sum, ZERO);
                add_to(total, clip(sum, limit::AREA));
            }
        }
        totals
    }

    /// Adds to `slopes`, given the loss's slopes at the totals and those put around points.
    #[inline(always)]
    pub fn backward(&mut self, at_totals: [Lane; 2], slopes: &mut Model) {
        self.patches.fill([ZERO; 2]);
        let mut at_bias = ZERO;
        for &corner in &self.corners {
            for (side, &at_total) in at_totals.iter().enumerate() {
                let through_clip = unclip(at_total, self.sums[corner][side], limit::AREA);
                let pull = pull(self.sums[corner][side]);
                let slope = add(self.slopes[corner][side], add(through_clip, pull));
                add_to(&mut at_bias, slope);
                for offset in PATCHES {
                    add_to(&mut self.patches[corner + offset][side], slope);
                }
            }
        }
        add_to(&mut slopes.part_mut(Part::AreaBias)[0], at_bias);
    }
}
