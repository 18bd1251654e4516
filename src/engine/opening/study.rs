//! Many searches on one budget, and the race in which they pick the best of many candidates.

use std::iter::successors;
use std::time::Duration;

use crate::board::Point;
use crate::engine::{Clock, Engine, Limits, Line, Monitor, Survey};
use crate::rules::Setup;

/// Ends a study when nothing else does.
const MOST_NODES: u64 = 40_000_000;
/// A longer deadline could overflow in arithmetic.
const LONGEST: Duration = Duration::from_secs(1 << 32);
/// The first search of a candidate, for each line that it needs.
pub const GLANCE_NODES: u64 = 250;
/// The part of a race that may go on first searches.
const GLANCE_SHARE: f64 = 0.3;
/// One candidate in so many goes on to the next round, and so many meet in the last.
const CULL: usize = 3;
const FINALISTS: usize = 4;

/// Stones to place, and what a search says of them.
#[derive(Clone)]
pub struct Candidate {
    /// Its moves are the stones.
    pub line: Line,
    /// The number of offers that suits them, where one is to be declared.
    pub number: Option<u8>,
    /// How far they fall short of the aim, in points.
    pub miss: i32,
}

pub struct Study<'a> {
    pub engine: &'a mut Engine,
    limits: Limits,
    monitor: &'a mut dyn Monitor,
    deadline: Option<Duration>,
    most_nodes: u64,
    nodes: u64,
    /// The share of the budget at which the task in hand must end.
    until: f64,
}

impl<'a> Study<'a> {
    pub fn new(
        engine: &'a mut Engine,
        setup: &Setup,
        limits: &Limits,
        monitor: &'a mut dyn Monitor,
    ) -> Self {
        // A search that runs to its deadline would take a quarter of the game's clock. This leaves
        // it what an ordinary move aims at.
        let clock = Clock { left: limits.clock.left.map(|left| left / 4), ..limits.clock };
        let deadline = limits.clone().clock(clock).deadline(setup.board.size().area());
        let (limits, most_nodes) = (limits.started().clock(Clock::default()), limits.nodes);
        let most_nodes = most_nodes.map_or(MOST_NODES, |nodes| nodes.min(MOST_NODES));
        Self { engine, limits, monitor, deadline, most_nodes, nodes: 0, until: 1.0 }
    }

    /// Runs `task` on a `share` of what is left for the task in hand.
    pub fn with_share<T>(&mut self, share: f64, task: impl FnOnce(&mut Self) -> T) -> T {
        let by_time = self.deadline.map_or(0.0, |all| self.limits.elapsed().div_duration_f64(all));
        let used = by_time.max(self.nodes as f64 / self.most_nodes as f64).min(self.until);
        let whole = std::mem::replace(&mut self.until, used);
        self.until += (whole - used) * share;
        let result = task(self);
        self.until = whole;
        result
    }

    /// The limits of the task in hand, whose nodes are counted from now.
    fn limits(&self) -> Limits {
        let nodes = ((self.most_nodes as f64 * self.until) as u64).saturating_sub(self.nodes);
        let mut limits = self.limits.clone().nodes(nodes);
        limits.time = self.deadline.map(|all| all.min(LONGEST).mul_f64(self.until));
        limits
    }

    fn is_over(&mut self) -> bool {
        let limits = self.limits();
        limits.are_reached(0, limits.time) || self.monitor.should_stop()
    }

    /// The nodes that the task in hand can still expect, at the speed so far.
    pub fn nodes_left(&self) -> u64 {
        let (limits, elapsed) = (self.limits(), self.limits.elapsed());
        let in_time = limits.time.filter(|_| self.nodes > 0).map(|time| {
            (time.saturating_sub(elapsed).div_duration_f64(elapsed) * self.nodes as f64) as u64
        });
        limits.nodes.into_iter().chain(in_time).min().unwrap_or(u64::MAX)
    }

    pub fn search(&mut self, setup: &Setup, survey: &Survey, nodes: u64) -> Vec<Line> {
        let mut limits = self.limits();
        limits.nodes = limits.nodes.map(|left| left.min(nodes));
        let lines = self.engine.survey(setup, &limits, survey, &mut Unreported(self.monitor));
        self.nodes += lines.iter().map(Line::nodes).max().unwrap_or(0);
        lines
    }

    /// `line` with the nodes and the time of the whole study.
    pub fn report(&self, line: Line) -> Line {
        Line { nodes: self.nodes, elapsed: self.limits.elapsed(), ..line }
    }

    /// The candidate that misses least. Those that `draw` supplies get a glance of so many nodes,
    /// and then fewer and fewer get longer and longer searches. Among equals, the first wins.
    /// The `least` number are looked at however little time there is.
    pub fn race(
        &mut self,
        mut draw: impl FnMut(&mut Self) -> Option<Vec<Point>>,
        (glance, least): (u64, usize),
        judge: impl Fn(&mut Self, Vec<Point>, u64) -> Candidate,
    ) -> Option<Candidate> {
        let mut pool = Vec::<Candidate>::new();
        self.with_share(GLANCE_SHARE, |study| {
            while let Some(stones) = draw(study) {
                if pool.iter().all(|old| old.line.moves != stones) {
                    let candidate = judge(study, stones, glance);
                    // A search that was cut short would not compare with the others.
                    let is_over = study.is_over();
                    pool.extend((!is_over || pool.len() < least).then_some(candidate));
                    if is_over && pool.len() >= least {
                        break;
                    }
                }
            }
        });
        loop {
            pool.sort_by_key(|candidate| candidate.miss);
            let best = pool.first()?.clone();
            // Those left behind must not return: in a lost position, a short search flatters them.
            pool.truncate((pool.len() / CULL).max(FINALISTS));
            let sizes = successors(Some(pool.len()), |&n| (n > FINALISTS).then_some(n / CULL));
            let rounds = sizes.count();
            let searches = (pool.len() * rounds) as u64;
            // A little is kept back, so that the last search of the last round is not cut short.
            let nodes = self.nodes_left() / 10 * 9 / searches;
            self.monitor.report(&[self.report(best.line.clone())]);
            let mut judged = Vec::new();
            for candidate in &pool {
                let again = judge(self, candidate.line.moves.clone(), nodes.max(glance));
                if self.is_over() {
                    return judged.into_iter().min_by_key(|it: &Candidate| it.miss).or(Some(best));
                }
                judged.push(again);
            }
            if rounds == 1 {
                return judged.into_iter().min_by_key(|candidate| candidate.miss);
            }
            pool = judged;
        }
    }
}

/// Can stop a search, but hears nothing of its positions, which are not the caller's.
struct Unreported<'a>(&'a mut dyn Monitor);

impl Monitor for Unreported<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}
