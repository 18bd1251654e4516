//! `h8` is column 7, row 7, and `a1` is 0, 0. The letter i is used.

use std::fmt;
use std::str::FromStr;

use crate::board::{Point, Size};
use crate::rules::{Game, IllegalMove, Rule};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{0:?} is not a point such as h8")]
    NotAPoint(String),
    #[error("move {number}, {point}: {cause}")]
    Illegal { number: usize, point: Point, cause: IllegalMove },
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x() as u8), self.y() + 1))
    }
}

impl FromStr for Point {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let read = || {
            let mut characters = text.trim().chars();
            let x = characters.next()?.to_digit(36)?.checked_sub(10)? as usize;
            let y = characters.as_str().trim().parse::<usize>().ok()?.checked_sub(1)?;
            (x < Size::MAX_SIDE && y < Size::MAX_SIDE).then(|| Self::new(x, y))
        };
        read().ok_or_else(|| MoveError::NotAPoint(text.trim().chars().take(20).collect()))
    }
}

/// Points as in `h8 i9`.
pub fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// Reads a move list such as `h8i9`, `H8, I9` or `1. h8 2. i9`.
pub fn parse_points(text: &str) -> Result<Vec<Point>, MoveError> {
    let mut points = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
        if let Some((number, rest)) = word.split_once('.')
            && number.parse::<usize>().is_ok()
        {
            word = rest;
        }
        while !word.is_empty() {
            let digits = word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len());
            let rest = word[digits..].trim_start_matches(|c: char| c.is_ascii_digit());
            points.push(word[..word.len() - rest.len()].parse()?);
            word = rest;
        }
    }
    Ok(points)
}

/// Plays a move list from the empty board.
pub fn parse_game(rule: Rule, size: Size, text: &str) -> Result<Game, MoveError> {
    let mut game = Game::new(rule, size);
    for (point, number) in parse_points(text)?.into_iter().zip(1..) {
        game.play(point).map_err(|cause| MoveError::Illegal { number, point, cause })?;
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_columns_and_i_is_used() {
        let points = vec![Point::new(0, 0), Point::new(7, 7), Point::new(8, 9), Point::new(21, 21)];
        assert_eq!(parse_points("a1h8i10v22"), Ok(points.clone()));
        assert_eq!(parse_points(" A1 H8, I10\r\nV22 "), Ok(points.clone()));
        assert_eq!(parse_points("1. a1 h8; 2.i10 v22"), Ok(points.clone()));
        assert_eq!(points.iter().map(Point::to_string).collect::<String>(), "a1h8i10v22");
    }

    #[test]
    fn errors_name_the_bad_move() {
        for bad in ["h", "h0", "w1", "a23", "88", "棋8"] {
            assert_eq!(parse_points(&format!("a1 {bad}")), Err(MoveError::NotAPoint(bad.into())));
        }
        let error = parse_game(Rule::Freestyle, Size::USUAL, "h8i9h8").unwrap_err();
        assert_eq!(error.to_string(), "move 3, h8: the point is occupied");
    }
}
