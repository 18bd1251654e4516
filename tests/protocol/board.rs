//! A simple model of the board, which shares no code with the brain.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn parse(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',')?;
        Some(Self(x.parse().ok()?, y.parse().ok()?))
    }

    /// Reads one point or more, with a space between.
    pub fn parse_all(text: &str) -> Option<Vec<Self>> {
        text.split(' ').map(Self::parse).collect()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// Reads a list such as `a1 h8`.
pub fn points(list: &str) -> Vec<Point> {
    let point = |name: &str| {
        Point(i32::from(name.as_bytes()[0] - b'a'), name[1..].parse::<i32>().unwrap() - 1)
    };
    list.split_whitespace().map(point).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain = 1,
    Opponent = 2,
    Dead = 3,
}

pub fn board_command(stones: impl IntoIterator<Item = (Point, Owner)>) -> String {
    let rows = stones.into_iter().map(|(point, owner)| format!("{point},{}\n", owner as u8));
    format!("BOARD\n{}DONE", rows.collect::<String>())
}

/// The `BOARD` for the brain's stones, the opponent's and perhaps dead ones.
pub fn position<const N: usize>(lists: [&str; N]) -> String {
    let owned = lists.into_iter().zip([Owner::Brain, Owner::Opponent, Owner::Dead]);
    board_command(owned.flat_map(|(list, owner)| points(list).into_iter().map(move |p| (p, owner))))
}

#[derive(Clone, Debug)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    pub stones: BTreeMap<Point, Owner>,
    /// Where stones have been placed, in order.
    order: Vec<Point>,
}

impl Board {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, stones: BTreeMap::new(), order: Vec::new() }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point(x, y)))
    }

    pub fn empty_points(&self) -> usize {
        (self.width * self.height) as usize - self.stones.len()
    }

    /// The board with one more stone, if its point is free.
    pub fn with(mut self, point: Point, owner: Owner) -> Option<Self> {
        self.order.retain(|&earlier| earlier != point);
        self.order.push(point);
        let is_inside = (0..self.width).contains(&point.0) && (0..self.height).contains(&point.1);
        (is_inside && self.stones.insert(point, owner).is_none()).then_some(self)
    }

    /// The same stones, of which the last is this owner's if they are in the order of a game.
    pub fn last_moved_by(mut self, owner: Owner) -> Self {
        let owners =
            Vec::from_iter(self.order.iter().filter_map(|at| self.stones.get(at).copied()));
        let is_game = !owners.contains(&Owner::Dead) && owners.windows(2).all(|it| it[0] != it[1]);
        if is_game && owners.last() != Some(&owner) {
            let other = |it| if it == Owner::Brain { Owner::Opponent } else { Owner::Brain };
            self.stones.values_mut().for_each(|owner| *owner = other(*owner));
        }
        self
    }

    /// Whether the stone on `point` is in a winning line under the rule with this number.
    pub fn wins(&self, point: Point, rule: u8, is_black: bool) -> bool {
        let owner = self.stones[&point];
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            let at =
                |steps: i32| self.stones.get(&Point(point.0 + dx * steps, point.1 + dy * steps));
            let ends =
                [1, -1].map(|way| (1..).map(|n| n * way).find(|&n| at(n) != Some(&owner)).unwrap());
            let is_capped = ends.iter().all(|&end| at(end).is_some());
            match ends[0] - ends[1] - 1 {
                ..5 => false,
                5 => !(rule >= 8 && is_capped),
                _ => matches!(rule, 0 | 8) || rule == 4 && !is_black,
            }
        })
    }
}
