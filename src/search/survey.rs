//! The root for analysis: the best few moves, each with its own score and line.

use std::cmp::Reverse;

use super::Line;
use super::deepening::ITERATIONS_AFTER_WIN;
use super::searcher::Searcher;
use crate::board::PointSet;
use crate::eval::Score;
use crate::position::{Threats, Variant};

/// Which first moves an analysis reports on.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// The most moves to report.
    pub lines: usize,
    /// Moves to leave out. They are open to both sides later in a line.
    pub barred: PointSet,
}

impl Survey {
    /// So many of all the moves.
    pub fn best(lines: usize) -> Self {
        Self { lines, barred: PointSet::default() }
    }
}

impl<V: Variant> Searcher<'_, V> {
    /// The best moves first. Moves that ignore a threat, and so lose at once, are not listed.
    pub fn survey(mut self, survey: &Survey) -> Vec<Line> {
        let fives = self.position.points_with(self.position.to_move(), Threats::FIVE);
        let fives = fives - survey.barred;
        if !fives.is_empty() {
            let report = |five| self.report(five, Score::win_in(1), 1);
            return fives.iter().take(survey.lines).map(report).collect();
        }
        let (mut lines, mut proved_iterations) = (Vec::<Line>::new(), 0);
        for depth in self.watch.limits.iterations() {
            let mut deeper = self.survey_iteration(survey, depth, &lines);
            self.watch.may_stop = true;
            // A stopped iteration leaves the moves that it did not reach as they were.
            lines.retain(|line| self.watch.stopped && !self.barred.contains(line.first()));
            deeper.append(&mut lines);
            deeper.truncate(survey.lines);
            deeper.sort_by_key(|line| Reverse(line.score));
            lines = deeper;
            proved_iterations += usize::from(lines.iter().all(|line| line.score.is_proof()));
            if self.watch.stopped || proved_iterations > ITERATIONS_AFTER_WIN {
                break;
            }
            if let Some(monitor) = self.watch.monitor.as_mut().filter(|_| !lines.is_empty()) {
                monitor.report(&lines);
            }
        }
        self.watch.poll(self.all_nodes());
        lines
    }

    /// Searches the root again and again, each time without the moves already found.
    fn survey_iteration(&mut self, survey: &Survey, depth: usize, last: &[Line]) -> Vec<Line> {
        self.barred = survey.barred;
        let mut lines = Vec::new();
        while lines.len() < survey.lines {
            let expected = last.iter().find(|line| !self.barred.contains(line.first()));
            (self.choice, self.first_at_root) = (None, expected.map(|line| line.first()));
            self.levels[0].line.clear();
            self.iterate(depth, expected.map_or(Score::DRAW, |line| line.score));
            let Some((point, score)) = self.choice.filter(|_| !self.watch.stopped) else { break };
            self.barred.insert(point);
            lines.push(self.report(point, score, depth));
        }
        lines
    }
}
