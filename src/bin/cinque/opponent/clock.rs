//! A brain's clocks in one game, and how much lateness is forgiven.

use std::time::Duration;

use super::{Fault, Terms};

/// The lateness that [`Grace::Budget`] forgives in a game, and once more in its first move.
const BUDGET: Duration = Duration::from_secs(1);
/// A move that is late by no more than this and a tenth of its clock is put down to the machine.
const JITTER: Duration = Duration::from_millis(20);
/// So many late moves among the last [`RECENT_MOVES`] are a habit.
const HABIT: u32 = 3;
const RECENT_MOVES: u32 = 5;

/// Both kinds allow the first move more, as many brains set up then.
#[derive(Clone, Copy, Debug)]
pub enum Grace {
    /// Forgives a hiccup, but not a habit.
    Budget,
    /// Every move may be this late, and the first twice this.
    EachMove(Duration),
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    move_time: Duration,
    left: Option<Duration>,
    increment: Duration,
    grace: Grace,
    /// How far it has gone beyond the match clock.
    overdraft: Duration,
    budget: Duration,
    /// A bit for each move that was late, the latest lowest.
    late_moves: u32,
}

impl Clock {
    pub fn new(terms: &Terms) -> Self {
        Self {
            move_time: terms.move_time,
            left: terms.match_time,
            increment: terms.increment,
            grace: terms.grace,
            overdraft: Duration::ZERO,
            budget: BUDGET,
            late_moves: 0,
        }
    }

    /// The time on the match clock.
    pub fn left(&self) -> Option<Duration> {
        self.left
    }

    /// What both clocks allow the next move.
    pub fn allowance(&self) -> Duration {
        self.left.map_or(self.move_time, |left| left.min(self.move_time))
    }

    fn tolerance(&self) -> Duration {
        self.allowance() / 10 + JITTER
    }

    /// The time after which the next move loses.
    pub(super) fn limit(&self, is_first: bool) -> Duration {
        match self.grace {
            Grace::Budget => {
                self.allowance() + self.tolerance().max(self.budget) + BUDGET * u32::from(is_first)
            }
            Grace::EachMove(grace) => {
                let grace = if is_first { grace * 2 } else { grace };
                let left = self.left.map(|left| (left + grace).saturating_sub(self.overdraft));
                left.unwrap_or(Duration::MAX).min(self.move_time + grace)
            }
        }
    }

    /// Runs the match clock for a move.
    pub fn spend(&mut self, time: Duration) {
        if let Some(left) = &mut self.left {
            self.overdraft += time.saturating_sub(*left);
            *left = left.saturating_sub(time) + self.increment;
        }
    }

    /// Like [`Self::spend`], for a move that came within its [limit](Self::limit) but may be late.
    pub(super) fn judge(&mut self, time: Duration, is_first: bool) -> Result<(), Fault> {
        let allowance = self.allowance();
        let is_late = time > allowance + self.tolerance();
        self.late_moves = (self.late_moves << 1 | u32::from(is_late)) % (1 << RECENT_MOVES);
        if is_late {
            let lateness = (time - allowance).saturating_sub(BUDGET * u32::from(is_first));
            self.budget = self.budget.saturating_sub(lateness);
        }
        self.spend(time);
        if matches!(self.grace, Grace::Budget) && self.late_moves.count_ones() >= HABIT {
            let (time, allowance) = (time.as_millis(), allowance.as_millis());
            return Err(Fault::Late(format!(
                "late in {HABIT} moves of {RECENT_MOVES}, of which the last took {time} ms of {allowance}"
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use cinque::{Rule, Size};

    use super::*;

    fn terms(move_time: u64) -> Terms {
        let move_time = Duration::from_millis(move_time);
        let terms = Terms::new(Rule::Freestyle, Size::USUAL, move_time, Duration::ZERO);
        Terms { grace: Grace::Budget, ..terms }
    }

    /// The number of the move that loses on time.
    fn losing_move(terms: &Terms, times: &[u64]) -> Option<usize> {
        let mut clock = Clock::new(terms);
        let mut loses = |&(number, &ms): &(usize, &u64)| {
            let time = Duration::from_millis(ms);
            time > clock.limit(number == 1) || clock.judge(time, number == 1).is_err()
        };
        (1..).zip(times).find(&mut loses).map(|(number, _)| number)
    }

    #[test]
    fn a_hiccup_is_forgiven_and_a_habit_is_not() {
        assert_eq!(losing_move(&terms(200), &[1100, 190, 190, 1100, 190, 190]), None);
        assert_eq!(losing_move(&terms(200), &[230; 100]), None);
        assert_eq!(losing_move(&terms(200), &[900; 9]), Some(3));
        assert_eq!(losing_move(&terms(25), &[60; 9]), Some(3));
        assert_eq!(losing_move(&terms(200), &[0, 900, 0, 0, 0, 0, 900]), Some(7));
    }

    #[test]
    fn a_given_grace_holds_for_every_move() {
        let terms = Terms { grace: Grace::EachMove(BUDGET), ..terms(200) };
        assert_eq!(losing_move(&terms, &[2200, 1200, 1200, 1200, 1201]), Some(5));
        let terms = Terms { match_time: Some(BUDGET), ..terms };
        assert_eq!(losing_move(&terms, &[900, 900, 200, 1]), Some(4));
    }

    #[test]
    fn an_increment_keeps_the_match_clock_going() {
        let terms = Terms { match_time: Some(BUDGET), ..terms(1000) };
        assert_eq!(losing_move(&terms, &[100; 99]), Some(13));
        let terms = Terms { increment: Duration::from_millis(100), ..terms };
        assert_eq!(losing_move(&terms, &[100; 99]), None);
        assert_eq!(losing_move(&terms, &[900, 1000, 100, 100, 100, 100]), None);
    }
}
