//! The next few stones, chosen to bring a position's value near a target.

use rand::prelude::*;

use super::study::{Candidate, GLANCE_NODES, Study};
use crate::board::{Color, Point, PointSet};
use crate::engine::{Engine, Limits, Line, Monitor, Score, Survey};
use crate::game::Position;
use crate::rules::Setup;

/// The most ways to place several stones that are tried.
const SAMPLES: usize = 256;
/// How far from a stone on the board a point counts as near.
const SPREAD: usize = 3;
/// The share of random stones that are strong moves, and of the rest those that may lie anywhere,
/// as only a wasted move gives up a large lead.
const STRONG_SHARE: f64 = 0.25;
const FAR_SHARE: f64 = 0.15;
/// How many of the best moves a random stone may be, since only those help the side that is behind.
const STRONG_MOVES: usize = 3;
/// How many of the best moves are tried first for a single stone.
const FIRST_MOVES: usize = 6;

/// What to level a position with, and to what.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// How many stones to place, in turn, starting with the side to move.
    pub stones: usize,
    /// The value to aim at, for that side.
    pub target: Score,
    /// Points to leave empty.
    pub barred: PointSet,
}

impl Balance {
    /// So many stones, that leave even chances.
    pub fn even(stones: usize) -> Self {
        Self { stones, target: Score::DRAW, barred: PointSet::default() }
    }
}

impl Engine {
    /// A line that is just the stones to place, and whose score is for the side to move
    /// now. They are legal and make no five; `None` if there are no such stones. It ends by itself
    /// after some 40 million nodes, and among equals the engine's seed decides.
    pub fn balance(
        &mut self,
        position: &Position,
        balance: &Balance,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Option<Line> {
        let setup = position.playable().ok()?;
        let mut study = Study::new(self, &setup, limits, monitor);
        let judge = |study: &mut Study, stones: Vec<Point>, nodes| {
            let after = stones.iter().fold(setup.clone(), |setup, &point| setup.after(point));
            let line = study.value(&after, nodes);
            let score = for_side(setup.to_move, line.score).delayed(stones.len() as i32);
            let miss = (score.points() - balance.target.points()).abs();
            Candidate { line: Line { moves: stones, score, ..line }, number: None, miss }
        };
        let best = study.race(
            stones(position, balance.stones, balance.barred),
            (GLANCE_NODES, 1),
            judge,
        )?;
        Some(study.report(best.line))
    }
}

/// Black's `score` as that of `side`, or that of `side` as black's.
pub fn for_side(side: Color, score: Score) -> Score {
    [score, -score][side]
}

/// Ways to place so many stones: every point for one, the likeliest first, and a sample for more.
pub fn stones(
    position: &Position,
    count: usize,
    barred: PointSet,
) -> impl FnMut(&mut Study) -> Option<Vec<Point>> {
    let (mut points, mut samples) = (None, 0..SAMPLES);
    move |study| match count {
        0 => None,
        1 => points
            .get_or_insert_with(|| study.likeliest_last(position, barred))
            .pop()
            .map(|at| vec![at]),
        _ => samples.find_map(|_| study.draw(position.clone(), count, barred)),
    }
}

/// Where the side to move may play without ending the game.
fn open_points(position: &Position, barred: PointSet) -> Vec<Point> {
    let wins = |point| position.rule().wins(position.board(), point, position.to_move());
    position.legal_moves().into_iter().filter(|&at| !barred.contains(at) && !wins(at)).collect()
}

/// How far `point` is from the nearest stone, if there is one.
fn remoteness(position: &Position) -> impl Fn(Point) -> Option<usize> + use<> {
    let stones =
        Vec::from_iter(position.size().points().filter(|&at| !position.board().is_empty(at)));
    move |point| stones.iter().map(|stone| stone.distance(point)).min()
}

impl Study<'_> {
    /// The best line of a position, with the score for black.
    pub fn value(&mut self, setup: &Setup, nodes: u64) -> Line {
        let line = self.search(setup, &Survey::best(1), nodes).pop().unwrap_or_else(|| {
            let stuck = if setup.room() == 0 { Score::DRAW } else { Score::loss_in(2) };
            Line::unsearched(setup.board.size().center(), stuck)
        });
        Line { score: for_side(setup.to_move, line.score), ..line }
    }

    /// The best few moves at a glance.
    pub fn strong_moves(&mut self, setup: &Setup, survey: &Survey) -> Vec<Point> {
        let nodes = GLANCE_NODES * survey.lines as u64 / 2;
        self.search(setup, survey, nodes).iter().map(Line::first).collect()
    }

    fn strong_among(&mut self, position: &Position, open: &[Point], lines: usize) -> Vec<Point> {
        let barred = position.size().points().filter(|point| !open.contains(point)).collect();
        self.strong_moves(&position.into(), &Survey { lines, barred })
    }

    fn likeliest_last(&mut self, position: &Position, barred: PointSet) -> Vec<Point> {
        let (mut points, remoteness) = (open_points(position, barred), remoteness(position));
        let strong = self.strong_among(position, &points, FIRST_MOVES);
        points.shuffle(&mut self.engine.rng);
        points.sort_by_key(|point| {
            (!strong.contains(point), remoteness(*point).map(|far| far.max(2)))
        });
        points.reverse();
        points
    }

    /// Stones at random: some strong, some anywhere, and most near those on the board.
    fn draw(
        &mut self,
        mut position: Position,
        count: usize,
        barred: PointSet,
    ) -> Option<Vec<Point>> {
        let (size, mut stones) = (position.size(), Vec::new());
        while stones.len() < count {
            let (open, remoteness) = (open_points(&position, barred), remoteness(&position));
            let is_first = remoteness(size.center()).is_none();
            let is_strong = !is_first && self.engine.rng.random_bool(STRONG_SHARE);
            let is_far = is_first || self.engine.rng.random_bool(FAR_SHARE);
            let strong = if is_strong {
                self.strong_among(&position, &open, STRONG_MOVES)
            } else {
                Vec::new()
            };
            let is_apt = |point: &&Point| match (is_strong, is_far) {
                (true, _) => strong.contains(point),
                // An edge is often what makes an opening fair, but the rim itself leaves no game.
                (_, true) => [(point.column(), size.width()), (point.row(), size.height())]
                    .iter()
                    .all(|&(at, side)| (1..side - 1).contains(&at)),
                _ => remoteness(**point) <= Some(SPREAD),
            };
            let rng = &mut self.engine.rng;
            let point = *open.iter().filter(is_apt).choose(rng).or_else(|| open.choose(rng))?;
            position.play(point).ok()?;
            stones.push(point);
        }
        Some(stones)
    }
}
