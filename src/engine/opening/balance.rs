//! The next few stones, chosen to bring a position's value near a target.
//!
//! Many ways to place them get a glance, and those nearest the target get ever longer searches.

use rand::prelude::*;

use crate::board::{Point, PointSet};
use crate::engine::{Clock, Engine, Limits, Line, Monitor, Score, Survey};
use crate::game::Position;
use crate::rules::Setup;

/// One pass over the candidates that are nearest the target.
struct Round {
    candidates: usize,
    nodes: u64,
    /// How far a longer search may well move a score of this round.
    doubt: i32,
}

const GLANCE: Round = Round { candidates: 256, nodes: 300, doubt: 200 };
const ROUNDS: [Round; 7] = [
    Round { candidates: 48, nodes: 1500, doubt: 150 },
    Round { candidates: 24, nodes: 6000, doubt: 110 },
    Round { candidates: 16, nodes: 25_000, doubt: 80 },
    Round { candidates: 12, nodes: 100_000, doubt: 55 },
    Round { candidates: 8, nodes: 400_000, doubt: 35 },
    Round { candidates: 6, nodes: 1_600_000, doubt: 20 },
    Round { candidates: 4, nodes: 6_400_000, doubt: 10 },
];
/// How far from a stone on the board a point counts as near.
const SPREAD: usize = 3;
/// The share of random stones that are strong moves, and of the rest those that may lie anywhere,
/// as only a wasted move gives up a large lead.
const STRONG_SHARE: f64 = 0.25;
const FAR_SHARE: f64 = 0.15;
/// How many of the best moves are tried, since only those help the side that is behind.
const STRONG_MOVES: usize = 3;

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

    /// Where the side to move may play without ending the game.
    fn open_points(&self, setup: &Setup) -> Vec<Point> {
        let wins = |point| setup.rule.wins(&setup.board, point, setup.to_move);
        setup.legal_points().filter(|&point| !self.barred.contains(point) && !wins(point)).collect()
    }
}

struct Candidate {
    stones: Vec<Point>,
    report: Line,
    /// The distance from the target.
    miss: i32,
    doubt: i32,
}

struct Balancer<'a> {
    engine: &'a mut Engine,
    setup: &'a Setup,
    balance: &'a Balance,
    limits: Limits,
    monitor: &'a mut dyn Monitor,
    nodes: u64,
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
        let (setup, limits) = (&position.playable().ok()?, share_of_game(&limits.started()));
        Balancer { engine: self, setup, balance, limits, monitor, nodes: 0 }.run()
    }
}

/// A search that runs to its deadline would take a quarter of the game's clock. This leaves it
/// what an ordinary move aims at.
pub(super) fn share_of_game(limits: &Limits) -> Limits {
    let clock = Clock { left: limits.clock.left.map(|left| left / 4), ..limits.clock };
    limits.clone().clock(clock)
}

