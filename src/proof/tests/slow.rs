//! A second checker with no short cut: it plays every reply out in a [`Position`].

use serde_json::Value;

use crate::board::{Color, Point};
use crate::game::{IllegalMove, Outcome, Position, Step};

pub fn holds(game: &mut Position, proof: &Value) -> bool {
    let run =
        proof["otherwise"].as_array().map_or(Vec::new(), |run| run.iter().map(point).collect());
    wins_by(game, point(&proof["move"]), |game| {
        let (board, is_listed) =
            (game.board().clone(), |it: Point| !proof["replies"][it.to_string()].is_null());
        let listed = proof["replies"].as_object().into_iter().flat_map(|replies| replies.keys());
        let are_empty = listed.into_iter().all(|it| game.board().is_empty(it.parse().unwrap()));
        are_empty
            && beats_all(game, |game, reply| match proof["replies"].get(reply.to_string()) {
                Some(answer) => holds(game, answer),
                None => run_wins(game, &run) || board.images(reply).iter().any(is_listed),
            })
    })
}

fn point(name: &Value) -> Point {
    name.as_str().unwrap().parse().unwrap()
}

fn run_wins(game: &mut Position, run: &[Point]) -> bool {
    let (Some((&first, rest)), winner) = (run.split_first(), game.to_move()) else { return false };
    wins_by(game, first, |game| {
        let empty = game.board().empty_points();
        let fives: Vec<_> = empty.filter(|&it| makes_five(game, it, winner)).collect();
        let mut is_blocked = false;
        let wins = !fives.is_empty()
            && beats_all(game, |game, _| {
                let is_block = !fives.iter().any(|&five| makes_five(game, five, winner));
                is_blocked |= is_block;
                !is_block || run_wins(game, rest)
            });
        let block_is_foul = fives.len() == 1 && !is_blocked;
        wins && (is_blocked || block_is_foul || rest.first().is_none_or(|it| fives.contains(it)))
    })
}

fn makes_five(game: &Position, point: Point, color: Color) -> bool {
    game.board().is_empty(point) && game.rule().winning_run(game.board(), point, color).is_some()
}

/// Whether a move is legal, and wins at once or by `goes_on`.
pub fn wins_by(
    game: &mut Position,
    point: Point,
    goes_on: impl FnOnce(&mut Position) -> bool,
) -> bool {
    if game.play(point).is_err() {
        return false;
    }
    let wins = game.outcome().map_or_else(|| goes_on(game), |end| end != Outcome::Draw);
    game.undo();
    wins
}

/// Whether every legal reply leaves a game that `beats` wins.
pub fn beats_all(game: &mut Position, mut beats: impl FnMut(&mut Position, Point) -> bool) -> bool {
    Vec::from_iter(game.board().empty_points()).into_iter().all(|reply| {
        if let Err(cause) = game.take(Step::Stone(reply)) {
            return matches!(cause, IllegalMove::Forbidden(_));
        }
        let loses = game.outcome().is_none() && beats(game, reply);
        game.undo();
        loses
    })
}
