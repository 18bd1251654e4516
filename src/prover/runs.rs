//! Runs of fours as a proof writes them: one list of moves, whichever way each four is blocked.
//! They are played on the bare lines.

use std::ops::Deref;

use arrayvec::ArrayVec;

use crate::board::{Color, Direction, Point, PointSet};
use crate::position::{Lines, Offsets, Shape, Shapes, Threats, Variant};
use crate::proof::{PlanId, Plans, Step};

/// The longest run in caro, where the lines to check double with each four.
const MAX_BRANCHING_RUN: usize = 9;

/// The attacker is to move, and the defender has no five to make.
pub struct Runs<'a, V> {
    lines: &'a mut Lines<V>,
    attacker: Color,
    /// The stones that may still be placed.
    room: usize,
    /// The points that are empty before the run.
    empty: PointSet,
    /// The points on which an earlier stone of the defender's might spoil the run being played.
    zone: PointSet,
}

impl<'a, V: Variant> Runs<'a, V> {
    pub fn new(lines: &'a mut Lines<V>, attacker: Color, empty: PointSet, room: usize) -> Self {
        Self { lines, attacker, room, empty, zone: PointSet::default() }
    }

    /// Adds the five to the fours of a VCF, unless they end at a block that is a foul.
    pub fn complete<T: Extend<Point> + Deref<Target = [Point]>>(
        &mut self,
        mut run: T,
    ) -> Option<T> {
        let five = self.last_five(&run)?;
        run.extend(five);
        let is_sure = !V::CAPS && self.room > 2 * run.len();
        (is_sure || self.wins::<false>(&run, self.room, None)).then_some(run)
    }

    fn last_five(&mut self, fours: &[Point]) -> Option<Option<Point>> {
        let (&four, rest) = fours.split_first()?;
        let shapes = self.lines.is_empty(four).then(|| self.lines.shapes(four, self.attacker))?;
        self.with_stone(four, self.attacker, |runs| {
            let five = runs.five_after(four, shapes)?;
            if rest.is_empty() {
                let is_open = runs.lines.threat(shapes, runs.attacker) == Threats::OPEN_FOUR;
                return Some(is_open.then_some(five));
            }
            runs.with_stone(five, !runs.attacker, |runs| runs.last_five(rest))
        })
    }

    /// If `run` wins after a pass, the replies that might spoil it, fours aside.
    pub fn spoilers(&mut self, run: &[Point]) -> Option<PointSet> {
        self.zone = PointSet::default();
        if !self.wins::<true>(run, self.room, None) {
            return None;
        }
        let zone = self.zone & self.empty;
        if !V::CAPS {
            return Some(zone);
        }
        let (defender, room) = (!self.attacker, self.room);
        let spoils = |&reply: &Point| {
            !self.with_stone(reply, defender, |runs| runs.wins::<false>(run, room, None))
        };
        Some(zone.iter().filter(spoils).collect())
    }

    /// `counter` is the block before, if it made a four, and the line of that four.
    fn wins<const MARK: bool>(
        &mut self,
        run: &[Point],
        room: usize,
        counter: Option<(Point, Direction)>,
    ) -> bool {
        let Some((&point, rest)) = run.split_first() else { return false };
        if !self.lines.is_empty(point) || V::CAPS && run.len() > MAX_BRANCHING_RUN {
            return false;
        }
        let shapes = self.lines.shapes(point, self.attacker);
        let threat = self.lines.threat(shapes, self.attacker);
        if MARK {
            self.mark_move(point, shapes);
        }
        if threat == Threats::FIVE {
            return room > 0 && rest.is_empty();
        }
        let stops = |(stone, line)| self.blocks(stone, line, !self.attacker).any(|it| it == point);
        if !threat.any_of(Threats::FOURS)
            || room < 3
            || !counter.is_none_or(stops)
            || self.lines.is_foul(point, shapes, self.attacker)
        {
            return false;
        }
        self.with_stone(point, self.attacker, |runs| {
            if threat == Threats::OPEN_FOUR {
                if MARK {
                    runs.zone.extend(rest.first().copied());
                }
                return matches!(*rest, [five] if runs.is_five(five));
            }
            let line = four_lines(shapes).next().expect("the point makes a four");
            let mut blocks = runs.blocks(point, line, runs.attacker);
            blocks.all(|block| runs.wins_after::<MARK>(block, rest, room - 2))
        })
    }

