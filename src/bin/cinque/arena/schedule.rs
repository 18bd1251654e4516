//! The order of games. Folders store games by number, so it must never change.
//!
//! In each round every pairing plays a pair of games from one opening, with colours swapped. An
//! event that stops early has therefore treated all engines alike. The games that an event gains,
//! when it is extended or an engine joins, follow all that it had.

use std::ops::Range;

use super::Event;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: usize,
    /// Which game between these two engines it is, from 0.
    pub leg: usize,
    /// The same for both games of a pair, and spread evenly over the shards.
    pub pair: usize,
    /// Black's and white's places in the event's list; under an opening rule, the opener's and the chooser's.
    pub engines: [usize; 2],
}

impl Fixture {
    pub fn round(self) -> usize {
        self.leg / 2
    }
}

#[derive(Clone)]
struct Pairing {
    engines: [usize; 2],
    /// The pairings that joined the event with this one.
    cohort: Range<usize>,
}

/// Some pairings take turns, each playing `stride` legs, until all have played the `legs`.
#[derive(Clone)]
struct Block {
    pairings: Range<usize>,
    legs: Range<usize>,
    stride: usize,
}

impl Block {
    fn games(&self) -> usize {
        self.pairings.len() * self.legs.len()
    }
}

#[derive(Clone, Default)]
pub struct Schedule {
    pairings: Vec<Pairing>,
    blocks: Vec<Block>,
}

impl Schedule {
    /// For an event that has passed its [check](Event::check).
    pub fn of(event: &Event) -> Self {
        let (mut schedule, mut engines, mut games) = (Self::default(), 0, 0);
        for stage in event.stages() {
            let leaders = if event.gauntlet { 1 } else { stage.engines };
            let opponents = |i: usize| ((i + 1).max(engines)..stage.engines).map(move |j| [i, j]);
            let new: Vec<_> = (0..leaders).flat_map(opponents).collect();
            let cohort = schedule.pairings.len()..schedule.pairings.len() + new.len();
            schedule.add(cohort.clone(), 0..games);
            schedule.add(0..cohort.end, games..stage.games);
            let pairing = |engines| Pairing { engines, cohort: cohort.clone() };
            schedule.pairings.extend(new.into_iter().map(pairing));
            (engines, games) = (stage.engines, stage.games);
        }
        schedule
    }

    /// An odd number of games begins or ends with half a round.
    fn add(&mut self, pairings: Range<usize>, legs: Range<usize>) {
        let first_whole = legs.start.next_multiple_of(2).min(legs.end);
        let last_half = (legs.end / 2 * 2).max(first_whole);
        let parts =
            [(legs.start..first_whole, 1), (first_whole..last_half, 2), (last_half..legs.end, 1)];
        let blocks = parts.map(|(legs, stride)| Block { pairings: pairings.clone(), legs, stride });
        self.blocks.extend(blocks.into_iter().filter(|block| block.games() > 0));
    }

    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairings.iter().map(|pairing| pairing.engines)
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, number: usize) -> Option<Fixture> {
        let mut index = number.checked_sub(1)?;
        let block = self.blocks.iter().find(|block| {
            index.checked_sub(block.games()).map(|beyond| index = beyond).is_none()
        })?;
        let (turn, pairings) = (index / block.stride, block.pairings.len());
        let leg = block.legs.start + turn / pairings * block.stride + index % block.stride;
        let place = block.pairings.start + turn % pairings;
        let Pairing { mut engines, ref cohort } = self.pairings[place];
        engines.rotate_left(leg % 2);
        Some(Fixture { number, leg, pair: leg / 2 * cohort.len() + place - cohort.start, engines })
    }

    /// The games of all shards, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (1..).map_while(|number| self.fixture(number))
    }
}
