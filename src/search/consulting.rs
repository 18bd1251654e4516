//! The prover's turn in a survey. It is asked three things: whether some other move wins, whether a
//! listed move loses, and whether a proved move's distance can be shortened.

use super::inquiry::{Inquiry, Purpose};
use super::scouting::{LEAST_NODES, Scouting};
use super::searcher::Searcher;
use crate::board::PointSet;
use crate::eval::Score;
use crate::position::Variant;
use crate::prover::{Answer, Terms};

/// The least and the most nodes of a turn, once alpha-beta has nothing left to rank.
const SOLO_NODES: [u64; 2] = [2_000, 200_000];
/// The depth at which a move is found to take the place of one that has been refuted.
const STAND_IN_DEPTH: usize = 2;

/// The nodes after which a survey of proved moves gives up on sharpening them: for a move in a game,
/// and otherwise.
const PATIENCE: [u64; 2] = [2_000_000, 30_000_000];

/// The part of a turn's `nodes` for a side that is estimated at `score`.
fn share(nodes: u64, score: Score) -> u64 {
    nodes * (50 + score.points().clamp(0, 450) as u64) / 500
}

impl<V: Variant> Searcher<'_, V> {
    /// Takes the prover's turn after an iteration. Returns whether a limit in depth allows another.
    pub fn consult(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting) -> bool {
        let best = inquiry.estimates.first().map(|line| line.score);
        if inquiry.purpose == Purpose::Scores {
            (inquiry.depth, inquiry.is_finished) = (inquiry.depth + 1, best.is_none());
            return true;
        }
        let Some(best) = best else { return self.sharpen(inquiry, scouting) };
        let nodes = inquiry.searched_nodes / 2;
        self.seek_wins(inquiry, scouting, share(nodes, best));
        // In a game that was lost a move ago, the opponent very likely has a win.
        let is_expected = inquiry.purpose == Purpose::Move;
        let has_refuted = self.refute(inquiry, scouting, |score| match is_expected {
            true => 4 * nodes + 20 * LEAST_NODES,
            false => share(nodes, -score),
        });
        self.shorten(inquiry, scouting, nodes / 4);
        // A move that has taken the place of a refuted one has yet to be searched this deep.
        inquiry.depth += usize::from(!has_refuted);
        true
    }

    /// Has the prover look for a win and for refutations, however unlikely the estimates make them.
    pub fn audit(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting, nodes: u64) {
        let Some(best) = inquiry.estimates.first().map(|line| line.score) else { return };
        let for_win = (nodes as f64 * best.chances().clamp(0.1, 0.9)) as u64;
        self.seek_wins(inquiry, scouting, for_win);
        self.refute(inquiry, scouting, |_| nodes - for_win);
    }

    /// The prover's turn when all the listed moves are proved.
    fn sharpen(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting) -> bool {
        let (wins, losses) = inquiry.verdicts.split();
        if wins.is_empty() && losses.len() == 1 && inquiry.purpose == Purpose::Move {
            inquiry.is_finished = true;
            return false;
        }
        let before = self.all_nodes();
        let nodes = (before / 2).clamp(SOLO_NODES[0], SOLO_NODES[1]);
        let may_win = self.seek_wins(inquiry, scouting, nodes);
        let may_shorten = self.shorten(inquiry, scouting, nodes);
        inquiry.futile_nodes += self.all_nodes() - before;
        let patience = PATIENCE[usize::from(inquiry.purpose != Purpose::Move)];
        inquiry.is_finished = !may_win && !may_shorten || inquiry.futile_nodes > patience;
        // About what alpha-beta would take for the depth that was asked for.
        let of_depth = 500.0 * 1.5_f64.powi(*self.watch.limits.iterations().end() as i32);
        (self.all_nodes() as f64) < of_depth
    }

    /// Looks for wins that belong in the list. Returns whether there may be more.
    fn seek_wins(
        &mut self,
        inquiry: &mut Inquiry,
        scouting: &mut Scouting,
        mut nodes: u64,
    ) -> bool {
        loop {
            let wins = inquiry.verdicts.split().0;
            let last = wins.get(inquiry.survey.lines.saturating_sub(1));
            let plies = last.and_then(|it| it.line.score.plies()).map(|it| it.saturating_sub(2));
            // A win that has dropped off the list may be far shorter than its bound.
            let unlisted = wins.iter().skip(inquiry.survey.lines);
            let firsts = unlisted.fold(self.open_points(inquiry), |all, win| all | win.points);
            if plies.unwrap_or(usize::MAX) <= inquiry.no_win_within || firsts.is_empty() {
                return false;
            } else if nodes < LEAST_NODES || self.watch.stopped {
                return true;
            }
            match self.prove(
                scouting,
                self.setup,
                Terms { plies, firsts: Some(firsts) },
                &mut nodes,
            ) {
                Answer::Win { plies, line } => {
                    scouting.scout.secure(&mut self.position);
                    self.judge(inquiry, line, Score::win_in(plies));
                }
                Answer::NoWin => inquiry.no_win_within = plies.unwrap_or(usize::MAX),
                Answer::Unknown => return true,
            }
        }
    }

    /// Looks for the opponent's win after each estimated move, with a share of the `nodes` for its
    /// score. Returns whether it found any.
    fn refute(
        &mut self,
        inquiry: &mut Inquiry,
        scouting: &mut Scouting,
        nodes: impl Fn(Score) -> u64,
    ) -> bool {
        let (mut has_refuted, mut tried) = (false, PointSet::default());
        let count = inquiry.estimates.len() as u64;
        // What a refutation leaves of its nodes goes to the move that takes its place.
        let mut left = None;
        while let Some(line) =
            inquiry.listed_estimates().iter().find(|it| !tried.contains(it.first()))
        {
            let own = || nodes(line.score) / count;
            let (point, mut nodes) = (line.first(), left.take().unwrap_or_else(own));
            tried.insert(point);
            if nodes < LEAST_NODES || line.is_draw() || self.watch.stopped {
                continue;
            }
            let answer =
                self.prove(scouting, &self.setup.after(point), Terms::default(), &mut nodes);
            if let Answer::Win { plies, line: win } = answer
                && !self.watch.stopped
            {
                self.judge(inquiry, [vec![point], win].concat(), Score::loss_in(plies + 1));
                self.find_stand_in(inquiry, scouting, line.score);
                (has_refuted, left) = (true, Some(nodes));
            }
        }
        has_refuted
    }

    /// Fills the list again at once, so that a loss never leads while another move may hold. The
    /// newcomer was ranked below the `refuted` move, and by a deeper search.
    fn find_stand_in(&mut self, inquiry: &mut Inquiry, scouting: &Scouting, refuted: Score) {
        let others = PointSet::from_iter(inquiry.estimates.iter().map(|line| line.first()));
        inquiry.deeper = std::mem::take(&mut inquiry.estimates);
        self.watch.may_stop = false;
        self.estimate(inquiry, scouting, STAND_IN_DEPTH.min(inquiry.depth));
        self.watch.may_stop = true;
        let least = inquiry.estimates.iter().filter(|it| others.contains(it.first()));
        let most = least.map(|line| line.score).fold(refuted, Score::min);
        for line in &mut inquiry.estimates {
            if !others.contains(line.first()) && line.score > most {
                line.score = self.report(line.first(), most, line.depth).score;
            }
        }
    }

    /// Tries to shorten the listed verdicts. Returns whether any may yet be.
    fn shorten(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting, mut nodes: u64) -> bool {
        while let Some(verdict) = inquiry.verdicts.least_tried(inquiry.listed_verdicts()) {
            if nodes < LEAST_NODES || self.watch.stopped {
                return true;
            }
            let (point, score) = (verdict.line.first(), verdict.line.score);
            let shorter = score.plies().map(|plies| plies - 2);
            let slice = verdict.futile_nodes.max(LEAST_NODES).min(nodes);
            let mut left = slice;
            let answer = if score.is_win() {
                let terms = Terms { plies: shorter, firsts: Some(PointSet::from_iter([point])) };
                self.prove(scouting, self.setup, terms, &mut left)
            } else {
                let terms = Terms { plies: shorter.map(|plies| plies - 1), firsts: None };
                self.prove(scouting, &self.setup.after(point), terms, &mut left)
            };
            nodes -= slice - left;
            inquiry.verdicts.note_effort(point, slice - left, matches!(answer, Answer::NoWin));
            match answer {
                Answer::Win { plies, line } if score.is_win() => {
                    scouting.scout.secure(&mut self.position);
                    self.judge(inquiry, line, Score::win_in(plies));
                }
                Answer::Win { plies, line } => {
                    self.judge(inquiry, [vec![point], line].concat(), Score::loss_in(plies + 1));
                }
                Answer::NoWin | Answer::Unknown => {}
            }
        }
        false
    }
}
