//! Puts the parts of a proof in the places where their numbers stand.

use anyhow::{Context, Result, ensure};

use super::MAX_DEPTH;
use crate::board::Point;
use crate::hash::HashMap;
use crate::proof::{PlanId, Plans, Step, Tree};

/// Proofs as they were read, with a placeholder for each number.
#[derive(Default)]
pub struct Draft {
    pub plans: Plans,
    pub steps: Vec<Step>,
    placeholders: HashMap<u64, PlanId>,
    numbers: HashMap<PlanId, u64>,
}

impl Draft {
    /// The step that stands in for part `number`.
    pub fn refer(&mut self, number: u64) -> Step {
        let plan = *self.placeholders.entry(number).or_insert_with(|| self.plans.placeholder());
        self.numbers.insert(plan, number);
        Step { point: Point::at(0, 0), plan }
    }

    /// The first proof of this draft, whole.
    pub fn link(self, parts: &Self) -> Result<Tree> {
        let first = *self.steps.first().context("there is no proof")?;
        if self.numbers.is_empty() {
            return Ok(Tree::new(self.plans, first));
        }
        let drafts = [&self, parts];
        let mut linker = Linker { drafts, plans: Plans::default(), linked: Default::default() };
        let first = linker.step(Source::Proof, first, 0)?;
        // Parts that were linked already can make a line longer than any that was walked.
        let plies = usize::from(linker.plans.get(first.plan).plies);
        ensure!(plies <= 4 * MAX_DEPTH, "the proof is more than {MAX_DEPTH} moves deep");
        Ok(Tree::new(linker.plans, first))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Proof,
    Parts,
}

struct Linker<'a> {
    drafts: [&'a Draft; 2],
    plans: Plans,
    linked: HashMap<(Source, PlanId), PlanId>,
}

impl Linker<'_> {
    /// `depth` counts both moves and numbers on the way here.
    fn step(&mut self, source: Source, step: Step, depth: usize) -> Result<Step> {
        ensure!(
            depth <= 2 * MAX_DEPTH,
            "a part stands inside itself, or the proof is more than {MAX_DEPTH} moves deep"
        );
        let draft = self.drafts[source as usize];
        if let Some(&number) = draft.numbers.get(&step.plan) {
            let parts = &self.drafts[Source::Parts as usize].steps;
            let part = usize::try_from(number).ok().and_then(|index| parts.get(index));
            let missing = || format!("there is no part {number}: `parts` has {}", parts.len());
            return self.step(Source::Parts, *part.with_context(missing)?, depth + 1);
        }
        if let Some(&plan) = self.linked.get(&(source, step.plan)) {
            return Ok(Step { plan, ..step });
        }
        let (read, mut replies) = (draft.plans.get(step.plan), Vec::new());
        for &(reply, next) in read.replies {
            replies.push((reply, self.step(source, next, depth + 1)?));
        }
        let plan = self.plans.add(&replies, read.otherwise);
        self.linked.insert((source, step.plan), plan);
        Ok(Step { plan, ..step })
    }
}
