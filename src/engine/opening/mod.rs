//! Openings: the first move of each side, which is not worth any clock, moves that level a
//! position, the turns of an opening rule, and balanced starts for matches.

mod balance;
mod fifths;
mod recipe;
mod study;
#[cfg(test)]
mod tests;
mod turn;

use rand::prelude::*;

pub use balance::Balance;
pub use recipe::Openings;
#[cfg(feature = "lab")]
pub(crate) use recipe::Scatter;

use super::Engine;
use crate::board::{Board, Direction, Point};
use crate::game::Position;

/// The centre, on an empty board.
pub(super) fn first_move(board: &Board) -> Option<Point> {
    board.size().points().all(|point| board.is_empty(point)).then(|| board.size().center())
}

impl Engine {
    /// A move that needs no search. On an empty board, that is the centre. Against a lone stone with
    /// room all round it, it is any neighbour, so that no one line beats the engine every time.
    /// There is none where the engine [knows](Self::set_knowledge) better.
    pub fn book_move(&mut self, position: &Position) -> Option<Point> {
        if self.known_move(position).is_some() {
            return None;
        }
        let board = position.board();
        let mut stones = board.size().points().filter(|&point| !board.is_empty(point));
        let (Some(stone), None) = (stones.next(), stones.next()) else { return first_move(board) };
        let around = |steps: i32| {
            let both_ways = move |line| [stone.step(line, steps), stone.step(line, -steps)];
            Direction::ALL.into_iter().flat_map(both_ways)
        };
        around(5).all(|point| board.is_empty(point)).then(|| around(1).choose(&mut self.rng))?
    }
}
