//! Depth-first proof-number search. A position's cost is that of the attacker's cheapest move, or
//! the sum over the defender's replies, and the search stays below a position until its cost passes
//! a limit. Real disproofs are too rare to steer by, so the dearest reply goes first.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::table::{Node, Outlook, Table};
use super::terms::Salts;
use super::{Reach, costs};
use crate::board::{Color, Point, PointSet};
use crate::eval::feature::Stance;
use crate::eval::{Evaluator, Network, Picker, Score};
use crate::kernels::Kernels;
use crate::position::{FastPosition, MAX_PLY, Threats, Variant};
use crate::proof::{PlanId, Plans, Step};
use crate::rules::Setup;
use crate::threats::{Pressure, Vcf};

/// What steers the search.
#[derive(Clone)]
pub struct Guide {
    pub network: Arc<Network>,
    pub kernels: Kernels,
}

impl Guide {
    /// The built-in evaluation.
    pub fn embedded() -> Self {
        Self { network: Network::embedded(), kernels: Kernels::detect() }
    }
}

/// What a search has learnt, which a later one can go on from.
pub struct Memory {
    pub table: Table,
    pub plans: Plans,
    /// The most for the proofs of all the positions won.
    plan_bytes: usize,
}

impl Memory {
    /// It grows to about `bytes` at most.
    pub fn new(bytes: usize) -> Self {
        let plan_bytes = bytes / 3;
        Self { table: Table::new(bytes - plan_bytes), plans: Plans::default(), plan_bytes }
    }

    pub fn is_spent(&self) -> bool {
        self.plans.bytes() > self.plan_bytes
    }
}

/// A position's key in the table, which may hold the attacks of both sides.
pub fn key(position_key: u64, attacker: Color) -> u64 {
    if attacker == Color::Black { position_key } else { !position_key }
}

/// Proofs of similar positions, the likeliest to fit first.
pub type Models = ArrayVec<Step, 4>;

/// Which moves the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scope {
    pub reach: Reach,
    /// Tries every move and every run of fours, not just the likely ones.
    pub is_thorough: bool,
}

