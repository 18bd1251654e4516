//! The root: moves that need no search, iterative deepening, and the prover beside it.

use std::sync::atomic::Ordering::Relaxed;

use super::Line;
use super::inquiry::{Inquiry, Purpose, Survey};
use super::scouting::Scouting;
use super::searcher::Searcher;
use super::team::Finding;
use super::window::Window;
use crate::board::Point;
use crate::eval::Score;
use crate::position::{Threats, Variant};
use crate::threats::{Pressure, instant_win, replies};

/// The root's search for a run of fours takes at most one part in so many of a limit in nodes.
const ROOT_VCF_SHARE: u64 = 8;

impl<V: Variant> Searcher<'_, V> {
    /// The leading thread's search. `fallback` is played if every move loses at once. `was_lost`
    /// says that our last move was proved to lose.
    pub fn lead(mut self, fallback: Point, was_lost: bool, scouting: &mut Scouting) -> Line {
        self.nodes += 1;
        scouting.scout.secure(&mut self.position);
        let mut inquiry = Inquiry::new(Survey::best(1), Purpose::Move);
        let (mut line, is_final) = match self.obvious_move(fallback) {
            Some((point, score)) => (self.report(point, score, 1), true),
            None if was_lost => (self.report(fallback, Score::DRAW, 0), false),
            None => self.deepen(fallback, scouting),
        };
        scouting.scout.secure(&mut self.position);
        if is_final && !line.score.is_loss() || line.score == Score::loss_in(2) {
            if line.score.is_proof() {
                line.moves.truncate(1);
                self.play_out(scouting, &mut line);
            }
            return line;
        }
        // What is left is the prover's work, unless the opponent has let its win slip.
        if let Some(plies) = line.score.plies() {
            self.watch.team.stop.store(true, Relaxed);
            inquiry.depth = line.depth;
            match line.score.is_win() {
                true => self.judge(&mut inquiry, vec![line.first()], line.score),
                false => self.condemn(&mut inquiry, scouting, plies),
            }
            inquiry.is_finished = is_final;
        }
        self.survey(&mut inquiry, scouting);
        inquiry.lines().pop().unwrap_or(line)
    }

    /// Deepens until the result is proved or a limit is reached. Also returns whether the move must
    /// be played as it is.
    fn deepen(&mut self, fallback: Point, scouting: &mut Scouting) -> (Line, bool) {
        let (limits, target) = (self.watch.limits, self.target_time());
        let mut win = self.known_win(scouting, self.root_vcf_nodes());
        let mut report = self.report(fallback, Score::DRAW, 0);
        for depth in limits.iterations() {
            let nodes_before = self.all_nodes();
            let searched = self.iterate_in_team(depth, report.score);
            self.watch.may_stop = true;
            let (mut point, mut score) = self.choice.unwrap_or((fallback, searched));
            if self.watch.stopped && score.is_loss() {
                // The moves that the iteration did not reach may yet hold.
                score = -Score::MAX_ESTIMATE;
            }
            let is_open = win.is_none() && !score.is_proof() && !self.watch.stopped;
            if is_open {
                win = self.scout(scouting, score, self.all_nodes() - nodes_before);
            }
            let is_forced = is_open && win.is_none() && self.is_only_move(point);
            if is_forced && score > Score::DRAW {
                win = self.glance(scouting);
            }
            if let Some(known) = win.filter(|known| Score::win_in(known.plies) > score) {
                (point, score) = (known.first, Score::win_in(known.plies));
            }
            let swing = score.points() - report.score.points();
            let deserved = self.pace.after_iteration([report.first(), point], swing);
            report = self.report(point, score, depth);
            let has_used_its_time =
                target.is_some_and(|target| report.elapsed >= target.mul_f64(deserved));
            if self.watch.stopped || is_forced || has_used_its_time && !self.is_refuted(point) {
                break;
            }
            if score.is_proof() {
                let is_only_block =
                    self.position.threats(!self.position.to_move()).any_of(Threats::FIVE)
                        && !V::CAPS;
                return (report, is_only_block);
            }
            if let Some(monitor) = &mut self.watch.monitor {
                monitor.report(std::slice::from_ref(&report));
            }
        }
        (report, true)
    }

    /// The nodes for the root's search for a run of fours.
    pub fn root_vcf_nodes(&self) -> u64 {
        self.watch.limits.nodes.map_or(u64::MAX, |nodes| nodes / ROOT_VCF_SHARE)
    }

    /// A helper's search, whose results reach the leader through the table and the team.
    pub fn help(mut self) {
        if self.obvious_move(Point::from_index(0)).is_none() {
            let mut score = Score::DRAW;
            for depth in self.watch.limits.iterations() {
                score = self.iterate_in_team(depth, score);
                if self.watch.stopped {
                    break;
                }
            }
        }
        self.watch.poll(self.all_nodes());
    }

    /// A five, the answer to a five that cannot be stopped, or any move in a game that is drawn.
    fn obvious_move(&mut self, fallback: Point) -> Option<(Point, Score)> {
        let us = self.position.to_move();
        if let Some(five) = self.position.points_with(us, Threats::FIVE).iter().next() {
            return Some((five, Score::win_in(1)));
        }
        if self.room == 1 || self.setup.is_dead() {
            return Some((fallback, Score::DRAW));
        }
        let fives = self.position.points_with(!us, Threats::FIVE);
        if fives.is_empty() {
            return None;
        }
        let blocks = replies(&mut self.position, self.vcf).points;
        if blocks.iter().any(|block| !self.position.is_foul(block, us)) {
            return None;
        }
        let token_block = fives.iter().find(|&five| !self.position.is_foul(five, us));
        Some((token_block.unwrap_or(fallback), Score::loss_in(2)))
    }

    /// One iteration, with the result of whichever thread finishes it first.
    fn iterate_in_team(&mut self, depth: usize, guess: Score) -> Score {
        let team = self.watch.team;
        self.watch.race(Some(depth));
        let score = self.iterate(&mut Window::round(guess, depth, &self.parameters));
        if !self.watch.stopped {
            let line = self.levels[0].line.to_vec();
            team.offer(depth, Finding { score, choice: self.choice, line });
        }
        self.watch.race(None);
        let Some(finding) = team.finding(depth) else { return score };
        (self.choice, self.levels[0].line) = (finding.choice, finding.line.into_iter().collect());
        finding.score
    }

    /// One iteration, in a `window` that widens until the score falls inside.
    pub fn iterate(&mut self, window: &mut Window) -> Score {
        loop {
            let score = self.search::<true>(window.alpha, window.beta, window.depth, false);
            if self.watch.stopped || window.holds(score) {
                return score;
            }
            window.widen(score, &self.parameters);
        }
    }

    /// Whether every move but `point` is illegal or proved to lose.
    fn is_only_move(&mut self, point: Point) -> bool {
        let us = self.position.to_move();
        let replies = replies(&mut self.position, self.vcf);
        let others = match replies.pressure {
            Pressure::None => *self.position.empty_points(),
            _ => replies.points,
        };
        others.iter().all(|other| {
            other == point || self.position.is_foul(other, us) || self.is_refuted(other)
        })
    }

    fn is_refuted(&mut self, point: Point) -> bool {
        self.position.make(point);
        let is_blocking = self.position.threats(!self.position.to_move()).any_of(Threats::FIVE);
        let entry = self.table.probe(self.position.key());
        let fits = |plies| plies < self.room;
        let refuted = entry.is_some_and(|entry| entry.is_proof() && entry.score.is_win())
            || instant_win(&mut self.position).is_some_and(fits)
            || !is_blocking
                && self.vcf.quick(&mut self.position).is_some_and(|win| fits(win.plies));
        self.position.undo();
        refuted
    }

    /// The line of the root's move `best`. A side with no five left is never said to stand better.
    pub fn report(&mut self, best: Point, mut score: Score, depth: usize) -> Line {
        let (after, us) = (self.setup.after(best), self.setup.to_move);
        let hopes = [us, !us].map(|color| score.is_proof() || after.has_hope(color));
        let [most, least] = hopes.map(|hope| if hope { Score::INFINITY } else { Score::DRAW });
        score = score.clamp(-least, most);
        Line {
            moves: starting_with(best, &self.levels[0].line),
            score,
            is_exact: hopes == [false; 2],
            depth,
            longest: self.longest.max(depth),
            nodes: self.watch.poll(self.all_nodes()),
            elapsed: self.watch.limits.elapsed(),
        }
    }
}

/// `line` if it begins with `first`, and otherwise that move alone.
fn starting_with(first: Point, line: &[Point]) -> Vec<Point> {
    if line.starts_with(&[first]) { line.to_vec() } else { vec![first] }
}
