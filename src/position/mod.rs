//! The position that search works on: lines, shapes, threat classes and the Zobrist key, all kept
//! up to date move by move.

mod around;
mod lines;
mod shape;
mod tables;
#[cfg(test)]
pub mod tests;
mod threat;
mod variant;

pub use around::Around;
pub use lines::{LineWords, Lines, POINT_BITS};
pub use shape::{Offsets, Shape};
pub use tables::stone_bits;
pub use threat::{Combination, Shapes, Threats};
pub(crate) use variant::with_variant;
pub use variant::{Caro, Gomoku, Renju, Variant};

use crate::board::{Color, Content, Point, PointSet, Size};
use crate::kernels::{Kernels, Vectors};
use crate::rules::{Rule, Setup};
use around::Neighbor;

/// The most moves that can be made on top of the setup.
pub const MAX_PLY: usize = 190;
/// A move changes its own point and at most ten on each line.
const LOG_LENGTH: usize = (MAX_PLY * 41).next_power_of_two();

/// The bits of a shape in [`Shapes`].
const SHAPE_BITS: u8 = 4;
/// The low bit of a stone's point, and of each point on its two arms.
const SEGMENT_POINTS: u64 = 0b01_01_01_01_01_01_01_01_01_01_01;
/// Both colours' shapes along the row, in [`Cell::shapes`].
const ROW_SHAPES: u32 = 0x000F_000F;

/// What each colour would make on a point. It is all zeros on an occupied one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub struct Cell {
    /// Black's [`Shapes`] in the low half, white's in the high.
    shapes: u32,
    pub combinations: [Combination; 2],
}

/// One point's part in a move: enough to undo it, and to update an evaluation later.
#[derive(Clone, Copy)]
pub struct Change {
    pub old: Cell,
    pub new: [Combination; 2],
    pub point: Point,
    old_threats: [Threats; 2],
}

