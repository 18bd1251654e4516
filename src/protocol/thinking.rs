//! One move's search: its reports, what may cut it short, and what is played if it fails.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::inbox::{Inbox, Interruption};
use super::output::Output;
use crate::board::{Direction, Point};
use crate::engine::{Monitor, Report, Score};
use crate::rules::Setup;

/// Iterations smaller than this are over too soon to be worth a line.
const NODES_WORTH_A_MESSAGE: u64 = 50_000;

/// Attends to the manager during a search.
pub struct Thinking<'a, W> {
    inbox: &'a Inbox,
    output: &'a mut Output<W>,
    setup: &'a Setup,
    start: Instant,
    empty_points: usize,
    interruption: Interruption,
    /// The last iteration that finished.
    latest: Option<Report>,
}

impl<'a, W: Write> Thinking<'a, W> {
    pub fn new(
        inbox: &'a Inbox,
        output: &'a mut Output<W>,
        setup: &'a Setup,
        start: Instant,
    ) -> Self {
        let empty_points = setup.board.empty_points().count();
        let interruption = Interruption::default();
        Self { inbox, output, setup, start, empty_points, interruption, latest: None }
    }

    /// Runs `search` and reports its result. Whatever the search does, the move is one that the
    /// plain rules allow, if there is any. `None` is a full board.
    pub fn choose(
        mut self,
        search: impl FnOnce(&mut dyn Monitor) -> Option<Report>,
    ) -> Option<Point> {
        let searched = catch_unwind(AssertUnwindSafe(|| search(&mut self))).ok().flatten();
        let setup = self.setup;
        let is_playable = |report: &Report| is_playable(setup, report.best);
        let report = searched.filter(is_playable).or_else(|| {
            let report = self.latest.take().filter(is_playable).or_else(|| {
                Some(Report::unsearched(plain_move(setup)?, Score::DRAW, self.start))
            })?;
            self.output.message("the search failed, so this move is not fully searched");
            Some(report)
        })?;
        self.output.message(&describe(&report));
        Some(report.best)
    }
}

impl<W: Write> Monitor for Thinking<'_, W> {
    fn report(&mut self, report: &Report) {
        self.latest = Some(report.clone());
        if report.nodes >= NODES_WORTH_A_MESSAGE {
            self.output.message(&describe(report));
        } else {
            log::info!("{}", describe(report));
        }
    }

    fn should_stop(&mut self) -> bool {
        self.inbox.review(self.start, self.empty_points, &mut self.interruption);
        self.output.is_closed |= self.interruption.exit;
        self.output.is_closed
            || self.interruption.move_at.is_some_and(|time| Instant::now() >= time)
    }
}

fn is_legal(setup: &Setup, point: Point) -> bool {
    setup.rule.foul(&setup.board, point, setup.to_move).is_none()
}

fn is_playable(setup: &Setup, point: Point) -> bool {
    setup.board.is_empty(point) && (is_legal(setup, point) || setup.legal_points().next().is_none())
}

/// A move by the plain rules alone: a five, the block of a five, or a point among the stones.
fn plain_move(setup: &Setup) -> Option<Point> {
    let Setup { rule, board, to_move, .. } = setup;
    board.empty_points().max_by_key(|&point| {
        let fives = [*to_move, !*to_move].map(|color| rule.winning_run(board, point, color));
        let neighbours = (Direction::ALL.into_iter())
            .flat_map(|direction| [1, -1].map(|steps| point.step(direction, steps)))
            .filter(|&next| board.size().contains(next) && !board.is_empty(next));
        (is_legal(setup, point), fives.map(|five| five.is_some()), neighbours.count())
    })
}

fn describe(report: &Report) -> String {
    let Report { depth, longest, score, nodes, .. } = report;
    let rate = u128::from(*nodes) * 1000 / report.elapsed.as_micros().max(1);
    let line = std::iter::once(&report.best).chain(&report.continuation);
    let line = line.map(Point::to_string).collect::<Vec<_>>().join(" ").to_uppercase();
    let time = report.elapsed.as_millis();
    format!("depth {depth}-{longest} ev {score} n {nodes} n/ms {rate} tm {time} pv {line}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::notation::parse_game;
    use crate::rules::Rule;

    /// The move after `moves` of renju when `search` fails, which must be said and reported.
    fn rescue(moves: &str, search: impl FnOnce(&mut dyn Monitor) -> Option<Report>) -> String {
        let setup = Setup::from(&parse_game(Rule::Renju, Size::USUAL, moves).unwrap());
        let (inbox, mut written) = (Inbox::default(), Vec::new());
        let mut output = Output::new(&mut written);
        let point = Thinking::new(&inbox, &mut output, &setup, Instant::now()).choose(search);
        let (point, written) = (point.unwrap().to_string(), String::from_utf8(written).unwrap());
        assert!(written.starts_with("MESSAGE the search failed"), "{written}");
        assert!(written.ends_with(&format!(" pv {}\n", point.to_uppercase())), "{written}");
        point
    }

    fn report_of(point: &str) -> Report {
        Report::unsearched(point.parse().unwrap(), Score::DRAW, Instant::now())
    }

    #[test]
    fn after_a_panic_the_last_iteration_decides() {
        let search = |monitor: &mut dyn Monitor| {
            monitor.report(&report_of("g7"));
            monitor.report(&report_of("j9"));
            panic!("a fault in the search")
        };
        assert_eq!(rescue("h8 i9", search), "j9");
    }

    #[test]
    fn after_an_early_panic_a_five_is_made_or_blocked() {
        assert_eq!(rescue("a1 a3 b1 b3 c1 c3 d1", |_| panic!("a fault")), "e1");
        assert_eq!(rescue("a1 a3 b1 b3 c1 c3 d1 d3", |_| panic!("a fault")), "e1");
    }

    #[test]
    fn a_move_that_breaks_the_rules_is_never_passed_on() {
        let double_three_on_e5 = "c5 a15 d5 c15 e3 e15 e4 g15";
        for bad in ["e5", "c5", "p1"] {
            let point = rescue(double_three_on_e5, |_| Some(report_of(bad)));
            let game = format!("{double_three_on_e5} {point}");
            assert!(parse_game(Rule::Renju, Size::USUAL, &game).is_ok(), "{game}");
        }
    }
}
