use std::fmt;
use std::time::Instant;

use super::{Error, Limits, Point, Position};
use crate::engine::{self, Monitor, Report, Resources, Survey};
use crate::review::{self, best_lines};

/// The search, with its threads and the table that it keeps from one call to the next.
///
/// ```
/// use cinque::{Engine, Limits, Position, Rule};
///
/// // Black has four in a row, which white has closed at one end.
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 g8 i8 a1 j8 a15 k8")?;
/// let line = Engine::new().search(&position, &Limits::new().nodes(10_000))?;
/// assert_eq!(line.first().to_string(), "l8");
/// # Ok::<(), cinque::Error>(())
/// ```
pub struct Engine {
    inner: engine::Engine,
    resources: Resources,
}

impl Engine {
    /// An engine with one thread and a small table.
    pub fn new() -> Self {
        let resources = Resources::default();
        Self { inner: engine::Engine::new(resources, 0), resources }
    }

    /// Searches on so many threads, the caller's included: at least 1 and at most 256.
    pub fn set_threads(&mut self, threads: usize) {
        self.resources.threads = threads.clamp(1, Resources::MAX_THREADS);
        self.inner.set_resources(self.resources);
    }

    /// Gives the table so many bytes, or as many as can be had. At a new size, it starts empty.
    /// The search for long wins takes up to as much again, and 32 MiB at most.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        self.resources.table_bytes = bytes;
        self.inner.set_resources(self.resources);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.inner.new_game();
    }

    /// The move to play. Fails if the game is over.
    ///
    /// A forced move, or either side's first, is returned at once, and its score then says little.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<Line, Error> {
        let (setup, own) = (position.setup()?, limits.start());
        let mut watch = Watch { limits, start: own.start, progress: &mut |_| {} };
        let report = self.inner.think(&setup, &own, &mut watch).expect("a move is legal");
        Ok(Line::wrap(&report))
    }

    /// The best `count` moves, best first, and at least one. Fails if the game is over.
    ///
    /// Moves that ignore a threat are left out. `progress` is given the lines so far as the search
    /// deepens.
    ///
    /// ```
    /// use cinque::{Engine, Limits, Position, Rule};
    ///
    /// // Black has an open three, and wins at either end.
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 a1 i8 a15 j8 o1")?;
    /// let show = |lines: &[cinque::Line]| println!("{:?}", lines[0].moves());
    /// let lines = Engine::new().analyze(&position, 2, &Limits::new().depth(4), show)?;
    /// assert_eq!(lines.len(), 2);
    /// for line in lines {
    ///     assert!(line.score().is_win());
    ///     assert_eq!((line.score().plies(), line.moves().len()), (Some(3), 3));
    /// }
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn analyze(
        &mut self,
        position: &Position,
        count: usize,
        limits: &Limits,
        mut progress: impl FnMut(&[Line]),
    ) -> Result<Vec<Line>, Error> {
        position.setup()?;
        let (own, survey) = (limits.start(), Survey::best(count.max(1)));
        let mut watch = Watch { limits, start: own.start, progress: &mut progress };
        let reports = best_lines(&mut self.inner, &position.0, &own, &survey, &mut watch);
        Ok(reports.iter().map(Line::wrap).collect())
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("resources", &self.resources).finish_non_exhaustive()
    }
}

struct Watch<'a> {
    limits: &'a Limits,
    start: Instant,
    progress: &'a mut dyn FnMut(&[Line]),
}

impl Monitor for Watch<'_> {
    fn report_lines(&mut self, lines: &[Report]) {
        if !lines.is_empty() {
            (self.progress)(&lines.iter().map(Line::wrap).collect::<Vec<_>>());
        }
    }

    fn should_stop(&mut self) -> bool {
        self.limits.is_up(self.start)
    }
}

/// A move, the play that is expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    moves: Vec<Point>,
    score: Score,
    depth: usize,
    nodes: u64,
}

impl Line {
    fn wrap(report: &Report) -> Self {
        let moves = review::Line::from(report).moves.into_iter().map(Point).collect();
        Self { moves, score: Score(report.score), depth: report.depth, nodes: report.nodes }
    }

    /// The move itself.
    pub fn first(&self) -> Point {
        self.moves[0]
    }

    /// The move, and those of both sides after it. They may stop short of a proved five.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The move's worth to the side that plays it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The iteration that the search had reached.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The positions that the whole search had entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A proved result or an estimate. The greater score is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(engine::Score);

impl Score {
    /// Whether a win is proved.
    pub fn is_win(self) -> bool {
        self.0.is_win()
    }

    /// Whether a loss is proved.
    pub fn is_loss(self) -> bool {
        self.0.is_loss()
    }

    /// For a proved result, the most moves of both sides until the five. Fewer may do.
    pub fn plies(self) -> Option<usize> {
        self.0.plies()
    }

    /// The chances of winning, with a draw as half. Only a proof gives 0 or 1.
    pub fn chances(self) -> f64 {
        self.0.chances()
    }
}
