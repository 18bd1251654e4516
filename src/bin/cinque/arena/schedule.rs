//! The order of games. Folders store games by number, so it must never change.
//!
//! Each round has one opening, from which every pairing plays a pair of games with colours
//! swapped. An event that stops early has therefore treated all engines alike.

use super::Event;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: usize,
    pub round: usize,
    /// The same for both games of a pair, from 0.
    pub pair: usize,
    /// Black's and white's places in the event's list; in Swap2, the opener's and the chooser's.
    pub engines: [usize; 2],
}

impl Event {
    pub fn pairings(&self) -> usize {
        let others = self.engines.len() - 1;
        if self.gauntlet { others } else { others * (others + 1) / 2 }
    }

    /// The number of games in all shards together.
    pub fn total_games(&self) -> usize {
        self.games * self.pairings()
    }

    pub fn rounds(&self) -> usize {
        self.games.div_ceil(2)
    }

    /// The game with a number from 1 to [`Self::total_games`].
    pub fn fixture(&self, number: usize) -> Fixture {
        let index = number - 1;
        // With an odd number of games, the last round has only the first game of each pair.
        let in_full_rounds = self.games / 2 * 2 * self.pairings();
        let (pair, swapped) = match index.checked_sub(in_full_rounds) {
            None => (index / 2, index % 2 == 1),
            Some(beyond) => (in_full_rounds / 2 + beyond, false),
        };
        let (mut first, mut skipped) = (0, pair % self.pairings());
        while let Some(rest) = skipped.checked_sub(self.engines.len() - 1 - first) {
            (first, skipped) = (first + 1, rest);
        }
        let second = first + 1 + skipped;
        let engines = if swapped { [second, first] } else { [first, second] };
        Fixture { number, round: pair / self.pairings(), pair, engines }
    }

    /// This shard's games, in order.
    pub fn schedule(&self) -> impl Iterator<Item = Fixture> {
        let all = (1..=self.total_games()).map(|number| self.fixture(number));
        all.filter(|fixture| fixture.pair % self.shard.count == self.shard.first - 1)
    }
}
