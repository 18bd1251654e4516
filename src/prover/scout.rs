//! The prover as a game uses it: a little at a time, in little memory, and keeping what it learns
//! from move to move.

use super::search::{Guide, Memory, Scope, Search, key};
use super::table::Outlook;
use super::{Reach, Terms};
use crate::board::Point;
use crate::hash::HashMap;
use crate::position::{FastPosition, Variant};
use crate::proof::Step;
use crate::rules::Setup;

/// The table makes room by forgetting what took less work, and so keeps the wins that were asked for.
const WORK_OF_AN_ANSWER: u32 = 1 << 24;

/// What a search for a win came to.
pub enum Answer {
    /// It takes at most so many moves of both sides. They are these against the longest defence,
    /// though they may stop at a four whose only block is a foul.
    Win {
        plies: usize,
        line: Vec<Point>,
    },
    NoWin,
    Unknown,
}

/// What was learnt holds for one rule and size.
pub struct Scout {
    bytes: usize,
    /// Empty until it is needed.
    memory: Option<Memory>,
    /// The win that is being played, and its answer to each reply, by their keys.
    secured: Vec<(u64, Step)>,
}

impl Scout {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, memory: None, secured: Vec::new() }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.bytes);
    }

    /// Looks for a win for the side to move. Also returns the nodes used, which `give_up` is told
    /// as they grow.
    pub fn find<V: Variant>(
        &mut self,
        setup: &Setup,
        terms: Terms,
        guide: &Guide,
        give_up: &mut dyn FnMut(u64) -> bool,
    ) -> (Answer, u64) {
        let Some(memory) = self.take_memory() else { return (Answer::Unknown, 0) };
        let mut search = Search::<V>::new(setup, guide, memory, give_up);
        search.narrow(terms);
        let outlook = search.resume(Scope { reach: Reach::Quiet, is_thorough: false }, u64::MAX);
        let nodes = search.nodes();
        let (mut position, mut memory) = search.into_parts();
        let mut wins = self.secured.clone();
        let answer = match outlook {
            Outlook::Won(step) => {
                wins.extend(branches(&memory, &mut position, step));
                win(&memory, &position, step, terms.plies)
            }
            Outlook::Failed => Answer::NoWin,
            Outlook::Open(_) => Answer::Unknown,
        };
        file(&mut memory, &wins);
        self.memory = Some(memory);
        (answer, nodes)
    }

    /// The shortest win that is known for the side to move.
    pub fn recall<V: Variant>(&self, position: &FastPosition<V>) -> Answer {
        let known = self.memory.as_ref().zip(self.step(position));
        known.map_or(Answer::Unknown, |(memory, step)| win(memory, position, step, None))
    }

    /// Holds on to that win however short of memory later searches run, in place of the last one.
    pub fn secure<V: Variant>(&mut self, position: &mut FastPosition<V>) {
        self.secured.clear();
        if let Some((step, memory)) = self.step(position).zip(self.memory.as_mut()) {
            self.secured = branches(memory, position, step);
            file(memory, &self.secured);
        }
    }

    fn step<V: Variant>(&self, position: &FastPosition<V>) -> Option<Step> {
        self.memory.as_ref()?.table.win(key(position.key(), position.to_move()))
    }

    /// Memory with room for new proofs, unless the secured one takes it all.
    fn take_memory(&mut self) -> Option<Memory> {
        let old = match self.memory.take() {
            Some(memory) if memory.is_spent() => memory.plans,
            other => return Some(other.unwrap_or_else(|| Memory::new(self.bytes))),
        };
        let (mut memory, mut copies) = (Memory::new(self.bytes), HashMap::default());
        for (_, step) in &mut self.secured {
            *step = memory.plans.copy(&old, *step, &mut copies);
        }
        file(&mut memory, &self.secured);
        if memory.is_spent() {
            self.memory = Some(memory);
            return None;
        }
        Some(memory)
    }
}

fn win<V: Variant>(
    memory: &Memory,
    position: &FastPosition<V>,
    step: Step,
    within: Option<usize>,
) -> Answer {
    let plies = memory.plans.get(step.plan).most_plies(V::restricts(!position.to_move()));
    let line = memory.plans.longest_line(step);
    Answer::Win { plies: plies.min(within.unwrap_or(usize::MAX)), line }
}

/// The proof of `position` and of each reply to its move, which the next turn will look for.
fn branches<V: Variant>(
    memory: &Memory,
    position: &mut FastPosition<V>,
    step: Step,
) -> Vec<(u64, Step)> {
    let winner = position.to_move();
    let mut wins = vec![(key(position.key(), winner), step)];
    position.make(step.point);
    let replies = memory.plans.get(step.plan).replies.iter();
    wins.extend(replies.map(|&(reply, answer)| (key(position.key_after(reply), winner), answer)));
    position.undo();
    wins
}

fn file(memory: &mut Memory, wins: &[(u64, Step)]) {
    for &(key, step) in wins {
        memory.table.file_win(key, step, WORK_OF_AN_ANSWER, &memory.plans);
    }
}
