//! A match's clocks, and how much of them a move may take.

use std::time::Duration;

/// The time that the rules of the match allow. `None` is unlimited.
///
/// ```
/// use std::time::Duration;
/// use cinque::Clock;
///
/// let sudden_death = Clock { left: Some(Duration::from_secs(10)), ..Clock::default() };
/// let with_increment = Clock { increment: Duration::from_secs(2), ..sudden_death };
/// assert!(sudden_death.deadline(200) < with_increment.deadline(200));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// For this move.
    pub turn: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What is added to that after each move.
    pub increment: Duration,
}

impl Clock {
    /// The longest that a search may run and still be in time, on a board with `empty_points`.
    pub fn deadline(self, empty_points: usize) -> Option<Duration> {
        // The margin is for pipes, the scheduler and the manager's own delays. On a busy machine,
        // a process often waits 20 ms for its turn.
        let [usual, least, most] = [14, 24, 250].map(Duration::from_millis);
        let in_turn =
            self.turn.map(|turn| turn.saturating_sub((turn / 25 + usual).clamp(least, most)));
        // The increment comes only after the move, so it can be spent only out of what is there.
        let in_game = (self.spendable(empty_points))
            .map(|spendable| spendable / 4 + self.increment.min(spendable / 2));
        in_turn.into_iter().chain(in_game).min()
    }

    /// What a move of ordinary difficulty deserves: a `share` of the game's clock, in 1024ths, and
    /// most of the increment. It takes more than that, as it finishes its iteration.
    pub(super) fn target(self, empty_points: usize, share: u32) -> Option<Duration> {
        let spendable = self.spendable(empty_points)?;
        Some(spendable / 1024 * share + self.increment.min(spendable / 2) / 4 * 3)
    }

    /// The game's clock, less the reserve.
    fn spendable(self, empty_points: usize) -> Option<Duration> {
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
    use crate::search::Parameters;

    const OVERHEAD: Duration = Duration::from_millis(2);

    fn target(clock: Clock, empty_points: usize) -> Option<Duration> {
        clock.target(empty_points, Parameters::default().time_share.unsigned_abs())
    }

    /// The milliseconds of each move of one side on 20x20, and those left at the end.
    fn game(
        [left, increment]: [u64; 2],
        spend: fn(Clock, usize) -> Option<Duration>,
    ) -> (Vec<u128>, u128) {
        let [mut left, increment] = [left, increment].map(Duration::from_millis);
        let moves = (1..=400).rev().step_by(2).map(|empty_points| {
            let used = spend(Clock { turn: None, left: Some(left), increment }, empty_points);
            left = left.checked_sub(used.unwrap() + OVERHEAD).expect("the clock ran out");
            left += increment;
            used.unwrap().as_millis()
        });
        (moves.collect(), left.as_millis())
    }

    #[test]
    fn the_game_clock_outlasts_a_full_board_of_slow_moves() {
        for clock in [[2000, 0], [2000, 10], [100, 1000], [60_000, 500]] {
            let (_, left) = game(clock, Clock::deadline);
            assert!(left < 200 + 2 * u128::from(clock[1]), "{left} ms of {clock:?} went unused");
        }
    }

    #[test]
    fn sudden_death_spends_most_where_games_are_decided_and_keeps_some_for_long_ones() {
        let (moves, _) = game([180_000, 0], target);
        let first_30: u128 = moves[..30].iter().sum();
        assert!(moves.iter().rev().is_sorted(), "{moves:?}");
        assert!((90_000..160_000).contains(&first_30) && moves[59] > 200, "{moves:?}");
    }

    #[test]
    fn an_increment_is_spent_as_it_comes() {
        let [plain, with_increment] = [0, 1000].map(|ms| game([10_000, ms], target));
        assert!(with_increment.0[0] > plain.0[0] + 500);
        assert!(with_increment.0.iter().all(|ms| (900..1500).contains(ms)), "{with_increment:?}");
        assert!(with_increment.1 < 10_000, "{} ms were hoarded", with_increment.1);
    }

    #[test]
    fn the_tighter_clock_sets_the_deadline() {
        let deadline = |turn: u64, left: u64, increment: u64| {
            let [turn, left, increment] = [turn, left, increment].map(Duration::from_millis);
            let clock = Clock { turn: Some(turn), left: Some(left), increment };
            clock.deadline(200).unwrap().as_millis()
        };
        assert_eq!(deadline(1000, 100_000, 5000), 946);
        assert_eq!(deadline(30, 100_000, 0), 6);
        assert_eq!([0, 100, u64::MAX].map(|ms| deadline(30_000, 1260, ms)), [250, 350, 750]);
        assert_eq!((deadline(0, 100_000, 0), deadline(1000, 0, 1000)), (0, 0));
        assert_eq!(Clock::default().deadline(200), None);
    }
}
