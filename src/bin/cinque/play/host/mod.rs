//! Runs a game: obeys commands, has the programs move, and keeps the game after each change.

mod ending;
mod study;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cinque::notation::words::{printable, summary};
use cinque::notation::{NamedOpening, step_list};
use cinque::record::Format;
use cinque::review::Review;
use cinque::{Choice, IllegalMove, Step};

use super::advice::Advice;
use super::command::Command;
use super::thinker::{Answer, Pending, Question, Thinker};
use super::{Lineup, Settings, Shelf, Slot, Start, State, files, words};
use ending::Afterword;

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
    /// Lines that take the board's place for a while.
    Page(Vec<String>),
    Quit,
}

/// What the person has asked the engine, and waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Errand {
    Draw,
    Review,
    /// A review, and then its losing move.
    Retry,
}

pub struct Host {
    pub state: State,
    pub advice: Advice,
    /// Whether the programs are held back.
    pub paused: bool,
    /// Whether that lasts until `go`, and not just until the next move.
    is_held: bool,
    /// Why a program gave no move. That pauses the game, rather than ending it.
    pub fault: Option<String>,
    /// Lasts until the position changes, and so do the next two.
    pub afterword: Option<Afterword>,
    errand: Option<Errand>,
    is_draw_offered: bool,
    review: Option<Review>,
    news: Vec<News>,
    shelf: Shelf,
    slot: Option<Slot>,
    keeping_failed: bool,
    /// Whether the game has changed in this window.
    has_news_to_keep: bool,
    // Fields are dropped in order, and the thinker waits for what is pending.
    pending: Option<Pending>,
    thinker: Thinker,
}

