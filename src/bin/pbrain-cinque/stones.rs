//! The game as the protocol tells it: our stones and theirs, with no colours.

use std::cmp::Ordering;

use cinque::{
    Board, Choice, Color, Content, IllegalMove, OpeningRule, Point, PointSet, Position, Rule, Size,
    Step,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
    /// Out of play, in a continuous game.
    Dead,
}

/// A point as the protocol writes it.
pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

/// Several points as the protocol writes them.
pub fn spaced(points: &[Point]) -> String {
    points.iter().copied().map(coordinates).collect::<Vec<_>>().join(" ")
}

#[derive(Clone)]
pub struct Stones {
    size: Size,
    placed: Vec<(Point, Owner)>,
    is_our_turn: bool,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new(), is_our_turn: true }
    }

    /// A position in which we are to move, unless its rows are a game in which the other side is.
    pub fn set_up(size: Size, stones: &[(Point, Owner)]) -> Result<Self, String> {
        let mut position = Self::new(size);
        for (&(point, owner), row) in stones.iter().zip(1..) {
            position.place(point, owner).map_err(|cause| format!("BOARD row {row}: {cause}"))?;
        }
        // Some clients make black owner 1, whichever side the brain has.
        let is_ahead = position.alternates() && !position.is_our_turn && stones.len() % 2 == 1;
        Ok(Self { is_our_turn: !is_ahead, ..position })
    }

    /// Whether the stones are in the order of a game.
    fn alternates(&self) -> bool {
        self.placed.iter().all(|stone| stone.1 != Owner::Dead)
            && self.placed.windows(2).all(|pair| pair[0].1 != pair[1].1)
    }

    /// Places the opponent's move. If the stones are in the order of a game, it belongs to the side
    /// whose turn it is, and the brain has the other.
    pub fn turn(mut self, point: Point) -> Result<Self, String> {
        if self.alternates() && self.placed.last().is_some_and(|last| last.1 == Owner::Opponent) {
            self.change_sides();
        }
        self.place(point, Owner::Opponent).map(|()| self)
    }

    fn change_sides(&mut self) {
        for (_, owner) in &mut self.placed {
            *owner = match *owner {
                Owner::Brain => Owner::Opponent,
                Owner::Opponent => Owner::Brain,
                Owner::Dead => Owner::Dead,
            };
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn empty_points(&self) -> usize {
        self.size.area() - self.placed.len()
    }

    /// The place of the point's stone in the list, if it has one.
    fn find(&self, point: Point) -> Result<Option<usize>, String> {
        if !self.size.contains(point) {
            return Err(format!("{} is off the {} board", coordinates(point), self.size));
        }
        Ok(self.placed.iter().position(|stone| stone.0 == point))
    }

    pub fn place(&mut self, point: Point, owner: Owner) -> Result<(), String> {
        if self.find(point)?.is_some() {
            return Err(format!("{} is occupied", coordinates(point)));
        }
        self.placed.push((point, owner));
        self.is_our_turn = owner != Owner::Brain;
        Ok(())
    }

    /// The same position, in which the brain has whichever side is to move.
    pub fn with_our_turn(mut self) -> Self {
        if !std::mem::replace(&mut self.is_our_turn, true) {
            self.change_sides();
        }
        self
    }

    /// The position after the sides have played `points` in turn. The last counts as the brain's.
    pub fn after(self, points: &[Point]) -> Result<Self, String> {
        points.iter().try_fold(self, |game, &point| {
            let mut game = game.with_our_turn();
            game.place(point, Owner::Brain).map(|()| game)
        })
    }

    /// The stones as the start of a game of Swap2, if they were placed in turn and a turn is due.
    pub fn swap2(&self, rule: Rule) -> Option<Position> {
        let mut game = Position::opened_by(OpeningRule::Swap2, rule, self.size);
        for &(point, _) in &self.placed {
            if game.check(Step::Stone(point)) == Err(IllegalMove::ChoiceDue) {
                game.take(Step::Choice(Choice::Add)).ok()?;
            }
            game.play(point).ok()?;
        }
        let is_due = self.placed.is_empty() || game.opening_turn()?.stones_left == 0;
        (is_due && *game.board() == self.board().0).then_some(game)
    }

    pub fn remove(&mut self, point: Point) -> Result<(), String> {
        let index = self.find(point)?.ok_or_else(|| format!("{} is empty", coordinates(point)))?;
        self.is_our_turn = self.placed.remove(index).1 == Owner::Brain;
        Ok(())
    }

    /// Black is the side with more stones, or with equal numbers the side to move. Dead stones
    /// were either side's, so with them only the total tells.
    fn our_color(&self) -> Color {
        let count = |owner| self.placed.iter().filter(|stone| stone.1 == owner).count();
        let to_move = match count(Owner::Brain).cmp(&count(Owner::Opponent)) {
            _ if count(Owner::Dead) > 0 => Color::after(self.placed.len()),
            Ordering::Greater => return Color::Black,
            Ordering::Less => return Color::White,
            Ordering::Equal => Color::Black,
        };
        if self.is_our_turn { to_move } else { !to_move }
    }

    /// The stones with their colours, and the side to move.
    pub fn board(&self) -> (Board, Color) {
        let ours = self.our_color();
        let mut board = Board::new(self.size);
        for &(point, owner) in &self.placed {
            let content = match owner {
                Owner::Brain => Content::Stone(ours),
                Owner::Opponent => Content::Stone(!ours),
                Owner::Dead => Content::Wall,
            };
            board.set(point, content);
        }
        (board, if self.is_our_turn { ours } else { !ours })
    }

    /// The points that are forbidden to the side to move.
    pub fn fouls(&self, rule: Rule) -> PointSet {
        let (board, to_move) = self.board();
        board.empty_points().filter(|&point| rule.foul(&board, point, to_move).is_some()).collect()
    }

    /// Whether either side has five.
    pub fn is_won(&self, rule: Rule) -> bool {
        let (board, to_move) = self.board();
        !Position::set_up(rule, board, to_move).winning_line().is_empty()
    }

    /// The position to think about. It ends with each side's last stone where that is a legal move,
    /// since the engine looks near those first.
    pub fn position(&self, rule: Rule, stone_limit: Option<usize>) -> Position {
        let (mut board, to_move) = self.board();
        // A manager that asks for a move has not counted a five as the end, so that is out of play.
        while let five @ [_, ..] =
            &Position::set_up(rule, board.clone(), to_move).winning_line()[..]
        {
            five.iter().for_each(|&point| board.set(point, Content::Wall));
        }
        let last_of = |color| {
            let mut points = self.placed.iter().map(|stone| stone.0);
            points.rfind(|&point| board.get(point) == Content::Stone(color))
        };
        let ending_with = |colors: &[Color]| {
            let points: Vec<_> = colors.iter().map(|&it| last_of(it)).collect::<Option<_>>()?;
            let mut before = board.clone();
            points.iter().for_each(|&point| before.set(point, Content::Empty));
            let mut position = Position::set_up(rule, before, colors[0]);
            points.into_iter().all(|point| position.play(point).is_ok()).then_some(position)
        };
        let mut position = (ending_with(&[to_move, !to_move]).or_else(|| ending_with(&[!to_move])))
            .unwrap_or_else(|| Position::set_up(rule, board.clone(), to_move));
        // Nor has it counted the limit, if that is reached.
        position.set_stone_limit(stone_limit.filter(|&limit| limit > self.placed.len()));
        position
    }
}
