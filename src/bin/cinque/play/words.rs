//! The game in words.

use cinque::notation::words::{counted, side};
use cinque::notation::{NamedOpening, spaced};
use cinque::{Choice, Color, OpeningRule, Outcome, Rule, Step, Task, Zone};

use super::State;

/// The name of a seat. In Swap and Swap2, it has no colour until they are settled.
pub fn seat(state: &State, seat: Color) -> &'static str {
    let has_roles =
        matches!(state.game().opening_rule(), Some(OpeningRule::Swap | OpeningRule::Swap2));
    if has_roles && state.opening_turn().is_some() {
        ["Opener", "Chooser"][seat]
    } else {
        side(seat)
    }
}

/// As in `White to move` or `Opener to place 2 stones`.
pub fn turn(state: &State) -> String {
    let task = state.opening_turn().map_or("move".to_owned(), |turn| match turn.task {
        Task::Place(_) => format!("place {}", counted(turn.stones_left, "stone")),
        Task::Choose { .. } => "choose".to_owned(),
        Task::Declare { .. } => "declare a number".to_owned(),
        Task::Offer { left } => format!("offer {}", counted(left.into(), "move")),
        Task::Keep => "keep an offer".to_owned(),
    });
    format!("{} to {task}", seat(state, state.seat()))
}

/// What a person may do in a turn of an opening.
pub fn options(state: &State) -> Option<String> {
    let turn = state.opening_turn().filter(|_| state.is_humans_turn() && !state.is_over())?;
    let (game, color) = (state.game(), state.game().to_move());
    Some(match turn.task {
        Task::Place(Zone::Anywhere) if seat(state, color) != side(color) => {
            format!("place a {color} stone; your opponent picks a colour")
        }
        Task::Place(zone) => format!("place a {color} stone {zone}"),
        Task::Choose { or: Some(Choice::Declare(count)) } => {
            format!("type black, white, or {count} to offer so many")
        }
        Task::Choose { or: Some(_) } => "type black, white, or add for two more stones".to_owned(),
        Task::Choose { or: None } => match game.steps().iter().rev().take(2).find_map(declared) {
            Some(count) => format!("type black or white; black offers {count}"),
            None => "type black or white".to_owned(),
        },
        Task::Declare { most } => format!("type how many fifth moves black offers, 1 to {most}"),
        Task::Offer { .. } => "name a fifth move; white keeps one".to_owned(),
        Task::Keep => format!("name one of {}", spaced(&game.offers())),
    })
}

fn declared(step: &Step) -> Option<u8> {
    if let Step::Choice(Choice::Declare(count)) = *step { Some(count) } else { None }
}

/// What the player whose turn it is does by these `steps`, as in `White plays h8.`
pub fn deed(state: &State, steps: &[Step]) -> String {
    let steps = if let [step] = *steps { state.spelt_out(step) } else { steps.to_vec() };
    let (mut game, mut deeds) = (state.game().clone(), Vec::<(&str, String)>::new());
    for step in steps {
        let (verb, object) = match (step, game.opening_turn().map(|turn| turn.task)) {
            (Step::Stone(_), None) => ("plays", format!(" {step}")),
            (Step::Stone(_), Some(Task::Keep)) => ("keeps", format!(" {step}")),
            (Step::Choice(Choice::Add), _) => ("adds two stones", String::new()),
            (Step::Choice(Choice::Declare(count)), _) => ("declares", format!(" {count}")),
            (Step::Choice(Choice::Offer(point)), _) => ("offers", format!(" {point}")),
            (Step::Choice(color), _) => ("takes", format!(" {color}")),
            (Step::Pass, _) => ("passes", String::new()),
            _ => ("places", format!(" {step}")),
        };
        match deeds.last_mut() {
            Some(last) if last.0 == verb => last.1 += &object,
            Some(last) if last.0 == "adds two stones" => *last = ("adds", object),
            Some(last) if last.0 == "adds" => last.1 += &object,
            _ => deeds.push((verb, object)),
        }
        // An illegal step is refused by whoever takes it, and then this is never said.
        game.take(step).ok();
    }
    let deeds = Vec::from_iter(deeds.iter().map(|(verb, object)| format!("{verb}{object}")));
    format!("{} {}.", seat(state, state.seat()), deeds.join(" and "))
}

/// As in `Opening: Kagetsu (D4)`.
pub fn opening(state: &State) -> Option<String> {
    NamedOpening::of(state.game()).map(|opening| format!("Opening: {}", opening.title()))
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
