//! What a review may spend, and how much of that is gone.

use std::time::Duration;

use web_time::Instant;

use crate::engine::Limits;

/// What a review may spend on a whole game. However little that is, each move gets a short search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// So many positions entered.
    Nodes(u64),
    /// So much time.
    Time(Duration),
}

impl Budget {
    /// The nodes that a move usually gets.
    pub const NODES_A_MOVE: u64 = 400_000;

    /// The usual budget for a game of so many `moves`.
    pub fn usual(moves: usize) -> Self {
        Self::Nodes(Self::NODES_A_MOVE * moves as u64)
    }
}

/// How far a review has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The number of the move under study.
    pub number: usize,
    /// The part of the budget that is spent, from 0 to 1.
    pub spent: f64,
}

/// Told of a review's progress many times a second. Returns whether to hurry to an end.
pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> bool;

/// Only for turning a slice of time into the prover's shares of it.
const NODES_A_SECOND: f64 = 1e6;

/// Measures in parts of a budget.
pub struct Meter {
    budget: Budget,
    start: Instant,
    pub nodes: u64,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, start: Instant::now(), nodes: 0 }
    }

    pub fn spent(&self) -> f64 {
        let spent = match self.budget {
            Budget::Nodes(nodes) => self.nodes as f64 / nodes as f64,
            Budget::Time(time) => self.start.elapsed().div_duration_f64(time),
        };
        // Of an empty budget, nothing is left.
        if spent < 1.0 { spent } else { 1.0 }
    }

    /// About the nodes that a `part` buys.
    pub fn nodes_in(&self, part: f64) -> u64 {
        let all = match self.budget {
            Budget::Nodes(nodes) => nodes as f64,
            Budget::Time(time) => time.as_secs_f64() * NODES_A_SECOND,
        };
        (all * part) as u64
    }

    pub fn limits(&self, part: f64) -> Limits {
        match self.budget {
            Budget::Nodes(_) => Limits::new().nodes(self.nodes_in(part)),
            Budget::Time(time) => Limits::new().time(time.mul_f64(part.max(0.0))),
        }
    }
}
