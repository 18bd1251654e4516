//! The searches behind a review, and how its time is shared among them.
//!
//! Each position is searched without the move that was played, since the next position says what
//! that move is worth. So a proof passes back through the game for as long as the loser's other
//! moves are refuted too.

use std::time::Duration;

use web_time::Instant;

use super::{Judgement, Mark};
use crate::board::Point;
use crate::engine::{Engine, Limits, Line, Monitor, Score, Survey};
use crate::game::{Outcome, Position};
use crate::record::Transcript;

/// Every position is searched this deep, however little time there is.
const LEAST_DEPTH: usize = 4;
/// The share of the time that goes to all positions alike. The rest goes where the game turned.
const FIRST_PASS: f64 = 0.4;
const LEAST_SLICE: Duration = Duration::from_millis(5);

/// Told, many times a second, the number of the move under study. Returns whether to hurry to an end.
pub type Watcher<'a> = &'a mut dyn FnMut(usize) -> bool;

/// A position of the game, and what is known of the moves that were not played in it.
struct Subject {
    game: Position,
    /// `None` at the end of a game that is not over.
    played: Option<Point>,
    other: Option<Line>,
    depth: usize,
    spent: Duration,
    /// More time would change nothing.
    is_settled: bool,
}

pub struct Study {
    subjects: Vec<Subject>,
    /// The score after the last subject.
    end: Score,
}

impl Study {
    pub fn new(transcript: &Transcript) -> Self {
        let whole = &transcript.game;
        let mut game = whole.start();
        let goes_on = whole.outcome().is_none();
        let last = goes_on.then_some(transcript.foul.map(|foul| foul.0));
        let subjects = whole.moves().into_iter().map(Some).chain(last).map(|played| {
            let before = game.clone();
            // Only a foul is refused, and nothing follows it.
            let _ = played.map(|point| game.play(point));
            let spent = Duration::ZERO;
            Subject { game: before, played, other: None, depth: 0, spent, is_settled: false }
        });
        let end = match whole.outcome() {
            Some(Outcome::Win(..)) => Score::loss_in(0),
            Some(Outcome::Draw) => Score::DRAW,
            None if transcript.foul.is_some() => Score::win_in(0),
            // This stands only if no move is legal.
            None => Score::loss_in(1),
        };
        Self { subjects: subjects.collect(), end }
    }

    pub fn run(&mut self, engine: &mut Engine, time: Duration, watcher: Watcher) {
        let start = Instant::now();
        for index in (0..self.subjects.len()).rev() {
            let left = time.mul_f64(FIRST_PASS).saturating_sub(start.elapsed());
            // Beside a move that wins, only a much quicker win is of interest.
            let wins = self.judgements().get(index).is_some_and(|it| it.played.score.is_win());
            let slice = if wins { Duration::ZERO } else { left / (index as u32 + 1) };
            self.subjects[index].search(engine, slice, watcher);
        }
        while let Some(left) = time.checked_sub(start.elapsed())
            && let Some(index) = self.most_urgent()
            && !watcher(index + 1)
        {
            let subject = &mut self.subjects[index];
            subject.search(engine, subject.spent.max(LEAST_SLICE).min(left), watcher);
        }
    }

    /// One for each move, with the scores backed up from the end of the game.
    pub fn judgements(&self) -> Vec<Judgement> {
        let mut next = None::<Line>;
        let mut judgements = Vec::new();
        for subject in self.subjects.iter().rev() {
            let Some(point) = subject.played else {
                next = subject.other.clone();
                continue;
            };
            let last = || Line::unsearched(point, (-self.end).delayed(1));
            let played = next.map_or_else(last, |next| next.preceded_by(point));
            let better = subject.other.clone().filter(|other| other.score > played.score);
            let is_foul = judgements.is_empty() && self.end.is_win();
            let judgement = Judgement { played, better, is_foul };
            next = Some(judgement.best().clone());
            judgements.push(judgement);
        }
        judgements.reverse();
        judgements
    }

    /// The position that has had least time for what hangs on it.
    fn most_urgent(&self) -> Option<usize> {
        let judgements = self.judgements();
        let mut weights = vec![1.0_f64; self.subjects.len()];
        for (index, judgement) in judgements.iter().enumerate() {
            let weight = match judgement.mark() {
                Some(Mark::AllowsWin | Mark::MissedWin) => 20.0,
                _ => 1.0 + 30.0 * judgement.cost(),
            };
            // The move's own score comes from where its line leaves the game.
            let followed = judgements[index + 1..].iter().take_while(|it| it.better.is_none());
            for position in [index, index + 1 + followed.count()] {
                if let Some(known) = weights.get_mut(position) {
                    *known = known.max(weight);
                }
            }
        }
        let is_open = |&index: &usize| {
            let is_won = judgements.get(index).is_some_and(|it| it.played.score.is_win());
            !is_won && !self.subjects[index].is_settled
        };
        let share =
            |index: usize| (self.subjects[index].spent + LEAST_SLICE).div_f64(weights[index]);
        (0..self.subjects.len()).rev().filter(is_open).min_by_key(|&index| share(index))
    }
}

impl Subject {
    fn search(&mut self, engine: &mut Engine, slice: Duration, watcher: Watcher) {
        let mut survey = Survey::best(1);
        survey.barred.extend(self.played);
        let (number, deadline) = (self.game.move_count() + 1, Instant::now() + slice);
        let mut timer = Timer { watcher, number, deadline, depth: 0, has_rung: false };
        let lines = engine.analyze_with(&self.game, &survey, &Limits::new(), &mut timer);
        let report = lines.unwrap_or_default().pop();
        self.spent += slice;
        self.is_settled = !timer.has_rung;
        if let Some(report) = report.filter(|it| it.depth >= self.depth || it.score.is_proof()) {
            self.is_settled |= report.score.is_proof();
            (self.depth, self.other) = (report.depth, Some(report));
        }
    }
}

struct Timer<'a> {
    watcher: Watcher<'a>,
    number: usize,
    deadline: Instant,
    depth: usize,
    has_rung: bool,
}

impl Monitor for Timer<'_> {
    fn report(&mut self, lines: &[Line]) {
        self.depth = lines.first().map_or(self.depth, |line| line.depth);
    }

    fn should_stop(&mut self) -> bool {
        let is_over = (self.watcher)(self.number) || Instant::now() >= self.deadline;
        self.has_rung |= is_over && self.depth >= LEAST_DEPTH;
        self.has_rung
    }
}
