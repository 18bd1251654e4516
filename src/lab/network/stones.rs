//! What the stones add to their patches in floats, forwards and backwards.

use super::areas::Areas;
use super::lanes::{ZERO, add_to};
use super::model::Model;
use super::scene::Stone;
use crate::eval::network::layout::Part;

#[inline(always)]
pub fn forward(model: &Model, stones: &[Stone], areas: &mut Areas) {
    for &Stone { point, owner, windows } in stones {
        let patch = areas.patch(point.column(), point.row());
        for side in 0..2 {
            let mut sum = ZERO;
            for window in windows {
                add_to(&mut sum, model.part(Part::Window(window))[side ^ owner as usize]);
            }
            add_to(&mut areas.patches[patch][side], sum);
        }
    }
}

/// Adds to `slopes`, given the loss's slopes at the patches of `areas`.
#[inline(always)]
pub fn backward(stones: &[Stone], areas: &Areas, slopes: &mut Model) {
    for &Stone { point, owner, windows } in stones {
        for (side, slope) in (0..2).zip(areas.patches[areas.patch(point.column(), point.row())]) {
            for window in windows {
                add_to(&mut slopes.part_mut(Part::Window(window))[side ^ owner as usize], slope);
            }
        }
    }
}
