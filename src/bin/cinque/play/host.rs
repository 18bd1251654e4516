//! Runs a game: obeys commands, has the programs move, and keeps the game after each change.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cinque::notation::words::{printable, summary};
use cinque::record::Format;
use cinque::{Choice, IllegalMove, Point, Step};

use super::advice::Advice;
use super::command::Command;
use super::thinker::{Answer, Pending, Question, Thinker};
use super::words::{self, listed};
use super::{Shelf, Slot, Start, State, files};

/// What has happened, for the front end to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Remark(String),
    /// Why something was not done.
    Trouble(String),
    /// The position or the players have changed.
    Board,
    /// The winning chances have come in.
    Outlook,
    Help,
    Quit,
}

pub struct Host {
    pub state: State,
    pub advice: Advice,
    /// Whether the programs are held back.
    pub paused: bool,
    /// Why a program gave no move. That pauses the game, rather than ending it.
    pub fault: Option<String>,
    news: Vec<News>,
    shelf: Shelf,
    slot: Option<Slot>,
    keeping_failed: bool,
    // Fields are dropped in order, and the thinker waits for what is pending.
    pending: Option<Pending>,
    thinker: Thinker,
}

impl Host {
    pub fn new(Start { state, slot }: Start, shelf: Shelf, thinker: Thinker) -> Self {
        let mut host = Self {
            state,
            advice: Advice::default(),
            paused: false,
            fault: None,
            news: Vec::new(),
            shelf,
            slot,
            keeping_failed: false,
            pending: None,
            thinker,
        };
        if host.slot.is_some() {
            host.remark(format!("Resumed: {}.", summary(host.state.game())));
        }
        host.changed();
        host.ask();
        host
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// What is being thought about, and for how long.
    pub fn thinking(&self) -> Option<(Question, Duration)> {
        self.pending.as_ref().map(|pending| (pending.question, pending.since.elapsed()))
    }

    /// Whether `--resume` would continue this game as it stands.
    pub fn is_kept(&self) -> bool {
        self.slot.is_some() && !self.keeping_failed
    }

    /// Obeys a typed line. A blank one does nothing.
    pub fn hear(&mut self, line: &str) {
        if !line.trim().is_empty() {
            match Command::parse(line, self.state.game().size()) {
                Ok(command) => self.obey(command),
                Err(error) => self.complain(&error),
            }
        }
    }

    pub fn obey(&mut self, command: Command) {
        if let Err(error) = self.execute(command) {
            self.complain(&error);
        }
        self.ask();
    }

    /// Waits up to `patience` for the thinking to end, and acts on the answer.
    pub fn listen(&mut self, patience: Duration) -> Result<()> {
        let Some(pending) = &self.pending else { return Ok(()) };
        let Some(answer) = pending.wait(patience)? else { return Ok(()) };
        self.pending = None;
        match answer {
            Answer::Steps(steps) => {
                if let Err((step, cause)) = self.play(&steps) {
                    self.blame(&format!("played {step}, but {cause}"));
                }
            }
            Answer::Fault(fault) => self.blame(&fault.to_string()),
            Answer::Advice(report) => {
                self.advice.report = Some(report);
                self.give_hint();
                self.news.push(News::Outlook);
            }
        }
        self.ask();
        Ok(())
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Move(point) => self.play_for_human(point)?,
            Command::Choose(choice) => self.choose_for_human(choice)?,
            Command::Undo => match self.state.undo().context("there is no move to undo")? {
                moves if moves.is_empty() => self.stepped("The game goes on.".to_owned()),
                moves => self.stepped(format!("Took back {}.", listed(&moves))),
            },
            Command::Redo => match self.state.redo() {
                moves if moves.is_empty() => bail!("there is no move to redo"),
                moves => self.stepped(format!("Played {} again.", listed(&moves))),
            },
            Command::Hint => {
                self.ensure_not_over()?;
                let is_settled = self.state.opening_turn().is_none();
                ensure!(
                    is_settled,
                    "hints begin once the colours are chosen; eval shows the chances"
                );
                let may_ask = self.state.is_humans_turn() || self.paused;
                ensure!(may_ask, "a hint is for your turn, or for a paused game");
                self.advice.shows_hint = true;
                self.give_hint();
            }
            Command::Eval => {
                self.advice.shows_chances ^= true;
                let now = if self.advice.shows_chances { "shown" } else { "hidden" };
                self.remark(format!("The winning chances are {now}."));
                self.news.push(News::Outlook);
            }
            Command::New => self.begin(self.state.again(), "A new game.".to_owned()),
            Command::Swap => {
                self.state.lineup.players.reverse();
                self.remark("The players have changed sides.".to_owned());
                self.changed();
            }
            Command::Level(level) => {
                self.state.lineup.level = level;
                self.remark(format!("The engine plays at level {}.", level.number()));
                self.changed();
            }
            Command::Resign => self.resign()?,
            Command::Pause | Command::Go => {
                self.ensure_not_over()?;
                (self.paused, self.fault) = (command == Command::Pause, None);
                self.remark(
                    if self.paused { "Paused: go plays on." } else { "Playing on." }.into(),
                );
            }
            Command::Save { path, replace } => self.save(&path, replace)?,
            Command::Load(path) => self.load(&path)?,
            Command::Help => self.news.push(News::Help),
            Command::Quit => self.news.push(News::Quit),
        }
        Ok(())
    }

