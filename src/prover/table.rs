//! The positions that a search has entered, in bounded memory.

use std::mem::take;
use std::ops::Range;

use crate::board::Point;
use crate::hash::HashMap;
use crate::proof::{PlanId, Plans, Step};

/// A position takes about this much, with its edges and the slack of tables that grow by doubling.
const NODE_BYTES: usize = 192;
const EDGES_PER_NODE: usize = 3;

/// How a position stands for the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// With the defender to move, only the step's plan counts.
    Won(Step),
    /// The cost of a proof, as estimated.
    Open(f32),
    /// There is no win of the kind searched for.
    Failed,
}

impl Outlook {
    /// Past this all costs are alike, so that no product of them passes for a failure.
    const MAX_COST: f32 = 1e30;

    pub fn open(cost: f32) -> Self {
        if cost.is_finite() { Self::Open(cost.min(Self::MAX_COST)) } else { Self::Failed }
    }

    pub fn won(self) -> Option<Step> {
        if let Self::Won(step) = self { Some(step) } else { None }
    }
}

/// A move, with what was last learnt about the position after it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub point: Point,
    /// Multiplies the cost.
    pub weight: f32,
    pub outlook: Outlook,
}

impl Edge {
    pub fn cost(&self) -> f32 {
        match self.outlook {
            Outlook::Won(_) => 0.0,
            Outlook::Open(cost) => cost * self.weight,
            Outlook::Failed => f32::INFINITY,
        }
    }
}

#[derive(Clone)]
pub struct Node {
    pub outlook: Outlook,
    pub edges: Range<u32>,
    /// The cost of the best move that has no edge yet, or infinity if all have one.
    pub unlisted: f32,
    /// A proof of a similar position, or one with the empty plan.
    pub model: Step,
    /// With the defender to move, a plan that holds just the run that the attacker threatens.
    pub threat: PlanId,
    /// The positions entered from here, which decides what is kept.
    pub work: u32,
}

impl Node {
    pub fn new(outlook: Outlook) -> Self {
        let model = Step { point: Point::at(0, 0), plan: PlanId::EMPTY };
        let (unlisted, threat) = (f32::INFINITY, PlanId::EMPTY);
        Self { outlook, edges: 0..0, unlisted, model, threat, work: 0 }
    }

    pub fn edge_range(&self) -> Range<usize> {
        self.edges.start as usize..self.edges.end as usize
    }
}

pub struct Table {
    pub nodes: HashMap<u64, Node>,
    pub edges: Vec<Edge>,
    most_nodes: usize,
}

impl Table {
    /// It grows to `bytes` only as it fills.
    pub fn new(bytes: usize) -> Self {
        // A hash map doubles once it is seven eighths full, and a search overshoots a little.
        let most_nodes = (1 << (bytes / NODE_BYTES * 5 / 4).max(4096).ilog2()) / 5 * 4;
        Self { nodes: HashMap::default(), edges: Vec::new(), most_nodes }
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.most_nodes || self.edges.len() >= self.most_nodes * EDGES_PER_NODE
    }

    pub fn win(&self, key: u64) -> Option<Step> {
        self.nodes.get(&key)?.outlook.won()
    }

    /// Keeps `step` as the win under `key`, unless one as short is there already.
    pub fn file_win(&mut self, key: u64, step: Step, work: u32, plans: &Plans) {
        let length = |step: &Step| plans.get(step.plan).plies;
        let node = self.nodes.entry(key).or_insert(Node::new(Outlook::Failed));
        let best = node.outlook.won().filter(|old| length(old) <= length(&step)).unwrap_or(step);
        *node = Node { work: node.work.max(work), ..Node::new(Outlook::Won(best)) };
    }

    /// Gives `node` more edges. Its old ones move to the end, so that they stay together.
    pub fn add_edges(&mut self, node: &mut Node, edges: &[Edge]) {
        let start = self.edges.len() as u32;
        self.edges.extend_from_within(node.edge_range());
        self.edges.extend_from_slice(edges);
        node.edges = start..self.edges.len() as u32;
    }

    /// Forgets the positions that took least work, until half of the room is free.
    pub fn make_room(&mut self) {
        let mut by_magnitude = [(0, 0); u32::BITS as usize + 1];
        let magnitude = |node: &Node| node.work.leading_zeros() as usize;
        for node in self.nodes.values() {
            let (nodes, edges) = &mut by_magnitude[magnitude(node)];
            (*nodes, *edges) = (*nodes + 1, *edges + node.edges.len());
        }
        let (mut nodes, mut edges) = (0, 0);
        let fit = by_magnitude.iter().take_while(|counts| {
            (nodes, edges) = (nodes + counts.0, edges + counts.1);
            nodes <= self.most_nodes / 2 && edges <= self.most_nodes * EDGES_PER_NODE / 2
        });
        let kept = fit.count();
        let (old_nodes, old_edges) = (take(&mut self.nodes), take(&mut self.edges));
        for (key, mut node) in old_nodes.into_iter().filter(|(_, node)| magnitude(node) < kept) {
            let edges = &old_edges[node.edge_range()];
            node.edges = 0..0;
            self.add_edges(&mut node, edges);
            self.nodes.insert(key, node);
        }
    }

    /// A failure holds for one kind of search only, but a win holds for every wider kind.
    pub fn keep_wins(&mut self) {
        self.nodes.retain(|_, node| node.outlook.won().is_some());
        self.edges.clear();
    }
}
