//! The searches behind a review, and how its budget is shared among them.
//!
//! Each position is analysed without the move that was played, since the next position says what
//! that move is worth. So a proof passes back through the game for as long as the loser's other
//! moves are refuted too.

use super::budget::{Budget, Meter, Progress, Watcher};
use super::{Judgement, Mark, Review};
use crate::board::Point;
use crate::engine::{Analysis, Engine, Limits, Line, Monitor, Score, Survey};
use crate::game::{Outcome, Position, Step};
use crate::record::Transcript;

/// Every position is searched this deep, and every recommended move gets so many nodes of the
/// prover's, however small the budget.
const LEAST_DEPTH: usize = 4;
const LEAST_AUDIT_NODES: u64 = 2_000;
/// The part of the budget that goes to all positions alike.
const FIRST_PASS: f64 = 0.25;
/// Then, twice: until when the search deepens where the game turned, and until when the prover looks
/// over what the review would say.
const ROUNDS: [(f64, f64); 2] = [(0.45, 0.6), (0.8, 1.0)];

/// A position of the game, and what is known of the moves that were not played in it.
struct Subject {
    game: Position,
    /// `None` for a pass, and at the end of a game that is not over.
    played: Option<Point>,
    /// The move was not the player's to choose, or not meant to be the best.
    is_given: bool,
    /// `None` if the move was given, or none is legal.
    others: Option<Analysis>,
    /// The part of the budget that has gone into it.
    spent: f64,
    /// The best other move, if the prover has looked at it in this round.
    audited: Option<Point>,
}

impl Subject {
    fn new(engine: &Engine, game: &Position, played: Option<Point>, is_given: bool) -> Self {
        let barred = played.map(|point| game.board().images(point)).unwrap_or_default();
        let others = engine.analysis(game, &Survey { lines: 1, barred }).ok().filter(|_| !is_given);
        Self { game: game.clone(), played, is_given, others, spent: 0.0, audited: None }
    }

    fn other(&self) -> Option<Line> {
        self.others.as_ref()?.lines().pop()
    }

    /// Whether more search might change what it says.
    fn is_open(&self) -> bool {
        self.others.as_ref().is_some_and(|others| !others.is_finished())
            && self.other().is_some_and(|line| !line.score.is_proof())
    }
}

pub struct Study<'a> {
    /// As it stands. Its moves are those of the subjects that have one.
    review: Review,
    subjects: Vec<Subject>,
    /// The score after the last subject.
    end: Score,
    engine: &'a mut Engine,
    meter: Meter,
    watcher: Watcher<'a>,
    is_hurried: bool,
}

impl<'a> Study<'a> {
    pub fn new(
        transcript: Transcript,
        engine: &'a mut Engine,
        budget: Budget,
        watcher: Watcher<'a>,
    ) -> Self {
        let (whole, mut subjects) = (&transcript.game, Vec::new());
        let mut game = whole.start();
        for &step in whole.steps() {
            // Under an opening rule, a stone is not meant to be the best for its colour.
            let is_given = game.move_count() < transcript.opening || game.opening_turn().is_some();
            match step {
                Step::Stone(point) => {
                    subjects.push(Subject::new(engine, &game, Some(point), is_given))
                }
                Step::Pass => subjects.push(Subject::new(engine, &game, None, false)),
                Step::Choice(_) => {}
            }
            game.take(step).expect("the step has been taken before");
        }
        if whole.outcome().is_none() {
            subjects.push(Subject::new(engine, whole, transcript.foul.map(|foul| foul.0), false));
        }
        let end = match whole.outcome() {
            Some(Outcome::Win(..)) => Score::loss_in(0),
            Some(Outcome::Draw) => Score::DRAW,
            None if transcript.foul.is_some() => Score::win_in(0),
            // This stands only if no move is legal.
            None => Score::loss_in(1),
        };
        let (review, meter) =
            (Review { transcript, moves: Vec::new(), decisions: Vec::new() }, Meter::new(budget));
        Self { review, subjects, end, engine, meter, watcher, is_hurried: false }
    }

    pub fn into_review(self) -> Review {
        self.review
    }

    pub fn run(&mut self) {
        for index in (0..self.subjects.len()).rev() {
            self.advance(index, &Limits::new().depth(LEAST_DEPTH), false);
            self.judge();
            let left = (FIRST_PASS - self.meter.spent()) / (index + 1) as f64;
            if self.is_open(index) && left > 0.0 && !self.is_hurried {
                self.advance(index, &self.meter.limits(left), true);
            }
        }
        self.judge();
        for (searching, auditing) in ROUNDS {
            while let Some(index) = self.most_urgent().filter(|_| self.has_left(searching)) {
                let least = FIRST_PASS / self.subjects.len() as f64;
                let part = (self.subjects[index].spent / 2.0).max(least);
                self.advance(
                    index,
                    &self.meter.limits(part.min(searching - self.meter.spent())),
                    true,
                );
                self.judge();
            }
            self.subjects.iter_mut().for_each(|subject| subject.audited = None);
            self.audit(auditing);
        }
    }

    fn has_left(&self, until: f64) -> bool {
        !self.is_hurried && self.meter.spent() < until
    }

