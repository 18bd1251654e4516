//! Draws the game's screen from the host and the controls.

use cinque::notation::diagram::Glyphs;
use cinque::notation::words::printable;
use cinque::{Point, Size};
use ratatui::Frame;
use ratatui::buffer::CellDiffOption;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color as Paint, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthChar;

use super::{Controls, panel};
use crate::play::command::HELP;
use crate::play::host::News;
use crate::play::picture::{self, CELL, MARGIN, Pointers};
use crate::play::{Host, Look, words};

/// The columns before the board, and between it and the panel.
const LEFT: u16 = 1;
const GUTTER: u16 = 2;
/// The rows that the panel and the help need, however small the board.
const LEAST_BODY: u16 = 16;
const LEAST_WIDTH: u16 = 60;
const LEAST_MESSAGE_ROWS: u16 = 2;
/// A red that can be read on black and on white.
const TROUBLE: Paint = Paint::Indexed(167);

/// Where everything goes in a window.
#[derive(Clone, Copy)]
pub struct Layout {
    size: Size,
    board: Rect,
    panel: Rect,
    prompt: Rect,
    messages: Rect,
    keys: Rect,
}

impl Layout {
    /// The least columns and rows for a board of `size`.
    fn needs(size: Size) -> (u16, u16) {
        let (width, height) = picture::extent(size);
        let columns = LEFT + width + GUTTER + panel::WIDTH;
        (columns.max(LEAST_WIDTH), height.max(LEAST_BODY) + 1 + LEAST_MESSAGE_ROWS)
    }

    /// `None` if the window is too small.
    pub fn new(window: Rect, size: Size) -> Option<Self> {
        let (columns, rows) = Self::needs(size);
        window.width.checked_sub(columns)?;
        // Spare rows go to the keys, to air round the board, and then to long messages.
        let spare = window.height.checked_sub(rows)?;
        let [keys, below, above] = [1, 2, 3].map(|rank| u16::from(spare >= rank));
        let message_rows = LEAST_MESSAGE_ROWS + spare.saturating_sub(3).min(2);
        let (width, height) = picture::extent(size);
        let board = Rect::new(LEFT, above, width, height);
        let left = board.right() + GUTTER;
        let panel = Rect::new(left, above, window.width - left, height.max(LEAST_BODY));
        let band = |y, height| Rect::new(LEFT, y, window.width - LEFT, height);
        let prompt = band(panel.bottom() + below, 1);
        let messages = band(prompt.bottom(), message_rows);
        Some(Self { size, board, panel, prompt, messages, keys: band(messages.bottom(), keys) })
    }

    pub fn point_at(self, position: Position) -> Option<Point> {
        let x = position.x.checked_sub(self.board.x + MARGIN)? / CELL;
        let rows_down = position.y.checked_sub(self.board.y)?;
        self.size.point(x.into(), self.size.height() as i64 - 1 - i64::from(rows_down))
    }
}

pub fn draw(frame: &mut Frame, host: &Host, controls: &Controls, look: Look) {
    let game = host.state.game();
    let Some(layout) = Layout::new(frame.area(), game.size()) else {
        let (columns, rows) = Layout::needs(game.size());
        fits(frame, columns, rows);
        return;
    };
    if let Some(cover) = &controls.cover {
        let page = match cover {
            News::Page(lines) => {
                Paragraph::new(Text::from_iter(lines.iter().map(|line| printable(line))))
                    .wrap(Wrap { trim: true })
            }
            _ => Paragraph::new(help()),
        };
        frame.render_widget(page, layout.board.union(layout.panel));
    } else {
        let pointers = Pointers { cursor: controls.cursor, hint: host.advice.hint() };
        draw_lines(frame, layout.board, picture::board(game, pointers, look), look);
        draw_lines(frame, layout.panel, panel::lines(host, layout.panel.height, look), look);
    }
    draw_prompt(frame, layout.prompt, host, controls);
    let messages = Paragraph::new(messages(host, controls, look)).wrap(Wrap { trim: true });
    frame.render_widget(messages, layout.messages);
    frame.render_widget("undo  redo  hint  eval  new  swap  save  help  quit".dim(), layout.keys);
}