impl Host {
    pub fn new(Start { state, slot }: Start, shelf: Shelf, thinker: Thinker) -> Self {
        let mut host = Self {
            paused: state.awaits_redo(),
            is_held: false,
            state,
            advice: Advice::default(),
            fault: None,
            afterword: None,
            errand: None,
            is_draw_offered: false,
            review: None,
            news: Vec::new(),
            shelf,
            slot,
            keeping_failed: false,
            has_news_to_keep: false,
            pending: None,
            thinker,
        };
        if host.slot.is_some() {
            let undone = match host.state.last_move_number() - host.state.move_number() {
                0 => String::new(),
                count => format!(", and {count} to redo"),
            };
            host.remark(format!("Resumed: {}{undone}.", summary(host.state.game())));
        } else if !host.state.is_study {
            let (game, level) = (host.state.game(), host.state.lineup.level);
            let terms = (level, game.rule(), game.size(), game.opening_rule());
            host.remember(|it| (it.level, it.rule, it.size, it.opening_rule) = terms);
        }
        host.changed();
        host.has_news_to_keep = false;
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
                if let Err((step, cause)) = self.play(self.state.clone(), &steps) {
                    self.blame(&format!("played {step}, but {cause}"));
                }
            }
            Answer::Fault(fault) => self.blame(&fault.to_string()),
            Answer::Advice(report) => {
                self.advice.report = Some(report);
                self.give_hint();
                self.news.push(News::Outlook);
            }
            Answer::Draw(is_accepted) => {
                self.errand = None;
                self.answer_draw(is_accepted);
            }
            Answer::Review(review) => {
                let errand = self.errand.take();
                self.take_review(*review, errand);
            }
        }
        self.ask();
        Ok(())
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Move(point) => self.move_for_human(Step::Stone(point))?,
            Command::Pass => self.move_for_human(Step::Pass)?,
            Command::Place(point) => self.place(point)?,
            Command::Choose(choice) => self.choose_for_human(choice)?,
            Command::Open(opening) => self.open_with(opening)?,
            Command::Undo(moves) => self.undo(moves)?,
            Command::Redo(moves) => self.redo(moves)?,
            Command::Goto(number) => self.go_to(number)?,
            Command::Back => self.back()?,
            Command::Review => self.review()?,
            Command::Retry => self.retry()?,
            Command::Score => self.show_score()?,
            Command::Draw => self.offer_draw()?,
            Command::Hint => self.hint()?,
            Command::Eval => {
                self.advice.shows_chances ^= true;
                let now = if self.advice.shows_chances { "shown" } else { "hidden" };
                self.remark(format!("The winning chances are {now}."));
                self.news.push(News::Outlook);
            }
            Command::New => self.begin(self.state.again(), "A new game.".to_owned()),
            Command::Swap if self.may_choose(Choice::Black) => {
                self.choose_for_human(Choice::taking(!self.state.seat()))?;
            }
            Command::Swap => {
                let mut lineup = self.state.lineup.clone();
                lineup.players.reverse();
                self.state.set_lineup(lineup);
                self.remark("The players have changed sides.".to_owned());
                self.changed();
            }
            Command::Level(level) => {
                self.state.set_lineup(Lineup { level, ..self.state.lineup.clone() });
                self.remember(|settings| settings.level = level);
                self.remark(format!("The engine plays at level {}.", level.number()));
                self.changed();
            }
            Command::Resign => self.resign()?,
            Command::Pause | Command::Go => {
                self.ensure_not_over()?;
                (self.paused, self.fault) = (command == Command::Pause, None);
                self.is_held = self.paused;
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

    fn may_choose(&self, choice: Choice) -> bool {
        self.state.is_humans_turn() && self.state.game().check(Step::Choice(choice)).is_ok()
    }

    fn choose_for_human(&mut self, choice: Choice) -> Result<()> {
        let is_opening = self.state.opening_turn().is_some();
        ensure!(
            is_opening,
            "that is for the opening of Swap2 or another opening rule; swap changes sides"
        );
        self.ensure_humans_turn("the choice")?;
        let (step, options) =
            (Step::Choice(choice), words::options(&self.state).unwrap_or_default());
        let is_offered = self.state.game().check(step) != Err(IllegalMove::NotOffered);
        ensure!(is_offered, "that is not on offer now: {options}");
        self.play_typed(self.state.clone(), step)
    }

    /// Places the three stones, even if some are the other player's to place.
    fn open_with(&mut self, opening: NamedOpening) -> Result<()> {
        ensure!(self.state.is_blank(), "{opening} is for an empty board; new starts again");
        let mut from = self.state.clone();
        for point in opening.moves(from.game().size()) {
            from.is_study |= !from.is_humans_turn();
            from.take(Step::Stone(point)).with_context(|| format!("{opening}, {point}"))?;
        }
        self.remark(format!("The game opens with {opening}."));
        (self.state, self.paused) = (from, self.is_held);
        self.advanced();
        Ok(())
    }

    /// While the game is paused, a person moves for either side.
    fn move_for_human(&mut self, step: Step) -> Result<()> {
        if !self.paused || self.state.is_over() {
            self.ensure_humans_turn(step)?;
        }
        let mut from = self.state.clone();
        from.is_study |= !from.is_humans_turn();
        self.play_typed(from, step)
    }

    fn play_typed(&mut self, from: State, step: Step) -> Result<()> {
        match self.play(from, &[step]).map_err(|(_, cause)| cause) {
            Ok(()) => Ok(()),
            Err(IllegalMove::ChoiceDue) => {
                bail!("{step} must wait: {}", words::options(&self.state).unwrap_or_default())
            }
            Err(cause) if step.point().is_none() => bail!("{}: {cause}", step_list(&[step])),
            Err(IllegalMove::Occupied) => bail!("{step} is occupied; choose an empty point"),
            Err(IllegalMove::Forbidden(foul)) => {
                bail!("{step} is forbidden for black ({foul}); choose another point")
            }
            Err(cause) => bail!("{step}: {cause}"),
        }
    }

    /// Goes on `from` a state by all of one player's `steps`, or else changes nothing.
    fn play(&mut self, mut from: State, steps: &[Step]) -> Result<(), (Step, IllegalMove)> {
        let deed = words::deed(&from, steps);
        for &step in steps {
            from.take(step).map_err(|cause| (step, cause))?;
        }
        self.remark(deed);
        (self.state, self.paused) = (from, self.is_held);
        self.advanced();
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        self.ensure_not_over()?;
        let is_settled = self.state.opening_turn().is_none();
        ensure!(
            is_settled,
            "hints begin once the colours are chosen and the opening is over; eval shows the chances"
        );
        let may_ask = self.state.is_humans_turn() || self.paused;
        ensure!(may_ask, "a hint is for your turn, or for a paused game");
        self.advice.shows_hint = true;
        self.give_hint();
        Ok(())
    }

    fn give_hint(&mut self) {
        if let Some(hint) = self.advice.explained_hint(self.state.game()) {
            self.remark(hint);
        }
    }

    fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        if let Err(error) = self.shelf.remember(change) {
            self.trouble(format!("The settings will not be remembered: {error:#}"));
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
        self.begin(State::studying(record, self.state.lineup.clone()), remark);
        Ok(())
    }

    /// Turns to another game. The one before stays on the shelf, if it is unfinished.
    fn begin(&mut self, state: State, remark: String) {
        (self.state, self.slot, self.review) = (state, None, None);
        (self.paused, self.is_held) = (false, false);
        self.remark(remark);
        self.changed();
    }

    fn changed(&mut self) {
        (self.pending, self.fault, self.errand, self.afterword) = (None, None, None, None);
        (self.is_draw_offered, self.has_news_to_keep) = (false, true);
        self.advice.forget_position();
        self.keep();
        self.news.push(News::Board);
    }

    /// Sets the thinker to whatever is needed now.
    fn ask(&mut self) {
        let program_moves = !self.paused && !self.state.is_humans_turn();
        // Advice waits for the person's turn, rather than keep them waiting for an answer.
        let may_advise = !program_moves || !self.state.lineup.has_human();
        let needed = if let Some(errand) = self.errand {
            Some(if errand == Errand::Draw { Question::Draw } else { Question::Review })
        } else if self.state.is_over() {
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