    fn ensure_not_over(&self) -> Result<()> {
        ensure!(!self.state.is_over(), "the game is over; new starts another, and undo goes back");
        Ok(())
    }

    fn ensure_humans_turn(&self, typed: impl Display) -> Result<()> {
        self.ensure_not_over()?;
        let seat = words::seat(&self.state, self.state.seat()).to_lowercase();
        ensure!(self.state.is_humans_turn(), "{typed} came too soon: it was {seat}'s turn");
        Ok(())
    }

    fn choose_for_human(&mut self, choice: Choice) -> Result<()> {
        let turn = self.state.opening_turn();
        let turn = turn.context("that is for the opening of Swap2; swap changes sides")?;
        self.ensure_humans_turn("the choice")?;
        let options = words::options(&self.state).unwrap_or_default();
        ensure!(turn.offers(choice), "that is not on offer now: {options}");
        self.play(&[Step::Choice(choice)]).map_err(|(_, cause)| cause.into())
    }

    fn play_for_human(&mut self, point: Point) -> Result<()> {
        self.ensure_humans_turn(point)?;
        match self.play(&[Step::Stone(point)]).map_err(|(_, cause)| cause) {
            Ok(()) => Ok(()),
            Err(IllegalMove::Occupied) => bail!("{point} is occupied; choose an empty point"),
            Err(IllegalMove::Forbidden(foul)) => {
                bail!("{point} is forbidden for black ({foul}); choose another point")
            }
            Err(cause) => bail!("{point}: {cause}"),
        }
    }

    /// Takes all of one player's `steps`, or none.
    fn play(&mut self, steps: &[Step]) -> Result<(), (Step, IllegalMove)> {
        let mut next = self.state.clone();
        for &step in steps {
            next.take(step).map_err(|cause| (step, cause))?;
        }
        self.remark(words::deed(&self.state, steps));
        (self.state, self.paused) = (next, false);
        self.changed();
        Ok(())
    }

    /// After undo or redo. Two programs would at once play on from there.
    fn stepped(&mut self, remark: String) {
        self.paused = !self.state.lineup.has_human();
        self.remark(remark);
        self.changed();
    }

    fn resign(&mut self) -> Result<()> {
        self.ensure_not_over()?;
        let to_move = self.state.seat();
        let loser = [to_move, !to_move].into_iter().find(|&side| self.state.lineup.is_human(side));
        self.state.concede(loser.context("only a person can resign")?, "resigned");
        self.changed();
        Ok(())
    }

    fn give_hint(&mut self) {
        if let Some(point) = self.advice.hint() {
            self.remark(format!("Hint: {point}."));
        }
    }

    fn save(&mut self, path: &Path, replace: bool) -> Result<()> {
        files::save(&self.state, path, replace)?;
        let caveat = if Format::of(path) == Format::Moves { " as a move list" } else { "" };
        self.remark(format!("Saved {}{caveat}.", path.display()));
        Ok(())
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let game = self.state.game();
        let (record, count) = files::load(path, game.rule(), game.size())?;
        let which = match count {
            1 => String::new(),
            count => format!("the first of {count} games in "),
        };
        let remark = format!("Loaded {which}{}: {}.", path.display(), summary(&record.game));
        self.begin(State::new(record, self.state.lineup.clone()), remark);
        Ok(())
    }

    /// Turns to another game. The one before stays on the shelf, if it is unfinished.
    fn begin(&mut self, state: State, remark: String) {
        (self.state, self.slot, self.paused) = (state, None, false);
        self.remark(remark);
        self.changed();
    }

    fn changed(&mut self) {
        (self.pending, self.fault) = (None, None);
        self.advice.forget_position();
        let kept = self.shelf.keep(&self.state, &mut self.slot);
        // Saying it once is enough.
        if let (Err(error), false) = (&kept, self.keeping_failed) {
            self.trouble(format!("--resume will not have this game as it stands: {error:#}"));
        }
        self.keeping_failed = kept.is_err();
        self.news.push(News::Board);
    }

    /// Sets the thinker to whatever is needed now.
    fn ask(&mut self) {
        let program_moves = !self.paused && !self.state.is_humans_turn();
        // Advice waits for the person's turn, rather than keep them waiting for an answer.
        let may_advise = !program_moves || !self.state.lineup.has_human();
        let needed = if self.state.is_over() {
            None
        } else if self.advice.is_awaited() && may_advise {
            Some(Question::Advice)
        } else {
            program_moves.then_some(Question::Move)
        };
        if needed != self.pending.as_ref().map(|pending| pending.question) {
            self.pending = needed.map(|question| self.thinker.ask(question, &self.state));
        }
    }

    fn blame(&mut self, what: &str) {
        let fault = format!("{} {what}", self.state.lineup.name(self.state.seat()));
        self.trouble(format!("{fault}. Type go to ask it again."));
        (self.paused, self.fault) = (true, Some(fault));
    }

    fn complain(&mut self, error: &anyhow::Error) {
        self.trouble(format!("{error:#}"));
    }

    fn trouble(&mut self, text: String) {
        self.news.push(News::Trouble(printable(&text)));
    }

    fn remark(&mut self, text: String) {
        self.news.push(News::Remark(printable(&text)));
    }
}
