//! The board as bit-packed lines. A stone costs four XORs, and shapes are looked up on demand.

use std::marker::PhantomData;

use super::shape::{KeyPoints, SEGMENT_CODES};
use super::tables::{ColorTables, Tables, stone_bits};
use super::threat::FoulRisk;
use super::{Combination, Shape, Shapes, Threats, Variant};
use crate::board::{Board, Color, Content, Direction, Point};
use crate::rules::Rule;

const LINES: usize = 2 * Point::STRIDE;
/// The bits of a point in a line's word.
pub const POINT_BITS: u32 = 2;

/// Each row, column and diagonal as one word, two bits a point: black's and white's.
#[derive(Clone)]
pub struct LineWords([[u64; LINES]; 4]);

/// The words, and the tables that say what they mean under a rule.
pub struct Lines<V> {
    words: LineWords,
    tables: &'static Tables,
    variant: PhantomData<V>,
}

/// Which line of `direction` holds the point, and at which bit.
#[inline(always)]
fn locate(point: Point, direction: Direction) -> (usize, u32) {
    let (row, column) = (point.index() / Point::STRIDE, point.index() % Point::STRIDE);
    let (line, place) = match direction {
        Direction::Row => (row, column),
        Direction::Column => (column, row),
        Direction::Diagonal => (column + Point::STRIDE - row, column),
        Direction::Antidiagonal => (column + row, column),
    };
    (line % LINES, POINT_BITS * place as u32)
}

impl LineWords {
    pub fn new(board: &Board) -> Self {
        let mut words = Self([[u64::MAX; LINES]; 4]);
        for point in board.size().points() {
            // Every point starts as a wall, which has both colours' bits.
            match board.get(point) {
                Content::Empty => Color::BOTH.into_iter().for_each(|c| words.toggle(point, c)),
                Content::Stone(color) => words.toggle(point, !color),
                Content::Wall => {}
            }
        }
        words
    }

    /// Places a stone on an empty point, or lifts it again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, color: Color) {
        for direction in Direction::ALL {
            let (line, bit) = locate(point, direction);
            self.0[direction as usize][line] ^= stone_bits(color) << bit;
        }
    }

    /// The point's line, turned so that the point `behind` steps back is in the lowest bits.
    #[inline(always)]
    pub fn window(&self, point: Point, direction: Direction, behind: u32) -> u64 {
        let (line, bit) = locate(point, direction);
        self.0[direction as usize][line].rotate_right(bit.wrapping_sub(POINT_BITS * behind))
    }

    #[inline(always)]
    pub fn stone(&self, point: Point) -> Option<Color> {
        let bits = self.window(point, Direction::Row, 0) & 3;
        Color::BOTH.into_iter().find(|&color| bits == stone_bits(color))
    }
}

impl<V: Variant> Lines<V> {
    pub fn new(rule: Rule, board: &Board) -> Self {
        Self { words: LineWords::new(board), tables: Tables::of(rule), variant: PhantomData }
    }

    #[inline(always)]
    pub fn words(&self) -> &LineWords {
        &self.words
    }

    #[inline(always)]
    pub(super) fn tables(&self) -> &'static Tables {
        self.tables
    }

    #[inline(always)]
    pub(super) fn tables_of(&self, color: Color) -> &'static ColorTables {
        if V::restricts(color) { &self.tables.restricted } else { &self.tables.free }
    }

    /// Places a stone on an empty point, or lifts it again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, color: Color) {
        self.words.toggle(point, color);
    }

    /// Each colour's segment code round the sixth point of `window`.
    #[inline(always)]
    pub(super) fn segments(&self, window: u64) -> [usize; 2] {
        let [behind, ahead] = &self.tables.arms;
        let both =
            behind[window as usize % behind.len()] + ahead[(window >> 12) as usize % ahead.len()];
        [both as usize % SEGMENT_CODES, (both >> 16) as usize % SEGMENT_CODES]
    }

    #[inline(always)]
    fn segment(&self, point: Point, direction: Direction, color: Color) -> usize {
        let [black, white] = self.segments(self.words.window(point, direction, 5));
        if color == Color::Black { black } else { white }
    }

    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.words.window(point, Direction::Row, 0) & 3 == 0
    }

    /// What a `color` stone on `point` makes, whether or not it is placed yet.
    #[inline(always)]
    pub fn shapes(&self, point: Point, color: Color) -> Shapes {
        let table = &self.tables_of(color).lines.shapes;
        Shapes::pack([
            table[self.segment(point, Direction::Row, color)],
            table[self.segment(point, Direction::Column, color)],
            table[self.segment(point, Direction::Diagonal, color)],
            table[self.segment(point, Direction::Antidiagonal, color)],
        ])
    }

    #[inline(always)]
    pub fn key_points(&self, point: Point, direction: Direction, color: Color) -> KeyPoints {
        self.tables_of(color).lines.key_points[self.segment(point, direction, color)]
    }

    #[inline(always)]
    pub fn combination(&self, shapes: Shapes) -> Combination {
        self.tables.combinations[usize::from(shapes.0)]
    }

    #[inline(always)]
    pub fn threat(&self, shapes: Shapes, color: Color) -> Threats {
        self.tables_of(color).threats[self.combination(shapes).index()]
    }

    #[inline(always)]
    fn foul_risk(&self, shapes: Shapes, color: Color) -> FoulRisk {
        if V::restricts(color) {
            self.tables.foul_risks[self.combination(shapes).index()]
        } else {
            FoulRisk::Legal
        }
    }

    /// Whether the legality of a point with these shapes hangs on stones anywhere on the board.
    #[inline(always)]
    pub fn is_suspect(&self, shapes: Shapes, color: Color) -> bool {
        self.foul_risk(shapes, color) == FoulRisk::Suspect
    }

    /// Whether `color` commits a foul on the empty `point`, where it would make `shapes`.
    #[inline(always)]
    pub fn is_foul(&mut self, point: Point, shapes: Shapes, color: Color) -> bool {
        match self.foul_risk(shapes, color) {
            FoulRisk::Legal => false,
            FoulRisk::Suspect => self.has_two_real_threes(point, shapes),
            FoulRisk::Foul => true,
        }
    }

    fn has_two_real_threes(&mut self, point: Point, shapes: Shapes) -> bool {
        self.toggle(point, Color::Black);
        let threes = Direction::ALL.into_iter().filter(|&line| shapes.along(line).is_open_three());
        let found = threes.filter(|&line| self.is_real_three(point, line)).nth(1).is_some();
        self.toggle(point, Color::Black);
        found
    }

    fn is_real_three(&mut self, stone: Point, direction: Direction) -> bool {
        let open_fours = self.key_points(stone, direction, Color::Black).open_fours;
        open_fours.points(stone, direction).any(|point| {
            let shapes = self.shapes(point, Color::Black);
            Direction::ALL.iter().all(|&line| shapes.along(line) != Shape::Five)
                && !self.is_foul(point, shapes, Color::Black)
        })
    }
}
