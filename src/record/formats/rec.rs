//! Gomotur's `.rec`, which Piskvork writes too: two names, an `x,y,milliseconds` line for each
//! stone, counted from 0 on a 20x20 board, and perhaps an error code.

use super::{filled_lines, lines, lists, psq};
use crate::board::Size;
use crate::record::Result;
use crate::record::draft::{Draft, GOMOKU, Place};

fn is_move(line: &str) -> bool {
    psq::parse_move(line).is_some() && line.trim_end_matches(',').split(',').count() <= 3
}

pub fn resembles(text: &str, is_named_so: bool) -> bool {
    let mut names = filled_lines(text).take(3).map(|(_, line)| line);
    match is_named_so {
        true => names.any(is_move),
        false => {
            let is_name = |line: &str| !lists::resembles(line) && !line.starts_with('#');
            names.by_ref().take(2).all(is_name) && names.any(is_move)
        }
    }
}

pub fn read(text: &str, file_name: &str) -> Result<Draft> {
    let mut draft = Draft::new(Place::Whole, Size::new(20, 20)?, GOMOKU);
    let named = Vec::from_iter(filled_lines(text).take(2).take_while(|(_, line)| !is_move(line)));
    let names = match named[..] {
        [(_, first), (_, second)] => [first, second],
        // The other name is a blank line.
        [(1, first)] => [first, ""],
        [(_, second)] => ["", second],
        _ => ["", ""],
    };
    psq::name_players(&mut draft, names, is_second_black(file_name));
    let last_name = named.last().map_or(0, |(number, _)| *number);
    let mut lines = lines(text).skip_while(|(number, _)| *number <= last_name).peekable();
    psq::push_moves(&mut draft, &mut lines, 0)?;
    let error_code = lines.next_if(|(_, line)| psq::is_number(line));
    match lines.next() {
        Some(line) => Err(psq::not_a_move(error_code.unwrap_or(line))),
        None => Ok(draft),
    }
}

/// A tournament's files have names such as `0102AIBe02.rec`, and the players change colours in the
/// even games.
fn is_second_black(file_name: &str) -> bool {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let letters = Vec::from_iter(stem.chars());
    letters.len() == 10
        && letters[..4].iter().chain(&letters[8..]).all(char::is_ascii_digit)
        && "02468".contains(letters[9])
}
