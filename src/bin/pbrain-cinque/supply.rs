//! Keeps the engine's table and threads to what the settings ask, without making a move late.

use std::time::{Duration, Instant};

use cinque::{Engine, Resources};

/// The system takes a few milliseconds to get back this much of a table that has been used.
const STEP_BYTES: usize = 16 << 20;

/// What the settings ask for.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub resources: Resources,
    /// The largest table that `max_memory` allows.
    pub most_table_bytes: usize,
}

impl Demand {
    /// Gives `engine` its resources for a move. An old table gets a quarter of the time before the
    /// `deadline` to go, and what remains of it serves this move.
    pub fn supply_in_time(self, engine: &mut Engine, start: Instant, deadline: Option<Duration>) {
        self.supply(engine, || deadline.is_some_and(|deadline| start.elapsed() >= deadline / 4));
    }

    /// Gives `engine` its resources, or when it `must_hurry`, any table within the limit on memory.
    pub fn supply(self, engine: &mut Engine, must_hurry: impl Fn() -> bool) {
        let (wanted, mut held) = (self.resources.table_bytes, engine.resources().table_bytes);
        let kept = if wanted <= held { wanted } else { 0 };
        while held - kept > STEP_BYTES {
            if held <= self.most_table_bytes && must_hurry() {
                return engine.set_resources(Resources { table_bytes: held, ..self.resources });
            }
            held -= STEP_BYTES;
            engine.set_table_bytes(held);
        }
        engine.set_resources(self.resources);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The megabytes of a table of 1024, when the `wanted` and the `most` have been asked for.
    fn supplied(wanted: usize, most: usize, deadline: Option<Duration>) -> usize {
        let resources = |megabytes: usize| Resources { table_bytes: megabytes << 20, threads: 1 };
        let mut engine = Engine::with_resources(resources(1024));
        let demand = Demand { resources: resources(wanted), most_table_bytes: most << 20 };
        demand.supply_in_time(&mut engine, Instant::now(), deadline);
        engine.resources().table_bytes >> 20
    }

    #[test]
    fn a_large_table_waits_for_time_to_go_unless_it_breaks_the_limit() {
        for wanted in [1, 100, 1024, 1500] {
            assert_eq!(supplied(wanted, 2000, None), wanted);
            assert_eq!(supplied(wanted, 2000, Some(Duration::ZERO)), 1024);
        }
        assert_eq!(supplied(10, 320, Some(Duration::ZERO)), 320);
        assert_eq!(supplied(10, 10, Some(Duration::ZERO)), 10);
    }
}
