//! An analysis as JSON.

use cinque::notation::NamedOpening;
use cinque::notation::json::Header;
use cinque::record::Transcript;
use cinque::review::json::{self, Assessment};
use cinque::{Line, Point, Position};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Serialize)]
pub struct Document {
    #[serde(flatten)]
    header: Header,
    opening: Option<String>,
    to_move: String,
    outcome: Option<String>,
    forbidden: Vec<String>,
    depth: usize,
    nodes: u64,
    ms: u128,
    lines: Vec<Assessment>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    named: Vec<Assessment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Map<String, Value>>,
}

impl Document {
    pub fn new(transcript: &Transcript, lines: &[Line]) -> Self {
        let (game, best, result) = (&transcript.game, lines.first(), transcript.result());
        let (rule, board, mover) = (game.rule(), game.board(), game.to_move());
        let is_forbidden =
            |&point: &Point| result.is_none() && rule.foul(board, point, mover).is_some();
        Self {
            header: Header::new(json::VERSION, game),
            opening: NamedOpening::of(game).map(|opening| opening.to_string()),
            to_move: mover.to_string(),
            outcome: result.map(|winner| winner.map_or("draw".to_owned(), |it| it.to_string())),
            forbidden: board.empty_points().filter(is_forbidden).map(|it| it.to_string()).collect(),
            depth: best.map_or(0, Line::depth),
            nodes: best.map_or(0, Line::nodes),
            ms: best.map_or(0, |line| line.elapsed().as_millis()),
            lines: lines.iter().map(|line| Assessment::new(game, line)).collect(),
            named: Vec::new(),
            policy: None,
        }
    }

    pub fn set_named(&mut self, game: &Position, lines: &[Line]) {
        self.named = lines.iter().map(|line| Assessment::new(game, line)).collect();
    }

    pub fn set_policy(&mut self, priors: Vec<(Point, f64)>) {
        let entry = |(point, prior): (Point, f64)| {
            (point.to_string(), ((prior * 1e6).round() / 1e6).into())
        };
        self.policy = Some(priors.into_iter().map(entry).collect());
    }
}
