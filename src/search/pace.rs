//! How much of its target time a move deserves, by how its search has gone.

use crate::board::Point;

/// A change of score beyond this says no more.
const MOST_SWING: i32 = 100;

pub struct Pace {
    /// The nodes below each of the root's moves, in all iterations.
    nodes: Box<[u64; Point::COUNT]>,
    /// How many iterations running have kept the best move.
    steady_iterations: u32,
}

impl Pace {
    pub fn new() -> Self {
        Self { nodes: bytemuck::zeroed_box(), steady_iterations: 0 }
    }

    pub fn spend(&mut self, point: Point, nodes: u64) {
        self.nodes[point.index()] += nodes;
    }

    /// Takes in an iteration that went from the move `before` to `best`, and raised the score by
    /// `swing`. Returns the multiple of the target after which to begin no other.
    pub fn after_iteration(&mut self, [before, best]: [Point; 2], swing: i32) -> f64 {
        self.steady_iterations = if best == before { self.steady_iterations + 1 } else { 0 };
        let doubt = 0.55 + 0.9 / (1.0 + f64::from(self.steady_iterations) / 2.0);
        // Other moves take many nodes only if they are hard to refute.
        let share = self.nodes[best.index()] as f64 / self.nodes.iter().sum::<u64>().max(1) as f64;
        let rivalry = 1.25 * (0.5 - share);
        let swing = f64::from(swing.clamp(-MOST_SWING, MOST_SWING));
        let unrest = if swing < 0.0 { -swing / 90.0 } else { swing / 210.0 };
        doubt * (rivalry + unrest).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEST: Point = Point::at(7, 7);
    const RIVAL: Point = Point::at(8, 8);

    /// After five steady iterations, in which the best move had `percent` of the nodes.
    fn deserved(percent: u64, before: Point, swing: i32) -> f64 {
        let mut pace = Pace::new();
        pace.spend(BEST, percent);
        pace.spend(RIVAL, 100 - percent);
        for _ in 0..5 {
            pace.after_iteration([BEST, BEST], 0);
        }
        pace.after_iteration([before, BEST], swing)
    }

    #[test]
    fn a_clear_move_saves_time_for_those_with_rivals_or_a_moving_score() {
        let clear = deserved(90, BEST, 0);
        assert!(clear < 0.5, "{clear}");
        assert!(deserved(30, BEST, 0) > 2.0 * clear && deserved(90, RIVAL, 0) > 1.5 * clear);
        let by_swing = [0, 80, -80].map(|swing| deserved(90, BEST, swing));
        assert!(by_swing.is_sorted_by(|a, b| a < b), "{by_swing:?}");
        assert_eq!(deserved(90, BEST, -30_000), deserved(90, BEST, -MOST_SWING));
    }
}