pub struct Search<'a, V> {
    pub position: FastPosition<V>,
    pub attacker: Color,
    pub scope: Scope,
    evaluator: Evaluator,
    pub vcf: Vcf,
    pub table: Table,
    pub plans: Plans,
    plan_bytes: usize,
    /// Some line was cut short, so a failure proves nothing.
    pub has_gaps: bool,
    /// The caller has said to stop, or no memory is left.
    pub gave_up: bool,
    /// The search is on its way back to the root.
    pub is_paused: bool,
    pub room_at_root: usize,
    /// No limit on stones or plies comes before the board is full.
    pub may_fill_board: bool,
    pub firsts: Option<PointSet>,
    pub salts: Salts,
    entered: u64,
    node_limit: u64,
    give_up: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a, V: Variant> Search<'a, V> {
    pub fn new(
        setup: &Setup,
        guide: &Guide,
        Memory { table, plans, plan_bytes }: Memory,
        give_up: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        let position = FastPosition::new(setup, guide.kernels);
        Self {
            evaluator: Evaluator::new(&guide.network, &position),
            position,
            attacker: setup.to_move,
            scope: Scope { reach: Reach::Fours, is_thorough: true },
            vcf: Vcf::default(),
            table,
            plans,
            plan_bytes,
            has_gaps: false,
            gave_up: false,
            is_paused: false,
            room_at_root: setup.room(),
            may_fill_board: setup.stone_limit.is_none(),
            firsts: None,
            salts: Salts::default(),
            entered: 0,
            node_limit: 0,
            give_up,
        }
    }

    /// Searches the root until it is settled, or for at most `nodes` more. All that the table holds
    /// beside wins must have been found in this `scope`.
    pub fn resume(&mut self, scope: Scope, nodes: u64) -> Outlook {
        (self.scope, self.has_gaps) = (scope, false);
        self.settle(None, &Models::new(), nodes)
    }

    /// The same for the position after the defender's `reply`, if the root is the defender's.
    pub fn settle(&mut self, reply: Option<Point>, models: &Models, nodes: u64) -> Outlook {
        self.node_limit = self.nodes().saturating_add(nodes);
        let attack = |search: &mut Self| search.attack(f32::INFINITY, 1.0, models);
        loop {
            if self.table.is_full() {
                self.table.make_room();
            }
            self.is_paused = self.gave_up;
            let outlook = match reply {
                Some(reply) => self.after(reply, attack),
                None => attack(self),
            };
            let is_open = matches!(outlook, Outlook::Open(_));
            if !is_open || self.gave_up || self.nodes() >= self.node_limit {
                return outlook;
            }
        }
    }

    /// Counts `nodes` that were spent beside the search, and looks at its limits.
    pub fn charge(&mut self, nodes: u64) {
        self.entered += nodes;
        let nodes = self.nodes();
        self.gave_up = self.gave_up || (self.give_up)(nodes);
    }

    pub fn into_parts(self) -> (FastPosition<V>, Memory) {
        let Self { position, table, plans, plan_bytes, .. } = self;
        (position, Memory { table, plans, plan_bytes })
    }

    pub fn nodes(&self) -> u64 {
        self.entered + self.vcf.nodes
    }

    /// The stones that may still be placed.
    pub fn room(&self) -> usize {
        self.room_at_root - self.position.ply()
    }

    /// The static value for the side to move.
    pub fn value(&mut self) -> Score {
        self.evaluator.value(&self.position)
    }

    /// Lists `points` in the order of the policy, with a bonus for each.
    pub fn order(
        &mut self,
        points: &PointSet,
        pressure: Pressure,
        bonus: impl Fn(&FastPosition<V>, Point) -> i32,
    ) -> Picker {
        let (position, mut picker) = (&self.position, Picker::new(self.position.kernels()));
        let stance = Stance::new(position, pressure);
        self.evaluator
            .rank(&mut picker, position, (points, stance), |point| bonus(position, point));
        if pressure != Pressure::Four {
            self.evaluator.refine(&mut picker, position, stance);
        }
        picker.finish(&[0; Point::COUNT], [None; 2]);
        picker
    }

    pub fn faces_five(&self) -> bool {
        self.position.threats(!self.position.to_move()).any_of(Threats::FIVE)
    }

    /// Whether the side to move can go on: the game is not drawn, and the line is not too long.
    pub fn can_move(&mut self) -> bool {
        self.has_gaps |= self.position.ply() == MAX_PLY;
        self.room() > 0 && self.position.ply() < MAX_PLY
    }

    #[inline(always)]
    pub fn after<T>(&mut self, point: Point, search: impl FnOnce(&mut Self) -> T) -> T {
        self.entered += 1;
        if self.entered.is_multiple_of(16) || self.scope.is_thorough {
            let nodes = self.nodes();
            self.gave_up =
                self.gave_up || (self.give_up)(nodes) || self.plans.bytes() > self.plan_bytes;
            self.is_paused |= self.gave_up || nodes >= self.node_limit || self.table.is_full();
        }
        self.position.make(point);
        let result = search(self);
        self.position.undo();
        result
    }

    /// The attacker is to move. `guess` is the cost expected, for a position that has no value.
    fn attack(&mut self, limit: f32, guess: f32, models: &Models) -> Outlook {
        let start = self.entered;
        let mut node = match self.known() {
            Some(node) => node,
            None => match self.win_by_fours() {
                Some(step) => return Outlook::Won(step),
                None => self.open_attack(guess, models),
            },
        };
        while let Outlook::Open(_) = node.outlook {
            let (mut best, mut cost, mut second) = (None, node.unlisted, f32::INFINITY);
            for index in node.edge_range() {
                let own = self.table.edges[index].cost();
                second = second.min(own.max(cost));
                if own < cost {
                    (best, cost) = (Some(index), own);
                }
            }
            node.outlook = Outlook::open(cost);
            if !self.goes_on(&node, limit) {
                break;
            }
            let Some(index) = best else {
                self.list_attacks(&mut node, guess);
                continue;
            };
            let edge = self.table.edges[index];
            let own = cost / edge.weight;
            let limit = (limit.min(second * costs::PATIENCE) / edge.weight).max(own * 1.01);
            let is_model = edge.point == node.model.point || self.faces_five();
            let model = if is_model { node.model.plan } else { PlanId::EMPTY };
            let outlook = self.after(edge.point, |search| search.defend(limit, own, model));
            self.table.edges[index].outlook = outlook;
            if let Outlook::Won(Step { plan, .. }) = outlook {
                node.outlook = Outlook::Won(Step { point: edge.point, plan });
            }
        }
        self.store(node, start)
    }

    /// The defender is to move.
    fn defend(&mut self, limit: f32, guess: f32, model: PlanId) -> Outlook {
        let start = self.entered;
        let mut node = self.known().unwrap_or_else(|| self.open_defence(guess, model));
        while let Outlook::Open(_) = node.outlook {
            let (mut dearest, mut cost, mut sum) = (None, -1.0, 0.0);
            for index in node.edge_range() {
                let edge = &self.table.edges[index];
                sum += edge.cost();
                if edge.cost() > cost && edge.outlook.won().is_none() {
                    (dearest, cost) = (Some(index), edge.cost());
                }
            }
            let Some(index) = dearest else {
                if node.unlisted.is_finite() {
                    self.list_other_replies(&mut node);
                } else {
                    node.outlook = self.conclude(&node);
                }
                continue;
            };
            node.outlook = Outlook::open(sum);
            if !self.goes_on(&node, limit) {
                break;
            }
            let edge = self.table.edges[index];
            let own = cost / edge.weight;
            let limit = ((limit - (sum - cost)) / edge.weight).max(own * 1.01);
            let models = self.models(&node, edge.point);
            self.table.edges[index].outlook =
                self.after(edge.point, |search| search.attack(limit, own, &models));
        }
        self.store(node, start)
    }

    fn goes_on(&self, node: &Node, limit: f32) -> bool {
        matches!(node.outlook, Outlook::Open(cost) if cost < limit) && !self.is_paused
    }

    fn store(&mut self, mut node: Node, start: u64) -> Outlook {
        let outlook = node.outlook;
        if !matches!(outlook, Outlook::Open(_)) {
            node.edges = 0..0;
        }
        node.work = node.work.saturating_add((self.entered - start).try_into().unwrap_or(u32::MAX));
        self.remember(node);
        outlook
    }
}