    fn wins_after<const MARK: bool>(&mut self, block: Point, rest: &[Point], room: usize) -> bool {
        let defender = !self.attacker;
        let shapes = self.lines.shapes(block, defender);
        if self.lines.is_foul(block, shapes, defender) {
            if MARK {
                self.mark_legality(block, defender, true);
            }
            return rest.is_empty();
        }
        if self.lines.threat(shapes, defender) >= Threats::OPEN_FOUR {
            return false;
        }
        if MARK {
            for line in Direction::ALL {
                let helpers = match shapes.along(line) {
                    Shape::Four => Offsets::ALL,
                    _ => self.lines.key_points(block, line, defender).fours,
                };
                self.zone.extend(helpers.points(block, line));
            }
        }
        let counter = four_lines(shapes).next().map(|line| (block, line));
        self.with_stone(block, defender, |runs| runs.wins::<MARK>(rest, room, counter))
    }

    fn mark_move(&mut self, point: Point, shapes: Shapes) {
        self.zone.insert(point);
        for line in Direction::ALL.into_iter().filter(|&line| shapes.along(line) >= Shape::Four) {
            self.zone.extend(self.near(point, line));
        }
        if self.lines.is_suspect(shapes, self.attacker) {
            self.mark_legality(point, self.attacker, false);
        }
    }

    /// A stone anywhere may change whether a three is real, so every point is tried.
    fn mark_legality(&mut self, point: Point, color: Color, is_foul: bool) {
        let empty = self.empty;
        for other in empty.iter() {
            if other != point && self.lines.is_empty(other) {
                let would_be_foul = self.with_stone(other, !self.attacker, |runs| {
                    runs.lines.is_foul(point, runs.lines.shapes(point, color), color)
                });
                if would_be_foul != is_foul {
                    self.zone.insert(other);
                }
            }
        }
    }

    /// The proof of a run that wins, with each four as a step of its own.
    pub fn spell(&mut self, run: &[Point], plans: &mut Plans) -> Step {
        let (point, attacker) = (run[0], self.attacker);
        let shapes = self.lines.shapes(point, attacker);
        let plan = self.with_stone(point, attacker, |runs| {
            let five = runs.five_after(point, shapes).expect("a run holds fours");
            let mut blocks = ArrayVec::<Point, 9>::from_iter([five]);
            if V::CAPS {
                for line in Direction::ALL {
                    if runs.lines.shapes(five, attacker).along(line) == Shape::Five {
                        blocks.extend(runs.blocks(five, line, attacker));
                    }
                }
            }
            let mut replies = ArrayVec::<_, 9>::new();
            for block in blocks {
                if !runs.lines.is_foul(block, runs.lines.shapes(block, !attacker), !attacker) {
                    replies.push(runs.with_stone(block, !attacker, |runs| {
                        match runs.five_after(point, shapes) {
                            Some(point) => (block, Step { point, plan: PlanId::EMPTY }),
                            None => (block, runs.spell(&run[1..], plans)),
                        }
                    }));
                }
            }
            plans.add(&replies, &[five])
        });
        Step { point, plan }
    }

    /// A five that the stone on `four`, which made `shapes`, now threatens.
    fn five_after(&self, four: Point, shapes: Shapes) -> Option<Point> {
        four_lines(shapes).find_map(|line| self.near(four, line).find(|&it| self.is_five(it)))
    }

    fn is_five(&self, point: Point) -> bool {
        let shapes = self.lines.shapes(point, self.attacker);
        self.lines.is_empty(point) && self.lines.threat(shapes, self.attacker) == Threats::FIVE
    }

    /// The points that bear on the attacker's four or five along `line`. In caro, closing one end
    /// of a four gives it a new block at the other.
    fn near(&self, point: Point, line: Direction) -> impl Iterator<Item = Point> + use<V> {
        let blocks = self.lines.key_points(point, line, self.attacker).blocks;
        (if V::CAPS { Offsets::ALL } else { blocks }).points(point, line)
    }

    fn blocks(
        &self,
        stone: Point,
        line: Direction,
        color: Color,
    ) -> impl Iterator<Item = Point> + use<V> {
        self.lines.key_points(stone, line, color).blocks.points(stone, line)
    }

    #[inline(always)]
    fn with_stone<T>(&mut self, at: Point, color: Color, look: impl FnOnce(&mut Self) -> T) -> T {
        self.lines.toggle(at, color);
        let result = look(self);
        self.lines.toggle(at, color);
        result
    }
}

fn four_lines(shapes: Shapes) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(move |&line| shapes.along(line).is_four())
}
