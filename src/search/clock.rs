//! A match's clocks, and how much of them a move may take.

use std::time::Duration;

/// The time that the rules of the match allow. `None` is unlimited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// For this move.
    pub turn: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
}

impl Clock {
    /// The longest that a search may run and still be in time, on a board with `empty_points`.
    pub fn deadline(self, empty_points: usize) -> Option<Duration> {
        // The margin is for pipes, the scheduler and the manager's own delays. On a busy machine,
        // a process often waits 20 ms for its turn.
        let [usual, least, most] = [14, 24, 250].map(Duration::from_millis);
        let in_turn =
            self.turn.map(|turn| turn.saturating_sub((turn / 25 + usual).clamp(least, most)));
        let in_game = self.spendable(empty_points).map(|spendable| spendable / 4);
        in_turn.into_iter().chain(in_game).min()
    }

    /// The game's clock, less the reserve.
    pub(super) fn spendable(self, empty_points: usize) -> Option<Duration> {
        self.left.map(|left| left.saturating_sub(Self::reserve(empty_points)))
    }

    /// Enough time to fill the board with instant moves.
    pub fn reserve(empty_points: usize) -> Duration {
        Duration::from_millis(60 + empty_points as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_clock_outlasts_a_full_board_of_slow_moves() {
        let (mut left, overhead) = (Duration::from_secs(2), Duration::from_millis(2));
        for empty_points in (1..=400).rev().step_by(2) {
            let used = Clock { turn: None, left: Some(left) }.deadline(empty_points).unwrap();
            left = left.checked_sub(used + overhead).expect("the clock ran out");
        }
        assert!(left < Duration::from_millis(200), "{left:?} went unused");
    }

    #[test]
    fn the_tighter_clock_sets_the_deadline() {
        let deadline = |turn: u64, left: u64| {
            let [turn, left] = [turn, left].map(|ms| Some(Duration::from_millis(ms)));
            Clock { turn, left }.deadline(200).unwrap().as_millis()
        };
        assert_eq!(deadline(1000, 100_000), 946);
        assert_eq!(deadline(30, 100_000), 6);
        assert_eq!(deadline(30_000, 1260), 250);
        assert_eq!((deadline(0, 100_000), deadline(1000, 0)), (0, 0));
        assert_eq!(Clock::default().deadline(200), None);
    }
}
