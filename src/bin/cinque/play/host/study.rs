//! Going back and forth in a game, and learning from it.

use anyhow::{Context, Result, bail, ensure};
use cinque::notation::words::counted;
use cinque::review::Review;
use cinque::{Point, Step};

use super::{Errand, Host, News};
use crate::play::words::listed;

impl Host {
    /// Takes back so many `moves`, or else a turn.
    pub(super) fn undo(&mut self, moves: Option<usize>) -> Result<()> {
        let taken = match (moves, self.state.move_number()) {
            (None, _) => self.state.undo(),
            (Some(_), 0) => None,
            (Some(moves), now) => Some(self.state.go_to(now.saturating_sub(moves))),
        };
        self.stepped(match &taken.context("there is no move to undo")?[..] {
            [] => "The game goes on.".to_owned(),
            steps => format!("Took back {}.", briefly(steps)),
        });
        Ok(())
    }

    pub(super) fn redo(&mut self, moves: Option<usize>) -> Result<()> {
        let played = match moves {
            None => self.state.redo(),
            Some(moves) => self.state.go_to(self.state.move_number().saturating_add(moves)),
        };
        ensure!(!played.is_empty(), "there is no move to redo");
        self.stepped(format!("Played {} again.", briefly(&played)));
        Ok(())
    }

    pub(super) fn go_to(&mut self, number: usize) -> Result<()> {
        let last = self.state.last_move_number();
        ensure!(
            number <= last,
            "there is no move {number}: the game has {}",
            counted(last, "move")
        );
        self.state.go_to(number);
        self.stepped(format!("At move {number} of {last}."));
        Ok(())
    }

    pub(super) fn back(&mut self) -> Result<()> {
        let line = self.state.branches.pop().context("no line has been left; undo takes back")?;
        self.state.turn_to(&line, line.len());
        self.stepped(format!(
            "Back in the line that you left, at move {}.",
            self.state.move_number()
        ));
        Ok(())
    }

    /// Plays a program's stone for it: the one that is due, or else in place of its last.
    pub(super) fn place(&mut self, point: Point) -> Result<()> {
        let mut earlier = self.state.clone();
        if earlier.is_humans_turn() || earlier.is_over() {
            earlier.go_to(earlier.move_number().saturating_sub(1));
        }
        ensure!(
            !earlier.is_humans_turn(),
            "place is for a program's stone; type {point} for yours"
        );
        earlier.is_study = true;
        self.play_typed(earlier, Step::Stone(point))
    }

    /// After any of these. A program waits where it would at once play on, or leave the line.
    fn stepped(&mut self, remark: String) {
        self.is_held |= !self.state.lineup.has_human();
        self.paused = self.is_held || self.state.awaits_redo();
        self.remark(remark);
        self.changed();
    }

    pub(super) fn review(&mut self) -> Result<()> {
        ensure!(self.state.game().move_count() > 0, "there are no moves to review yet");
        self.errand = Some(Errand::Review);
        Ok(())
    }

    /// Goes to the losing move of the game that was reviewed last, or of this one if it has ended
    /// since.
    pub(super) fn retry(&mut self) -> Result<()> {
        let Some(review) = &self.review else {
            ensure!(self.state.is_over(), "retry is for a game that is over, or reviewed");
            self.review()?;
            self.errand = Some(Errand::Retry);
            return Ok(());
        };
        let Some(index) = review.losing_move() else {
            bail!("the review blames no one move; goto N goes back to any")
        };
        let line = review.transcript.game.steps().to_vec();
        let mut stones = (0..line.len()).filter(|&at| line[at].point().is_some());
        // A foul is a move of the review, but no step of the game.
        let length = stones.nth(index).unwrap_or(line.len());
        let played = review.moves[index].point();
        self.state.turn_to(&line, length);
        let (number, color) = (self.state.move_number() + 1, self.state.game().to_move());
        self.stepped(format!(
            "Move {number}, where {color} played {played}. Try another, or hint."
        ));
        Ok(())
    }

    pub(super) fn take_review(&mut self, review: Review, errand: Option<Errand>) {
        let mut page = vec![review.heading()];
        page.extend(review.summary());
        if review.losing_move().is_some() {
            page.push("Type retry to play on from the losing move.".to_owned());
        }
        self.review = Some(review);
        match errand {
            Some(Errand::Retry) => self.retry().unwrap_or_else(|error| self.complain(&error)),
            _ => self.news.push(News::Page(page)),
        }
    }

    pub(super) fn show_score(&mut self) -> Result<()> {
        let person = self.state.lineup.first_person();
        let score = self.shelf.score(&person);
        ensure!(!score.is_empty(), "there is no finished game against the engine yet");
        let rows =
            score.iter().map(|(level, tally)| format!("Level {:2}: {tally}", level.number()));
        let heading = format!("{person} against the engine");
        self.news.push(News::Page([heading].into_iter().chain(rows).collect()));
        Ok(())
    }
}

fn briefly(steps: &[Step]) -> String {
    const MOST_NAMED: usize = 10;
    match steps {
        [first, .., last] if steps.len() > MOST_NAMED => {
            format!("the moves from {first} to {last}")
        }
        _ => listed(steps),
    }
}
