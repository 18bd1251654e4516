//! Renju's forbidden points, as the rule book defines them.

use super::Run;
use crate::board::{Board, Color, Content, Direction, Point};

/// Why black may not play a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a line.
    #[error("overline")]
    Overline,
    /// Two fours at once.
    #[error("double four")]
    DoubleFour,
    /// Two open threes at once.
    #[error("double three")]
    DoubleThree,
}

/// The foul that black would commit on the empty `point`. A five outranks every foul.
pub fn foul(board: &Board, point: Point) -> Option<Foul> {
    let lengths = Direction::ALL.map(|direction| run(board, point, direction).length);
    if lengths.contains(&5) {
        return None;
    }
    if lengths.iter().any(|&length| length > 5) {
        return Some(Foul::Overline);
    }
    let board = with_black(board, point);
    let fours: usize = Direction::ALL.iter().map(|&line| count_fours(&board, point, line)).sum();
    if fours >= 2 {
        return Some(Foul::DoubleFour);
    }
    let threes = Direction::ALL.iter().filter(|&&line| is_real_three(&board, point, line)).count();
    (threes >= 2).then_some(Foul::DoubleThree)
}

fn run(board: &Board, point: Point, direction: Direction) -> Run {
    Run::through(board, point, Color::Black, direction)
}

fn with_black(board: &Board, point: Point) -> Board {
    let mut board = board.clone();
    board.set(point, Content::Stone(Color::Black));
    board
}

/// The empty ends of the run through `stone` on which black's run would be `length` long.
fn ends_reaching(
    board: &Board,
    stone: Point,
    direction: Direction,
    length: usize,
) -> impl Iterator<Item = Point> {
    let ends = run(board, stone, direction).ends().into_iter();
    ends.filter(move |&end| board.is_empty(end) && run(board, end, direction).length == length)
}

fn is_straight_four(board: &Board, stone: Point, direction: Direction) -> bool {
    run(board, stone, direction).length == 4
        && ends_reaching(board, stone, direction, 5).count() == 2
}

fn count_fours(board: &Board, stone: Point, direction: Direction) -> usize {
    if is_straight_four(board, stone, direction) {
        1
    } else {
        ends_reaching(board, stone, direction, 5).count()
    }
}

/// A three is real if a legal move that makes no five turns it into a straight four.
fn is_real_three(board: &Board, stone: Point, direction: Direction) -> bool {
    ends_reaching(board, stone, direction, 4).any(|end| {
        is_straight_four(&with_black(board, end), end, direction)
            && Direction::ALL.iter().all(|&line| run(board, end, line).length != 5)
            && foul(board, end).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::diagram;

    fn verdict(picture: &str) -> Option<Foul> {
        let (board, marks) = diagram::parse(picture);
        foul(&board, marks[0])
    }

    #[test]
    fn one_line_can_hold_two_fours() {
        assert_eq!(verdict(". X . X * X . X ."), Some(Foul::DoubleFour));
        assert_eq!(verdict(". X X . * X . X X"), Some(Foul::DoubleFour));
        assert_eq!(verdict("X X X . * . X X X"), Some(Foul::DoubleFour));
        assert_eq!(verdict(". . X X * X . . ."), None);
    }

    #[test]
    fn a_five_outranks_an_overline() {
        assert_eq!(verdict("X X X * X X ."), Some(Foul::Overline));
        let with_five = "
            X X X * X X .
            . . . X . . .
            . . . X . . .
            . . . X . . .
            . . . X . . .";
        assert_eq!(verdict(with_five), None);
    }

    #[test]
    fn a_three_is_false_if_its_straight_four_is_a_foul() {
        let real = "
            . . . . . . . .
            . . . . . . . .
            . . . . . . X .
            . . . . . . X .
            . . . X X . * .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .";
        assert_eq!(verdict(real), Some(Foul::DoubleThree));
        let gap_is_a_double_four = "
            . . . . . . . .
            . . . . . . . .
            . . . . . . X .
            . . . . . . X .
            . . . X X . * .
            . . . . . X . .
            . . . . . X . .
            . . . . . X . .";
        assert_eq!(verdict(gap_is_a_double_four), None);
    }
}
