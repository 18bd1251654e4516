use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine;

/// When a search ends: at the first of its limits, or when it has nothing left to learn.
///
/// The engine always finishes one ply, so it has a move however low the limits are. With one
/// thread and only node or depth limits, a new engine gives the same answer every time.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    depth: Option<usize>,
    stop: Option<Stop>,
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

    /// The limits that the engine keeps to by itself, for a search that starts now.
    pub(super) fn start(&self) -> engine::Limits {
        engine::Limits { nodes: self.nodes, depth: self.depth, ..engine::Limits::none() }
    }

    /// Whether one of the others is reached.
    pub(super) fn is_up(&self, start: Instant) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_pulled)
            || self.time.is_some_and(|time| start.elapsed() >= time)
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
