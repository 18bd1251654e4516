//! Where a game was won and lost: a judgement of each move, and the forms that people read it in.
//!
//! ```
//! use cinque::review::{Budget, Review};
//! use cinque::{Color, Engine, record};
//!
//! let game = record::transcribe_typed("h8 a1 i8 a3 j8 a5 k8 g8 l8", Default::default())?;
//! let review = Review::new(game, &mut Engine::new(), Budget::Nodes(10_000), &mut |_| false);
//! assert_eq!(review.loser(), Some(Color::White));
//! println!("{review}");
//! # Ok::<(), anyhow::Error>(())
//! ```

mod budget;
mod decisions;
mod faults;
pub mod json;
mod page;
mod sgf;
mod study;
#[cfg(test)]
mod tests;
mod words;

use serde::Serialize;

pub use budget::{Budget, Progress, Watcher};
pub use decisions::Decision;
pub use faults::Fault;
use study::Study;

use crate::board::{Color, Point};
use crate::engine::{Engine, Line};
use crate::game::Position;
use crate::record::Transcript;

/// The winning chances that a move throws away, to earn each mark.
const MARKS_BY_COST: [(f64, Mark); 3] =
    [(0.35, Mark::Blunder), (0.2, Mark::Mistake), (0.1, Mark::Inaccuracy)];
/// With these chances, a side is still in the game.
const FIGHTING_CHANCES: f64 = 0.25;
/// A smaller loss of chances is within the error of the estimates.
const NOISE: f64 = 0.05;
/// The longest win that is called quicker than another. Longer distances are only upper bounds.
const QUICK_WIN_PLIES: usize = 5;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// The rule forbids it.
    Foul,
    /// Another move is proved to win, and this one is not.
    MissedWin,
    /// This move wins too, but another does so at once.
    SlowWin,
    /// This move is proved to lose, and another is not.
    AllowsWin,
    /// It throws away 35 points of winning chances or more.
    Blunder,
    /// It throws away 20.
    Mistake,
    /// It throws away 10.
    Inaccuracy,
}

/// A move beside the best other one. Scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The position in which the move was made.
    pub before: Position,
    /// The move, and best play after it.
    pub played: Line,
    /// The best other move, if it is better.
    pub better: Option<Line>,
    is_foul: bool,
}

impl Judgement {
    /// The move.
    pub fn point(&self) -> Point {
        self.played.moves[0]
    }

    /// The side that made the move.
    pub fn mover(&self) -> Color {
        self.before.to_move()
    }

    /// The better of the two lines.
    pub fn best(&self) -> &Line {
        self.better.as_ref().unwrap_or(&self.played)
    }

    /// The winning chances that the move threw away.
    pub fn cost(&self) -> f64 {
        self.best().score.chances() - self.played.score.chances()
    }

    /// What is wrong with the move, if anything.
    pub fn mark(&self) -> Option<Mark> {
        if self.is_foul {
            return Some(Mark::Foul);
        }
        let (played, better) = (self.played.score, self.better.as_ref()?.score);
        if played.is_win() {
            (better.plies()? <= QUICK_WIN_PLIES).then_some(Mark::SlowWin)
        } else if better.is_win() {
            Some(Mark::MissedWin)
        } else if played.is_loss() && !better.is_loss() {
            Some(Mark::AllowsWin)
        } else {
            MARKS_BY_COST.into_iter().find(|&(least, _)| self.cost() >= least).map(|entry| entry.1)
        }
    }
}

/// A game with a judgement of each move. Moves are known by their index in `moves`.
pub struct Review {
    /// The game.
    pub transcript: Transcript,
    /// A judgement for each of its moves.
    pub moves: Vec<Judgement>,
    /// What was decided under its opening rule, if it has one.
    pub decisions: Vec<Decision>,
}

impl Review {
    /// Studies a game. The moves of its given opening are not judged. With a budget in nodes and
    /// an engine on one thread, the review is the same every time.
    pub fn new(
        transcript: Transcript,
        engine: &mut Engine,
        budget: Budget,
        watcher: Watcher,
    ) -> Self {
        engine.clear();
        let (decisions, budget) = decisions::judge(&transcript, engine, budget, watcher);
        let mut study = Study::new(transcript, engine, budget, watcher);
        study.run();
        Self { decisions, ..study.into_review() }
    }

    /// The side that is lost on the board at the end, unless the record gives it the game or a draw.
    pub fn loser(&self) -> Option<Color> {
        let last = self.moves.len().checked_sub(1)?;
        let result = self.transcript.result();
        // A game that could go on is not called lost while there is hope.
        let least = if result.is_some() { FIGHTING_CHANCES } else { NOISE };
        let is_lost = |&color: &Color| self.chances_after(last, color) < least;
        let agrees = |&color: &Color| result.is_none_or(|winner| winner == Some(!color));
        Color::BOTH.into_iter().find(is_lost).filter(agrees)
    }

    /// The loser's costliest move since it last had fighting chances, or any after a missed win.
    /// If none cost much, it is the one that allowed the proved win.
    pub fn losing_move(&self) -> Option<usize> {
        let loser = self.loser()?;
        let own = || (0..self.moves.len()).filter(|&index| self.moves[index].mover() == loser);
        let could_fight = |&index: &usize| {
            let is_reprieved = index > 0 && self.moves[index - 1].best().score.is_win();
            let least = if is_reprieved { NOISE } else { FIGHTING_CHANCES };
            self.moves[index].best().score.chances() >= least
        };
        let since = own().rfind(could_fight).unwrap_or(0);
        let cost = |index: &usize| self.moves[*index].cost();
        let costliest =
            own().filter(|&index| index >= since).max_by(|a, b| cost(a).total_cmp(&cost(b)));
        let is_to_blame = |it: &Judgement| it.mover() == loser && it.mark().is_some();
        let allowed_win = self.proved_from().filter(|&index| is_to_blame(&self.moves[index]));
        costliest.filter(|index| cost(index) >= NOISE).or(allowed_win)
    }

    /// The move after which the loser is proved lost for the rest of the game.
    pub fn proved_from(&self) -> Option<usize> {
        let loser = self.loser()?;
        let is_lost = |&index: &usize| self.chances_after(index, loser) == 0.0;
        (0..self.moves.len()).rev().take_while(is_lost).last()
    }

    /// The moves that gave up a proved win.
    pub fn missed_wins(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&index| {
            let judgement = &self.moves[index];
            judgement.best().score.is_win() && !judgement.played.score.is_win()
        })
    }

    /// Whether a move deserves a comment.
    fn is_notable(&self, index: usize) -> bool {
        self.moves[index].mark().is_some() || self.losing_move() == Some(index)
    }

    fn chances_after(&self, index: usize, color: Color) -> f64 {
        let score = self.moves[index].played.score;
        if self.moves[index].mover() == color { score } else { -score }.chances()
    }
}
