//! What the book holds on one position. The order of fields and variants is the file's format.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::board::Point;
use crate::eval::Score;
use crate::search::Line;

/// A value from the position after a move is preferred, unless it is this much shallower.
const DEPTH_SLACK: u8 = 3;

/// A point, as the book stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "(u8, u8)", into = "(u8, u8)")]
pub struct Spot(pub Point);

impl From<Spot> for (u8, u8) {
    fn from(Spot(point): Spot) -> Self {
        (point.column() as u8, point.row() as u8)
    }
}

impl TryFrom<(u8, u8)> for Spot {
    type Error = crate::Error;

    fn try_from((column, row): (u8, u8)) -> Result<Self, Self::Error> {
        Point::new(column.into(), row.into()).map(Self)
    }
}

/// How a move has fared in imported games, for the side that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The games that it won.
    pub won: u32,
    /// Those that were drawn.
    pub drawn: u32,
    /// Those that it lost.
    pub lost: u32,
    /// Those without a result.
    pub unfinished: u32,
}

impl Results {
    /// The number of games.
    pub fn count(self) -> usize {
        [self.won, self.drawn, self.lost, self.unfinished].iter().map(|&it| it as usize).sum()
    }
}

/// The worth of a move to its player, or of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Value {
    points: i16,
    pub depth: u8,
    pub is_draw: bool,
    /// It is that of the position after the move, and not from a search of the one before.
    is_backed_up: bool,
}

impl Value {
    pub fn new(score: Score, depth: usize) -> Self {
        let depth = depth.try_into().unwrap_or(u8::MAX);
        Self { points: score.to_bits(), depth, is_draw: false, is_backed_up: false }
    }

    pub fn of(line: &Line) -> Self {
        Self { is_draw: line.is_draw(), ..Self::new(line.score, line.depth) }
    }

    pub fn score(self) -> Score {
        Score::from_bits(self.points)
    }

    pub fn is_proved(self) -> bool {
        self.is_draw || self.score().is_proof()
    }

    /// The value of a move that leads to a position with this one.
    pub fn backed_up(self) -> Self {
        let (points, depth) = ((-self.score()).delayed(1).to_bits(), self.depth.saturating_add(1));
        Self { points, depth, is_backed_up: true, ..self }
    }

    fn outranks(self, old: Self) -> bool {
        match (self.is_proved(), old.is_proved()) {
            (true, true) => self.score().plies() < old.score().plies(),
            (true, false) | (false, true) => self.is_proved(),
            _ if self.is_backed_up => {
                old.is_backed_up || self.depth >= old.depth.saturating_sub(DEPTH_SLACK)
            }
            _ => self.depth > old.depth,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Move {
    pub spot: Spot,
    /// `None` if it is only known to have been played.
    pub value: Option<Value>,
    /// The searches that have been made beyond it in growing the book.
    pub visits: u32,
    pub results: Option<Results>,
}

impl Move {
    pub fn offer(&mut self, value: Value) {
        if self.value.is_none_or(|old| value.outranks(old)) {
            self.value = Some(value);
        }
    }
}

/// What is known of the moves that have no value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Others {
    #[default]
    Unsearched,
    /// A search has passed them over.
    Worse,
    /// They lose within so many plies, if there are any.
    Lose(u16),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Entry {
    pub moves: Vec<Move>,
    pub others: Others,
    /// What people and other programs have said. It is never taken for a value.
    pub notes: Vec<String>,
}

impl Entry {
    /// The move on `point`, which is listed if it was not.
    pub fn list(&mut self, point: Point) -> &mut Move {
        let index = self.moves.iter().position(|it| it.spot.0 == point).unwrap_or_else(|| {
            self.moves.push(Move { spot: Spot(point), value: None, visits: 0, results: None });
            self.moves.len() - 1
        });
        &mut self.moves[index]
    }

    pub fn note(&mut self, text: &str) {
        if !text.trim().is_empty() && self.notes.iter().all(|note| note != text.trim()) {
            self.notes.push(text.trim().to_owned());
        }
    }

    pub fn valued(&self) -> impl Iterator<Item = (Point, Value)> + Clone {
        self.moves.iter().filter_map(|it| Some((it.spot.0, it.value?)))
    }

    pub fn best(&self) -> Option<(Point, Value)> {
        self.valued().min_by_key(|(_, value)| Reverse(value.score()))
    }

    /// The position's value. Until it has been searched, only a win among its moves tells it.
    pub fn value(&self) -> Option<Value> {
        let best = self.best().map(|best| best.1);
        let holds = best.filter(|best| !best.score().is_loss());
        match (self.others, holds) {
            (_, Some(best)) if best.score().is_win() => Some(best),
            (Others::Unsearched, _) => None,
            (Others::Worse, Some(best)) => Some(Value { is_draw: false, ..best }),
            (Others::Worse, None) => {
                best.map(|it| Value::new(-Score::MAX_ESTIMATE, it.depth.into()))
            }
            (Others::Lose(_), Some(best)) => {
                Some(Value { is_draw: self.valued().all(|it| it.1.is_proved()), ..best })
            }
            (Others::Lose(plies), None) => {
                let longest = best.and_then(|it| it.score().plies()).unwrap_or(0).max(plies.into());
                Some(Value::new(Score::loss_in(longest), best.map_or(0, |it| it.depth.into())))
            }
        }
    }

    /// Takes in all that `other` knows, but for its games.
    pub fn merge(&mut self, other: &Self) {
        for theirs in &other.moves {
            let ours = self.list(theirs.spot.0);
            ours.visits = ours.visits.max(theirs.visits);
            let is_fresh =
                |it: &Value| it.is_proved() || ours.value.is_none_or(|own| it.depth > own.depth);
            theirs.value.filter(is_fresh).into_iter().for_each(|value| ours.offer(value));
        }
        self.others = self.others.max(other.others);
        other.notes.iter().for_each(|note| self.note(note));
    }
}
