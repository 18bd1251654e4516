//! What a file says about a game, and its check against the rules.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{Record, Transcript, Verdict};
use crate::board::{Color, Point, Size};
use crate::game::{IllegalMove, Position, Step};
use crate::rules::Rule;

/// Where a file says something.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Line(usize),
    Game(usize),
    /// Not in a file, but on the command line.
    Typed,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Game(number) => write!(f, "game {number}"),
            Self::Typed => f.write_str("the move list"),
        }
    }
}

/// A point that may lie off the board.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Named(Point),
    /// Counted from 1.
    Numbered(i32, i32),
    FromCenter(i32, i32),
}

impl Spot {
    fn on(self, size: Size) -> Option<Point> {
        let center = size.center();
        match self {
            Self::Named(point) => size.contains(point).then_some(point),
            Self::Numbered(x, y) => size.point(i64::from(x) - 1, i64::from(y) - 1),
            Self::FromCenter(x, y) => size
                .point(center.column() as i64 + i64::from(x), center.row() as i64 + i64::from(y)),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(point) => point.fmt(f),
            Self::Numbered(x, y) | Self::FromCenter(x, y) => write!(f, "{x},{y}"),
        }
    }
}

pub struct Draft {
    pub place: Place,
    pub size: Option<Size>,
    /// The rules that the file allows, likeliest first.
    pub rules: Vec<Rule>,
    pub moves: Vec<(Place, Spot)>,
    pub players: [String; 2],
    pub times: Vec<Duration>,
    pub verdict: Option<Verdict>,
}

impl Draft {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            size: None,
            // Renju allows no game that the others refuse, so it is never a useful guess.
            rules: vec![Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::StandardCaro],
            moves: Vec::new(),
            players: Default::default(),
            times: Vec::new(),
            verdict: None,
        }
    }

    /// Takes the rule from its name or number, or from a Gomocup league such as `Standard1`.
    pub fn name_rule(&mut self, name: &str) {
        let league = name.trim().trim_end_matches(|c: char| c.is_ascii_digit());
        match name.parse().or_else(|_| league.parse()) {
            // Gomocup has played both under this name.
            Ok(Rule::Caro) => self.rules = vec![Rule::Caro, Rule::StandardCaro],
            Ok(rule) => self.rules = vec![rule],
            Err(_) => {}
        }
    }

    /// Plays the moves under `rule`, or else under the first of the file's rules that allows them.
    pub fn replay(&self, rule: Option<Rule>, default_size: Size) -> Result<Record> {
        Ok(self.transcribe(rule, default_size, false)?.record)
    }

    /// The same, but a game that goes on after its end is cut short there if `may_go_on`.
    pub fn transcribe(
        &self,
        rule: Option<Rule>,
        default_size: Size,
        may_go_on: bool,
    ) -> Result<Transcript> {
        let size = self.size.unwrap_or(default_size);
        let rules = if rule.is_some() { rule.as_slice() } else { &self.rules };
        let whole = rules.iter().find_map(|&rule| self.replay_under(rule, size, false).ok());
        whole.map_or_else(|| self.replay_under(rules[0], size, may_go_on), Ok)
    }

    fn replay_under(&self, rule: Rule, size: Size, may_go_on: bool) -> Result<Transcript> {
        let mut game = Position::empty(rule, size);
        let (mut verdict, mut foul) = (self.verdict.clone(), None);
        for (number, &(place, spot)) in (1..).zip(&self.moves) {
            let refusal = |cause: String| anyhow!("{place}: move {number}, {spot}: {cause}");
            let point = spot
                .on(size)
                .ok_or_else(|| refusal(format!("the point is off the {size} board")))?;
            match game.take(Step::Stone(point)) {
                Ok(()) => {}
                // Some programs record the foul that lost the game.
                Err(IllegalMove::Forbidden(kind)) if may_go_on || number == self.moves.len() => {
                    let reason = format!("black played {point}, a forbidden {kind}");
                    verdict = Some(Verdict { winner: Some(Color::White), reason });
                    foul = Some((point, kind));
                    break;
                }
                Err(IllegalMove::GameOver) if may_go_on => break,
                Err(cause) => return Err(refusal(cause.to_string())),
            }
        }
        let surplus = self.moves.len() - game.move_count() - usize::from(foul.is_some());
        let mut times = self.times.clone();
        times.truncate(game.move_count());
        let verdict = verdict.filter(|_| game.outcome().is_none());
        let record = Record { game, players: self.players.clone(), times, verdict };
        Ok(Transcript { record, foul, surplus })
    }
}

/// The least of the usual boards that holds every move, or else the largest board.
pub fn least_size(drafts: &[Draft]) -> Size {
    let sizes =
        [15, 20, Size::MAX_SIDE as i64].map(|side| Size::new(side, side).expect("in range"));
    let holds = |&size: &Size| {
        let sizeless = drafts.iter().filter(|draft| draft.size.is_none());
        sizeless.flat_map(|draft| &draft.moves).all(|(_, spot)| spot.on(size).is_some())
    };
    sizes.into_iter().find(holds).unwrap_or(sizes[2])
}
