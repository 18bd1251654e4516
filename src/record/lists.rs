//! One game a line: a move list such as `h8i9`, or offsets from the centre such as `0,0, 1,1`.

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Place, Spot};
use super::{excerpt, lines};
use crate::notation::parse_points;

pub fn parse(text: &str) -> Result<Vec<Draft>> {
    let draft = |(number, line): (usize, &str)| {
        let place = Place::Line(number);
        let spots = spots(line).context(place)?;
        let moves = spots.into_iter().map(|spot| (place, spot)).collect();
        Ok(Draft { moves, ..Draft::new(place) })
    };
    lines(text).map(draft).collect()
}

pub fn typed(text: &str) -> Result<Draft> {
    let moves = parse_points(text)?.into_iter().map(|point| (Place::Typed, Spot::Named(point)));
    Ok(Draft { moves: moves.collect(), ..Draft::new(Place::Typed) })
}

fn spots(line: &str) -> Result<Vec<Spot>> {
    let line = line.split_once('#').map_or(line, |(moves, _comment)| moves);
    if line.trim_start_matches("1.").trim_start().starts_with(char::is_alphabetic) {
        return Ok(parse_points(line)?.into_iter().map(Spot::Named).collect());
    }
    let words = line.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let offset = |word: &str| {
        word.parse().ok().with_context(|| format!("{} is not an offset such as -2", excerpt(word)))
    };
    let numbers: Vec<i32> =
        words.filter(|word| !word.is_empty()).map(offset).collect::<Result<_>>()?;
    ensure!(!numbers.is_empty(), "the line holds no moves");
    ensure!(numbers.len().is_multiple_of(2), "offsets come in pairs, and the last has no y");
    Ok(numbers.chunks(2).map(|pair| Spot::FromCenter(pair[0], pair[1])).collect())
}
