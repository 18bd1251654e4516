//! The game in words.

use cinque::notation::spaced;
use cinque::notation::words::side;
use cinque::{Choice, Color, Outcome, Rule, Step};

use super::State;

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
    if steps == [Step::Pass] {
        return format!("{} passes.", seat(state, state.seat()));
    }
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
        _ => "plays",
    };
    let sentence = format!("{} {deed} {}", seat(state, state.seat()), listed(stones));
    format!("{}.", sentence.trim_end())
}

/// What a person might do with a game that is over.
pub fn offer(state: &State) -> Option<&'static str> {
    let is_lost = state.record().result()?.is_some_and(|winner| state.lineup.is_human(!winner));
    (state.lineup.has_human() && state.game().move_count() > 0).then_some(match is_lost {
        true => "review shows why, retry returns to the losing move, new plays again",
        false => "review goes over the game, and new plays again",
    })
}

pub fn listed(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" ")
}

pub fn goal(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "five or more in a row wins",
        Rule::Standard => "exactly five in a row wins",
        Rule::Renju => "black: no 3-3, 4-4 or overline",
        Rule::Caro => "five wins unless shut both ends",
        Rule::StandardCaro => "exactly five, not shut both ends",
        _ => "five in a row wins",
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
        Some(Outcome::Win(color)) => {
            Some(format!("{color} has {} in a row", spaced(&game.winning_line())))
        }
        Some(Outcome::Draw) if game.board().empty_points().next().is_none() => {
            Some("the board is full".to_owned())
        }
        Some(_) => Some(match game.stone_limit() {
            Some(limit) if game.steps().last() != Some(&Step::Pass) => {
                format!("the game ends at {limit} stones")
            }
            _ => "both sides have passed".to_owned(),
        }),
        None => Some(state.record().verdict.as_ref()?.reason.clone()).filter(|why| !why.is_empty()),
    }
}
