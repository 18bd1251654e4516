//! A side's threat points, where it makes an open three or more, and which of them share a line.
//! A stone on one point of such a pair adds to the other, which is how threats run on into a win.

use crate::board::{Color, Direction, Point};
use crate::position::{FastPosition, Threats, Variant};

/// A side has about seven threat points. Any past this many, in the order of the rows, are left out.
pub const MOST_POINTS: usize = 32;
const MOST_LINKS: usize = MOST_POINTS * (MOST_POINTS - 1) / 2;
/// The most steps between two points of one five.
const REACH: usize = 4;
const NO_LINE: u8 = Direction::ALL.len() as u8;

/// Two threat points that could be in one five: a byte for each end, and one for their line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    /// Their places among the threat points.
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        [self.0 as usize % MOST_POINTS, (self.0 >> 8) as usize % MOST_POINTS]
    }

    #[inline(always)]
    pub fn line(self) -> Direction {
        Direction::ALL[(self.0 >> 16) as usize % Direction::ALL.len()]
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

/// The line that two points share within reach, by the difference of their indices.
static LINES: [u8; Point::COUNT] = {
    let (mut lines, mut index) = ([NO_LINE; Point::COUNT], 0);
    while index < Direction::ALL.len() * REACH {
        let (line, steps) = (index / REACH, index % REACH + 1);
        lines[Direction::ALL[line].stride().unsigned_abs() as usize * steps] = line as u8;
        index += 1;
    }
    lines
};

/// Room for one side's threat points and links.
pub struct Links {
    /// Long enough for any byte to index it unchecked.
    points: [Point; 256],
    links: [Link; MOST_LINKS.next_power_of_two()],
}

impl Default for Links {
    fn default() -> Self {
        Self { points: [Point::at(0, 0); _], links: [Link::default(); _] }
    }
}

impl Links {
    #[inline(always)]
    pub fn find<V: Variant>(
        &mut self,
        position: &FastPosition<V>,
        color: Color,
    ) -> (&[Point], &[Link]) {
        let mut count = 0;
        for point in position.points_with(color, Threats::ANY).iter().take(MOST_POINTS) {
            self.points[count] = point;
            count += 1;
        }
        // One loop over all pairs, with no branch inside, is mispredicted only once.
        let mut linked = 0;
        for &ends in &PAIRS[..count * count.saturating_sub(1) / 2] {
            let index = |end: u8| self.points[usize::from(end)].index();
            let line = LINES[index(ends[0]).wrapping_sub(index(ends[1])) % Point::COUNT];
            self.links[linked % self.links.len()] =
                Link(u32::from(u16::from_le_bytes(ends)) | u32::from(line) << 16);
            linked += usize::from(line < NO_LINE);
        }
        (&self.points[..count], &self.links[..linked])
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kernels::Kernels;
    use crate::position::tests::{random_setup, wander};
    use crate::position::with_variant;
    use crate::rules::Rule;

    #[test]
    fn the_links_are_those_found_by_walking_each_line() {
        let (mut rng, mut room, mut seen) = (StdRng::seed_from_u64(4), Links::default(), 0);
        for rule in Rule::ALL.repeat(4) {
            with_variant!(rule, V => {
                let mut position = FastPosition::<V>::new(&random_setup(rule, &mut rng), Kernels::detect());
                for color in Color::BOTH.repeat(10) {
                    wander(&mut position, &mut rng);
                    let is_threat = |&point: &Point| position.threat(point, color) != Threats::NONE;
                    let all = Vec::from_iter(position.size().points().filter(is_threat).take(MOST_POINTS));
                    let mut expected = Vec::new();
                    for (later, point) in all.iter().enumerate() {
                        for (earlier, &other) in all[..later].iter().enumerate() {
                            let joins = |&line: &Direction| (-4..=4).any(|steps| point.step(line, steps) == other);
                            expected.extend(Direction::ALL.into_iter().find(joins).map(|line| ([later, earlier], line)));
                        }
                    }
                    let (points, links) = room.find(&position, color);
                    assert_eq!(points, all);
                    assert_eq!(Vec::from_iter(links.iter().map(|link| (link.ends(), link.line()))), expected);
                    seen += links.len();
                }
            });
        }
        assert!(seen > 1000, "{seen}");
    }
}
