//! The ways that a game ends off the board, and what becomes of a game.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cinque::Color;
use cinque::notation::words::side;

use super::{Errand, Host};

/// What there is to say of a game that has just ended.
pub struct Afterword {
    /// Against the level that was played, if the game counts.
    pub score: Option<String>,
    pub folder: PathBuf,
}

impl Host {
    /// The person whose turn it is, or else the other.
    fn person(&self) -> Option<Color> {
        let to_move = self.state.seat();
        [to_move, !to_move].into_iter().find(|&side| self.state.lineup.is_human(side))
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.ensure_not_over()?;
        let loser = self.person().context("only a person can resign")?;
        self.state.end(Some(!loser), format!("{loser} resigned"));
        self.advanced();
        Ok(())
    }

    /// Offers a draw, or accepts a friend's offer.
    pub(super) fn offer_draw(&mut self) -> Result<()> {
        self.ensure_not_over()?;
        let person = self.person().context("only a person can offer a draw")?;
        let is_under_way = self.state.opening_turn().is_none() && self.state.is_begun();
        ensure!(is_under_way, "a draw can be offered once the game is under way");
        if !self.state.lineup.is_human(!person) {
            self.errand = Some(Errand::Draw);
        } else if std::mem::replace(&mut self.is_draw_offered, true) {
            self.answer_draw(true);
        } else {
            let [offerer, other] = [person, !person].map(side);
            self.remark(format!("{offerer} offers a draw. {other} may type draw to agree."));
        }
        Ok(())
    }

    pub(super) fn answer_draw(&mut self, is_accepted: bool) {
        if is_accepted {
            self.state.end(None, "a draw was agreed".to_owned());
            self.advanced();
        } else {
            self.remark("The draw is declined.".to_owned());
        }
    }

    /// After a move or a verdict that is new, and may have ended the game.
    pub(super) fn advanced(&mut self) {
        if !self.state.is_over() {
            return self.changed();
        }
        let stored = self.shelf.store(&self.state);
        if let Err(error) = &stored {
            self.trouble(format!("This game is not kept, so save it: {error:#}"));
            // The game's unfinished file is then all that there is of it.
            self.slot = None;
        }
        let score = self.state.challenger().and_then(|_| {
            let level = self.state.lineup.level;
            let tally = *self.shelf.score(&self.state.lineup.first_person()).get(&level)?;
            Some(format!("Your score against level {}: {tally}.", level.number()))
        });
        (self.state.is_study, self.review) = (true, None);
        self.changed();
        self.afterword = stored.ok().map(|folder| Afterword { score, folder });
    }

    pub(super) fn keep(&mut self) {
        let kept = self.shelf.keep(&self.state, &mut self.slot);
        // Saying it once is enough.
        if let (Err(error), false) = (&kept, self.keeping_failed) {
            self.trouble(format!("--resume will not have this game as it stands: {error:#}"));
        }
        self.keeping_failed = kept.is_err();
    }

    /// Makes this the game that `--resume` continues, and returns whether that could be done.
    pub fn leave(&mut self) -> bool {
        // Then another window has taken the game further, and this one has nothing to add.
        if !self.has_news_to_keep && self.slot.as_ref().is_some_and(|slot| !slot.is_ours()) {
            return false;
        }
        self.keep();
        self.slot.is_some() && !self.keeping_failed
    }
}
