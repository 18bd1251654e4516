//! `h8` is column 7, row 7, and `a1` is 0, 0. The letter i is used.

use std::fmt;
use std::str::FromStr;

use super::NamedOpening;
use crate::board::{Point, Size};
use crate::error::{Error, ErrorKind};
use crate::game::{Choice, Position, Step};
use crate::rules::Rule;

const PASS: &str = "pass";

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let mut characters = text.trim().chars();
            let x = characters.next()?.to_digit(36)?.checked_sub(10)? as usize;
            let y = characters.as_str().trim().parse::<usize>().ok()?.checked_sub(1)?;
            (x < Size::MAX_SIDE && y < Size::MAX_SIDE).then(|| Self::at(x, y))
        };
        read().ok_or_else(|| {
            let start: String = text.trim().chars().take(20).collect();
            ErrorKind::Unreadable.because(format!("{start:?} is not a point such as h8"))
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.pad(PASS),
            Self::Choice(Choice::Black) => f.pad("(takes black)"),
            Self::Choice(Choice::White) => f.pad("(takes white)"),
            Self::Choice(Choice::Add) => f.pad("(adds two)"),
            Self::Choice(Choice::Declare(count)) => f.pad(&format!("(declares {count})")),
            Self::Choice(Choice::Offer(point)) => f.pad(&format!("(offers {point})")),
        }
    }
}

/// Points as in `h8i9`.
pub fn move_list(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

/// Points as in `h8 i9`.
pub fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// Reads a move list such as `h8i9`, `H8, I9`, `h8-i9` or `1. h8 i9 2. j8`.
pub fn parse_points(text: &str) -> Result<Vec<Point>, Error> {
    move_words(text).map(str::parse).collect()
}

/// Reads a move list that may also hold the word `pass`, and may begin with the
/// [name of an opening](NamedOpening) on the usual board.
pub fn parse_steps(text: &str) -> impl Iterator<Item = Result<Step, Error>> {
    parse_steps_on(Size::USUAL, text)
}

/// The same, with a named opening in the centre of a board of this `size`.
pub(crate) fn parse_steps_on(size: Size, text: &str) -> impl Iterator<Item = Result<Step, Error>> {
    let first =
        move_words(text).next().filter(|word| !word.ends_with(|c: char| c.is_ascii_digit()));
    let opening = first.and_then(NamedOpening::called);
    let rest = move_words(text).skip(usize::from(opening.is_some()));
    let rest = rest.map(|word| match word.eq_ignore_ascii_case(PASS) {
        true => Ok(Step::Pass),
        false => word.parse().map(Step::Stone),
    });
    opening.into_iter().flat_map(move |it| it.moves(size)).map(|at| Ok(Step::Stone(at))).chain(rest)
}

/// What should be the moves of a list, without their numbers and whatever parts them.
fn move_words(mut text: &str) -> impl Iterator<Item = &str> {
    let is_gap =
        |c: char| c.is_whitespace() || ",;.-\u{2013}\u{2014}>\u{2192}\u{3001}\u{ff0c}".contains(c);
    let is_digit = |c: char| c.is_ascii_digit();
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        while text.starts_with(is_digit)
            && let Some(rest) = text.trim_start_matches(is_digit).strip_prefix(['.', ')'])
        {
            text = rest.trim_start_matches(is_gap);
        }
        let rest = match text.split_at_checked(PASS.len()) {
            Some((word, rest)) if word.eq_ignore_ascii_case(PASS) => rest,
            _ => {
                text.trim_start_matches(|c| !is_digit(c) && !is_gap(c)).trim_start_matches(is_digit)
            }
        };
        let word = &text[..text.len() - rest.len()];
        text = rest;
        Some(word).filter(|word| !word.is_empty())
    })
}

/// Plays a move list from the empty board.
pub fn parse_game(rule: Rule, size: Size, text: &str) -> Result<Position, Error> {
    let mut game = Position::empty(rule, size);
    game.play_list(text).map(|()| game)
}

impl Position {
    /// Plays a list such as `h8i9` or `H8, I9`: all of its moves or, if it fails, none. It may begin
    /// with the name of an opening. Under an opening rule, a point means [these steps](Self::steps_at).
    pub fn play_list(&mut self, moves: &str) -> Result<(), Error> {
        let mut after = self.clone();
        for step in parse_steps_on(self.size(), moves).collect::<Result<Vec<_>, _>>()? {
            let steps = step.point().map_or(vec![step], |point| after.steps_at(point));
            let number = after.move_count() + 1;
            steps
                .into_iter()
                .try_for_each(|step| after.take(step))
                .map_err(|cause| cause.kind().because(format!("move {number}, {step}: {cause}")))?;
        }
        *self = after;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_columns_and_i_is_used() {
        let points = vec![Point::at(0, 0), Point::at(7, 7), Point::at(8, 9), Point::at(21, 21)];
        assert_eq!(parse_points("a1h8i10v22"), Ok(points.clone()));
        assert_eq!(parse_points(" A1 H8, I10\r\nV22 "), Ok(points.clone()));
        assert_eq!(parse_points("1. a1 h8; 2.i10 v22"), Ok(points.clone()));
        assert_eq!(parse_points("1) a1-h8 2... i10 -> v22."), Ok(points.clone()));
        assert_eq!(points.iter().map(Point::to_string).collect::<String>(), "a1h8i10v22");
    }

    #[test]
    fn errors_name_the_bad_move() {
        for bad in ["h", "h0", "w1", "a23", "88", "棋8"] {
            let error = parse_points(&format!("a1 {bad}")).unwrap_err();
            assert_eq!(error.to_string(), format!("{bad:?} is not a point such as h8"));
        }
        let error = parse_game(Rule::Freestyle, Size::USUAL, "h8i9h8").unwrap_err();
        assert_eq!(error.to_string(), "move 3, h8: the point is occupied");
    }
}
