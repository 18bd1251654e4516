//! A walk over some of the points that share a line with a stone.

use super::{LineWords, POINT_BITS};
use crate::board::{Direction, Point};

/// The most points on each side of a stone whose shapes it can change.
const ARM: u32 = 5;
/// Where each line's points start in the word of those pending. See [`NEIGHBORS`].
const PENDING_SHIFTS: [u32; 4] = [0, 1, 32, 33];
/// Takes such a shift out of a pending bit, which leaves the point's place in its line's word.
const PLACE_MASK: usize = 0b1_1110;

/// For each bit of `pending`, the line and the distance in the grid. The low half interleaves rows
/// and columns, the high half the diagonals, each from five steps behind to five ahead.
const NEIGHBORS: [(u8, i16); 64] = {
    let mut table = [(0, 0); 64];
    let mut bit = 0;
    while bit < table.len() {
        let line = bit / 32 * 2 + bit % 2;
        let steps = (bit % 32 / 2) as i32 - ARM as i32;
        table[bit] = (line as u8, (Direction::ALL[line].stride() * steps) as i16);
        bit += 1;
    }
    table
};

/// One loop over all four lines is mispredicted once, not four times.
pub struct Around {
    center: Point,
    lines: [u64; 4],
    pending: u64,
}

pub struct Neighbor {
    pub point: Point,
    /// The place in [`Direction::ALL`] of the line that it shares with the centre.
    pub line: u8,
    /// That line, from five steps behind the point.
    pub bits: u64,
    /// Where the centre is among them.
    pub center_bit: u32,
}

impl Around {
    /// Given a line, `wanted` sets the low bit of each point to visit. `in_reach` narrows those down,
    /// with such a bit for each point from five steps behind the `center` to five ahead.
    #[inline(always)]
    pub fn new(
        words: &LineWords,
        center: Point,
        wanted: impl Fn(u64) -> u64,
        in_reach: u64,
    ) -> Self {
        let (mut lines, mut pending) = ([0; 4], 0);
        for (direction, shift) in Direction::ALL.into_iter().zip(PENDING_SHIFTS) {
            let bits = words.window(center, direction, 2 * ARM);
            lines[direction as usize] = bits;
            pending |= (wanted(bits) >> (POINT_BITS * ARM) & in_reach) << shift;
        }
        Self { center, lines, pending }
    }
}

impl Iterator for Around {
    type Item = Neighbor;

    #[inline(always)]
    fn next(&mut self) -> Option<Neighbor> {
        if self.pending == 0 {
            return None;
        }
        let bit = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        let ((line, distance), place) = (NEIGHBORS[bit], (bit & PLACE_MASK) as u32);
        Some(Neighbor {
            point: Point::from_index(self.center.index().wrapping_add_signed(distance.into())),
            line,
            bits: self.lines[usize::from(line) % 4] >> place,
            center_bit: POINT_BITS * 2 * ARM - place,
        })
    }
}
