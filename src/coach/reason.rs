//! What a move does, in a player's words.

use super::shapes::{Kind, Shape, Side, span};
use crate::board::{Color, Point};
use crate::engine::{Limits, MEGABYTE, Solution, Solver};
use crate::error::Error;
use crate::game::Position;
use crate::prover::Reach;

/// Enough for the runs of fours that a person could follow.
const RUN_NODES: u64 = 20_000;

/// What a move at `point` does, as in `blocks the open three h8-j8`. Each part is a fact of the
/// rules, so it does not say that the move is best. Fails if the move is illegal.
pub fn reason(position: &Position, point: Point) -> Result<String, Error> {
    let mut next = position.clone();
    next.play(point)?;
    if let five @ [_, ..] = &next.winning_line()[..] {
        return Ok(format!("makes five, {}", span(five)));
    }
    let (rule, color) = (position.rule(), position.to_move());
    let [before, after] =
        [position, &next].map(|it| Side { rule, board: it.board().clone(), color });
    let made = after.shapes_with(point, Kind::OpenTwo);
    let threats = made.partition_point(|shape| shape.kind >= Kind::OpenThree);
    let is_forcing = made.first().is_some_and(|shape| shape.kind >= Kind::Four);

    let defence = block(&before.opponent(), &after.opponent())
        .or_else(|| if is_forcing { None } else { foresight(&before, &after, point) });
    let attack = match &made[..threats] {
        [] if defence.is_some() => None,
        [] => preparation(&after, &made),
        threats => Some(format!("makes {}{}", listed(threats), trap(&after).unwrap_or_default())),
    };
    Ok(match (defence, attack) {
        (Some(defence), Some(attack)) => format!("{defence}, and {attack}"),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) if point == position.size().center() => "takes the centre".to_owned(),
        (None, None) => "is a quiet move, which makes and blocks no threat".to_owned(),
    })
}

/// The opponent's fours and threes that are gone.
fn block(before: &Side, after: &Side) -> Option<String> {
    let left = after.threats();
    let (halved, blocked): (Vec<_>, Vec<_>) = (before.threats().into_iter())
        .filter(|shape| !left.contains(shape))
        .partition(|shape| shape.kind == Kind::OpenFour && !after.winning_points().is_empty());
    match (&halved[..], &blocked[..]) {
        ([], []) => None,
        ([], _) => Some(format!("blocks {}", listed(&blocked))),
        _ => Some(format!("blocks one end of {}", halved[0])),
    }
}

/// What the opponent would have done, given the move.
fn foresight(before: &Side, after: &Side, point: Point) -> Option<String> {
    let (them, name) = (before.opponent(), !before.color);
    let shapes = them.after(point).map(|them| them.shapes_with(point, Kind::OpenThree));
    let shapes = shapes.unwrap_or_default();
    let denial = format!("takes the point where {name} would make {}", listed(&shapes));
    if shapes.len() > 1 {
        return Some(denial);
    }
    if let Some(Some(first)) = run_of_fours(&them)
        && run_of_fours(&after.opponent()) == Some(None)
    {
        return Some(format!("stops {name}'s win by continuous fours, from {first}"));
    }
    (!shapes.is_empty()).then_some(denial)
}

/// What a move that forces nothing builds.
fn preparation(after: &Side, twos: &[Shape]) -> Option<String> {
    match run_of_fours(after).flatten() {
        Some(first) => Some(format!("threatens to win by continuous fours, from {first}")),
        None => (!twos.is_empty()).then(|| format!("makes {}", listed(twos))),
    }
}

/// In renju, white's four may have its block on a forbidden point.
fn trap(after: &Side) -> Option<String> {
    let [block] = after.winning_points()[..] else { return None };
    let foul = after.rule.foul(&after.board, block, !after.color)?;
    Some(format!(", which {} may not block at {block} ({foul})", Color::Black))
}

/// The first move of the side's win by fours, if it were to move. The outer `None` is no answer.
fn run_of_fours(side: &Side) -> Option<Option<Point>> {
    let position = Position::set_up(side.rule, side.board.clone(), side.color);
    let mut solver = Solver::new(&position, Reach::Fours, MEGABYTE).ok()?;
    match solver.run(&Limits::new().nodes(RUN_NODES)) {
        Solution::NoWin => Some(None),
        solution => solution.proof().map(|proof| proof.main_line().first().copied()),
    }
}

fn listed(shapes: &[Shape]) -> String {
    Vec::from_iter(shapes.iter().map(Shape::to_string)).join(" and ")
}
