//! Searches for only some of a position's wins, in a table that all its searches share.
//!
//! What holds only under such terms is kept under keys of their own. A win holds under any, and is
//! kept under the plain key too. There it spares a later search its work if it is short enough, and
//! is the model to start from if it is not.

use super::search::{Search, key};
use super::table::{Node, Outlook};
use crate::board::{Point, PointSet};
use crate::hash::hash;
use crate::position::Variant;
use crate::proof::Step;

/// Which wins count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The most moves of both sides, up to and including the five.
    pub plies: Option<usize>,
    /// The first moves that may be played.
    pub firsts: Option<PointSet>,
}

/// What a search's terms add to its keys. They are zero without terms.
#[derive(Clone, Copy, Default)]
pub struct Salts {
    everywhere: u64,
    at_root: u64,
}

impl<V: Variant> Search<'_, V> {
    /// To be called at the root, once, before the search starts.
    pub fn narrow(&mut self, Terms { plies, firsts }: Terms) {
        if let Some(plies) = plies.filter(|&plies| plies < self.room_at_root) {
            // Counted in empty points, a limit stays the same from one move of a game to the next.
            let last_empty = self.position.empty_points().iter().count() - plies;
            (self.room_at_root, self.salts.everywhere) = (plies, hash(&(last_empty, "plies")) | 1);
            self.may_fill_board = false;
        }
        self.salts.at_root = firsts.map_or(0, |firsts| hash(&Vec::from_iter(firsts.iter())) | 2);
        self.firsts = firsts;
    }

    /// Whether the win must come sooner than the end of the game. The defender is then taken to
    /// have a pass, or a move that does it no harm.
    pub fn is_hurried(&self) -> bool {
        self.salts.everywhere != 0
    }

    /// The attacker's moves among `points` that the terms allow.
    pub fn allowed(&self, points: PointSet) -> PointSet {
        self.firsts.filter(|_| self.position.ply() == 0).map_or(points, |firsts| points & firsts)
    }

    pub fn allows(&self, point: Point) -> bool {
        self.position.ply() > 0 || self.firsts.is_none_or(|firsts| firsts.contains(point))
    }

    /// The position's key without the terms, and with them.
    fn keys(&self) -> [u64; 2] {
        let plain = key(self.position.key(), self.attacker);
        let at_root = if self.position.ply() == 0 { self.salts.at_root } else { 0 };
        [plain, plain ^ self.salts.everywhere ^ at_root]
    }

    /// A win of this position that may not meet the terms.
    pub fn any_win(&self) -> Option<Step> {
        let [plain, own] = self.keys();
        (plain != own).then(|| self.table.win(plain))?
    }

    /// What the table holds for this position under the terms.
    pub fn known(&self) -> Option<Node> {
        let fits = |step: &Step| {
            let plies = self.plans.get(step.plan).most_plies(V::restricts(!self.attacker));
            let is_played = self.position.to_move() != self.attacker;
            plies - usize::from(is_played) <= self.room() && self.allows(step.point)
        };
        let win = self.any_win().filter(fits).map(|step| Node::new(Outlook::Won(step)));
        win.or_else(|| self.table.nodes.get(&self.keys()[1]).cloned())
    }

    pub fn remember(&mut self, node: Node) {
        let [plain, own] = self.keys();
        if let Some(step) = node.outlook.won().filter(|_| plain != own) {
            self.table.file_win(plain, step, node.work, &self.plans);
        }
        self.table.nodes.insert(own, node);
    }
}
