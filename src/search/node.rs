//! The search of one node.

use arrayvec::ArrayVec;

use super::correction::Clues;
use super::history::Context;
use super::moves::Move;
use super::searcher::Searcher;
use super::table::{Bound, Entry, Memo};
use super::{Depth, PLY};
use crate::board::Point;
use crate::eval::Score;
use crate::position::{MAX_PLY, Threats, Variant};
use crate::threats::{Pressure, Replies, four_blocks, instant_win};

/// The facts that the steps of a node share.
#[derive(Clone, Copy)]
pub struct Node {
    alpha: Score,
    beta: Score,
    pub depth: Depth,
    /// The parent expects this node to fail high.
    pub expects_cut: bool,
    /// The static value has risen since this side's last move.
    pub improving: bool,
    /// The static value is so far below alpha that only a threat could make up for it.
    pub is_futile: bool,
    /// The table's move, which is tried first.
    pub first: Option<Point>,
    /// How much deeper than the others `first` is searched.
    pub first_extension: Depth,
    /// A move to leave out, to learn how good the others are.
    pub excluded: Option<Point>,
}

impl<V: Variant> Searcher<'_, V> {
    /// The value of the position, failing soft. `MAIN` marks the main line, where the window is
    /// open. The result means nothing once the search is stopped.
    pub fn search<const MAIN: bool>(
        &mut self,
        alpha: Score,
        beta: Score,
        depth: Depth,
        expects_cut: bool,
    ) -> Score {
        let (ply, us) = (self.position.ply(), self.position.to_move());
        self.nodes += 1;
        if MAIN {
            self.levels[ply.max(1)].line.clear();
            self.longest = self.longest.max(ply);
        }
        if self.watch.check(self.all_nodes()) || ply >= MAX_PLY {
            return Score::DRAW;
        }
        let mut node = Node {
            alpha,
            beta,
            depth,
            expects_cut,
            improving: true,
            is_futile: false,
            first: None,
            first_extension: 0,
            excluded: None,
        };
        if let Some(plies) = instant_win(&mut self.position)
            && ply > 0
            && ply + plies <= self.room
        {
            return Score::win_in(ply + plies);
        }
        if ply > 0 && ply + 1 >= self.room {
            return Score::DRAW;
        }
        if self.position.threats(!us).any_of(Threats::FIVE) {
            return self.answer_four::<MAIN>(node);
        }
        if ply > 0 && alpha >= Score::win_in(ply + 3) {
            return alpha;
        }
        if depth <= 0 {
            let (mut memo, margin) = (self.memo(), self.parameters.network_margin);
            return self.vcf_win::<MAIN>(&mut memo).unwrap_or_else(|| {
                self.value(&mut memo, (alpha, beta), margin, self.correction())
            });
        }

        let entry = self.table.probe(self.position.key());
        if let Some(score) = entry.and_then(|entry| self.table_cut::<MAIN>(&node, entry)) {
            return score;
        }
        let (mut memo, correction) = (self.memo(), self.correction());
        let margin = self.parameters.network_margin(depth);
        let unsearched = self.value(&mut memo, (alpha, beta), margin, correction);
        self.levels[ply].value = Some(unsearched);
        node.improving =
            ply < 2 || self.levels[ply - 2].value.is_none_or(|before| unsearched > before);
        let value = entry.map_or(unsearched, |entry| entry.refine(unsearched));
        if !MAIN && let Some(score) = self.static_cut(&node, value, correction) {
            return score;
        }
        if ply > 0
            && let Some(win) = self.vcf_win::<MAIN>(&mut memo)
        {
            return win;
        }
        let parameters = &self.parameters;
        if !MAIN
            && depth < parameters.razor_depth
            && value + parameters.razor_margin(depth) <= alpha
            && !alpha.is_proof()
        {
            return value;
        }

        let replies = self.replies(memo);
        let first = self.first_at_root.filter(|_| ply == 0).or(entry.and_then(|entry| entry.best));
        node.first = first.filter(|&point| match replies.pressure {
            Pressure::None => self.position.empty_points().contains(point),
            _ => replies.points.contains(point),
        });
        if node.first.is_none() && ply > 0 && depth >= 3 * PLY {
            node.depth -= self.parameters.reduce_unknown;
        }
        node.is_futile = ply > 0
            && replies.pressure == Pressure::None
            && node.depth < self.parameters.futility_depth
            && value + self.parameters.futility_margin(node.depth, node.improving) <= alpha
            && !alpha.is_proof();
        if let Some(entry) = entry
            && let Some(score) = self.test_singular(&mut node, entry, &replies)
        {
            return score;
        }
        let (score, best) = self.try_moves::<MAIN>(node, &replies);
        let score = if MAIN { score } else { self.temper(&node, score) };
        self.store(&node, score, best);
        self.correct(&node, unsearched, score);
        score
    }

    /// Blocks a five. This happens at any depth, so that no leaf is evaluated in the middle of it.
    fn answer_four<const MAIN: bool>(&mut self, node: Node) -> Score {
        let ply = self.position.ply();
        (self.levels[ply].value, self.levels[ply].is_calm) = (None, false);
        let depth = node.depth - PLY + self.parameters.extend_four;
        let mut best = Score::loss_in(ply + 2);
        for block in four_blocks(&self.position).iter() {
            if best >= node.beta || self.may_not_play(block) {
                continue;
            }
            self.play(block);
            let score =
                -self.search::<MAIN>(-node.beta, -node.alpha.max(best), depth, !node.expects_cut);
            self.position.undo();
            if score > best && !self.watch.stopped {
                best = score;
                if MAIN {
                    self.note_best(block, score, score > node.alpha);
                }
            }
        }
        best
    }

    fn vcf_win<const MAIN: bool>(&mut self, memo: &mut Memo) -> Option<Score> {
        let (ply, win) = (self.position.ply(), self.quick_win(memo)?);
        if ply + win.plies > self.room {
            return None;
        }
        if MAIN {
            self.levels[ply].line.push(win.first);
        }
        Some(Score::win_in(ply + win.plies))
    }

    fn table_cut<const MAIN: bool>(&mut self, node: &Node, entry: Entry) -> Option<Score> {
        let ply = self.position.ply();
        let score = entry.score.delayed(ply as i32);
        let settles = entry.bound != if score >= node.beta { Bound::Upper } else { Bound::Lower };
        let slack = self.parameters.table_slack.max(self.watch.team.table_slack());
        let is_deep_enough = entry.depth + slack >= node.depth;
        let cuts = ply > 0 && entry.is_proof() || !MAIN && is_deep_enough && settles;
        if MAIN && cuts {
            self.levels[ply].line.extend(entry.best);
        }
        cuts.then_some(score)
    }

    /// Gives up on a node whose static value is already far above beta.
    fn static_cut(&self, node: &Node, value: Score, correction: i32) -> Option<Score> {
        let theirs = self.position.threats(!self.position.to_move());
        let threatened = theirs.any_of(Threats::OPEN_FOUR | Threats::FOUR_THREE);
        let margin = self.parameters.static_cut_margin(
            node.depth,
            node.improving,
            threatened,
            correction,
            node.beta.points(),
        );
        (value - margin >= node.beta && !node.beta.is_proof()).then_some(value)
    }

    /// The move that cuts a node is the first that looks good enough, so a shallow search overrates it.
    fn temper(&self, node: &Node, score: Score) -> Score {
        if score <= node.beta || score.is_proof() || node.beta.is_proof() {
            return score;
        }
        let excess = score.points() - node.beta.points();
        score - (excess * self.parameters.temper / (node.depth.max(0) + 2 * PLY)).min(excess)
    }

    /// Extends the table's move if it is much better than all others. If another beats beta too,
    /// the node is cut.
    fn test_singular(&mut self, node: &mut Node, entry: Entry, replies: &Replies) -> Option<Score> {
        if node.depth < self.parameters.singular_depth
            || self.position.ply() == 0
            || node.first.is_none()
            || entry.bound == Bound::Upper
            || entry.depth < node.depth - 3 * PLY
            || entry.score.is_proof()
        {
            return None;
        }
        let bar = entry.score - self.parameters.singular_margin * node.depth / (16 * PLY);
        let (alpha, depth) = (bar - 1, node.depth / 2);
        let others = Node { alpha, beta: bar, depth, first: None, excluded: node.first, ..*node };
        let (score, _) = self.try_moves::<false>(others, replies);
        if score < bar {
            node.first_extension = self.parameters.extend_singular;
        }
        (score >= bar && bar >= node.beta && !node.beta.is_proof()).then_some(bar)
    }

    /// The move loop. Returns the best score, and the move that raised alpha if one did.
    fn try_moves<const MAIN: bool>(
        &mut self,
        mut node: Node,
        replies: &Replies,
    ) -> (Score, Option<Point>) {
        let ply = self.position.ply();
        let mut best = match replies.others_lose_in {
            Some(plies) if ply + plies > self.room => -Score::MAX_ESTIMATE,
            Some(plies) => Score::loss_in(ply + plies),
            None => -Score::INFINITY,
        };
        let mut best_move = None;
        let mut tried = ArrayVec::<Point, 16>::new();
        let team = self.watch.team;
        let is_shared = team.shares(node.depth);
        let mut moves = self.moves::<MAIN>(&node, replies.pressure, is_shared);
        while let Some(next) = self.next_move(&mut moves, &node, replies, best) {
            let Move { point, number, .. } = next;
            let depth = node.depth - PLY + self.extension(&node, point, replies.pressure);
            let reduction =
                self.reduction::<MAIN>(&node, next, replies.pressure, best_move.is_some());
            let nodes_before = self.nodes;
            self.play(point);
            let claim = is_shared.then(|| team.claim(self.position.key()));
            let score = self.search_child::<MAIN>(&node, number == 1, depth, reduction);
            drop(claim);
            self.position.undo();
            if MAIN && ply == 0 {
                self.pace.spend(point, self.nodes - nodes_before);
            }
            if self.watch.stopped {
                return (Score::DRAW, None);
            }

            if MAIN && (score > best || number == 1) {
                self.note_best(point, score, score > node.alpha);
            }
            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(point));
                if score >= node.beta || score.is_win() && ply > 0 {
                    break;
                }
            } else if !tried.is_full() {
                tried.push(point);
            }
        }
        if let Some(point) = best_move {
            self.history.reward(
                Context::new(&self.position, replies.pressure),
                point,
                &tried,
                node.depth,
            );
        }
        // With no legal move at all, the board is full or nearly so.
        (if best == -Score::INFINITY { Score::DRAW } else { best }, best_move)
    }

    /// Searches the position after a move: narrowly and reduced at first, in full if it looks best.
    #[inline(always)]
    fn search_child<const MAIN: bool>(
        &mut self,
        node: &Node,
        is_first: bool,
        depth: Depth,
        reduction: Depth,
    ) -> Score {
        let (alpha, beta) = (node.alpha, node.beta);
        if !(MAIN && is_first) {
            let reduced = (depth - reduction.max(0)).max(depth.min(1));
            let mut score =
                -self.search::<false>(-alpha - 1, -alpha, reduced, !is_first || !node.expects_cut);
            if score > alpha && depth - reduced >= PLY / 2 && !score.is_win() {
                let extension = self.parameters.second_extension(score.points() - alpha.points());
                // The child stays shallower than the node, so that every line ends.
                let depth = (depth + extension).min(node.depth - 4);
                score = -self.search::<false>(-alpha - 1, -alpha, depth, !node.expects_cut);
            }
            if !MAIN || score <= alpha {
                return score;
            }
        }
        -self.search::<true>(-beta, -alpha, depth, false)
    }

    #[inline(always)]
    fn play(&mut self, point: Point) {
        self.table.prefetch(self.position.key_after(point));
        let clues = Clues::new(self.position.to_move(), point, self.position.recent_moves());
        self.corrections.prefetch(clues);
        self.position.make(point);
        self.levels[self.position.ply()].clues = Some(clues);
    }

    /// On the main line, records the best move so far. A score that did not raise alpha is only an
    /// upper bound.
    fn note_best(&mut self, point: Point, score: Score, raised_alpha: bool) {
        // At the root, any move is better than one that is proved to lose sooner.
        let is_choice = self.position.ply() == 0
            && self.choice.is_none_or(|(chosen, before)| {
                raised_alpha || chosen == point || before.is_loss() && score > before
            });
        if is_choice {
            let is_false_win = score.is_win() && !raised_alpha;
            self.choice = Some((point, if is_false_win { Score::MAX_ESTIMATE } else { score }));
        }
        if raised_alpha {
            self.extend_line(point);
        }
    }

    /// Learns from a `score` that shows the static `value` to be wrong, as a bound may not.
    fn correct(&self, node: &Node, value: Score, score: Score) {
        let is_telling = if score > value { score > node.alpha } else { score < node.beta };
        let clues = self.levels[self.position.ply()].clues;
        if let Some(clues) = clues.filter(|_| is_telling && !self.watch.stopped) {
            let error = score.points() - value.points();
            self.corrections.learn(clues, error, node.depth, &self.parameters);
        }
    }

    fn store(&self, node: &Node, score: Score, best: Option<Point>) {
        let bound = match score {
            _ if self.watch.stopped => return,
            // What holds for some of the root's moves does not hold for the position.
            _ if self.position.ply() == 0 && !self.barred.is_empty() => return,
            _ if score >= node.beta && best.is_some() => Bound::Lower,
            _ if score <= node.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = score.delayed(-(self.position.ply() as i32));
        self.table.store(self.position.key(), Entry { score, bound, depth: node.depth, best });
    }
}
