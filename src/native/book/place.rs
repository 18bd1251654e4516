//! Where a position is filed: under the least of its turned and mirrored images.

use anyhow::{Context, Result};
use arrayvec::ArrayVec;

use crate::board::{Board, Color, Content, Point, PointSet, Size, Symmetry};
use crate::rules::{Rule, Setup};

/// A position without its rule, which is the book's.
#[derive(Clone)]
pub struct Stones {
    pub size: Size,
    pub to_move: Color,
    /// Black's and white's, in any order.
    pub points: [Vec<Point>; 2],
}

/// The width, the height, the side to move, each side's number of stones, and then the stones.
pub type Key = Vec<u8>;

/// A position's key, and the way between its points and those of the image that is filed.
#[derive(Clone)]
pub struct Place {
    pub key: Key,
    pub size: Size,
    /// Several if the position is its own mirror image.
    ways_in: ArrayVec<Symmetry, 8>,
}

/// The bytes of a number in a key.
fn width(size: Size) -> usize {
    if size.area() > usize::from(u8::MAX) { 2 } else { 1 }
}

impl Stones {
    /// Dead stones are left out.
    pub fn of(setup: &Setup) -> Self {
        let (board, size) = (&setup.board, setup.board.size());
        let of =
            |color| size.points().filter(|&it| board.get(it) == Content::Stone(color)).collect();
        Self { size, to_move: setup.to_move, points: Color::BOTH.map(of) }
    }

    /// The position that is filed under `key`.
    pub fn from_key(key: &[u8]) -> Result<Self> {
        let read = || {
            let (&[columns, rows, mover], rest) = key.split_first_chunk()?;
            let size = Size::new(columns.into(), rows.into()).ok()?;
            let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, &it| sum << 8 | i64::from(it));
            let mut numbers = rest.chunks(width(size)).map(number);
            let counts = [numbers.next()?, numbers.next()?];
            let point = |at: i64| size.point(at % i64::from(columns), at / i64::from(columns));
            let mut take =
                |count| (0..count).map(|_| point(numbers.next()?)).collect::<Option<_>>();
            let points = [take(counts[0])?, take(counts[1])?];
            Some(Self { size, to_move: *Color::BOTH.get(usize::from(mover))?, points })
        };
        read().context("the book is damaged: a key is no position")
    }

    pub fn after(&self, point: Point) -> Self {
        let mut next = Self { to_move: !self.to_move, ..self.clone() };
        next.points[self.to_move].push(point);
        next
    }

    /// Each position that may have come just before this one, with the move between them.
    pub fn parents(&self) -> impl Iterator<Item = (Self, Point)> {
        let mover = !self.to_move;
        (0..self.points[mover].len()).map(move |index| {
            let mut parent = Self { to_move: mover, ..self.clone() };
            let point = parent.points[mover].swap_remove(index);
            (parent, point)
        })
    }

    pub fn setup(&self, rule: Rule) -> Setup {
        let mut board = Board::new(self.size);
        for color in Color::BOTH {
            self.points[color].iter().for_each(|&it| board.set(it, Content::Stone(color)));
        }
        Setup { rule, board, to_move: self.to_move, recent: [None; 2], stone_limit: None }
    }

    pub fn place(&self) -> Place {
        let (size, counts) = (self.size, self.points.each_ref().map(Vec::len));
        let (mut least, mut image, mut ways_in) = (Vec::new(), Vec::new(), ArrayVec::new());
        for symmetry in Symmetry::all(size) {
            let moved = self.points.iter().flatten().map(|&point| symmetry.apply(point));
            image.clear();
            image.extend(moved.map(|point| point.row() * size.width() + point.column()));
            let (black, white) = image.split_at_mut(counts[0]);
            black.sort_unstable();
            white.sort_unstable();
            if ways_in.is_empty() || image < least {
                least.clone_from(&image);
                ways_in.clear();
            }
            ways_in.extend((image == least).then_some(symmetry));
        }
        let mut key = vec![size.width() as u8, size.height() as u8, self.to_move as u8];
        for number in counts.into_iter().chain(least) {
            key.extend(&(number as u16).to_be_bytes()[2 - width(size)..]);
        }
        Place { key, size, ways_in }
    }
}

impl Place {
    pub fn of(setup: &Setup) -> Self {
        Stones::of(setup).place()
    }

    pub fn way_in(&self) -> Symmetry {
        self.ways_in[0]
    }

    /// The name under which a move is filed. Moves that mirror each other get the same.
    pub fn inward(&self, point: Point) -> Point {
        self.ways_in.iter().map(|way| way.apply(point)).min().expect("there is a way in")
    }

    /// A move that is filed as `point`.
    pub fn outward(&self, point: Point) -> Point {
        self.way_in().inverse().apply(point)
    }

    /// The same, but of mirror images the upper right one, as players write an opening.
    pub fn customary(&self, point: Point) -> Point {
        self.all_outward([point]).iter().last().expect("there is a way in")
    }

    /// All the moves that are filed as any of `points`.
    pub fn all_outward(&self, points: impl IntoIterator<Item = Point>) -> PointSet {
        let images = |point| self.ways_in.iter().map(move |way| way.inverse().apply(point));
        points.into_iter().flat_map(images).collect()
    }
}