/// The facts that are cheaper to keep for each ply than to undo.
#[derive(Clone, Copy)]
struct Frame {
    last_move: Option<Point>,
    key: u64,
    log_end: usize,
    threats: [Threats; 2],
    near_stones: PointSet,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct ThreatGrid([u8; Point::COUNT]);

pub struct FastPosition<V> {
    lines: Lines<V>,
    cells: [Cell; Point::COUNT],
    threats: [ThreatGrid; 2],
    empty: PointSet,
    to_move: Color,
    ply: usize,
    frames: Box<[Frame; MAX_PLY + 1]>,
    log: Box<[Change; LOG_LENGTH]>,
    move_before_setup: Option<Point>,
    rule: Rule,
    /// Those of [`SEGMENT_POINTS`] whose shapes a stone can change.
    in_reach: u64,
    size: Size,
    /// The words of a [`PointSet`] that cover the board.
    words: std::ops::Range<usize>,
    kernels: Kernels,
}

fn boxed<T: Copy, const N: usize>(filler: T) -> Box<[T; N]> {
    vec![filler; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

impl<V: Variant> FastPosition<V> {
    pub fn new(setup: &Setup, kernels: Kernels) -> Self {
        let rule = setup.rule;
        assert_eq!((rule.restricts(Color::Black), rule.has_caps()), (V::FOULS, V::CAPS));
        // Overlines and caps are decided five points away, and all else within four.
        let unreached = if rule == Rule::Freestyle { POINT_BITS } else { 0 };
        let (board, size) = (&setup.board, setup.board.size());
        let lines = Lines::<V>::new(rule, board);
        let tables = lines.tables();
        let mut frame = Frame {
            last_move: setup.recent[0],
            key: [0, tables.white_to_move_key][setup.to_move],
            log_end: 0,
            threats: [Threats::NONE; 2],
            near_stones: PointSet::default(),
        };
        let mut cells = [Cell::default(); Point::COUNT];
        let mut threats = [ThreatGrid([0; Point::COUNT]); 2];
        for point in size.points() {
            match board.get(point) {
                Content::Stone(color) => {
                    frame.key ^= tables.stone_keys[color][point.index()];
                    add_neighborhood(&mut frame.near_stones, point);
                }
                Content::Wall => frame.key ^= tables.wall_keys[point.index()],
                Content::Empty => {
                    for color in Color::BOTH {
                        let (cell, shapes) =
                            (&mut cells[point.index()], lines.shapes(point, color));
                        cell.shapes |= u32::from(shapes.0) << (16 * color as u32);
                        cell.combinations[color] = lines.combination(shapes);
                        threats[color].0[point.index()] = lines.threat(shapes, color).0;
                        frame.threats[color] = frame.threats[color] | lines.threat(shapes, color);
                    }
                }
            }
        }
        let blank = Change {
            old: Cell::default(),
            new: Default::default(),
            point: size.center(),
            old_threats: Default::default(),
        };
        Self {
            lines,
            cells,
            threats,
            empty: board.empty_points().collect(),
            to_move: setup.to_move,
            ply: 0,
            frames: boxed(frame),
            log: boxed(blank),
            move_before_setup: setup.recent[1],
            rule,
            in_reach: SEGMENT_POINTS >> (2 * unreached) << unreached,
            size,
            words: Point::MARGIN / 2..(Point::MARGIN + size.height()).div_ceil(2),
            kernels,
        }
    }

    #[inline(always)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Plays on an empty point, without checking for a foul.
    pub fn make(&mut self, point: Point) {
        #[cfg(test)]
        assert!(self.empty.contains(point));
        self.kernels.run(
            #[inline(always)]
            || {
                let key = self.key_after(point);
                self.lines.toggle(point, self.to_move);
                self.empty.remove(point);
                let log_end = self.update_cells(point);
                let mut near_stones = self.frame().near_stones;
                add_neighborhood(&mut near_stones, point);
                let threats = [self.scan_threats(Color::Black), self.scan_threats(Color::White)];
                self.to_move = !self.to_move;
                self.ply += 1;
                self.frames[self.ply] =
                    Frame { last_move: Some(point), key, log_end, threats, near_stones };
            },
        );
    }

    /// Refreshes the empty points in reach of a new stone, and returns the log's new end.
    #[inline(always)]
    fn update_cells(&mut self, stone: Point) -> usize {
        let mut end = self.frame().log_end;
        self.replace_cell(end, stone, Cell::default(), [Threats::NONE; 2]);
        end += 1;

        let is_empty = |bits: u64| !(bits | bits >> 1);
        let neighbors = Around::new(self.lines.words(), stone, is_empty, self.in_reach);
        let (black, white) =
            (self.lines.tables_of(Color::Black), self.lines.tables_of(Color::White));
        let combinations = self.lines.tables().combinations;
        for Neighbor { point, line, bits, .. } in neighbors {
            let segments = self.lines.segments(bits);
            let on_line = black.lines.shapes[segments[0]] as u32
                | (white.lines.shapes[segments[1]] as u32) << 16;
            let old = self.cells[point.index()].shapes;
            let shapes =
                old & !(ROW_SHAPES << (SHAPE_BITS * line)) | on_line << (SHAPE_BITS * line);
            let new = [combinations[shapes as usize & 0xFFFF], combinations[shapes as usize >> 16]];
            let threats = [black.threats[new[0].index()], white.threats[new[1].index()]];
            self.replace_cell(end, point, Cell { shapes, combinations: new }, threats);
            end += usize::from(shapes != old);
        }
        end
    }

    #[inline(always)]
    fn replace_cell(&mut self, log_index: usize, point: Point, cell: Cell, threats: [Threats; 2]) {
        self.log[log_index % LOG_LENGTH] = Change {
            old: self.cells[point.index()],
            new: cell.combinations,
            point,
            old_threats: [self.threat(point, Color::Black), self.threat(point, Color::White)],
        };
        self.cells[point.index()] = cell;
        self.threats[0].0[point.index()] = threats[0].0;
        self.threats[1].0[point.index()] = threats[1].0;
    }

    /// An OR over the board is a few vector instructions, cheaper than counting at every change.
    #[inline(always)]
    fn scan_threats(&self, color: Color) -> Threats {
        let mut all = [0_u64; 4];
        for rows in &self.threats[color].0.as_chunks::<64>().0[self.words.clone()] {
            let rows: [u64; 8] = bytemuck::cast(*rows);
            all = std::array::from_fn(|i| all[i] | rows[i] | rows[i + 4]);
        }
        let word = all[0] | all[1] | all[2] | all[3];
        Threats([32, 16, 8].iter().fold(word, |word, half| word | word >> half) as u8)
    }

    /// Takes back the last move made.
    pub fn undo(&mut self) {
        let changes = &self.log[self.frames[self.ply - 1].log_end..self.frames[self.ply].log_end];
        for change in changes {
            let index = change.point.index();
            self.cells[index] = change.old;
            self.threats[0].0[index] = change.old_threats[0].0;
            self.threats[1].0[index] = change.old_threats[1].0;
        }
        let stone = changes[0].point;
        self.ply -= 1;
        self.to_move = !self.to_move;
        self.lines.toggle(stone, self.to_move);
        self.empty.insert(stone);
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.ply]
    }

    pub fn kernels(&self) -> Kernels {
        self.kernels
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The number of moves made since the setup.
    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn key(&self) -> u64 {
        self.frame().key
    }

    /// The key that the position had at an earlier `ply`.
    pub fn key_at(&self, ply: usize) -> u64 {
        self.frames[ply].key
    }

    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ self.stone_key(point, self.to_move) ^ self.lines.tables().white_to_move_key
    }

    #[inline(always)]
    pub fn stone_key(&self, point: Point, color: Color) -> u64 {
        self.lines.tables().stone_keys[color][point.index()]
    }

    /// The move that led to `ply`, and who made it.
    #[inline(always)]
    pub fn move_at(&self, ply: usize) -> (Point, Color) {
        let mover = [!self.to_move, self.to_move][(self.ply - ply) % 2];
        (self.log[self.frames[ply - 1].log_end % LOG_LENGTH].point, mover)
    }

    /// What the move that led to `ply` changed.
    pub fn changes_at(&self, ply: usize) -> &[Change] {
        &self.log[self.frames[ply - 1].log_end..self.frames[ply].log_end]
    }

    /// The last move and the one before it.
    pub fn recent_moves(&self) -> [Option<Point>; 2] {
        let before = self.ply.checked_sub(1).map(|ply| self.frames[ply].last_move);
        [self.frame().last_move, before.unwrap_or(self.move_before_setup)]
    }

    pub fn empty_points(&self) -> &PointSet {
        &self.empty
    }

    /// The empty points within two of a stone, or three along its lines.
    pub fn candidates(&self) -> PointSet {
        self.frame().near_stones & self.empty
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    /// The points whose cells are not those in `others`.
    #[inline(always)]
    pub fn differences(&self, v: Vectors, others: &[Cell; Point::COUNT]) -> PointSet {
        let mut points = PointSet::default();
        let [cells, others] = [&self.cells, others]
            .map(|it| &bytemuck::cast_slice::<_, [u64; 64]>(it)[self.words.clone()]);
        for ((cells, others), word) in
            cells.iter().zip(others).zip(&mut points.words[self.words.clone()])
        {
            let mut flags = [0; 64];
            for index in 0..flags.len() {
                flags[index] = u8::from(cells[index] != others[index]);
            }
            *word = v.pack(flags);
        }
        points
    }

    #[inline(always)]
    pub fn shapes(&self, point: Point, color: Color) -> Shapes {
        Shapes((self.cells[point.index()].shapes >> (16 * color as u32)) as u16)
    }

    #[inline(always)]
    pub fn combination(&self, point: Point, color: Color) -> Combination {
        self.cells[point.index()].combinations[color]
    }

    #[inline(always)]
    pub fn threat(&self, point: Point, color: Color) -> Threats {
        Threats(self.threats[color].0[point.index()])
    }

    /// Every class that `color` has on some point.
    pub fn threats(&self, color: Color) -> Threats {
        self.frame().threats[color]
    }

    /// The points on which `color` has one of `classes`.
    #[inline]
    pub fn points_with(&self, color: Color, classes: Threats) -> PointSet {
        let mut points = PointSet::default();
        if self.threats(color).any_of(classes) {
            let rows = &self.threats[color].0.as_chunks().0[self.words.clone()];
            self.kernels.select(rows, classes.0, &mut points.words[self.words.clone()]);
        }
        points
    }

    #[inline(always)]
    pub fn is_foul(&mut self, point: Point, color: Color) -> bool {
        self.lines.is_foul(point, self.shapes(point, color), color)
    }

    pub fn lines(&self) -> &Lines<V> {
        &self.lines
    }

    /// For trying stones cheaply. Every stone must be lifted before the position is used again.
    pub fn scratch_lines(&mut self) -> &mut Lines<V> {
        &mut self.lines
    }
}

#[inline(always)]
fn add_neighborhood(points: &mut PointSet, stone: Point) {
    const ROWS: [u64; 9] =
        [0, 0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001, 0];
    let corner = stone.index() - 3 * Point::STRIDE - 3;
    let starts_word = corner % 64 < Point::STRIDE;
    for pair in 0..4 {
        let rows = |first: usize| ROWS[first] | ROWS[first + 1] << Point::STRIDE;
        let bits = if starts_word { rows(2 * pair + 1) } else { rows(2 * pair) };
        points.words[corner / 64 + pair] |= bits << (corner % Point::STRIDE);
    }
}
