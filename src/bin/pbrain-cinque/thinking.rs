//! One request's search: its reports, what may cut it short, and what is played if it fails.

use std::cmp::Reverse;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use cinque::{Line, Monitor, Point, PointSet, Position, Score};

use super::inbox::{Inbox, Interruption};
use super::output::Output;
use super::voice::Voice;

/// Iterations smaller than this are over too soon to be worth a line.
const NODES_WORTH_A_MESSAGE: u64 = 50_000;

/// The points that a move should avoid.
#[derive(Default)]
pub struct Bans {
    pub fouls: PointSet,
    /// By the user. These give way to the rules.
    pub barred: PointSet,
}

impl Bans {
    /// Legal points come first, and among them those that are not barred.
    fn rank(&self, point: Point) -> [bool; 2] {
        [&self.fouls, &self.barred].map(|banned| !banned.contains(point))
    }
}

/// Attends to the manager during a search.
pub struct Thinking<'a, W> {
    inbox: &'a Inbox,
    output: &'a mut Output<W>,
    voice: Voice,
    position: &'a Position,
    start: Instant,
    empty_points: usize,
    interruption: Interruption,
    /// The last iteration that finished.
    latest: Option<Line>,
}

impl<'a, W: Write> Thinking<'a, W> {
    pub fn new(
        inbox: &'a Inbox,
        output: &'a mut Output<W>,
        voice: Voice,
        position: &'a Position,
        start: Instant,
    ) -> Self {
        let empty_points = position.board().empty_points().count();
        let interruption = Interruption::default();
        Self { inbox, output, voice, position, start, empty_points, interruption, latest: None }
    }

    /// Runs `search`. `None` is a panic.
    pub fn attend<T>(&mut self, search: impl FnOnce(&mut dyn Monitor) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| search(self))).ok()
    }

    /// Runs a `search` for the best moves, and reports its result. Whatever it does, the move is
    /// legal if any is, and not barred if any of those is not. `None` is a full board.
    pub fn choose(
        mut self,
        bans: &Bans,
        search: impl FnOnce(&mut dyn Monitor) -> Vec<Line>,
    ) -> Option<Point> {
        let (position, searched) = (self.position, self.attend(search));
        if position.board().empty_points().all(|point| bans.fouls.contains(point)) {
            let foul = plain_move(position, bans)?;
            self.conclude(&[Line::unsearched(foul, Score::loss_in(1))]);
            return Some(foul);
        }
        let is_playable = |report: &Line| is_playable(position, bans, report.first());
        let lines = match searched {
            Some(lines) if lines.first().is_some_and(is_playable) => lines,
            _ => {
                let is_hopeless = searched.is_some_and(|lines| lines.is_empty());
                let score = if is_hopeless { -Score::MAX_ESTIMATE } else { Score::DRAW };
                let report = self
                    .latest
                    .take()
                    .filter(is_playable)
                    .or_else(|| Some(Line::unsearched(plain_move(position, bans)?, score)))?;
                self.output.message(match is_hopeless {
                    true => "every move that would hold is blocked or forbidden",
                    false => "the search failed, so this move is not fully searched",
                });
                vec![report]
            }
        };
        self.conclude(&lines);
        Some(lines[0].first())
    }

    /// Reports the result of a search, best first.
    pub fn conclude(&mut self, lines: &[Line]) {
        let size = self.position.size();
        // A manager that cuts a search short may have left its position.
        if self.interruption.move_at.is_none() && !self.interruption.has_moved_on {
            self.voice.mark(self.output, size, lines);
        }
        self.voice.result(self.output, size, lines);
    }
}

impl<W: Write> Monitor for Thinking<'_, W> {
    fn report(&mut self, lines: &[Line]) {
        let (Some(best), size) = (lines.first(), self.position.size()) else { return };
        self.latest = Some(best.clone());
        if lines.iter().any(|line| line.nodes() >= NODES_WORTH_A_MESSAGE) {
            self.voice.progress(self.output, size, lines);
        } else {
            log::info!("{}", self.voice.describe(size, best));
        }
    }

    fn should_stop(&mut self) -> bool {
        self.inbox.review(self.start, self.empty_points, &mut self.interruption);
        self.output.is_closed |= self.interruption.exit;
        self.output.is_closed
            || self.interruption.move_at.is_some_and(|time| Instant::now() >= time)
            // Yixin-Board starts a new game with no `YXSTOP`, and discards the move that it is owed.
            || self.interruption.has_moved_on && self.voice.is_yixin_board
    }
}

fn is_playable(position: &Position, bans: &Bans, point: Point) -> bool {
    position.board().is_empty(point) && {
        let own = bans.rank(point);
        own == [true; 2] || position.board().empty_points().all(|other| bans.rank(other) <= own)
    }
}

/// A move by the plain rules alone: a five, the block of a five, or a point among the stones.
fn plain_move(position: &Position, bans: &Bans) -> Option<Point> {
    let (rule, board, to_move) = (position.rule(), position.board(), position.to_move());
    let center = board.size().center();
    let stones = Vec::from_iter(board.size().points().filter(|&point| !board.is_empty(point)));
    board.empty_points().max_by_key(|&point| {
        let fives = [to_move, !to_move].map(|color| rule.wins(board, point, color));
        let neighbours = stones.iter().filter(|stone| stone.distance(point) == 1);
        let distance =
            point.column().abs_diff(center.column()) + point.row().abs_diff(center.row());
        (bans.rank(point), fives, neighbours.count(), Reverse(distance))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use cinque::notation::parse_game;
    use cinque::{Rule, Size};

    /// The move after `moves` of renju when `search` fails, which must be said and reported.
    fn rescue(moves: &str, search: impl FnOnce(&mut dyn Monitor) -> Option<Line>) -> String {
        let position = parse_game(Rule::Renju, Size::USUAL, moves).unwrap();
        let is_foul = |&point: &Point| position.clone().play(point).is_err();
        let fouls = position.board().empty_points().filter(is_foul).collect();
        let bans = Bans { fouls, ..Bans::default() };
        let (inbox, mut written) = (Inbox::default(), Vec::new());
        let mut output = Output::new(&mut written);
        let thinking =
            Thinking::new(&inbox, &mut output, Voice::default(), &position, Instant::now());
        let point = thinking.choose(&bans, |monitor| Vec::from_iter(search(monitor)));
        let (point, written) = (point.unwrap().to_string(), String::from_utf8(written).unwrap());
        assert!(written.starts_with("MESSAGE the search failed"), "{written}");
        assert!(written.ends_with(&format!(" pv {}\n", point.to_uppercase())), "{written}");
        point
    }

    fn report_of(point: &str) -> Line {
        Line::unsearched(point.parse().unwrap(), Score::DRAW)
    }

    #[test]
    fn after_a_panic_the_last_iteration_decides() {
        let search = |monitor: &mut dyn Monitor| {
            monitor.report(&[report_of("g7")]);
            monitor.report(&[report_of("j9")]);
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
