//! RenLib's `.pos`: the number of moves, and a byte for each, counted along the rows from the top.

use crate::board::Size;
use crate::game::Step;
use crate::record::draft::{Draft, Place, RENJU_FIRST};
use crate::record::{Result, unreadable};

const PASS: u8 = 0xf0;

pub fn has_length(bytes: &[u8]) -> bool {
    bytes.split_first().is_some_and(|(&count, moves)| usize::from(count) == moves.len())
}

pub fn read(bytes: &[u8]) -> Result<Draft> {
    if !has_length(bytes) {
        return Err(unreadable(
            "the .pos is damaged: its first byte is not the number of the others",
        ));
    }
    let mut draft = Draft::new(Place::Whole, Size::USUAL, RENJU_FIRST);
    for &byte in &bytes[1..] {
        let point = Size::USUAL.point(i64::from(byte % 15), 14 - i64::from(byte / 15));
        match point {
            _ if byte == PASS => draft.push(Step::Pass),
            Some(point) => draft.push(Step::Stone(point)),
            None => draft.push_stone(None, format_args!("byte {byte}")),
        }?;
    }
    Ok(draft)
}