impl Balancer<'_> {
    fn run(mut self) -> Option<Line> {
        let mut pool = self.glance();
        for round in &ROUNDS {
            if self.has_used(1.0) {
                break;
            }
            self.monitor.report(&[self.best(&pool)?]);
            pool.sort_by_key(|candidate| candidate.miss + candidate.doubt);
            // Those left behind must not return: in a lost position, a short search flatters them.
            pool.truncate(round.candidates);
            for candidate in &mut pool {
                let judged = self.judge(candidate.stones.clone(), round);
                // A search that was cut short has not earned the round's trust.
                if self.has_used(1.0) {
                    break;
                }
                *candidate = judged;
            }
        }
        self.best(&pool)
    }

    /// Tries every point for one stone, and a sample for more, with at most a third of the limits.
    fn glance(&mut self) -> Vec<Candidate> {
        let mut points = Vec::new();
        let mut tries = GLANCE.candidates;
        if self.balance.stones == 1 {
            points = self.balance.open_points(self.setup);
            points.shuffle(&mut self.engine.rng);
            let strong = self.strong_moves(self.setup);
            points.sort_by_key(|point| strong.contains(point));
            tries = points.len();
        }
        let mut pool = Vec::<Candidate>::new();
        for _ in 0..tries {
            let stones = points.pop().map(|point| vec![point]).or_else(|| self.draw());
            if let Some(stones) = stones.filter(|new| pool.iter().all(|old| old.stones != *new)) {
                pool.push(self.judge(stones, &GLANCE));
            }
            if self.has_used(1.0 / 3.0) {
                break;
            }
        }
        pool
    }

    /// Stones at random: some strong, some anywhere, and most near those on the board.
    fn draw(&mut self) -> Option<Vec<Point>> {
        let (mut setup, mut stones) = (self.setup.clone(), Vec::new());
        while stones.len() < self.balance.stones {
            let size = setup.board.size();
            let placed: Vec<Point> =
                size.points().filter(|&at| !setup.board.is_empty(at)).collect();
            let is_strong = !placed.is_empty() && self.engine.rng.random_bool(STRONG_SHARE);
            let is_far = placed.is_empty() || self.engine.rng.random_bool(FAR_SHARE);
            let strong = if is_strong { self.strong_moves(&setup) } else { Vec::new() };
            let is_apt = |point: &&Point| match (is_strong, is_far) {
                (true, _) => strong.contains(point),
                // An edge is often what makes an opening fair, but the rim itself leaves no game.
                (_, true) => [(point.column(), size.width()), (point.row(), size.height())]
                    .iter()
                    .all(|&(at, side)| (1..side - 1).contains(&at)),
                _ => placed.iter().any(|stone| stone.distance(**point) <= SPREAD),
            };
            let (open, rng) = (self.balance.open_points(&setup), &mut self.engine.rng);
            let point = *open.iter().filter(is_apt).choose(rng).or_else(|| open.choose(rng))?;
            setup = setup.after(point);
            stones.push(point);
        }
        Some(stones)
    }

    fn strong_moves(&mut self, setup: &Setup) -> Vec<Point> {
        let survey = Survey { lines: STRONG_MOVES, barred: self.balance.barred };
        self.search(setup, &survey, GLANCE.nodes).iter().map(|line| line.first()).collect()
    }

    fn judge(&mut self, stones: Vec<Point>, round: &Round) -> Candidate {
        let setup = stones.iter().fold(self.setup.clone(), |setup, &point| setup.after(point));
        let is_full = setup.board.empty_points().next().is_none();
        let stuck = if is_full { Score::DRAW } else { Score::loss_in(2) };
        let reply = self.search(&setup, &Survey::best(1), round.nodes).pop();
        let reply = reply.unwrap_or(Line::unsearched(stones[0], stuck));
        let score = if setup.to_move == self.setup.to_move { reply.score } else { -reply.score };
        let score = score.delayed(stones.len() as i32);
        Candidate {
            report: Line { moves: stones.clone(), score, ..reply },
            stones,
            miss: (score.points() - self.balance.target.points()).abs(),
            doubt: round.doubt,
        }
    }

    fn search(&mut self, setup: &Setup, survey: &Survey, nodes: u64) -> Vec<Line> {
        let left = self.limits.nodes.map_or(u64::MAX, |all| all.saturating_sub(self.nodes));
        let limits = self.limits.clone().nodes(nodes.min(left));
        let lines = self.engine.survey(setup, &limits, survey, &mut Unreported(self.monitor));
        self.nodes += lines.first().map_or(0, |line| line.nodes);
        lines
    }

    /// Whether this `share` of a limit is gone, or the monitor says to stop.
    fn has_used(&mut self, share: f64) -> bool {
        let deadline = self.limits.deadline(self.setup.board.size().area());
        let nodes = (self.nodes as f64 / share) as u64;
        self.limits.are_reached(nodes, deadline.map(|deadline| deadline.mul_f64(share)))
            || self.monitor.should_stop()
    }

    fn best(&self, pool: &[Candidate]) -> Option<Line> {
        let best = pool.iter().min_by_key(|candidate| candidate.miss + candidate.doubt)?;
        let elapsed = self.limits.elapsed();
        Some(Line { nodes: self.nodes, elapsed, ..best.report.clone() })
    }
}

/// Can stop a search, but hears nothing of its positions, which are not the caller's.
struct Unreported<'a>(&'a mut dyn Monitor);

impl Monitor for Unreported<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}
