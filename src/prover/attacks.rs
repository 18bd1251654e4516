//! The attacker's moves.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::runs::Runs;
use super::search::{Models, Search};
use super::table::{Edge, Node, Outlook};
use super::{Reach, costs};
use crate::board::{Color, Direction, Point, PointSet};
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
            let fives = self.position.points_with(self.attacker, Threats::FIVE);
            let point = self.allowed(fives).iter().next()?;
            return (self.room() > 0).then_some(Step { point, plan: PlanId::EMPTY });
        }
        if self.faces_five() {
            return None;
        }
        let plies = self.plies_of_run();
        let fours = match self.position.ply() {
            0 => self.vcf.thorough_line(&mut self.position, self.attacker, plies).0?,
            _ => self.vcf.quick_line(&mut self.position, self.attacker, plies)?,
        };
        self.spell(fours)
    }

    /// The most plies of a run of fours. If the last point of the board is a foul, the defender
    /// cannot take it, and so has a turn that needs no room.
    pub fn plies_of_run(&self) -> usize {
        self.room() + usize::from(V::restricts(!self.attacker) && self.may_fill_board)
    }

    /// The proof of the win by these `fours`, if they hold and the terms allow them.
    pub fn spell(&mut self, fours: impl Extend<Point> + Deref<Target = [Point]>) -> Option<Step> {
        if !self.allows(fours[0]) {
            return None;
        }
        let (empty, plies) = (*self.position.empty_points(), self.plies_of_run());
        let mut runs = Runs::new(self.position.scratch_lines(), self.attacker, empty, plies);
        let run = runs.complete(fours)?;
        Some(runs.spell(&run, &mut self.plans))
    }

    pub fn open_attack(&mut self, guess: f32, models: &Models) -> Node {
        if !self.can_move() {
            return Node::new(Outlook::Failed);
        }
        let mut models = self.any_win().into_iter().chain(models.iter().copied());
        let likeliest = models.clone().next();
        if let Some(step) = models.find_map(|model| self.follow(model)) {
            return Node::new(Outlook::Won(step));
        }
        let mut node = Node::new(Outlook::Open(guess));
        node.model = likeliest.unwrap_or(node.model);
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
        let everywhere = self.allowed(*self.position.empty_points());
        // It has a five that the terms bar, and any move may keep that in hand.
        if self.position.threats(self.attacker).any_of(Threats::FIVE) && !self.faces_five() {
            return (everywhere, Pressure::None, true);
        }
        let replies = replies(&mut self.position, &mut self.vcf);
        let (points, pressure) = (self.allowed(replies.points), replies.pressure);
        let plies = if self.is_hurried() { self.room() } else { usize::MAX };
        // In renju a stone anywhere may make or unmake a foul, and so threaten.
        let has_fouls = V::restricts(Color::Black);
        let is_forcing = self.scope.reach == Reach::Threats && !self.scope.is_thorough;
        if self.scope.reach == Reach::Fours || plies < 5 && pressure != Pressure::Four {
            (points & self.position.points_with(self.attacker, Threats::FOURS), pressure, true)
        } else if pressure != Pressure::None {
            (points, pressure, true)
        } else if is_forcing || plies < 7 && !has_fouls {
            (points.iter().filter(|&point| self.may_threaten(point)).collect(), pressure, true)
        } else if is_first && self.has_legal_move(&points) {
            (points, pressure, false)
        } else {
            (everywhere, pressure, true)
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
