//! A side's threat points, where it makes an open three or more, and which of them share a line.
//! A stone on one point of such a pair adds to the other, which is how threats run on into a win.

use crate::board::{Color, Direction, Point};
use crate::kernels::{Vectors, ones};
use crate::position::{FastPosition, Threats, Variant};

/// A side has about seven threat points. Any past this many, in the order of the rows, are left out.
pub const MOST_POINTS: usize = 32;
const MOST_LINKS: usize = MOST_POINTS * (MOST_POINTS - 1) / 2;
/// The pairs that are tested at once.
const BLOCK: usize = u64::BITS as usize;
const GAPS: usize = (MOST_LINKS + MOST_POINTS).next_multiple_of(BLOCK);
/// The most steps between two points of one five.
const REACH: usize = 4;

/// Two threat points that could be in one five: a byte for each end, and one for their line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    /// Their places among the threat points.
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        [self.0 as usize % MOST_POINTS, (self.0 >> 8) as usize % MOST_POINTS]
    }

    /// Its place in [`Direction::ALL`].
    #[inline(always)]
    pub fn line(self) -> usize {
        (self.0 >> 16) as usize
    }
}

/// Every pair of places, the later first, in an order that has those of the first n before all others.
static PAIRS: [[u8; 2]; MOST_LINKS] = {
    let (mut pairs, mut index) = ([[1, 0]; MOST_LINKS], 1);
    while index < MOST_LINKS {
        let [later, earlier] = pairs[index - 1];
        pairs[index] = if earlier + 1 == later { [later + 1, 0] } else { [later, earlier + 1] };
        index += 1;
    }
    pairs
};

/// The line that two linked points share, by the difference of their indices.
static LINES: [u8; Point::COUNT] = {
    let (mut lines, mut index) = ([0; Point::COUNT], 0);
    while index < Direction::ALL.len() * REACH {
        let (line, steps) = (index / REACH, index % REACH + 1);
        lines[Direction::ALL[line].stride().unsigned_abs() as usize * steps] = line as u8;
        index += 1;
    }
    lines
};

/// Whether two points whose indices differ by `gap` could be in one five. It has no branch and no
/// table, so that it vectorises.
#[inline(always)]
fn is_link(gap: u16) -> bool {
    let [reach, stride] = [REACH as u16, Point::STRIDE as u16];
    let from_left = gap.wrapping_add(reach);
    let (down, across) = (from_left / stride, (from_left % stride).abs_diff(reach));
    (down.max(across) <= reach) & ((down.min(across) == 0) | (down == across))
}

/// Room for one side's threat points and links.
pub struct Links {
    points: [Point; MOST_POINTS],
    /// For each of [`PAIRS`], the difference of its points' indices.
    gaps: [i16; GAPS],
    links: [Link; MOST_LINKS.next_power_of_two()],
}

impl Default for Links {
    fn default() -> Self {
        Self { points: [Point::at(0, 0); _], gaps: [0; _], links: [Link::default(); _] }
    }
}

impl Links {
    #[inline(always)]
    pub fn find<V: Variant>(
        &mut self,
        v: Vectors,
        position: &FastPosition<V>,
        color: Color,
    ) -> (&[Point], &[Link]) {
        let mut count = 0;
        for point in position.points_with(color, Threats::ANY).iter().take(MOST_POINTS) {
            self.points[count] = point;
            count += 1;
        }
        let (indices, mut pairs) = (self.points.map(|point| point.index() as i16), 0);
        for later in 1..count {
            // What spills past this point's pairs is overwritten by the next, or never looked at.
            let gaps = v.subtract(v.repeat(self.points[later].index() as i16), indices);
            self.gaps[pairs..][..MOST_POINTS].copy_from_slice(&gaps);
            pairs += later;
        }
        let mut linked = 0;
        for (first, gaps) in (0..pairs).step_by(BLOCK).zip(self.gaps.as_chunks::<BLOCK>().0) {
            let mut flags = [0; BLOCK];
            for (flag, &gap) in flags.iter_mut().zip(gaps) {
                *flag = u8::from(is_link(gap as u16));
            }
            for pair in ones(v.pack(flags) & u64::MAX >> (first + BLOCK).saturating_sub(pairs)) {
                let line = LINES[gaps[pair] as usize % Point::COUNT];
                self.links[linked % self.links.len()] = Link(
                    u32::from(u16::from_le_bytes(PAIRS[first + pair])) | u32::from(line) << 16,
                );
                linked += 1;
            }
        }
        (&self.points[..count], &self.links[..linked])
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Size;
    use crate::kernels::Kernels;
    use crate::position::tests::{random_setup, wander};
    use crate::position::with_variant;
    use crate::rules::Rule;

    #[test]
    fn a_gap_is_a_link_for_just_the_points_within_reach_on_a_line() {
        for point in Size::LARGEST.points() {
            for other in Size::LARGEST.points().filter(|&other| other < point) {
                let joins = |line| (-4..=4).any(|steps| point.step(line, steps) == other);
                let gap = (point.index() - other.index()) as u16;
                assert_eq!(is_link(gap), Direction::ALL.into_iter().any(joins), "{point} {other}");
            }
        }
    }

    #[test]
    fn the_links_are_those_found_by_walking_each_line() {
        let (mut rng, mut room, mut seen) = (StdRng::seed_from_u64(4), Links::default(), 0);
        for (rule, kernels) in
            Rule::ALL.repeat(6).into_iter().zip(Kernels::available().into_iter().cycle())
        {
            with_variant!(rule, V => {
                let mut position = FastPosition::<V>::new(&random_setup(rule, &mut rng), kernels);
                for color in Color::BOTH.repeat(10) {
                    wander(&mut position, &mut rng);
                    let is_threat = |&point: &Point| position.threat(point, color) != Threats::NONE;
                    let all = Vec::from_iter(position.size().points().filter(is_threat).take(MOST_POINTS));
                    let mut expected = Vec::new();
                    for (later, point) in all.iter().enumerate() {
                        for (earlier, &other) in all[..later].iter().enumerate() {
                            let joins = |line: Direction| (-4..=4).any(|steps| point.step(line, steps) == other);
                            expected.extend(Direction::ALL.into_iter().position(joins).map(|line| ([later, earlier], line)));
                        }
                    }
                    let (points, links) = kernels.run_vectors(|v| room.find(v, &position, color));
                    assert_eq!(points, all);
                    assert_eq!(Vec::from_iter(links.iter().map(|link| (link.ends(), link.line()))), expected);
                    seen += links.len();
                }
            });
        }
        assert!(seen > 1000, "{seen}");
    }
}
