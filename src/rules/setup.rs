use super::Rule;
use crate::board::{Board, Color, Content, Point};

/// All that the engine needs to know of a position, without the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rule: Rule,
    pub board: Board,
    pub to_move: Color,
    /// The last move and the one before it, where known.
    pub recent: [Option<Point>; 2],
    /// The number of stones at which the game is drawn, if that is before the board is full.
    pub stone_limit: Option<usize>,
}

impl Setup {
    #[cfg(test)]
    pub fn new(rule: Rule, board: Board, to_move: Color) -> Self {
        Self { rule, board, to_move, recent: [None; 2], stone_limit: None }
    }

    /// The points on which the side to move commits no foul.
    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        let is_legal = |&point: &Point| self.rule.foul(&self.board, point, self.to_move).is_none();
        self.board.empty_points().filter(is_legal)
    }

    /// The stones that may still be placed before a draw.
    pub fn room(&self) -> usize {
        let (area, empty) = (self.board.size().area(), self.board.empty_points().count());
        self.stone_limit.map_or(empty, |limit| limit.min(area).saturating_sub(area - empty))
    }

    /// The position after a stone on the empty `point`.
    pub fn after(&self, point: Point) -> Self {
        let mut next = self.passed();
        next.board.set(point, Content::Stone(self.to_move));
        next.recent[0] = Some(point);
        next
    }

    pub fn passed(&self) -> Self {
        Self { to_move: !self.to_move, recent: [None, self.recent[0]], ..self.clone() }
    }
}
