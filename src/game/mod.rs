//! A game as players know it: a set-up, and steps that have each been checked.

mod opening;
mod step;
#[cfg(test)]
mod tests;

pub use opening::{OpeningRule, Task, Turn, Zone};
pub use step::{Choice, IllegalMove, Step};

use crate::board::{Board, Color, Content, Point, Size};
use crate::error::{Error, ErrorKind};
use crate::rules::{Rule, Run, Setup};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side made five.
    Win(Color),
    /// No more stones may be placed, or both sides have passed.
    Draw,
}

/// A board under a rule, and the way to it: a set-up, which is often empty, and legal steps. It is
/// displayed as a diagram.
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
pub struct Position {
    rule: Rule,
    opening_rule: Option<OpeningRule>,
    stone_limit: Option<usize>,
    steps: Vec<Step>,
    // As they stand after the steps.
    board: Board,
    to_move: Color,
    stones: usize,
}

impl Position {
    /// An empty square board. Fails unless `side` is 5 to 22.
    pub fn new(rule: Rule, side: usize) -> Result<Self, Error> {
        Self::rectangular(rule, side, side)
    }

    /// An empty board of `width` columns and `height` rows. Fails unless each is 5 to 22.
    pub fn rectangular(rule: Rule, width: usize, height: usize) -> Result<Self, Error> {
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(i64::MAX));
        Ok(Self::empty(rule, Size::new(width, height)?))
    }

    /// An empty board of a size that has been checked.
    pub fn empty(rule: Rule, size: Size) -> Self {
        Self::set_up(rule, Board::new(size), Color::Black)
    }

    /// Any stones, with either side to move. They are never fouls, but a five among them has won.
    ///
    /// ```
    /// use cinque::{Board, Color, Content, Position, Rule, Size, Step};
    ///
    /// let mut board = Board::new(Size::USUAL);
    /// board.set("h8".parse()?, Content::Stone(Color::White));
    /// let mut position = Position::set_up(Rule::Renju, board, Color::White);
    /// position.take(Step::Pass)?;
    /// assert_eq!(position.to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_up(rule: Rule, board: Board, to_move: Color) -> Self {
        let stones = board.size().area() - board.empty_points().count();
        Self {
            rule,
            opening_rule: None,
            stone_limit: None,
            steps: Vec::new(),
            board,
            to_move,
            stones,
        }
    }

    /// An empty board, on which the game begins by `opening_rule`. That may need a board of
    /// [some size](OpeningRule::check_size).
    pub fn opened_by(opening_rule: OpeningRule, rule: Rule, size: Size) -> Self {
        Self { opening_rule: Some(opening_rule), ..Self::empty(rule, size) }
    }

    /// Has the game drawn once the board holds so many stones, as some tournaments do. The engine,
    /// the solver and the verifier obey it.
    pub fn set_stone_limit(&mut self, stones: Option<usize>) {
        self.stone_limit = stones.filter(|&stones| stones < self.size().area());
    }

    /// The number of stones at which the game is drawn, if that is before the board is full.
    pub fn stone_limit(&self) -> Option<usize> {
        self.stone_limit
    }

    /// The rule of the game.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The opening rule of the game, if it has one.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule
    }

    /// The stones as they stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size().height()
    }

    /// The colour of the next stone.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The stone on `point`; `None` if that is empty or off the board.
    pub fn stone(&self, point: Point) -> Option<Color> {
        match self.board.get(point) {
            Content::Stone(color) => Some(color),
            Content::Empty | Content::Wall => None,
        }
    }

    /// The position before any step.
    pub fn start(&self) -> Self {
        let mut start = self.clone();
        while start.take_back().is_some() {}
        start
    }

    /// Whether the game began on an empty board, with black to move, and nobody has passed. Its
    /// [moves](Self::moves) then tell the whole position.
    pub fn is_plain(&self) -> bool {
        self.stones == self.move_count()
            && self.to_move == Color::after(self.stones)
            && !self.steps.contains(&Step::Pass)
    }

    /// All that has been done since the set-up.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The stones played since the set-up, in order.
    pub fn moves(&self) -> Vec<Point> {
        self.steps.iter().filter_map(|step| step.point()).collect()
    }

    /// The number of stones played since the set-up.
    pub fn move_count(&self) -> usize {
        self.steps.iter().filter_map(|step| step.point()).count()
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
        self.board.empty_points().filter(|&point| self.check(Step::Stone(point)).is_ok()).collect()
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_drawn = self.stones >= self.stone_limit.unwrap_or(self.size().area())
            || self.steps.ends_with(&[Step::Pass; 2]);
        self.five().map(|five| Outcome::Win(five.0)).or(is_drawn.then_some(Outcome::Draw))
    }

    /// Whether neither side can ever make five, so that the game can only be drawn.
    pub fn is_dead(&self) -> bool {
        Setup::from(self).is_dead()
    }

    /// The stones that won the game, if any did.
    pub fn winning_line(&self) -> Vec<Point> {
        self.five().into_iter().flat_map(|five| five.1.points()).collect()
    }

    fn five(&self) -> Option<(Color, Run)> {
        let through = |point| {
            let color = self.stone(point)?;
            Some((color, self.rule.winning_run(&self.board, point, color)?))
        };
        match self.steps.last() {
            Some(step) => through(step.point()?),
            None if self.stones < 5 => None,
            None => self.size().points().find_map(through),
        }
    }

    /// Whether [`take`](Self::take) would accept `step`.
    pub fn check(&self, step: Step) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if let Step::Stone(point) | Step::Choice(Choice::Offer(point)) = step {
            if !self.size().contains(point) {
                return Err(IllegalMove::OffBoard);
            }
            if !self.board.is_empty(point) {
                return Err(IllegalMove::Occupied);
            }
        }
        self.check_opening(step)?;
        let Step::Stone(point) = step else { return Ok(()) };
        let foul = self.rule.foul(&self.board, point, self.to_move);
        foul.map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(foul)))
    }

    /// Takes a step for the player whose turn it is. An illegal one fails, and changes nothing.
    pub fn take(&mut self, step: Step) -> Result<(), IllegalMove> {
        self.check(step)?;
        self.steps.push(step);
        self.mark(step, Content::Stone(self.to_move));
        self.stones += usize::from(step.point().is_some());
        Ok(())
    }

    /// Takes back the last step, if there is one, and returns it.
    pub fn take_back(&mut self) -> Option<Step> {
        let step = self.steps.pop()?;
        self.mark(step, Content::Empty);
        self.stones -= usize::from(step.point().is_some());
        Some(step)
    }

    /// Hands the turn over unless `step` is a choice, and leaves `content` on its point.
    fn mark(&mut self, step: Step, content: Content) {
        if let Step::Stone(point) = step {
            self.board.set(point, content);
        }
        if !matches!(step, Step::Choice(_)) {
            self.to_move = !self.to_move;
        }
    }

    /// Plays a stone for the side to move. An illegal move fails, and changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        self.take(Step::Stone(point)).map_err(|cause| {
            cause.kind().because(format!("move {}, {point}: {cause}", self.move_count() + 1))
        })
    }

    /// Takes back the last stone played, if there is one, with any steps after it, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        self.steps.iter().find_map(|step| step.point())?;
        std::iter::from_fn(|| self.take_back()).find_map(Step::point)
    }

    /// What the engine thinks about, if there is a stone to place.
    pub(crate) fn playable(&self) -> Result<Setup, Error> {
        let setup = Setup::from(self);
        if self.outcome().is_some() || setup.legal_points().next().is_none() {
            return Err(ErrorKind::GameOver.because(IllegalMove::GameOver));
        }
        Ok(setup)
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let Position { rule, stone_limit, to_move, .. } = *position;
        let mut moves = position.steps.iter().rev().filter(|step| !matches!(step, Step::Choice(_)));
        let recent = [(); 2].map(|()| moves.next().and_then(|step| step.point()));
        Self { rule, board: position.board.clone(), to_move, recent, stone_limit }
    }
}
