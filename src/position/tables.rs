//! The lookup tables of one rule, built on first use.

use std::array::from_fn;
use std::sync::OnceLock;

use super::shape::{Arm, ShapeTable};
use super::threat::FoulRisk;
use super::{Combination, Shape, Threats};
use crate::board::{Color, Point};
use crate::rules::Rule;

/// The values of five points of two bits each.
const ARM_BITS: usize = 1 << 10;

/// The tables of a colour. Only renju's black differs from its opponent.
pub struct ColorTables {
    pub lines: ShapeTable,
    pub threats: [Threats; Combination::TABLE],
}

/// A line is looked up in two steps, arms and then segment. That takes more instructions than one
/// table of whole lines, but it fits the first-level cache and is built in a millisecond or two.
pub struct Tables {
    /// From the points behind and ahead to their share of the segment's code, with black's in the
    /// low half and white's in the high.
    pub arms: [[u32; ARM_BITS]; 2],
    pub free: ColorTables,
    pub restricted: ColorTables,
    pub combinations: &'static [Combination; 1 << 16],
    pub foul_risks: [FoulRisk; Combination::TABLE],
    pub stone_keys: [[u64; Point::COUNT]; 2],
    pub wall_keys: [u64; Point::COUNT],
    pub white_to_move_key: u64,
}

impl Tables {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<Tables>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::new(rule)))
    }

    fn new(rule: Rule) -> Self {
        use rand::prelude::*;
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(0xC1_4C0E);
        let of_color = |color| ColorTables {
            lines: ShapeTable::new(rule, color),
            threats: by_combination(Threats::NONE, |s| Threats::of(s, rule.restricts(color))),
        };
        let both_codes = |cells: [usize; 5]| {
            let [black, white] = Color::BOTH.map(|color| arm(rule, color, cells).code() as u32);
            black | white << 16
        };
        let behind = |bits| both_codes(from_fn(|at| bits >> (8 - 2 * at) & 3)) * Arm::CODES as u32;
        let ahead = |bits| both_codes(from_fn(|at| bits >> (2 * at) & 3));
        Self {
            arms: [from_fn(behind), from_fn(ahead)],
            free: of_color(Color::White),
            restricted: of_color(Color::Black),
            combinations: Combination::table(),
            foul_risks: by_combination(FoulRisk::Legal, FoulRisk::of),
            stone_keys: from_fn(|_| from_fn(|_| rng.random())),
            wall_keys: from_fn(|_| rng.random()),
            white_to_move_key: rng.random(),
        }
    }
}

/// A stone's two bits in a line. An empty point has neither bit and a wall has both.
pub const fn stone_bits(color: Color) -> u64 {
    1 << color as u64
}

/// Reads five points, nearest first, as `color` sees them.
fn arm(rule: Rule, color: Color, cells: [usize; 5]) -> Arm {
    let (own, enemy) = (stone_bits(color) as usize, stone_bits(!color) as usize);
    let length = cells.iter().take_while(|&&cell| cell & enemy == 0).count();
    Arm {
        length: length as u8,
        stones: (0..length).map(|at| u8::from(cells[at] == own) << at).sum(),
        capped: rule.has_caps() && cells.get(length) == Some(&enemy),
    }
}

fn by_combination<T: Copy>(padding: T, entry: impl Fn([Shape; 4]) -> T) -> [T; Combination::TABLE] {
    let mut entries = Combination::all_shapes().map(entry);
    from_fn(|_| entries.next().unwrap_or(padding))
}
