//! The game in words.

use super::State;
use crate::board::{Color, Point};
use crate::rules::{Game, Outcome, Rule};

pub fn side(color: Color) -> &'static str {
    ["Black", "White"][color]
}

pub fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// As in `renju 15x15`.
pub fn league(game: &Game) -> String {
    format!("{} {}", game.rule(), game.board().size())
}

/// As in `renju 15x15, 12 moves`.
pub fn summary(game: &Game) -> String {
    let count = game.moves().len();
    format!("{}, {count} move{}", league(game), if count == 1 { "" } else { "s" })
}

pub fn goal(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "five or more in a row wins",
        Rule::Standard => "exactly five in a row wins",
        Rule::Renju => "black: no 3-3, 4-4 or overline",
        Rule::Caro => "five wins unless shut both ends",
        Rule::StandardCaro => "exactly five, not shut both ends",
    }
}

/// `Black wins`, `White wins` or `Draw`, once the game is over.
pub fn result(state: &State) -> Option<&'static str> {
    Some(state.record().result()?.map_or("Draw", |winner| ["Black wins", "White wins"][winner]))
}

/// Why the game is over, if that is known.
pub fn ending(state: &State) -> Option<String> {
    let game = state.game();
    match game.outcome() {
        Some(Outcome::Win(color, run)) => {
            Some(format!("{color} has {} in a row", spaced(&run.points().collect::<Vec<_>>())))
        }
        Some(Outcome::Draw) if game.board().empty_points().next().is_none() => {
            Some("the board is full".to_owned())
        }
        Some(Outcome::Draw) => Some(format!("renju ends at {} stones", game.moves().len())),
        None => Some(state.record().verdict.as_ref()?.reason.clone()).filter(|why| !why.is_empty()),
    }
}

/// Text from anywhere, made safe to show in a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
