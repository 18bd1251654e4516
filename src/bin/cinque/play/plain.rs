//! Play by lines: for pipes, scripts, screen readers and simple terminals.

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use cinque::native::{LineReader, TextLine};
use cinque::notation::words::{league, printable};
use ratatui::backend::IntoCrossterm;
use ratatui::crossterm::queue;
use ratatui::crossterm::style::{ContentStyle, PrintStyledContent};
use ratatui::text::Line;

use super::command::{Command, HELP, LINE_LIMIT, fold};
use super::host::News;
use super::picture::{self, Pointers};
use super::thinker::Question;
use super::{Host, Look, Menu, Shelf, Start, Thinker, words};

/// How often the input is looked at while a program thinks.
const TICK: Duration = Duration::from_millis(20);
/// A script's `quit` waits this long for the answer to the line before it.
const LAST_WORD: Duration = Duration::from_millis(750);

pub fn run(
    start: Start,
    menu: Option<Menu>,
    shelf: Shelf,
    thinker: Thinker,
    look: Look,
) -> Result<()> {
    let play = || {
        let mut input = Input::start()?;
        let start = match menu {
            Some(menu) => ask(menu, &mut input)?,
            None => Some(start),
        };
        let Some(start) = start else { return Ok(()) };
        let host = Host::new(start, shelf, thinker);
        Dialogue { host, input, look, ends_with_result: false }.run()
    };
    play().or_else(|error: anyhow::Error| match error.downcast_ref::<io::Error>() {
        // The reader, such as `head`, has seen enough.
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

/// Standard input, read on a thread of its own so that `quit` is heard at any moment.
struct Input {
    lines: Receiver<Result<String>>,
    next: Option<Result<String>>,
    ended: bool,
}

impl Input {
    fn start() -> Result<Self> {
        let (sender, lines) = mpsc::sync_channel(0);
        let check = |line: io::Result<TextLine>| {
            let TextLine { text, number, is_too_long, .. } =
                line.context("cannot read the input")?;
            ensure!(!is_too_long, "line {number} of the input is over {LINE_LIMIT} bytes");
            Ok(text)
        };
        thread::Builder::new().spawn(move || {
            LineReader::new(stdin().lock(), LINE_LIMIT)
                .try_for_each(|line| sender.send(check(line)))
        })?;
        Ok(Self { lines, next: None, ended: false })
    }

    /// The next line, if it comes within `patience`. It stays the next.
    fn peek(&mut self, patience: Duration) -> Option<&Result<String>> {
        if self.next.is_none() {
            match self.lines.recv_timeout(patience) {
                Ok(line) => self.next = Some(line),
                Err(cause) => self.ended = cause == RecvTimeoutError::Disconnected,
            }
        }
        self.next.as_ref()
    }

    fn take(&mut self, patience: Duration) -> Result<Option<String>> {
        self.peek(patience);
        self.next.take().transpose()
    }

    /// Asks until `read` accepts the answer. `None` means that the person has left.
    fn question<T>(&mut self, text: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        loop {
            write!(stdout(), "{text} ")?;
            stdout().flush()?;
            let line = self.take(Duration::MAX)?.filter(|line| !Command::is_quit(line));
            let Some(line) = line else { return Ok(None) };
            if let Some(answer) = read(fold(&line).trim()) {
                return Ok(Some(answer));
            }
        }
    }
}

fn ask(mut menu: Menu, input: &mut Input) -> Result<Option<Start>> {
    let choices = menu.choices();
    writeln!(stdout(), "{}", choices.join("\n"))?;
    let choice = |text: &str| match text {
        "" => Some(0),
        _ => text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < choices.len()),
    };
    let question = format!("Which, 1 to {}? [1]", choices.len());
    let Some(index) = input.question(&question, choice)? else { return Ok(None) };
    if Menu::needs_level(index) {
        let usual = menu.settings.level;
        let level = |text: &str| if text.is_empty() { Some(usual) } else { text.parse().ok() };
        let question = format!("Level, 1 (beginner) to 10 (full strength)? [{}]", usual.number());
        let Some(level) = input.question(&question, level)? else { return Ok(None) };
        menu.settings.level = level;
    }
    Ok(Some(menu.choose(index)))
}

struct Dialogue {
    host: Host,
    input: Input,
    look: Look,
    /// Whether the last line printed is the game's result.
    ends_with_result: bool,
}

impl Dialogue {
    fn run(mut self) -> Result<()> {
        let is_script = !stdin().is_terminal();
        let mut quit_seen = None;
        self.say(&format!(
            "Cinque, {}. Type a point such as {}, or help.",
            league(self.host.state.game()),
            self.host.state.game().size().center()
        ))?;
        while self.print_news()? {
            let line = if self.host.thinking().is_none() {
                let is_watched_out =
                    self.host.state.is_over() && !self.host.state.lineup.has_human();
                let line = self.input.take(if is_watched_out { TICK } else { Duration::MAX })?;
                let Some(line) = line else { break };
                Some(line)
            } else if is_script {
                // A script's lines wait their turn, so that it means the same on any machine.
                let next = self.input.peek(Duration::ZERO).and_then(|line| line.as_deref().ok());
                // What the script has asked for in so many words is worth the wait.
                let is_asked_for = |(about, _)| matches!(about, Question::Draw | Question::Review);
                if next.is_some_and(Command::is_quit)
                    && !self.host.thinking().is_some_and(is_asked_for)
                    && quit_seen.get_or_insert_with(Instant::now).elapsed() >= LAST_WORD
                {
                    break;
                }
                if next.is_some_and(|line| line.trim().is_empty()) {
                    self.input.next = None;
                }
                None
            } else {
                let line = self.input.take(Duration::ZERO)?;
                if self.input.ended {
                    break;
                }
                line
            };
            match line {
                Some(line) => {
                    self.host.hear(&line);
                    if let Some((Question::Review, _)) = self.host.thinking() {
                        self.say("Reviewing the game.")?;
                    }
                }
                None => self.host.listen(TICK)?,
            }
        }
        if let Some(fault) = &self.host.fault {
            bail!("{}", printable(fault));
        }
        if !self.ends_with_result {
            print_farewell(&mut self.host)?;
        }
        Ok(())
    }

    /// Returns whether the game goes on.
    fn print_news(&mut self) -> Result<bool> {
        for news in self.host.take_news() {
            match news {
                News::Remark(text) | News::Trouble(text) => self.say(&text)?,
                News::Board => self.print_position()?,
                News::Outlook => {
                    let outlook = self.host.advice.outlook(self.host.state.game().to_move());
                    outlook.iter().flatten().try_for_each(|line| self.say(line))?;
                }
                News::Help => {
                    HELP.iter()
                        .try_for_each(|(name, help)| self.say(&format!("{name:12}{help}")))?;
                }
                News::Page(lines) => lines.iter().try_for_each(|it| self.say(&printable(it)))?,
                News::Quit => return Ok(false),
            }
        }
        Ok(true)
    }

    fn print_position(&mut self) -> io::Result<()> {
        let state = &self.host.state;
        print_board(&self.host, self.look)?;
        self.ends_with_result = state.is_over();
        if state.is_over() {
            print_afterword(&self.host)?;
            if let Some(offer) = words::offer(state) {
                writeln!(stdout(), "Next: {offer}.")?;
            }
            return print_farewell(&mut self.host);
        }
        let color = state.game().to_move();
        let name = printable(&state.lineup.name(state.seat()));
        let pause = if self.host.paused { "; paused: type go, or a point" } else { "" };
        let options = words::options(state).map(|text| format!(": {text}")).unwrap_or_default();
        let turn = format!(" {} ({name}){options}{pause}", words::turn(state));
        print_line(&Line::from(vec![self.look.legend(color), turn.into()]), self.look)
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        self.ends_with_result = false;
        writeln!(stdout(), "{text}")
    }
}

/// Prints the board, and under it the moves.
pub fn print_board(host: &Host, look: Look) -> io::Result<()> {
    let game = host.state.game();
    for line in picture::board(game, Pointers::default(), look) {
        print_line(&line, look)?;
    }
    words::opening(&host.state).iter().try_for_each(|name| writeln!(stdout(), "{name}"))?;
    match &host.state.moves()[..] {
        [] => Ok(()),
        moves => writeln!(stdout(), "Moves: {}", words::listed(moves)),
    }
}

/// Prints what has become of a game that has just ended.
pub fn print_afterword(host: &Host) -> io::Result<()> {
    let Some(afterword) = &host.afterword else { return Ok(()) };
    afterword.score.iter().try_for_each(|score| writeln!(stdout(), "{score}"))?;
    writeln!(stdout(), "Finished games are in {}", printable(&afterword.folder.to_string_lossy()))
}

/// Prints the result, or else how to go on with the game.
pub fn print_farewell(host: &mut Host) -> io::Result<()> {
    if let Some(ending) = words::ending(&host.state) {
        writeln!(stdout(), "Game over: {}.", printable(&ending))?;
    }
    let kept = host.leave().then_some("The game is kept: cinque play --resume continues it.");
    words::result(&host.state).or(kept).map_or(Ok(()), |line| writeln!(stdout(), "{line}"))
}

fn print_line(line: &Line, look: Look) -> io::Result<()> {
    let mut out = stdout().lock();
    if !look.color {
        return writeln!(out, "{}", line.to_string().trim_end());
    }
    for span in &line.spans {
        let style: ContentStyle = span.style.into_crossterm();
        queue!(out, PrintStyledContent(style.apply(&span.content)))?;
    }
    writeln!(out)
}