/// Whether the window has room. If it has not, it says so.
pub fn fits(frame: &mut Frame, columns: u16, rows: u16) -> bool {
    let Rect { width, height, .. } = frame.area();
    let fits = width >= columns && height >= rows;
    if !fits {
        let text = format!(
            "The window is too small: {width}x{height}, and this needs {columns}x{rows}. \
             Enlarge it, or leave with Ctrl-C and use --plain."
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
    }
    fits
}

/// Draws lines with stones or the grid in them. Ratatui takes those glyphs for one column each, so
/// where they are wide each is given a second column, which is then never written.
pub fn draw_lines(frame: &mut Frame, area: Rect, mut lines: Vec<Line>, look: Look) {
    let is_widened =
        |c: char| look.glyphs == Glyphs::Wide && c.width() == Some(1) && c.width_cjk() == Some(2);
    for span in lines.iter_mut().flat_map(|line| &mut line.spans) {
        let padded = span.content.chars().flat_map(|c| [Some(c), is_widened(c).then_some(' ')]);
        span.content = padded.flatten().collect::<String>().into();
    }
    frame.render_widget(Paragraph::new(lines), area);
    for position in area.positions() {
        let cell = &mut frame.buffer_mut()[position];
        if cell.symbol().starts_with(is_widened) {
            cell.set_diff_option(CellDiffOption::ForcedWidth(CELL.try_into().expect("not zero")));
        }
    }
}

fn draw_prompt(frame: &mut Frame, area: Rect, host: &Host, controls: &Controls) {
    let typed = Line::from(vec!["> ".bold(), printable(&controls.typed).into()]);
    let end = typed.width() as u16;
    let scroll = end.saturating_sub(area.width - 1);
    let mut line = typed;
    if controls.typed.is_empty() {
        line.extend(suggestion(host, controls).map(|text| format!("  ({text})").dim()));
    }
    frame.render_widget(Paragraph::new(line).scroll((0, scroll)), area);
    frame.set_cursor_position((area.x + end - scroll, area.y));
}

/// What the person might do at an empty prompt.
fn suggestion(host: &Host, controls: &Controls) -> Option<String> {
    let (state, board) = (&host.state, host.state.game().board());
    Some(match controls.cursor.filter(|&point| board.is_empty(point)) {
        _ if controls.cover.is_some() => "any key returns to the board".to_owned(),
        _ if state.is_over() => words::offer(state).unwrap_or("new plays again").to_owned(),
        _ if !state.lineup.has_human() => {
            format!("Space {}", if host.paused { "plays on" } else { "pauses" })
        }
        _ if !state.is_humans_turn() && host.paused => {
            "go lets it move; or place its stone".to_owned()
        }
        _ if !state.is_humans_turn() => return None,
        Some(point) if state.opening_turn().is_none() => format!("Enter plays {point}"),
        _ => words::options(state).unwrap_or_else(|| {
            format!("type a point such as {}, click, or use the arrows", board.size().center())
        }),
    })
}

fn messages<'a>(host: &Host, controls: &'a Controls, look: Look) -> Vec<Line<'a>> {
    let result = words::result(&host.state).map(|result| {
        let why = words::ending(&host.state).map(|why| format!(": {}", printable(&why)));
        Line::from(format!("{result}{}.", why.unwrap_or_default()).bold())
    });
    let news = controls.reply.iter().chain(&controls.latest).filter_map(|news| match news {
        News::Remark(text) => Some(Line::raw(text)),
        News::Trouble(text) => Some(Line::styled(text, look.paint(TROUBLE.into()).bold())),
        _ => None,
    });
    let score = host.afterword.iter().flat_map(|it| it.score.clone()).map(Line::from);
    result.into_iter().chain(score).chain(news).collect()
}

fn help() -> Vec<Line<'static>> {
    const KEYS: (&str, &str) = ("arrows", "aim, and Enter plays; Tab is the same as eval");
    let line = |&(name, help): &(&str, &'static str)| {
        Line::from(vec![Span::styled(format!("{name:12}"), Style::new().bold()), help.into()])
    };
    HELP.iter().chain([&KEYS]).map(line).collect()
}
