use super::{Game, Rule};
use crate::board::{Board, Color, Point};

/// A position to think about. Unlike a [`Game`], it need not have arisen by legal play.
#[derive(Clone, Debug)]
pub struct Setup {
    pub rule: Rule,
    pub board: Board,
    pub to_move: Color,
    /// The last move and the one before it, where known.
    pub recent: [Option<Point>; 2],
}

impl Setup {
    /// The points on which the side to move commits no foul.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        let is_legal = |&point: &Point| self.rule.foul(&self.board, point, self.to_move).is_none();
        self.board.empty_points().filter(is_legal)
    }

    /// The stones that may still be placed before a draw. A game that has gone past the rule's
    /// limit is played until the board is full.
    pub fn room(&self) -> usize {
        let (size, empty) = (self.board.size(), self.board.empty_points().count());
        let unplayable = size.area() - self.rule.stone_limit(size);
        if empty > unplayable { empty - unplayable } else { empty }
    }
}

impl From<&Game> for Setup {
    fn from(game: &Game) -> Self {
        Self {
            rule: game.rule(),
            board: game.board().clone(),
            to_move: game.to_move(),
            recent: [0, 1].map(|back| game.moves().iter().nth_back(back).copied()),
        }
    }
}
