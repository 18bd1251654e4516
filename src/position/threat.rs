//! What a stone makes on all four lines together.

use std::ops::BitOr;
use std::sync::LazyLock;

use super::Shape;
use crate::board::Direction;

/// A set of threat classes. A point has at most one class for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Threats(pub u8);

impl Threats {
    pub const NONE: Self = Self(0);
    pub const THREE: Self = Self(1);
    /// An open three, with an open two or a closed three on another line.
    pub const THREE_PLUS: Self = Self(1 << 1);
    pub const DOUBLE_THREE: Self = Self(1 << 2);
    /// A four alone. Renju black's double fours and overlines count here too: a white stone may yet
    /// make them legal, so no proof may overlook them.
    pub const FOUR: Self = Self(1 << 3);
    /// A four, with an open two or a closed three on another line.
    pub const FOUR_PLUS: Self = Self(1 << 4);
    pub const FOUR_THREE: Self = Self(1 << 5);
    /// An open four or a double four.
    pub const OPEN_FOUR: Self = Self(1 << 6);
    pub const FIVE: Self = Self(1 << 7);

    pub const ANY: Self = Self(u8::MAX);
    /// The fours that also build on another line.
    pub const STRONG_FOURS: Self = Self(Self::FOUR_PLUS.0 | Self::FOUR_THREE.0 | Self::OPEN_FOUR.0);
    pub const FOURS: Self = Self(Self::FOUR.0 | Self::STRONG_FOURS.0);

    #[inline(always)]
    pub fn any_of(self, classes: Self) -> bool {
        self.0 & classes.0 != 0
    }

    /// The class of a point with these shapes. `restricted` is for renju's black.
    pub fn of(shapes: [Shape; 4], restricted: bool) -> Self {
        let count = |test: fn(Shape) -> bool| shapes.iter().filter(|&&shape| test(shape)).count();
        let (fours, threes) = (count(Shape::is_four), count(Shape::is_open_three));
        let supported = count(|shape| shape >= Shape::NarrowOpenTwo) >= 2;
        match (fours, threes) {
            _ if shapes.contains(&Shape::Five) => Self::FIVE,
            _ if restricted && (fours >= 2 || shapes.contains(&Shape::Foul)) => Self::FOUR,
            _ if fours >= 2 || shapes.contains(&Shape::OpenFour) => Self::OPEN_FOUR,
            (1, 1..) => Self::FOUR_THREE,
            (1, _) if supported => Self::FOUR_PLUS,
            (1, _) => Self::FOUR,
            (_, 2..) => Self::DOUBLE_THREE,
            (_, 1) if supported => Self::THREE_PLUS,
            (_, 1) => Self::THREE,
            _ => Self::NONE,
        }
    }
}

impl BitOr for Threats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the shapes alone say of a renju black stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoulRisk {
    Legal,
    /// Two open threes: a foul only if both are real.
    Suspect,
    Foul,
}

impl FoulRisk {
    pub fn of(shapes: [Shape; 4]) -> Self {
        let twice = |test: fn(Shape) -> bool| shapes.iter().filter(|&&s| test(s)).count() >= 2;
        if shapes.contains(&Shape::Five) {
            Self::Legal
        } else if shapes.contains(&Shape::Foul) || twice(Shape::is_four) {
            Self::Foul
        } else if twice(Shape::is_open_three) {
            Self::Suspect
        } else {
            Self::Legal
        }
    }
}

/// A point's shape on each line, four bits apiece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(pub u16);

impl Shapes {
    #[inline(always)]
    pub fn pack(shapes: [Shape; 4]) -> Self {
        Self(shapes.iter().rfold(0, |packed, &shape| packed << 4 | shape as u16))
    }

    #[inline(always)]
    pub fn along(self, direction: Direction) -> Shape {
        Shape::ALL[self.number(direction as usize)]
    }

    /// The place in [`Shape::ALL`] of the shape along the `line`th direction.
    #[inline(always)]
    pub fn number(self, line: usize) -> usize {
        usize::from(self.0) >> (4 * (line % 4)) & 15
    }
}

/// A point's four shapes with their order ignored, numbered. Evaluation has weights for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Combination(u16);

impl Combination {
    /// Multisets of four from sixteen.
    pub const COUNT: usize = 3876;
    /// The length of a table that needs no bounds check.
    pub const TABLE: usize = Self::COUNT.next_power_of_two();

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::TABLE
    }

    /// What a point has in the middle of an empty board.
    pub fn blank() -> Self {
        Self::table()[usize::from(Shapes::pack([Shape::OpenOne; 4]).0)]
    }

    /// The shapes of each combination, weakest first, in the order of their numbers.
    pub fn all_shapes() -> impl Iterator<Item = [Shape; 4]> {
        let up_to = |top: Shape| Shape::ALL.into_iter().take(top as usize + 1);
        up_to(Shape::Five).flat_map(move |d| {
            up_to(d)
                .flat_map(move |c| up_to(c).flat_map(move |b| up_to(b).map(move |a| [a, b, c, d])))
        })
    }

    /// The combination of every [`Shapes`].
    pub fn table() -> &'static [Self; 1 << 16] {
        static TABLE: LazyLock<Vec<Combination>> = LazyLock::new(|| {
            (0..=u16::MAX).map(|packed| Combination::of(Shapes(packed))).collect()
        });
        TABLE.as_slice().try_into().expect("one entry for each u16")
    }

    /// Ranks the sorted shapes in the combinatorial number system.
    fn of(shapes: Shapes) -> Self {
        let mut sorted = Direction::ALL.map(|direction| shapes.along(direction) as u32);
        sorted.sort_unstable();
        let [a, b, c, d] = sorted;
        let rank =
            a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24;
        Self(rank as u16)
    }
}
