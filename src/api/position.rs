use std::fmt;

use super::{Color, Error, ErrorKind, Point, Rule};
use crate::board::{Content, Size};
use crate::notation::{diagram, parse_points, spaced};
use crate::rules::{self, Game, IllegalMove, Setup};

/// A board under a rule, and the legal moves that led to it. It is displayed as a diagram.
///
/// ```
/// use cinque::{Color, Outcome, Position, Rule};
///
/// let mut position = Position::new(Rule::Standard, 15)?;
/// position.play_list("h8 h9 i8 i9 j8 j9 k8 k9")?;
/// assert_eq!(position.stone("h9".parse()?), Some(Color::White));
///
/// position.play("l8".parse()?)?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
///
/// position.undo();
/// assert_eq!((position.outcome(), position.to_move()), (None, Color::Black));
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position(pub(super) Game);

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side made five.
    Win(Color),
    /// No more stones may be placed.
    Draw,
}

impl Position {
    /// An empty square board. Fails unless `side` is 5 to 22.
    pub fn new(rule: Rule, side: usize) -> Result<Self, Error> {
        Self::rectangular(rule, side, side)
    }

    /// An empty board of `width` columns and `height` rows. Fails unless each is 5 to 22.
    pub fn rectangular(rule: Rule, width: usize, height: usize) -> Result<Self, Error> {
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(i64::MAX));
        let size = Size::new(width, height).map_err(|error| ErrorKind::BoardSize.because(error))?;
        Ok(Self(Game::new(rule.inner(), size)))
    }

    /// The rule of the game.
    pub fn rule(&self) -> Rule {
        Rule::wrap(self.0.rule())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.board().size().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.board().size().height()
    }

    /// The side whose turn it is.
    pub fn to_move(&self) -> Color {
        Color::wrap(self.0.to_move())
    }

    /// The stone on `point`; `None` if that is empty or off the board.
    pub fn stone(&self, point: Point) -> Option<Color> {
        match self.0.board().get(point.0) {
            Content::Stone(color) => Some(Color::wrap(color)),
            Content::Empty | Content::Wall => None,
        }
    }

    /// The moves so far, black's first.
    pub fn moves(&self) -> Vec<Point> {
        self.0.moves().iter().copied().map(Point).collect()
    }

    /// The points that [`play`](Self::play) accepts. There are none once the game is over.
    ///
    /// ```
    /// use cinque::{ErrorKind, Position, Rule};
    ///
    /// let mut position = Position::new(Rule::Renju, 15)?;
    /// position.play_list("h8 a1 i8 a3 j9 a5 j10 a7")?;
    /// let double_three = "j8".parse()?;
    /// assert!(!position.legal_moves().contains(&double_three));
    /// assert_eq!(position.play(double_three).unwrap_err().kind(), ErrorKind::Forbidden);
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Point> {
        self.setup().map_or(Vec::new(), |setup| setup.legal_points().map(Point).collect())
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome {
            rules::Outcome::Win(color, _) => Outcome::Win(Color::wrap(color)),
            rules::Outcome::Draw => Outcome::Draw,
        })
    }

    /// Plays for the side to move. An illegal move fails, and changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        let number = self.0.moves().len() + 1;
        let refusal =
            |cause| ErrorKind::of(cause).because(format!("move {number}, {point}: {cause}"));
        self.0.play(point.0).map_err(refusal)
    }

    /// Plays a list such as `h8i9` or `H8, I9`: all of its moves or, if it fails, none.
    pub fn play_list(&mut self, moves: &str) -> Result<(), Error> {
        let points = parse_points(moves).map_err(|error| ErrorKind::Unreadable.because(error))?;
        let mut after = self.clone();
        points.into_iter().try_for_each(|point| after.play(Point(point)))?;
        *self = after;
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        self.0.undo().map(Point)
    }

    /// What the engine thinks about, if there is a move to make.
    pub(super) fn setup(&self) -> Result<Setup, Error> {
        let setup = Setup::from(&self.0);
        if self.0.outcome().is_some() || setup.legal_points().next().is_none() {
            return Err(ErrorKind::GameOver.because(IllegalMove::GameOver));
        }
        Ok(setup)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&diagram::draw(self.0.board()).join("\n"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, moves) = (self.0.board().size(), spaced(self.0.moves()));
        write!(f, "Position({} {size}: {moves})", self.rule())
    }
}
