//! The part of the value that sees stones: each adds its four [windows](super::windows) to its patch.

use super::Network;
use super::areas::Patches;
use super::arithmetic::{Pair, part};
use super::layout::{Lane, Part, WIDTH};
use super::windows::{ARM, WINDOWS, window, windows};
use crate::board::{Color, Point};
use crate::kernels::Vectors;
use crate::position::{Around, LineWords, MAX_PLY, POINT_BITS, stone_bits};

type Table = [Lane; 2 * WINDOWS];

/// The points whose windows hold a move, in the form that [`Around`] takes.
const IN_REACH: u64 = 0b01_01_01_01_00_01_01_01_01_00;

/// The stones of the last ply whose sums are known, which may lie behind the position.
pub struct Stones {
    lines: LineWords,
    played: Vec<(Point, Color)>,
}

impl Stones {
    pub fn new(lines: &LineWords) -> Self {
        Self { lines: lines.clone(), played: Vec::with_capacity(MAX_PLY) }
    }

    /// Takes back the moves after `ply`.
    #[inline(always)]
    pub fn go_back(&mut self, ply: usize) {
        for &(point, color) in &self.played[ply..] {
            self.lines.toggle(point, color);
        }
        self.played.truncate(ply);
    }

    /// Adds the stone that is on `point`, if there is one.
    #[inline(always)]
    pub fn count(&self, v: Vectors, network: &Network, point: Point, patches: &mut Patches) {
        if let Some(owner) = self.lines.stone(point) {
            patches.add(v, point, self.embedding(v, table(network), (point, owner)));
        }
    }

    /// Adds the effect of a move: its own stone, and a new window for each stone in reach of it.
    #[inline(always)]
    pub fn play(
        &mut self,
        v: Vectors,
        network: &Network,
        at: (Point, Color),
        patches: &mut Patches,
    ) {
        let ((point, color), table) = (at, table(network));
        patches.add(v, point, self.embedding(v, table, at));
        let is_stone = |bits: u64| bits ^ bits >> 1;
        for stone in Around::new(&self.lines, point, is_stone, IN_REACH) {
            // Its bits begin a point before its window does.
            let before = stone.bits >> POINT_BITS;
            let after = (stone.bits | stone_bits(color) << stone.center_bit) >> POINT_BITS;
            let owner = Color::BOTH[(before >> (POINT_BITS * ARM + 1)) as usize % 2];
            let old = views(table, window(before, owner), owner);
            let new = views(table, window(after, owner), owner);
            patches.add(v, stone.point, v.subtract(new, old));
        }
        self.lines.toggle(point, color);
        self.played.push(at);
    }

    #[inline(always)]
    fn embedding(&self, v: Vectors, table: &Table, (point, owner): (Point, Color)) -> Pair {
        let mut sum = [0; _];
        for window in windows(&self.lines, point, owner) {
            sum = v.add(sum, views(table, window, owner));
        }
        sum
    }
}

#[inline(always)]
fn table(network: &Network) -> &Table {
    part::<WIDTH, _>(network, Part::Window(0))
}

/// A window as black sees it and as white does. To swap a pair for white would take a branch.
#[inline(always)]
fn views(table: &Table, window: u16, owner: Color) -> Pair {
    let black = 2 * usize::from(window) + owner as usize;
    bytemuck::cast([table[black], table[black ^ 1]])
}
