//! Openings: the first move of each side, which is not worth any clock, moves that level a
//! position, and the decisions of Swap2.

mod balance;
mod swap2;
#[cfg(test)]
mod tests;

use rand::prelude::*;

pub use balance::Balance;
pub use swap2::Swap2Reply;

use crate::board::{Board, Direction, Point};

/// On an empty board, the centre. Against a lone stone with room all round it, and if there is an
/// `rng`, any of its neighbours, so that no one line of play beats the engine every time.
pub fn book_move(board: &Board, rng: Option<&mut StdRng>) -> Option<Point> {
    let mut stones = board.size().points().filter(|&point| !board.is_empty(point));
    match (stones.next(), stones.next()) {
        (None, _) => Some(board.size().center()),
        (Some(stone), None) => {
            let around = |steps: i32| {
                Direction::ALL
                    .into_iter()
                    .flat_map(move |d| [stone.step(d, steps), stone.step(d, -steps)])
            };
            around(5).all(|point| board.is_empty(point)).then(|| around(1).choose(rng?))?
        }
        _ => None,
    }
}
