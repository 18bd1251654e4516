//! The game in words.

use super::State;
use super::swap2::{Choice, Step};
use crate::board::Color;
use crate::notation::spaced;
use crate::rules::{Game, Outcome, Rule};

pub fn side(color: Color) -> &'static str {
    ["Black", "White"][color]
}

/// The name of a seat, which has no colour until Swap2 has settled them.
pub fn seat(state: &State, seat: Color) -> &'static str {
    if state.opening_turn().is_some() { ["Opener", "Chooser"][seat] } else { side(seat) }
}

/// As in `White to move` or `Opener to place 2 stones`.
pub fn turn(state: &State) -> String {
    let task = match state.opening_turn().map(|turn| turn.stones_left) {
        None => "move".to_owned(),
        Some(0) => "choose".to_owned(),
        Some(1) => "place 1 stone".to_owned(),
        Some(count) => format!("place {count} stones"),
    };
    format!("{} to {task}", seat(state, state.seat()))
}

/// What a person may do in a turn of Swap2.
pub fn options(state: &State) -> Option<String> {
    let turn = state.opening_turn().filter(|_| state.is_humans_turn() && !state.is_over())?;
    Some(match turn.stones_left {
        0 if turn.offers(Choice::Add) => "type black, white, or add for two more stones".to_owned(),
        0 => "type black or white".to_owned(),
        _ => format!("place a {} stone; your opponent picks a colour", state.game().to_move()),
    })
}

/// What the player whose turn it is does by these `steps`, as in `White plays h8.`
pub fn deed(state: &State, steps: &[Step]) -> String {
    let (choice, stones) = match steps {
        [Step::Choice(choice), stones @ ..] => (Some(*choice), stones),
        _ => (
            state.opening_turn().filter(|turn| turn.stones_left == 0).map(|_| Choice::White),
            steps,
        ),
    };
    let deed = match (choice, stones) {
        (Some(Choice::Add), []) => "adds two stones",
        (Some(Choice::Add), _) => "adds",
        (Some(Choice::Black), _) => "takes black",
        (Some(Choice::White), []) => "takes white",
        (Some(Choice::White), _) => "takes white and plays",
        (None, _) if state.opening_turn().is_some() => "places",
        (None, _) => "plays",
    };
    let sentence = format!("{} {deed} {}", seat(state, state.seat()), listed(stones));
    format!("{}.", sentence.trim_end())
}

pub fn listed(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" ")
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
