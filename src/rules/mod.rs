//! The rules, written plainly. Referees use them, and tests hold the fast position to them.

mod foul;
mod hope;
mod setup;

pub use foul::{Foul, foul};
pub use setup::Setup;

use crate::board::{Board, Color, Content, Direction, Point};

/// What wins. A rule is written and parsed by its name.
///
/// ```
/// use cinque::Rule;
///
/// for name in ["freestyle", "standard", "renju", "caro", "standard-caro"] {
///     assert_eq!(name.parse::<Rule>()?.to_string(), name);
/// }
/// assert_eq!("Renju".parse::<Rule>()?, Rule::Renju);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a line.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five, and may not make a double three, a double four or an overline.
    /// White wins with five or more.
    Renju,
    /// Five that is not closed by the opponent at both ends, or any longer line.
    Caro,
    /// Exactly five, not closed by the opponent at both ends.
    StandardCaro,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::StandardCaro];

    /// Whether an unbroken run of `color` wins. `capped` means an enemy stone touches each end.
    pub(crate) const fn run_wins(self, color: Color, length: usize, capped: bool) -> bool {
        match (self, color) {
            (Self::Freestyle, _) | (Self::Renju, Color::White) => length >= 5,
            (Self::Standard, _) | (Self::Renju, Color::Black) => length == 5,
            (Self::Caro, _) => length > 5 || length == 5 && !capped,
            (Self::StandardCaro, _) => length == 5 && !capped,
        }
    }

    /// Whether `color` has forbidden points.
    pub const fn restricts(self, color: Color) -> bool {
        matches!((self, color), (Self::Renju, Color::Black))
    }

    /// Whether a five can be stopped by closing its ends, so that a four may have several blocks.
    pub(crate) const fn has_caps(self) -> bool {
        matches!(self, Self::Caro | Self::StandardCaro)
    }

    /// Whether a `color` stone on `point` wins, whether or not it is placed yet.
    pub fn wins(self, board: &Board, point: Point, color: Color) -> bool {
        self.winning_run(board, point, color).is_some()
    }

    /// The winning run that a `color` stone on `point` makes, whether or not it is placed yet.
    pub(crate) fn winning_run(self, board: &Board, point: Point, color: Color) -> Option<Run> {
        Direction::ALL
            .into_iter()
            .map(|direction| Run::through(board, point, color, direction))
            .find(|run| {
                let capped = run.ends().iter().all(|&end| board.get(end) == Content::Stone(!color));
                self.run_wins(color, run.length, capped)
            })
    }

    /// The foul that `color` would commit on the empty `point`.
    pub fn foul(self, board: &Board, point: Point, color: Color) -> Option<Foul> {
        if self.restricts(color) { foul(board, point) } else { None }
    }
}

/// An unbroken line of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    first: Point,
    direction: Direction,
    length: usize,
}

impl Run {
    /// The run through `point`, counting that point as `color`'s.
    fn through(board: &Board, point: Point, color: Color, direction: Direction) -> Self {
        let stones_towards = |sign: i32| {
            (1..)
                .take_while(|n| board.get(point.step(direction, sign * n)) == Content::Stone(color))
                .count()
        };
        let (behind, ahead) = (stones_towards(-1), stones_towards(1));
        let first = point.step(direction, -(behind as i32));
        Self { first, direction, length: behind + 1 + ahead }
    }

    /// The two points just outside the run.
    fn ends(self) -> [Point; 2] {
        [-1, self.length as i32].map(|steps| self.first.step(self.direction, steps))
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length as i32).map(move |steps| self.first.step(self.direction, steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::diagram;

    /// The rules under which black wins on the point marked `*`.
    fn rules_won(row: &str) -> Vec<Rule> {
        let (board, marks) = diagram::parse(row);
        let wins = |rule: &Rule| rule.winning_run(&board, marks[0], Color::Black).is_some();
        Rule::ALL.into_iter().filter(wins).collect()
    }

    #[test]
    fn an_open_five_wins_under_every_rule() {
        assert_eq!(rules_won("O X X * X X ."), Rule::ALL);
        assert_eq!(rules_won("O X X * X . X"), []);
    }

    #[test]
    fn an_overline_wins_in_freestyle_and_caro() {
        assert_eq!(rules_won("O X X * X X X O"), [Rule::Freestyle, Rule::Caro]);
    }

    #[test]
    fn only_enemy_stones_cap_a_caro_five() {
        assert_eq!(rules_won("O X X * X X O"), [Rule::Freestyle, Rule::Standard, Rule::Renju]);
        assert_eq!(rules_won("X X * X X O"), Rule::ALL);
        assert_eq!(rules_won("# X X * X X O"), Rule::ALL);
    }
}
