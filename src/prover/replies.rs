//! The defender's replies: all that the threatened run of fours does not beat.

use std::cmp::Reverse;

use super::search::Search;
use super::table::{Edge, Node, Outlook};
use super::{Reach, costs};
use crate::board::{Point, PointSet, Size};
use crate::position::{Threats, Variant};
use crate::proof::{PlanId, Step};
use crate::threats::{Fours, Pressure};

type Edges = arrayvec::ArrayVec<Edge, { Size::MAX_AREA }>;

/// A run of fours that wins after a pass, and the legal replies that it may not beat.
pub struct Threat {
    pub run: Fours,
    pub replies: PointSet,
}

impl<V: Variant> Search<'_, V> {
    /// Whether the defender, who is to move, cannot just make five or see the game drawn.
    pub fn defender_may_lose(&mut self) -> bool {
        self.can_move() && !self.position.threats(!self.attacker).any_of(Threats::FIVE)
    }

    /// What the attacker threatens. `likely` is a run to try before looking for one.
    pub fn threat(&mut self, likely: PlanId) -> Option<Threat> {
        let fives = self.position.points_with(self.attacker, Threats::FIVE);
        if let Some(five) = fives.iter().next() {
            return self.threat_of(Fours::from_iter([five]), PointSet::default());
        }
        let fours = self.position.points_with(!self.attacker, Threats::FOURS);
        let likely: Fours = self.plans.get(likely).otherwise.iter().copied().collect();
        if let Some(threat) = self.threat_of(likely, fours) {
            return Some(threat);
        }
        let (attacker, plies) = (self.attacker, self.room() - 1);
        let line = match self.vcf.quick_line(&mut self.position, attacker, plies) {
            None if self.scope.is_thorough || self.needs_threat() => {
                let (line, is_whole) = self.vcf.thorough_line(&mut self.position, attacker, plies);
                self.has_gaps |= !is_whole;
                line?
            }
            line => line?,
        };
        let threat = self.runs(1).complete(line).and_then(|run| self.threat_of(run, fours));
        // Another line of fours might have made a run.
        self.has_gaps |= threat.is_none() && self.scope.reach == Reach::Threats;
        threat
    }

    /// Whether the attacker, after the defender's move, has time for nothing but a four and a five.
    fn needs_threat(&self) -> bool {
        self.is_hurried() && self.room() <= 5
    }

    fn threat_of(&mut self, run: Fours, fours: PointSet) -> Option<Threat> {
        let replies = self.runs(1).spoilers(&run)? | fours;
        Some(Threat { run, replies: self.legal(replies) })
    }

    fn legal(&mut self, replies: PointSet) -> PointSet {
        if !V::restricts(!self.attacker) {
            return replies;
        }
        replies.iter().filter(|&reply| !self.position.is_foul(reply, !self.attacker)).collect()
    }

    pub fn open_defence(&mut self, guess: f32, model: PlanId) -> Node {
        let mut node = Node::new(Outlook::Failed);
        let faces_five = self.faces_five();
        if !self.defender_may_lose() {
            return node;
        }
        if faces_five && self.room() == 1 && self.legal(*self.position.empty_points()).is_empty() {
            let fives = self.position.points_with(self.attacker, Threats::FIVE);
            let plan = self.plans.add(&[], &Vec::from_iter(fives.iter().take(1)));
            return Node::new(Outlook::Won(Step { plan, ..node.model }));
        }
        let threat = self.threat(PlanId::EMPTY);
        if threat.is_none() && (self.scope.reach != Reach::Quiet || self.needs_threat())
            || !faces_five && self.vcf.quick(&mut self.position).is_some()
        {
            return node;
        }
        (node.outlook, node.model.plan) = (Outlook::Open(guess), model);
        let cost = match faces_five {
            true => guess,
            false => costs::of_value(-self.value()),
        };
        let edges = match threat {
            Some(Threat { run, replies }) => {
                node.threat = self.plans.add(&[], &run);
                let faces_three = self.position.threats(self.attacker).any_of(Threats::OPEN_FOUR);
                let pressure = match () {
                    _ if faces_five => Pressure::Four,
                    _ if faces_three => Pressure::Three,
                    _ => Pressure::Vcf,
                };
                self.likeliest(&replies, pressure, usize::MAX, cost, 1.0)
            }
            None => {
                node.unlisted = cost;
                self.first_quiet_replies(cost)
            }
        };
        self.table.add_edges(&mut node, &edges);
        node
    }

    /// The best few replies to a quiet move, and an idle one whose proof will fit most others.
    fn first_quiet_replies(&mut self, cost: f32) -> Edges {
        let fours = self.position.points_with(!self.attacker, Threats::FOURS).iter().count();
        let weight = costs::quiet_weight(fours);
        let near = self.position.candidates();
        let mut edges = self.likeliest(&near, Pressure::None, 6, cost, weight);
        let last = self.position.recent_moves()[0].expect("the attacker has moved");
        let distance = |point: &Point| {
            point.column().abs_diff(last.column()) + point.row().abs_diff(last.row())
        };
        let far = *self.position.empty_points() - near;
        edges.extend(far.iter().max_by_key(distance).map(|point| Edge {
            point,
            weight: weight * 4.0,
            outlook: Outlook::Open(cost * 0.1),
        }));
        edges
    }

    /// Once the first replies to a quiet move are beaten, gives edges to all the others.
    pub fn list_other_replies(&mut self, node: &mut Node) {
        let listed = &self.table.edges[node.edge_range()];
        let weight = listed.first().map_or(1.0, |edge| edge.weight) * 0.5;
        let others = *self.position.empty_points() - listed.iter().map(|edge| edge.point).collect();
        let cost = node.unlisted * 0.01;
        let edges = self.likeliest(&others, Pressure::None, usize::MAX, cost, weight);
        self.table.add_edges(node, &edges);
        node.unlisted = f32::INFINITY;
    }

    /// Edges for at most `count` legal replies, in the policy's order.
    fn likeliest(
        &mut self,
        replies: &PointSet,
        pressure: Pressure,
        count: usize,
        cost: f32,
        weight: f32,
    ) -> Edges {
        let mut picker = self.order(replies, pressure, |_, _| 0);
        let mut edges = Edges::new();
        while edges.len() < count
            && let Some((point, surprise)) = picker.next()
        {
            if !self.position.is_foul(point, !self.attacker) {
                let outlook = Outlook::Open(cost * costs::untried_reply(surprise));
                edges.push(Edge { point, weight, outlook });
            }
        }
        edges
    }

    /// The replies beaten so far, with their proofs.
    pub fn beaten(&self, node: &Node) -> impl DoubleEndedIterator<Item = (Point, Step)> {
        let edges = self.table.edges[node.edge_range()].iter();
        edges.filter_map(|edge| Some((edge.point, edge.outlook.won()?)))
    }

    /// The plan of a position in which every reply is beaten.
    pub fn conclude(&mut self, node: &Node) -> Outlook {
        let run: Fours = self.plans.get(node.threat).otherwise.iter().copied().collect();
        let plan = self.plan(&mut self.beaten(node).collect::<Vec<_>>(), &run);
        Outlook::Won(Step { plan, ..node.model })
    }

    /// Stores a plan with its most stubborn reply first. A four that only delays is not stubborn.
    pub fn plan(&mut self, replies: &mut [(Point, Step)], run: &[Point]) -> PlanId {
        replies.sort_unstable_by_key(|&(reply, step)| {
            (self.is_four(reply), Reverse(self.plans.get(step.plan).size), reply)
        });
        self.plans.add(replies, run)
    }

    pub fn is_four(&self, reply: Point) -> bool {
        self.position.threat(reply, !self.attacker).any_of(Threats::FOURS)
    }
}
