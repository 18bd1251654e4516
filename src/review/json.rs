//! Lines and reviews as JSON.

use serde::Serialize;

use super::{Mark, Review};
use crate::board::{Color, Point};
use crate::eval::Score;
use crate::game::{Position, Step};
use crate::notation::json::Header;
use crate::notation::{NamedOpening, step_list};
use crate::search::Line;

/// The version of the documents of an analysis and of a review.
pub const VERSION: u32 = 1;

/// A line, as the side that plays its first move sees it.
#[derive(Serialize)]
pub struct Assessment {
    r#move: String,
    proved: Option<&'static str>,
    plies: Option<usize>,
    exact: bool,
    score: Option<i32>,
    chances: f64,
    line: Vec<String>,
    five: Vec<String>,
}

impl Assessment {
    /// For a `line` from `start`.
    pub fn new(start: &Position, line: &Line) -> Self {
        let Line { score, moves, .. } = line;
        let results =
            [("win", score.is_win()), ("loss", score.is_loss()), ("draw", line.is_draw())];
        Self {
            r#move: moves[0].to_string(),
            proved: results.iter().find(|result| result.1).map(|result| result.0),
            plies: score.plies(),
            exact: line.is_exact(),
            score: (!score.is_proof()).then_some(score.points()),
            chances: rounded(*score),
            line: moves.iter().map(Point::to_string).collect(),
            five: line.five(start).iter().map(Point::to_string).collect(),
        }
    }
}

/// A review, as `cinque review --json` prints it.
#[derive(Serialize)]
pub struct Document {
    #[serde(flatten)]
    header: Header,
    black: String,
    white: String,
    result: Option<String>,
    summary: Vec<String>,
    losing_move: Option<usize>,
    proved_from: Option<usize>,
    missed_wins: Vec<usize>,
    moves: Vec<Move>,
    opening: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Decided>,
}

#[derive(Serialize)]
struct Decided {
    after: usize,
    by_opener: bool,
    mark: Option<Mark>,
    played: Course,
    better: Option<Course>,
}

#[derive(Serialize)]
struct Course {
    steps: String,
    chances: f64,
}

impl Course {
    fn new(steps: &[Step], score: Score) -> Self {
        Self { steps: step_list(steps), chances: rounded(score) }
    }
}

fn rounded(score: Score) -> f64 {
    (score.chances() * 1000.0).round() / 1000.0
}

#[derive(Serialize)]
struct Move {
    number: usize,
    color: String,
    mark: Option<Mark>,
    fault: Option<String>,
    played: Assessment,
    better: Option<Assessment>,
}

impl Review {
    /// The review, ready to be written as JSON.
    pub fn document(&self) -> Document {
        let record = &self.transcript;
        let [black, white] = record.players.clone();
        let result = |winner: Option<Color>| winner.map_or("draw".to_owned(), |it| it.to_string());
        let moves = self.moves.iter().enumerate().map(|(index, judgement)| Move {
            number: index + 1,
            color: judgement.mover().to_string(),
            mark: judgement.mark(),
            fault: judgement.fault().map(|fault| fault.to_string()),
            played: Assessment::new(&judgement.before, &judgement.played),
            better: judgement.better.as_ref().map(|it| Assessment::new(&judgement.before, it)),
        });
        let decisions = self.decisions.iter().map(|decision| Decided {
            after: decision.before.move_count(),
            by_opener: decision.before.is_openers_turn(),
            mark: decision.mark(),
            played: Course::new(&decision.steps, decision.score),
            better: decision.better.as_ref().map(|(steps, score)| Course::new(steps, *score)),
        });
        Document {
            opening: NamedOpening::of(&record.game).map(|opening| opening.to_string()),
            decisions: decisions.collect(),
            header: Header::new(VERSION, &record.game),
            black,
            white,
            result: record.result().map(result),
            summary: self.summary(),
            losing_move: self.losing_move().map(|index| index + 1),
            proved_from: self.proved_from().map(|index| index + 1),
            missed_wins: self.missed_wins().map(|index| index + 1).collect(),
            moves: moves.collect(),
        }
    }
}
