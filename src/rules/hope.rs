//! Whether a side can still make five, however badly the other plays.

use super::Setup;
use crate::board::{Color, Content, Direction, Point};

impl Setup {
    /// Whether some line has space for a five of `color`'s, and the game has room to fill it.
    pub fn has_hope(&self, color: Color) -> bool {
        let room = self.room();
        self.board.size().points().any(|first| {
            let missing = |line| self.missing_stones(first, line, color);
            Direction::ALL.into_iter().filter_map(missing).any(|stones| stones <= room)
        })
    }

    /// Whether the game can only be drawn.
    pub fn is_dead(&self) -> bool {
        !Color::BOTH.into_iter().any(|color| self.has_hope(color))
    }

    /// The stones that `color` lacks on the five points from `first` on, if they would win there.
    fn missing_stones(&self, first: Point, line: Direction, color: Color) -> Option<usize> {
        let at = |steps| self.board.get(first.step(line, steps));
        let missing = (0..5).try_fold(0, |missing, steps| match at(steps) {
            Content::Empty => Some(missing + 1),
            content => (content == Content::Stone(color)).then_some(missing),
        })?;
        let ends = [at(-1), at(5)];
        let length = 5 + usize::from(ends.contains(&Content::Stone(color)));
        self.rule.run_wins(color, length, ends == [Content::Stone(!color); 2]).then_some(missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::diagram;
    use crate::rules::Rule::{self, *};

    /// A board on which only `row` is in play.
    fn setup(rule: Rule, row: &str) -> Setup {
        let (mut board, _) = diagram::parse(row);
        let length = row.split_whitespace().count();
        let first = board.size().points().find(|&point| !board.is_empty(point)).unwrap();
        for point in board.size().points() {
            if point.row() != first.row() || point.column() >= length {
                board.set(point, Content::Wall);
            }
        }
        Setup::new(rule, board, Color::Black)
    }

    fn hopeful_rules(row: &str) -> Vec<Rule> {
        Rule::ALL.into_iter().filter(|&rule| setup(rule, row).has_hope(Color::Black)).collect()
    }

    #[test]
    fn a_five_needs_space_in_which_the_rule_counts_it() {
        assert_eq!(hopeful_rules("O X . . . . ."), Rule::ALL);
        assert_eq!(hopeful_rules("O X . . . O"), []);
        assert_eq!(hopeful_rules("O X . . . . O"), [Freestyle, Standard, Renju]);
        assert_eq!(hopeful_rules("O X . . . . X O"), [Freestyle, Caro]);
    }

    #[test]
    fn a_five_must_come_before_the_limit_on_stones() {
        let mut setup = setup(Freestyle, "X X X . . . .");
        let stones = setup.board.size().area() - 4;
        setup.stone_limit = Some(stones + 2);
        assert!(!setup.is_dead());
        setup.stone_limit = Some(stones + 1);
        assert!(setup.is_dead());
    }
}
