//! The root for analysis: the best few moves, each with its own score and line. Alpha-beta ranks the
//! moves that have no verdict, in turns with the prover, which gives and sharpens verdicts.

use std::sync::atomic::Ordering::Relaxed;

use super::Line;
use super::inquiry::{Inquiry, Purpose};
use super::scouting::Scouting;
use super::searcher::Searcher;
use super::window::Window;
use crate::board::{Point, PointSet};
use crate::eval::Score;
use crate::position::{Threats, Variant};
use crate::threats::{Pressure, replies};

impl<V: Variant> Searcher<'_, V> {
    /// Goes on with `inquiry` until it is finished or a limit is reached. Moves that ignore a
    /// threat, and so lose at once, are not listed.
    pub fn survey(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting) {
        self.watch.may_stop = inquiry.has_begun() && !inquiry.lines().is_empty();
        if !inquiry.has_begun() {
            self.begin(inquiry, scouting);
        }
        if let Some(nodes) = inquiry.audit_nodes.take() {
            self.audit(inquiry, scouting, nodes);
            self.lines_so_far(inquiry, scouting);
            return;
        }
        let (iterations, target) = (self.watch.limits.iterations(), self.target_time());
        let target = target.filter(|_| inquiry.purpose == Purpose::Move);
        let mut goes_on = true;
        while goes_on && !inquiry.is_finished && iterations.contains(&inquiry.depth) {
            let before = self.all_nodes();
            self.estimate(inquiry, scouting, inquiry.depth);
            inquiry.searched_nodes += self.all_nodes() - before;
            self.watch.may_stop = true;
            if !self.watch.stopped {
                goes_on = self.consult(inquiry, scouting);
            } else if inquiry.stopped_at.is_none() && !inquiry.estimates.is_empty() {
                // The limit came as the iteration ended, so the next slice need not repeat it.
                inquiry.depth += 1;
            }
            let is_late = target.is_some_and(|target| self.watch.limits.elapsed() >= target);
            if self.watch.stopped || inquiry.is_finished || is_late {
                break;
            }
            let lines = self.lines_so_far(inquiry, scouting);
            if let Some(monitor) = self.watch.monitor.as_mut().filter(|_| !lines.is_empty()) {
                monitor.report(&lines);
            }
        }
        inquiry.is_finished |= inquiry.depth > super::limits::MAX_DEPTH;
        self.lines_so_far(inquiry, scouting);
    }

    fn lines_so_far(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting) -> Vec<Line> {
        let count = if inquiry.purpose == Purpose::Scores { 0 } else { inquiry.listed_verdicts() };
        for verdict in inquiry.verdicts.best_mut(count).filter(|it| !it.is_played_out) {
            self.play_out(scouting, &mut verdict.line);
            verdict.is_played_out = true;
        }
        let nodes = inquiry.nodes + self.watch.poll(self.all_nodes());
        let elapsed = inquiry.elapsed + self.watch.limits.elapsed();
        inquiry.lines().into_iter().map(|line| Line { nodes, elapsed, ..line }).collect()
    }

    /// Takes in what needs no search.
    fn begin(&mut self, inquiry: &mut Inquiry, scouting: &mut Scouting) {
        inquiry.depth = 1;
        let (us, open) = (self.position.to_move(), self.open_points(inquiry));
        let fives = self.position.points_with(us, Threats::FIVE);
        if !(fives & open).is_empty() {
            for five in (fives & open).iter() {
                self.judge(inquiry, vec![five], Score::win_in(1));
            }
            inquiry.is_finished = true;
        } else if self.room == 1 || self.setup.is_dead() {
            let draws = self.legal(open);
            let is_first =
                |&point: &Point| (self.images(inquiry, point) & open).iter().next() == Some(point);
            let draws = Vec::from_iter(draws.iter().filter(is_first).take(inquiry.survey.lines));
            inquiry.estimates = draws.iter().map(|&it| self.report(it, Score::DRAW, 1)).collect();
            inquiry.is_finished = true;
        } else if fives.is_empty() && inquiry.purpose != Purpose::Scores {
            let replies = replies(&mut self.position, self.vcf);
            let win = self.known_win(scouting, self.root_vcf_nodes());
            if let Some(win) = win.filter(|win| open.contains(win.first)) {
                self.judge(inquiry, vec![win.first], Score::win_in(win.plies));
            } else if let Some(plies) = replies.others_lose_in
                && self.legal(replies.points).is_empty()
            {
                if plies <= self.room {
                    self.condemn(inquiry, scouting, plies);
                } else if let Some(token) = self.token_defence(open) {
                    inquiry.estimates.push(self.report(token, Score::DRAW, 1));
                    inquiry.is_finished = true;
                }
            } else if let Some(plies) = self.table_loss() {
                self.condemn(inquiry, scouting, plies);
            }
        }
    }

    /// The empty points that are not barred and have no verdict.
    pub fn open_points(&self, inquiry: &Inquiry) -> PointSet {
        *self.position.empty_points() - inquiry.survey.barred - inquiry.verdicts.points()
    }

    /// The points that a line through `point` stands for.
    fn images(&self, inquiry: &Inquiry, point: Point) -> PointSet {
        match inquiry.lists_images {
            true => PointSet::from_iter([point]),
            false => self.setup.board.images(point),
        }
    }

    /// Takes in a proved `score` for the first of `moves`.
    pub fn judge(&mut self, inquiry: &mut Inquiry, moves: Vec<Point>, score: Score) {
        let points = self.images(inquiry, moves[0]);
        for lines in [&mut inquiry.estimates, &mut inquiry.deeper] {
            lines.retain(|line| !points.contains(line.first()));
        }
        let (depth, longest) = (inquiry.depth, self.longest.max(inquiry.depth));
        let unsearched = Line::unsearched(moves[0], score);
        inquiry.verdicts.add(Line { moves, depth, longest, ..unsearched }, points);
        inquiry.futile_nodes = 0;
    }

    /// Takes in that every move loses within so many `plies`, but for those that have a verdict or
    /// an estimate from this iteration.
    pub fn condemn(&mut self, inquiry: &mut Inquiry, scouting: &Scouting, plies: usize) {
        let replies = replies(&mut self.position, self.vcf);
        let mut points = self.open_points(inquiry) - self.estimated(inquiry);
        if replies.pressure != Pressure::None {
            points = match self.legal(replies.points).is_empty() {
                true => self.token_defence(points).into_iter().collect(),
                false => points & replies.points,
            };
        }
        // Of equal verdicts the first leads, so the search's own choice comes first.
        let choice = self.choice.map(|choice| choice.0).filter(|&it| points.contains(it));
        for point in choice.into_iter().chain(self.legal(points).iter()) {
            let known = self.known_loss(scouting, point).unwrap_or(plies);
            self.judge(inquiry, vec![point], Score::loss_in(known.min(plies)));
        }
        if inquiry.deeper.is_empty() {
            inquiry.no_win_within = usize::MAX;
        }
    }

    /// The moves that this iteration has found.
    fn estimated(&self, inquiry: &Inquiry) -> PointSet {
        let images = inquiry.deeper.iter().map(|line| self.images(inquiry, line.first()));
        images.fold(PointSet::default(), |all, points| all | points)
    }

    /// Takes in a line of this iteration. If the last found the same move as a mirror image, the line
    /// takes its place, or a stopped search would list both.
    fn add_estimate(&self, inquiry: &mut Inquiry, line: Line) {
        let others = self.images(inquiry, line.first()) - PointSet::from_iter([line.first()]);
        if let Some(image) = inquiry.estimates.iter_mut().find(|it| others.contains(it.first())) {
            *image = line.clone();
        }
        inquiry.deeper.push(line);
    }

    /// Finishes an iteration: searches the root again and again, each time without the moves found.
    pub fn estimate(&mut self, inquiry: &mut Inquiry, scouting: &Scouting, depth: usize) {
        while inquiry.deeper.len() < inquiry.wanted_estimates() {
            self.barred =
                inquiry.survey.barred | inquiry.verdicts.points() | self.estimated(inquiry);
            if let Some(leader) = inquiry.leader.filter(|&it| !self.barred.contains(it)) {
                self.barred = *self.position.empty_points() - PointSet::from_iter([leader]);
            }
            let expected = inquiry.estimates.iter().find(|it| !self.barred.contains(it.first()));
            (self.choice, self.first_at_root) = (None, expected.map(|line| line.first()));
            self.levels[0].line.clear();
            let guess = expected.map_or(Score::DRAW, |line| line.score);
            let mut window = match inquiry.stopped_at.take() {
                Some((search, window)) if search == (self.barred, depth) => {
                    let spent = self.watch.team.nodes.load(Relaxed);
                    self.watch.least_nodes = spent + nodes_to_resume(depth);
                    window
                }
                _ => Window::round(guess, depth, &self.parameters),
            };
            self.iterate(&mut window);
            self.watch.least_nodes = 0;
            if self.watch.stopped {
                inquiry.stopped_at = Some(((self.barred, depth), window));
                return;
            }
            let Some((point, score)) = self.choice else { break };
            let led = inquiry.deeper.first().filter(|line| Some(line.first()) == inquiry.leader);
            let most = led.map_or(score, |leader| leader.score);
            match score.plies() {
                None => {
                    let line = self.report(point, score.min(most), depth);
                    self.add_estimate(inquiry, line);
                }
                Some(_) if score.is_win() => self.judge(inquiry, vec![point], score),
                Some(_) if Some(point) == inquiry.leader => self.judge(inquiry, vec![point], score),
                Some(plies) => {
                    self.condemn(inquiry, scouting, plies);
                    break;
                }
            }
        }
        inquiry.estimates = std::mem::take(&mut inquiry.deeper);
        inquiry.estimates.sort_by_key(|line| -line.score);
    }
}

/// A search that goes on must first find its way back to where it stopped. In slices too short for
/// that it would never end, so each may take so many nodes.
fn nodes_to_resume(depth: usize) -> u64 {
    1000 + 8 * depth.pow(2) as u64
}
