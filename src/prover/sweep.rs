//! One pass over the defender's replies to a move, for a caller that keeps a larger proof. Each reply
//! gets a short search, which starts from the wins against its siblings.

use super::Reach;
use super::search::{Guide, Memory, Scope, Search};
use super::table::{Edge, Node, Outlook};
use crate::board::{Point, PointSet};
use crate::position::{Variant, with_variant};
use crate::proof::{PlanId, Plans, Step};
use crate::rules::Setup;

const BYTES: usize = 192 << 20;

/// A sweep ends after so many nodes, or once so many replies have held out.
const MOST_NODES: u64 = 2_000_000;
const MOST_STUBBORN: usize = 6;
/// The nodes for a reply, and for the idle one that leads after a quiet move.
const REPLY_NODES: u64 = 30_000;
const IDLE_NODES: u64 = 120_000;
/// A reply gets more nodes for each move of the smallest proof that might fit it.
const NODES_A_MODEL_MOVE: u64 = 4;

/// A position with the defender to move, and what is known about it.
pub struct Sweep {
    pub setup: Setup,
    pub plans: Plans,
    /// Replies that are beaten already.
    pub known: Vec<(Point, Step)>,
    /// The plan after the same move in a similar position, or the empty one.
    pub model: PlanId,
    /// Replies to leave alone.
    pub skipped: PointSet,
}

#[derive(Default)]
pub struct Swept {
    pub plans: Plans,
    /// The replies that this sweep has beaten.
    pub beaten: Vec<(Point, Step)>,
    /// Those that held out.
    pub stubborn: Vec<Point>,
    /// If no reply is left to try, the run of fours that beats all those never tried. It is empty
    /// after a quiet move.
    pub otherwise: Option<Vec<Point>>,
    /// The defender wins or draws at once.
    pub has_failed: bool,
    pub nodes: u64,
}

impl Sweep {
    pub fn run(&mut self, give_up: &mut dyn FnMut(u64) -> bool) -> Swept {
        let mut memory = Memory::new(BYTES);
        memory.plans = std::mem::take(&mut self.plans);
        with_variant!(self.setup.rule, V => {
            let mut search = Search::<V>::new(&self.setup, &Guide::embedded(), memory, give_up);
            let swept = self.sweep(&mut search);
            Swept { nodes: search.nodes(), plans: search.into_parts().1.plans, ..swept }
        })
    }

    fn sweep<V: Variant>(&self, search: &mut Search<V>) -> Swept {
        search.attacker = !self.setup.to_move;
        search.scope = Scope { reach: Reach::Quiet, is_thorough: false };
        let (mut node, mut swept) = (search.open_defence(1.0, self.model), Swept::default());
        swept.has_failed = node.outlook == Outlook::Failed;
        let run = node.outlook.won().map_or(node.threat, |step| step.plan);
        let edge = |&(point, step): &_| Edge { point, weight: 1.0, outlook: Outlook::Won(step) };
        let (mut wins, mut done) = (Vec::from_iter(self.known.iter().map(edge)), self.skipped);
        for (index, reply) in self.replies(search, &mut node).into_iter().enumerate() {
            if done.contains(reply) {
                continue;
            }
            if search.nodes() > MOST_NODES || swept.stubborn.len() == MOST_STUBBORN {
                return swept;
            }
            done |= self.setup.board.images(reply);
            node.edges = 0..0;
            search.table.add_edges(&mut node, &wins);
            let models = search.models(&node, reply);
            let least = models.iter().map(|step| search.plans.get(step.plan).size).min();
            let own = if index == 0 && run == PlanId::EMPTY { IDLE_NODES } else { REPLY_NODES };
            let nodes = own + NODES_A_MODEL_MOVE * least.unwrap_or(0).min(MOST_NODES / 4);
            match search.settle(Some(reply), &models, nodes) {
                Outlook::Won(step) => {
                    swept.beaten.push((reply, step));
                    wins.push(edge(&(reply, step)));
                }
                _ if search.gave_up => return swept,
                _ => swept.stubborn.push(reply),
            }
        }
        swept.otherwise = Some(search.plans.get(run).otherwise.to_vec());
        swept
    }

    /// All that need an answer, likeliest first. But after a quiet move an idle one leads, since the
    /// win against it will fit most others.
    fn replies<V: Variant>(&self, search: &mut Search<V>, node: &mut Node) -> Vec<Point> {
        let is_quiet = node.unlisted.is_finite();
        if is_quiet {
            search.list_other_replies(node);
        }
        let mut replies =
            Vec::from_iter(search.table.edges[node.edge_range()].iter().map(|it| it.point));
        if let Some(last) = self.setup.recent[0].filter(|_| is_quiet) {
            let untried = replies.iter().copied().filter(|&it| !self.skipped.contains(it));
            let idle = untried.max_by_key(|reply| reply.distance(last));
            replies.splice(..0, idle);
        }
        replies
    }
}
