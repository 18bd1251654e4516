//! Play on the full screen, with the keys and the mouse.

mod keys;
mod lobby;
mod panel;
mod terminal;
mod view;

use std::time::Duration;

use anyhow::{Context, Result};
use cinque::Point;
use ratatui::layout::Rect;

use super::command::Command;
use super::host::News;
use super::thinker::Question;
use super::{Host, Look, Menu, Shelf, Start, Thinker, plain};
use keys::Gesture;
use terminal::FullScreen;
use view::Layout;

/// How often the thinker and the signals are looked at.
const TICK: Duration = Duration::from_millis(40);
/// A program's move is held back this long, for the eye to follow: against a person, and when two
/// programs are watched.
const ANSWER_PACE: Duration = Duration::from_millis(250);
const WATCHING_PACE: Duration = Duration::from_millis(700);

pub fn run(
    start: Start,
    menu: Option<Menu>,
    shelf: Shelf,
    thinker: Thinker,
    look: Look,
) -> Result<()> {
    let mut screen = FullScreen::enter().context("cannot use the terminal; try --plain")?;
    let start = match menu {
        Some(menu) => lobby::ask(&mut screen, menu, look)?,
        None => Some(start),
    };
    let Some(start) = start else { return Ok(()) };
    let mut host = Host::new(start, shelf, thinker);
    let played = play(&mut screen, &mut host, look);
    drop(screen);
    // The full screen leaves no trace, so the game goes into the scrollback.
    if host.state.is_begun() {
        plain::print_board(&host, look)?;
        plain::print_afterword(&host)?;
        plain::print_farewell(&mut host)?;
    }
    played
}

/// What the person is in the middle of. None of it is about the game.
#[derive(Default)]
struct Controls {
    typed: String,
    cursor: Option<Point>,
    /// What came of the person's last command, which no program's move may sweep away unread.
    reply: Vec<News>,
    /// What a program has done since.
    latest: Vec<News>,
    /// The help or a page, while it hides the board.
    cover: Option<News>,
}

fn play(screen: &mut FullScreen, host: &mut Host, look: Look) -> Result<()> {
    let mut controls = Controls::default();
    let (mut area, mut is_stale, mut by_person) = (Rect::ZERO, true, true);
    while !screen.must_end() {
        let news = host.take_news();
        if news.contains(&News::Quit) {
            break;
        }
        if is_stale || !news.is_empty() {
            controls.take_in(news, host, by_person);
            area = screen.draw(|frame| view::draw(frame, host, &controls, look))?;
        }
        let event = screen.next_event(TICK)?;
        let gesture = event.and_then(|event| keys::interpret(&event, &mut controls.typed));
        // While a program thinks, its time is on show.
        is_stale = gesture.is_some() || host.thinking().is_some();
        by_person = matches!(
            gesture,
            Some(Gesture::Line(_) | Gesture::Confirm | Gesture::Click(_) | Gesture::Tab)
        );
        match gesture {
            Some(Gesture::Redraw) => screen.wipe()?,
            Some(gesture) => controls.follow(gesture, host, area),
            None => {}
        }
        let pace = if host.state.lineup.has_human() { ANSWER_PACE } else { WATCHING_PACE };
        let is_due = |(about, time)| about != Question::Move || time >= pace;
        if !by_person && host.thinking().is_some_and(is_due) {
            host.listen(Duration::ZERO)?;
        }
    }
    Ok(())
}

impl Controls {
    fn take_in(&mut self, news: Vec<News>, host: &Host, by_person: bool) {
        let cover = news.iter().find(|news| matches!(news, News::Help | News::Page(_)));
        self.cover = cover.cloned().or(self.cover.take());
        let is_remark = |news: &News| matches!(news, News::Remark(_));
        if news.iter().any(is_remark) {
            self.cursor = host.advice.hint().or(self.cursor);
        }
        if by_person {
            (self.reply, self.latest) = (news, Vec::new());
        } else if news.iter().any(|news| *news != News::Outlook) {
            self.latest = news;
        }
        self.cursor = self.cursor.filter(|&point| host.state.game().size().contains(point));
    }

    fn follow(&mut self, gesture: Gesture, host: &mut Host, area: Rect) {
        let game = host.state.game();
        let size = game.size();
        let layout = Layout::new(area, size).filter(|_| self.cover.is_none());
        let home = game.moves().last().copied().unwrap_or(size.center());
        if !matches!(gesture, Gesture::Hover(_)) {
            self.cover = None;
        }
        match (gesture, layout) {
            (Gesture::Quit, _) => host.obey(Command::Quit),
            (Gesture::Line(line), _) => {
                self.cursor = None;
                host.hear(&line);
            }
            // The rest aim at the board, which is out of sight.
            (_, None) | (Gesture::Edit | Gesture::Redraw, _) => {}
            (Gesture::Tab, _) => host.obey(Command::Eval),
            (Gesture::Escape, _) => self.cursor = None,
            (Gesture::Confirm, _) if !host.state.lineup.has_human() => {
                host.obey(if host.paused { Command::Go } else { Command::Pause });
            }
            (Gesture::Confirm, _) => match self.cursor {
                Some(point) => host.obey(Command::Move(point)),
                None => self.cursor = Some(home),
            },
            (Gesture::Arrow(right, up), _) => {
                let from = self.cursor.unwrap_or(home);
                let to =
                    size.point(from.column() as i64 + right as i64, from.row() as i64 + up as i64);
                self.cursor = to.or(Some(from));
            }
            (Gesture::Hover(position), Some(layout)) => self.cursor = layout.point_at(position),
            (Gesture::Click(position), Some(layout)) => {
                if let Some(point) = layout.point_at(position) {
                    self.cursor = None;
                    host.obey(Command::Move(point));
                }
            }
        }
    }
}
