//! The prover as a game uses it: a little at a time, in little memory, and keeping what it learns
//! from move to move.

use super::Reach;
use super::search::{Guide, Memory, Scope, Search, key};
use super::table::{Node, Outlook};
use crate::board::Point;
use crate::position::{FastPosition, Variant};
use crate::proof::Step;
use crate::rules::Setup;
use crate::threats::Win;

/// What was learnt holds for one rule and size.
pub struct Scout {
    bytes: usize,
    /// Empty until it is needed.
    memory: Option<Memory>,
}

impl Scout {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, memory: None }
    }

    pub fn clear(&mut self) {
        self.memory = None;
    }

    /// Looks for a win for the side to move. Also returns the nodes used, which `give_up` is told
    /// as they grow.
    pub fn find<V: Variant>(
        &mut self,
        setup: &Setup,
        guide: &Guide,
        give_up: &mut dyn FnMut(u64) -> bool,
    ) -> (Option<Win>, u64) {
        let memory = self.memory.take().filter(|memory| !memory.is_spent());
        let memory = memory.unwrap_or_else(|| Memory::new(self.bytes));
        let mut search = Search::<V>::new(setup, guide, memory, give_up);
        let outlook = search.resume(Scope { reach: Reach::Quiet, is_thorough: false }, u64::MAX);
        let nodes = search.nodes();
        let (mut position, memory) = search.into_parts();
        let memory = self.memory.insert(memory);
        (outlook.won().map(|step| adopt(memory, &mut position, step)), nodes)
    }

    /// The win that an earlier proof holds for the side to move.
    pub fn recall<V: Variant>(&mut self, position: &mut FastPosition<V>) -> Option<Win> {
        let step = self.step(position)?;
        Some(adopt(self.memory.as_mut()?, position, step))
    }

    /// The main line of that win.
    pub fn line<V: Variant>(&self, position: &FastPosition<V>) -> Vec<Point> {
        let known = self.memory.as_ref().zip(self.step(position));
        known.map(|(memory, step)| memory.plans.main_line(step)).unwrap_or_default()
    }

    fn step<V: Variant>(&self, position: &FastPosition<V>) -> Option<Step> {
        let nodes = &self.memory.as_ref()?.table.nodes;
        nodes.get(&key(position.key(), position.to_move()))?.outlook.won()
    }
}

/// Files the proof of `position` and of each reply to its move, so that the next turn finds it.
fn adopt<V: Variant>(memory: &mut Memory, position: &mut FastPosition<V>, step: Step) -> Win {
    let (winner, plan) = (position.to_move(), memory.plans.get(step.plan));
    let mut file = |position_key, step| {
        let node = Node { work: u32::MAX, ..Node::new(Outlook::Won(step)) };
        memory.table.nodes.insert(key(position_key, winner), node);
    };
    file(position.key(), step);
    position.make(step.point);
    for &(reply, answer) in plan.replies {
        file(position.key_after(reply), answer);
    }
    position.undo();
    // A run that ends by forcing a foul does not name its five.
    let unnamed = if V::restricts(!winner) && !plan.is_empty() { 2 } else { 0 };
    Win { first: step.point, plies: usize::from(plan.plies) + unnamed }
}
