//! A board that knows where each side could make five, by the plain rules.

use std::ops::RangeInclusive;

use crate::board::{Board, Color, Content, Direction, Point, PointSet};
use crate::game::IllegalMove;
use crate::rules::{Foul, Rule, Setup};

pub struct Referee {
    pub rule: Rule,
    pub board: Board,
    /// The stones that may still be placed before the game is drawn.
    pub room: usize,
    /// Every point on which a side can make five, among some on which it no longer can.
    fives: [Vec<Point>; 2],
    /// The stones placed, each with the length that its side's `fives` had before.
    placed: Vec<(Point, Color, usize)>,
}

impl Referee {
    pub fn new(setup: &Setup) -> Self {
        let (rule, board) = (setup.rule, setup.board.clone());
        let fives = Color::BOTH.map(|color| {
            board.empty_points().filter(|&p| rule.winning_run(&board, p, color).is_some()).collect()
        });
        Self { rule, board, room: setup.room(), fives, placed: Vec::new() }
    }

    pub fn moves(&self) -> impl Iterator<Item = (Point, Color)> {
        self.placed.iter().map(|&(point, color, _)| (point, color))
    }

    pub fn check(&self, point: Point, color: Color) -> Result<(), IllegalMove> {
        if self.room == 0 {
            Err(IllegalMove::GameOver)
        } else if !self.board.size().contains(point) {
            Err(IllegalMove::OffBoard)
        } else if !self.board.is_empty(point) {
            Err(IllegalMove::Occupied)
        } else {
            self.foul(point, color).map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(foul)))
        }
    }

    pub fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        self.rule.foul(&self.board, point, color)
    }

    pub fn makes_five(&self, point: Point, color: Color) -> bool {
        self.fives(color).any(|five| five == point)
    }

    /// The points on which `color` can make five. One may come twice.
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Point> {
        self.fives[color].iter().copied().filter(move |&point| {
            self.board.is_empty(point) && self.rule.winning_run(&self.board, point, color).is_some()
        })
    }

    /// Looks at the position with one more stone, on an empty point.
    pub fn after<T>(&mut self, point: Point, color: Color, look: impl FnOnce(&mut Self) -> T) -> T {
        self.placed.push((point, color, self.fives[color].len()));
        self.board.set(point, Content::Stone(color));
        self.room -= 1;
        for line in Direction::ALL {
            // A new five goes through the stone, so it fills the first gap on one side of it.
            let gaps = [-1, 1].map(|sign| self.stones_beside(point, color, line, sign));
            for (sign, stones) in [-1, 1].into_iter().zip(gaps) {
                let gap = point.step(line, sign * (stones + 1));
                if self.board.is_empty(gap)
                    && gaps[0] + gaps[1] + 2 + self.stones_beside(gap, color, line, sign) >= 5
                {
                    self.fives[color].push(gap);
                }
            }
        }
        let result = look(self);
        let (.., known) = self.placed.pop().expect("the stone was pushed above");
        self.fives[color].truncate(known);
        self.board.set(point, Content::Empty);
        self.room += 1;
        result
    }

    fn stones_beside(&self, point: Point, color: Color, line: Direction, sign: i32) -> i32 {
        let is_own = |&n: &i32| self.board.get(point.step(line, sign * n)) == Content::Stone(color);
        (1..).take_while(is_own).count() as i32
    }

    /// The steps along `line` that a five of `color` through `point` could cover.
    fn span(&self, point: Point, color: Color, line: Direction) -> RangeInclusive<i32> {
        let reach = |sign: i32| {
            let is_open = |&n: &i32| {
                let content = self.board.get(point.step(line, sign * n));
                content == Content::Empty || content == Content::Stone(color)
            };
            (1..5).take_while(is_open).count() as i32
        };
        -reach(-1)..=reach(1)
    }

    /// The points of the span, if `color` has at least `stones` there beside `point`.
    pub fn crowded_span(
        &self,
        point: Point,
        color: Color,
        line: Direction,
        stones: usize,
    ) -> Option<impl Iterator<Item = Point> + use<>> {
        let span = self.span(point, color, line).map(move |steps| point.step(line, steps));
        let is_own = |&p: &Point| p != point && self.board.get(p) == Content::Stone(color);
        (span.clone().filter(is_own).count() >= stones).then_some(span)
    }

    /// Adds the points on which one more stone might make a four together with the one on `point`.
    pub fn mark_possible_fours(&self, point: Point, color: Color, marks: &mut PointSet) {
        for line in Direction::ALL {
            marks.extend(self.crowded_span(point, color, line, 2).into_iter().flatten());
        }
    }
}
