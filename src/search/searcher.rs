//! One thread's state. Everything is allocated here, before the search starts.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::correction::{Clues, Corrections};
use super::history::History;
use super::pace::Pace;
use super::team::Team;
use super::{Limits, Monitor, Parameters, Search, Table};
use crate::board::{Point, PointSet};
use crate::eval::{Evaluator, Score};
use crate::position::{FastPosition, MAX_PLY, Variant};
use crate::rules::Setup;
use crate::threats::Vcf;

/// The nodes between looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 256;

/// What a node leaves for its parent and its children.
#[derive(Clone, Default)]
pub struct Level {
    /// The main line from this node on.
    pub line: ArrayVec<Point, MAX_PLY>,
    pub value: Option<Score>,
    /// The opponent threatens nothing.
    pub is_calm: bool,
    /// The root has none.
    pub clues: Option<Clues>,
}

/// Decides when a thread stops.
pub struct Watch<'a> {
    pub team: &'a Team,
    pub limits: &'a Limits,
    pub deadline: Option<Duration>,
    /// Only the leading thread has one, and only it checks the limits.
    pub monitor: Option<&'a mut dyn Monitor>,
    /// This thread's nodes at the last poll.
    polled_at: u64,
    /// False until there is a searched move to play.
    pub may_stop: bool,
    /// A limit on nodes does not end the search before the total is this.
    pub least_nodes: u64,
    /// The iteration to give up once another thread has finished it.
    iteration: Option<usize>,
    /// The whole search has ended.
    is_over: bool,
    /// The search or the iteration has ended.
    pub stopped: bool,
}

impl Watch<'_> {
    /// Whether to stop, given this thread's `nodes` so far.
    #[inline(always)]
    pub fn check(&mut self, nodes: u64) -> bool {
        if nodes - self.polled_at >= POLL_INTERVAL {
            self.poll(nodes);
        }
        self.stopped
    }

    /// Adds this thread's new nodes to the total, returns that, and looks at the limits.
    #[cold]
    pub fn poll(&mut self, nodes: u64) -> u64 {
        let new = nodes - std::mem::replace(&mut self.polled_at, nodes);
        let total = self.team.nodes.fetch_add(new, Relaxed) + new;
        self.is_over |= match &mut self.monitor {
            None => self.team.stop.load(Relaxed),
            Some(_) if !self.may_stop => false,
            Some(monitor) => {
                let counted = if total < self.least_nodes { 0 } else { total };
                self.limits.are_reached(counted, self.deadline) || monitor.should_stop()
            }
        };
        self.race(self.iteration);
        total
    }

    /// Enters an iteration that other threads may finish first, or leaves it.
    pub fn race(&mut self, iteration: Option<usize>) {
        self.iteration = iteration;
        self.stopped = self.is_over || iteration.is_some_and(|it| self.team.has_finished(it));
    }
}

pub struct Searcher<'a, V> {
    /// The root.
    pub setup: &'a Setup,
    pub position: FastPosition<V>,
    pub evaluator: Evaluator,
    pub vcf: &'a mut Vcf,
    pub table: &'a Table,
    pub corrections: &'a Corrections,
    pub parameters: Parameters,
    pub watch: Watch<'a>,
    pub levels: Vec<Level>,
    pub history: History,
    pub pace: Pace,
    /// The positions entered outside VCF searches.
    pub nodes: u64,
    pub longest: usize,
    /// The stones that may be placed from the root on, before the game is drawn.
    pub room: usize,
    /// The root move to play if the search stops now, and its score.
    pub choice: Option<(Point, Score)>,
    /// The root moves to leave out, and one to try ahead of the table's.
    pub barred: PointSet,
    pub first_at_root: Option<Point>,
}

impl<'a, V: Variant> Searcher<'a, V> {
    pub(super) fn new(
        search: &'a Search,
        team: &'a Team,
        vcf: &'a mut Vcf,
        monitor: Option<&'a mut dyn Monitor>,
    ) -> Self {
        let position = FastPosition::new(search.setup, search.kernels);
        let limits = search.limits;
        let deadline = limits.deadline(position.empty_points().iter().count());
        vcf.nodes = 0;
        Self {
            evaluator: Evaluator::new(&search.style.network, &position),
            setup: search.setup,
            position,
            vcf,
            table: search.table,
            corrections: search.corrections,
            parameters: search.style.parameters,
            watch: Watch {
                team,
                limits,
                deadline,
                monitor,
                polled_at: 0,
                may_stop: false,
                least_nodes: 0,
                iteration: None,
                is_over: false,
                stopped: false,
            },
            levels: vec![Level::default(); MAX_PLY + 2],
            history: History::new(search.style.parameters),
            pace: Pace::new(),
            nodes: 0,
            longest: 0,
            room: search.setup.room(),
            choice: None,
            barred: PointSet::default(),
            first_at_root: None,
        }
    }

    /// All the positions that this thread has entered.
    pub fn all_nodes(&self) -> u64 {
        self.nodes + self.vcf.nodes
    }

    /// What a move of ordinary difficulty deserves of the game's clock.
    pub fn target_time(&self) -> Option<Duration> {
        let share = self.parameters.time_share.unsigned_abs();
        self.watch.limits.clock.target(self.position.empty_points().iter().count(), share)
    }

    /// The points that searches have found the static value to be short of, after the same moves.
    pub fn correction(&self) -> i32 {
        self.levels[self.position.ply()].clues.map_or(0, |clues| self.corrections.of(clues))
    }

    /// Makes `point`, followed by the child's line, the main line of the current node.
    pub fn extend_line(&mut self, point: Point) {
        let [level, child, ..] = &mut self.levels[self.position.ply()..] else { return };
        level.line.clear();
        level.line.push(point);
        level.line.extend(child.line.iter().copied());
    }
}
