//! Most replies change little, so the proof against one is first tried, move for move, against the
//! next. That needs no search, and yields plans that are already stored.

use super::replies::Threat;
use super::search::{Models, Search};
use super::table::{Node, Outlook};
use crate::board::Point;
use crate::position::Variant;
use crate::proof::{PlanId, Step};
use crate::threats::four_blocks;

/// Smaller proofs are found again sooner than they are stored.
const WORTH_STORING: u64 = 12;

impl<V: Variant> Search<'_, V> {
    /// The proofs to try against a `reply` of the defender's `node`.
    pub fn models(&mut self, node: &Node, reply: Point) -> Models {
        let model = self.plans.get(node.model.plan);
        let mut models = Models::from_iter(model.answer(reply));
        if self.is_four(reply) {
            // Once the four is blocked, the position is much as it is now.
            let beaten: Vec<_> = self.beaten(node).filter(|&(it, _)| !self.is_four(it)).collect();
            let run = self.plans.get(node.threat).otherwise.to_vec();
            let plan =
                if beaten.is_empty() { node.model.plan } else { self.plans.add(&beaten, &run) };
            models.push(Step { point: reply, plan });
            return models;
        }
        let size = |step: &Step| self.plans.get(step.plan).size;
        let others = || self.beaten(node).filter(|&(it, _)| !self.is_four(it));
        let distance = |point: Point| {
            point.column().abs_diff(reply.column()).max(point.row().abs_diff(reply.row()))
        };
        let smallest = others().map(|(_, step)| step).min_by_key(size);
        let different =
            || others().filter(|(_, step)| Some(step.point) != smallest.map(|it| it.point));
        let second = different().map(|(_, step)| step).min_by_key(size);
        let nearest = others().min_by_key(|&(it, _)| distance(it)).map(|(_, step)| step);
        for step in [smallest, second, nearest].into_iter().flatten().take(3) {
            if !models.contains(&step) {
                models.push(step);
            }
        }
        models.sort_by_key(size);
        models
    }

    /// Plays the move of `model`, or the block of a four, and goes on by the model's plan.
    pub fn follow(&mut self, model: Step) -> Option<Step> {
        let mut point = model.point;
        if self.faces_five() {
            let blocks = four_blocks(&self.position);
            point = if blocks.contains(point) { point } else { blocks.iter().next()? };
        }
        if model.plan == PlanId::EMPTY
            || self.is_paused
            || !self.allows(point)
            || !self.can_move()
            || !self.position.empty_points().contains(point)
            || self.position.is_foul(point, self.attacker)
        {
            return None;
        }
        let plan = self.after(point, |search| search.follow_plan(model.plan))?;
        Some(Step { point, plan })
    }

    /// A quiet move is left to the search, which can mend the lines that no longer work.
    fn follow_plan(&mut self, model: PlanId) -> Option<PlanId> {
        if !self.defender_may_lose()
            || self.scope.reach == super::Reach::Fours && !self.faces_five()
        {
            return None;
        }
        let Threat { run, replies } = self.threat(model)?;
        let mut beaten = Vec::new();
        for reply in replies.iter() {
            let plan = self.plans.get(model);
            let step = plan.answer(reply).or_else(|| match self.is_four(reply) {
                true => Some(Step { point: reply, plan: model }),
                false => plan.replies.first().map(|&(_, step)| step),
            });
            beaten.push((reply, self.after(reply, |search| search.win_like(step))?));
        }
        Some(self.plan(&mut beaten, &run))
    }

    fn win_like(&mut self, model: Option<Step>) -> Option<Step> {
        if let Some(step) = self.win_by_fours() {
            return Some(step);
        }
        match self.known().map(|node| node.outlook) {
            Some(Outlook::Won(step)) => return Some(step),
            Some(_) => return None,
            None => {}
        }
        let step = self.follow(model?)?;
        let size = self.plans.get(step.plan).size;
        if size >= WORTH_STORING {
            let work = size.try_into().unwrap_or(u32::MAX);
            self.remember(Node { work, ..Node::new(Outlook::Won(step)) });
        }
        Some(step)
    }
}
