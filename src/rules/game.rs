//! A game in which every move has been checked.

use super::{Foul, Rule, Run};
use crate::board::{Board, Color, Content, Point, Size};

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Color, Run),
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is occupied")]
    Occupied,
    #[error("the point is forbidden for black ({0})")]
    Forbidden(Foul),
}

/// Legal moves in turn, black first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    board: Board,
    moves: Vec<Point>,
}

impl Game {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, board: Board::new(size), moves: Vec::new() }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    pub fn to_move(&self) -> Color {
        Color::after(self.moves.len())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let mover = !self.to_move();
        if let Some(run) = self.rule.winning_run(&self.board, *self.moves.last()?, mover) {
            return Some(Outcome::Win(mover, run));
        }
        (self.moves.len() >= self.rule.stone_limit(self.board.size())).then_some(Outcome::Draw)
    }

    /// Plays for the side to move. An illegal move leaves the game as it was.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if !self.board.size().contains(point) {
            return Err(IllegalMove::OffBoard);
        }
        if !self.board.is_empty(point) {
            return Err(IllegalMove::Occupied);
        }
        if let Some(foul) = self.rule.foul(&self.board, point, self.to_move()) {
            return Err(IllegalMove::Forbidden(foul));
        }
        self.board.set(point, Content::Stone(self.to_move()));
        self.moves.push(point);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.board.set(point, Content::Empty);
        Some(point)
    }
}
