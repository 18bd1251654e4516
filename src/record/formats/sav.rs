//! Yixin-Board's `.sav`: the size twice, the number of moves, and `row column` for each, counted
//! from 0 at the top left.

use super::{lines, psq};
use crate::board::Size;
use crate::record::draft::{Draft, GOMOKU, Place};
use crate::record::{Result, excerpt, unreadable};

pub fn resembles(text: &str) -> bool {
    lines(text).take(3).filter(|(_, line)| psq::is_number(line)).count() == 3
}

pub fn read(text: &str) -> Result<Draft> {
    let words =
        lines(text).flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)));
    let mut words = words.peekable();
    let mut number = || {
        let (at, word) =
            words.next().ok_or_else(|| unreadable("the .sav ends before its last move"))?;
        let refusal = |_| Place::Line(at).refuse(format!("{} is not a number", excerpt(word)));
        word.parse::<i32>().map(|number| (Place::Line(at), i64::from(number))).map_err(refusal)
    };
    let [(_, side), (place, other), (_, count)] = [number()?, number()?, number()?];
    if side != other {
        return Err(place.refuse("a .sav gives the same size twice"));
    }
    let size = Size::new(side, side).map_err(|error| place.blame(error))?;
    let mut draft = Draft::new(Place::Whole, size, GOMOKU);
    for _ in 0..count {
        let [(place, row), (_, column)] = [number()?, number()?];
        let pushed =
            draft.push_stone(size.point(column, side - 1 - row), format_args!("{row} {column}"));
        pushed.map_err(|error| place.blame(error))?;
    }
    match words.next() {
        Some((at, _)) => {
            Err(Place::Line(at).refuse(format!("the .sav was to end after {count} move(s)")))
        }
        None => Ok(draft),
    }
}