    /// Gives the prover each position in which a move is blamed, and each move that is recommended.
    fn audit(&mut self, until: f64) {
        while let (doubts @ [index, ..], false) = (&self.unaudited()[..], self.is_hurried) {
            // The losing move comes first, and counts twice. A refutation leaves more to do.
            let is_losing =
                self.review.losing_move().is_some_and(|it| self.subject_of(it) == *index);
            let shares = if is_losing { 2.0 } else { 1.0 } / (doubts.len() + 2) as f64;
            let part = (until - self.meter.spent()).max(0.0) * shares;
            let nodes = self.meter.nodes_in(part);
            let subject = &mut self.subjects[*index];
            subject.audited = subject.other().map(|line| line.first());
            subject.others.iter_mut().for_each(|it| it.audit_next(nodes.max(LEAST_AUDIT_NODES)));
            let is_least = nodes < LEAST_AUDIT_NODES;
            let limits = if is_least { Limits::new() } else { self.meter.limits(part) };
            self.advance(*index, &limits, true);
            let subject = &self.subjects[*index];
            if subject.is_open() && subject.other().map(|line| line.first()) != subject.audited {
                self.advance(*index, &self.meter.limits(part / 2.0), true);
            }
            self.judge();
        }
    }

    fn unaudited(&self) -> Vec<usize> {
        let review = &self.review;
        let losing = review.losing_move();
        let marked =
            (0..review.moves.len()).rev().filter(|&index| review.moves[index].mark().is_some());
        let notable = losing.into_iter().chain(marked.filter(|&index| Some(index) != losing));
        let is_due = |&index: &usize| {
            let subject = &self.subjects[index];
            subject.is_open() && subject.other().map(|line| line.first()) != subject.audited
        };
        notable.map(|index| self.subject_of(index)).filter(is_due).collect()
    }

    /// The subject of the review's move `index`.
    fn subject_of(&self, index: usize) -> usize {
        let mut played = (0..self.subjects.len()).filter(|&it| self.subjects[it].played.is_some());
        played.nth(index).expect("each move has a subject")
    }

    /// Beside a move that wins, only a much quicker win is of interest, and the least search sees it.
    fn is_open(&self, index: usize) -> bool {
        let subject = &self.subjects[index];
        let judgement =
            subject.played.and_then(|_| self.review.moves.get(subject.game.move_count()));
        subject.is_open() && judgement.is_none_or(|it| !it.played.score.is_win())
    }

    fn advance(&mut self, index: usize, limits: &Limits, may_end_early: bool) {
        let Self { subjects, meter, watcher, is_hurried, .. } = self;
        let Subject { game, others: Some(analysis), spent, .. } = &mut subjects[index] else {
            return;
        };
        let progress = Progress { number: game.move_count() + 1, spent: meter.spent() };
        let mut watch = Watch { watcher, progress, is_hurried, may_end_early, is_proved: false };
        let nodes = analysis.nodes();
        self.engine.advance(analysis, limits, &mut watch);
        // A slice that does nothing must not be asked for again and again.
        meter.nodes += (analysis.nodes() - nodes).max(1);
        *spent += meter.spent() - progress.spent;
    }

    /// Brings the review up to date, with the scores backed up from the end of the game.
    fn judge(&mut self) {
        let (mut next, mut is_dead) = (None::<Line>, self.review.transcript.game.is_dead());
        let judgements = &mut self.review.moves;
        judgements.clear();
        for subject in self.subjects.iter().rev() {
            let Some(point) = subject.played else {
                next = subject.other();
                continue;
            };
            let last = || Line::unsearched(point, (-self.end).delayed(1));
            let mut played = next.map_or_else(last, |next| next.preceded_by(point));
            played.is_exact = is_dead;
            is_dead = is_dead && subject.game.is_dead();
            let better = subject.other().filter(|other| other.score > played.score);
            let is_foul = judgements.is_empty() && self.end.is_win();
            let judgement = Judgement { before: subject.game.clone(), played, better, is_foul };
            let best = judgement.best().clone();
            // The other moves were not searched, so one of them may hold.
            let is_unproved = subject.is_given && best.score.is_loss();
            next =
                Some(if is_unproved { Line { score: -Score::MAX_ESTIMATE, ..best } } else { best });
            judgements.push(judgement);
        }
        judgements.reverse();
    }

    /// The position that has had least for what hangs on it.
    fn most_urgent(&self) -> Option<usize> {
        let judgements = &self.review.moves;
        let (mut weights, losing) = (vec![1.0_f64; self.subjects.len()], self.review.losing_move());
        for (index, judgement) in judgements.iter().enumerate() {
            let weight = match judgement.mark() {
                _ if losing == Some(index) => 30.0,
                Some(Mark::AllowsWin | Mark::MissedWin) => 20.0,
                _ => 1.0 + 30.0 * judgement.cost(),
            };
            // The move's own score comes from where its line leaves the game.
            let followed = judgements[index + 1..].iter().take_while(|it| it.better.is_none());
            let own = self.subject_of(index);
            for position in [own, own + 1 + followed.count()] {
                if let Some(known) = weights.get_mut(position) {
                    *known = known.max(weight);
                }
            }
        }
        let least = FIRST_PASS / self.subjects.len() as f64 / 10.0;
        let share = |&index: &usize| (self.subjects[index].spent + least) / weights[index];
        let open = (0..self.subjects.len()).rev().filter(|&index| self.is_open(index));
        open.min_by(|a, b| share(a).total_cmp(&share(b)))
    }
}

struct Watch<'a, 'b> {
    watcher: &'a mut Watcher<'b>,
    progress: Progress,
    is_hurried: &'a mut bool,
    may_end_early: bool,
    /// The rest of the slice would only shorten a distance.
    is_proved: bool,
}

impl Monitor for Watch<'_, '_> {
    fn report(&mut self, lines: &[Line]) {
        self.is_proved = lines[0].score.is_proof();
    }

    fn should_stop(&mut self) -> bool {
        *self.is_hurried |= (self.watcher)(self.progress);
        self.may_end_early && (*self.is_hurried || self.is_proved)
    }
}
