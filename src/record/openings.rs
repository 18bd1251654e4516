//! A file's games as the openings of a match.

use super::draft::{Claim, Draft};
use super::{Collection, Given, Result, unreadable};
use crate::board::{Color, Size};
use crate::game::{Position, Step};
use crate::rules::Rule;

/// The openings in a file's content: games from an empty board that are unfinished, and legal under
/// `rule` on a board of `size`. A file that names another rule or size is refused. Only the first
/// `most` are returned, but all are checked.
pub fn openings(
    bytes: Vec<u8>,
    name: &str,
    rule: Rule,
    size: Size,
    most: usize,
) -> Result<Vec<Position>> {
    let given = Given { rule: Some(rule), size: Some(size), ..Given::default() };
    let mut games = Vec::new();
    for draft in Collection::new(bytes, name, given)?.drafts() {
        let draft = draft?;
        let place = draft.place;
        let game = opening(draft, rule, size).map_err(|error| place.blame(error))?;
        games.extend((games.len() < most).then_some(game));
    }
    Ok(games)
}

fn opening(Draft { mut record, claim, .. }: Draft, rule: Rule, size: Size) -> Result<Position> {
    let refuse = |cause: String| Err(unreadable(cause));
    match claim {
        Claim::Stated(rules) if !rules.contains(&rule) => {
            return refuse(format!("the opening is for {}, not {rule}", rules[0]));
        }
        Claim::Unknown(name) => return refuse(format!("the opening is for {name}, not {rule}")),
        _ if record.size != size => {
            return refuse(format!("the board is {}, not {size}", record.size));
        }
        _ => record.rule = rule,
    }
    let played = record.transcript(record.tree.end())?;
    if played.foul.is_some() || record.header.illegal_move.is_some() {
        let fault = if played.foul.is_some() { "forbidden for black" } else { "illegal" };
        return refuse(format!("the last move is {fault}"));
    }
    if played.game.outcome().is_some() {
        return refuse("the game is already over".to_owned());
    }
    let refusal = "a brain is told an opening as moves in turn, and these stones cannot be told so";
    in_turn(&played.game).ok_or_else(|| unreadable(refusal))
}

/// The same position as moves from an empty board, with any set-up stones played row by row.
fn in_turn(game: &Position) -> Option<Position> {
    if game.is_plain() && game.opening_rule().is_none() {
        return Some(game.clone());
    }
    let start = &game.start();
    let mut stones = Color::BOTH
        .map(|color| start.size().points().filter(move |&point| start.stone(point) == Some(color)));
    let mut plain = Position::empty(game.rule(), game.size());
    while let Some(point) = stones[plain.to_move()].next() {
        plain.take(Step::Stone(point)).ok()?;
    }
    game.moves().into_iter().try_for_each(|point| plain.take(Step::Stone(point))).ok()?;
    (plain.board() == game.board() && plain.to_move() == game.to_move()).then_some(plain)
}
