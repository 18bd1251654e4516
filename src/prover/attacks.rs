//! The attacker's moves.

use arrayvec::ArrayVec;

use super::runs::Runs;
use super::search::{Models, Search};
use super::table::{Edge, Node, Outlook};
use super::{Reach, costs};
use crate::board::{Direction, Point, PointSet};
use crate::position::{Shape, Threats, Variant};
use crate::proof::{PlanId, Step};
use crate::threats::{Pressure, replies};

/// The moves listed at first, and the most added at a time. Few positions need more than the first.
const FIRST_MOVES: usize = 5;
const MORE_MOVES: usize = 64;

impl<V: Variant> Search<'_, V> {
    /// For playing runs of fours once `passes` more stones have been placed.
    pub fn runs(&mut self, passes: usize) -> Runs<'_, V> {
        let (empty, room) = (*self.position.empty_points(), self.room() - passes);
        Runs::new(self.position.scratch_lines(), self.attacker, empty, room)
    }

    /// A five, or a run of fours that is easy to find.
    pub fn win_by_fours(&mut self) -> Option<Step> {
        if self.position.threats(self.attacker).any_of(Threats::FIVE) {
            let point = self.position.points_with(self.attacker, Threats::FIVE).iter().next()?;
            return (self.room() > 0).then_some(Step { point, plan: PlanId::EMPTY });
        }
        if self.faces_five() {
            return None;
        }
        let fours = match self.position.ply() {
            0 => self.vcf.thorough_line(&mut self.position, self.attacker).0?,
            _ => self.vcf.quick_line(&mut self.position, self.attacker)?,
        };
        let (empty, room) = (*self.position.empty_points(), self.room());
        let mut runs = Runs::new(self.position.scratch_lines(), self.attacker, empty, room);
        let run = runs.complete(fours)?;
        Some(runs.spell(&run, &mut self.plans))
    }

    pub fn open_attack(&mut self, guess: f32, models: &Models) -> Node {
        if !self.can_move() {
            return Node::new(Outlook::Failed);
        }
        if let Some(step) = models.iter().find_map(|&model| self.follow(model)) {
            return Node::new(Outlook::Won(step));
        }
        let mut node = Node::new(Outlook::Open(guess));
        node.model = models.first().copied().unwrap_or(node.model);
        self.list_attacks(&mut node, guess);
        node
    }

    /// Gives edges to the likeliest moves that have none.
    pub fn list_attacks(&mut self, node: &mut Node, guess: f32) {
        let listed: PointSet =
            self.table.edges[node.edge_range()].iter().map(|edge| edge.point).collect();
        let (points, pressure, is_all) = self.attacks(node.edges.is_empty());
        let cost = match pressure {
            Pressure::Four => guess,
            _ => costs::of_value(self.value()),
        };
        let model = (node.model.plan != PlanId::EMPTY).then_some(node.model.point);
        let mut picker = self.order(&points, pressure, |position, point| {
            let threats = position.threat(point, position.to_move());
            costs::attack_bonus(threats, model == Some(point))
        });
        let wanted = (2 * node.edges.len()).clamp(FIRST_MOVES, MORE_MOVES);
        let mut edges = ArrayVec::<Edge, MORE_MOVES>::new();
        let edge = |point, surprise| match pressure {
            Pressure::Four => Edge { point, weight: 1.0, outlook: Outlook::Open(cost) },
            _ => Edge {
                point,
                weight: costs::attack_weight(surprise),
                outlook: Outlook::Open(cost * costs::untried_attack(surprise)),
            },
        };
        // Points far from all stones come last, at the cost of the least likely move.
        node.unlisted =
            if is_all { f32::INFINITY } else { edge(node.model.point, i32::MAX).cost() };
        while let Some((point, surprise)) = picker.next() {
            if listed.contains(point) || self.position.is_foul(point, self.attacker) {
                continue;
            }
            if edges.len() == wanted {
                node.unlisted = edge(point, surprise).cost();
                break;
            }
            edges.push(edge(point, surprise));
        }
        self.table.add_edges(node, &edges);
    }

    /// The moves in scope that do not lose at once, what the defender threatens, and whether those
    /// are all the moves: a first list may keep to the points near stones.
    fn attacks(&mut self, is_first: bool) -> (PointSet, Pressure, bool) {
        let replies = replies(&mut self.position, &mut self.vcf);
        let (points, pressure) = (replies.points, replies.pressure);
        let reach = self.scope.reach;
        match reach {
            Reach::Fours => {
                (points & self.position.points_with(self.attacker, Threats::FOURS), pressure, true)
            }
            _ if pressure != Pressure::None => (points, pressure, true),
            Reach::Threats if !self.scope.is_thorough => {
                (points.iter().filter(|&point| self.may_threaten(point)).collect(), pressure, true)
            }
            _ if is_first && self.has_legal_move(&points) => (points, pressure, false),
            _ => (*self.position.empty_points(), pressure, true),
        }
    }

    fn has_legal_move(&mut self, points: &PointSet) -> bool {
        points.iter().any(|point| !self.position.is_foul(point, self.attacker))
    }

    fn may_threaten(&self, point: Point) -> bool {
        let shapes = self.position.shapes(point, self.attacker);
        Direction::ALL.into_iter().any(|line| shapes.along(line) >= Shape::ClosedThree)
    }
}
