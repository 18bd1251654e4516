//! When a search ends.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::Clock;

pub(super) const MAX_DEPTH: usize = 100;

/// When a search ends: at the first of its limits, or when it has nothing left to learn.
///
/// The engine always finishes one ply, so it has a move however low the limits are. With one
/// thread and only node or depth limits, a new engine gives the same answer every time.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Clock,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<usize>,
    stop: Option<Stop>,
    start: Option<Instant>,
}

impl Limits {
    /// No limits at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends a search this long after it starts. It keeps no margin for a game's clock.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Has the engine share out a match's time by itself, and keep a margin for delays.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Counts the time from `start`, and not from the start of the search.
    pub fn since(self, start: Instant) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Ends a search soon after it has entered so many positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends the engine's search after this iteration. The solver has no depth, and ignores it.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Ends a search when `stop`, or any clone of it, is pulled.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// The same limits, with no more than so many `nodes`.
    pub(crate) fn within(&self, nodes: u64) -> Self {
        self.clone().nodes(self.nodes.map_or(nodes, |most| most.min(nodes)))
    }

    /// The same limits, with their time running.
    pub(crate) fn started(&self) -> Self {
        self.clone().since(self.start.unwrap_or_else(Instant::now))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.map_or(Duration::ZERO, |start| start.elapsed())
    }

    /// The longest that a search may run, on a board with `empty_points`.
    pub(crate) fn deadline(&self, empty_points: usize) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.deadline(empty_points)).min()
    }

    /// Whether a search that has used so many `nodes`, and has this `deadline`, must end.
    pub(crate) fn are_reached(&self, nodes: u64, deadline: Option<Duration>) -> bool {
        self.nodes.is_some_and(|most| nodes >= most)
            || deadline.is_some_and(|deadline| self.elapsed() >= deadline)
            || self.stop.as_ref().is_some_and(Stop::is_pulled)
    }

    pub(super) fn iterations(&self) -> RangeInclusive<usize> {
        1..=self.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }
}

/// A handle that ends searches from any thread. Once pulled, it stays so.
///
/// ```
/// use cinque::{Engine, Limits, Position, Rule, Stop};
///
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 i9")?;
/// let stop = Stop::new();
/// let limits = Limits::new().stop(&stop);
/// let search = std::thread::spawn(move || Engine::new().search(&position, &limits));
///
/// stop.pull();
/// assert!(search.join().unwrap()?.depth() >= 1);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A handle that has not been pulled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has every search that was given this handle return its result so far.
    pub fn pull(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether this handle or a clone of it has been pulled.
    pub fn is_pulled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A handle that is pulled by raising `flag`, as a signal handler can.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
