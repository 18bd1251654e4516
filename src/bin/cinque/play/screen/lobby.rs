//! The menu on the full screen.

use anyhow::Result;
use cinque::Color;
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::keys::{Gesture, interpret};
use super::{FullScreen, TICK, view};
use crate::play::command::{Command, fold};
use crate::play::menu::Setting;
use crate::play::{Look, Menu, Start};

const WIDTH: u16 = 68;
/// The row of the first choice.
const TOP: usize = 3;
/// The column at which a setting's value begins.
const VALUE_COLUMN: u16 = 13;

/// The game that the person chooses, unless they leave.
pub fn ask(screen: &mut FullScreen, mut menu: Menu, look: Look) -> Result<Option<Start>> {
    let choices = menu.choices().len();
    let items = choices + Setting::ALL.len();
    let setting = |item: usize| item.checked_sub(choices).map(|index| Setting::ALL[index]);
    // A blank row parts the choices from the settings.
    let item_at = |at: Position| {
        (0..items).find(|&item| TOP + item + usize::from(item >= choices) == usize::from(at.y))
    };
    let (mut selected, mut typed, mut is_stale) = (0, String::new(), true);
    while !screen.must_end() {
        if is_stale {
            screen.draw(|frame| draw(frame, &menu, selected, &typed, look))?;
        }
        let gesture = screen.next_event(TICK)?.and_then(|event| interpret(&event, &mut typed));
        is_stale = gesture.is_some();
        let mut steps = 1;
        let pressed = match gesture {
            Some(Gesture::Quit | Gesture::Escape) => break,
            Some(Gesture::Line(line)) if Command::is_quit(&line) => break,
            Some(Gesture::Edit) => (0..choices).find(|item| fold(&typed) == (item + 1).to_string()),
            Some(Gesture::Confirm) => Some(selected),
            Some(Gesture::Click(at)) => {
                steps = if at.x < VALUE_COLUMN { -1 } else { 1 };
                item_at(at)
            }
            Some(Gesture::Hover(at)) => {
                selected = item_at(at).unwrap_or(selected);
                None
            }
            Some(Gesture::Arrow(0, up)) => {
                selected = (selected as isize - up).rem_euclid(items as isize) as usize;
                None
            }
            Some(Gesture::Arrow(right, _)) => {
                menu.adjust(setting(selected).unwrap_or(Setting::Level), right);
                None
            }
            Some(Gesture::Redraw) => screen.wipe().map(|()| None)?,
            _ => None,
        };
        if let Some(item) = pressed {
            match setting(item) {
                Some(setting) => menu.adjust(setting, steps),
                None => return Ok(Some(menu.choose(item))),
            }
        }
    }
    Ok(None)
}

fn draw(frame: &mut Frame, menu: &Menu, selected: usize, typed: &str, look: Look) {
    let choices = menu.choices();
    let item = |index: usize, text: String, note: &'static str| {
        let (pointer, style) =
            if index == selected { (" >", Style::new().reversed()) } else { ("  ", Style::new()) };
        Line::from(vec![pointer.into(), Span::styled(format!(" {text} "), style), note.dim()])
    };
    let [black, white] = Color::BOTH.map(|color| look.legend(color));
    let title = vec!["   ".into(), black, white, " Cinque".bold(), ": five in a row".into()];
    let mut lines = vec![Line::default(), Line::from(title), Line::default()];
    lines.extend(choices.iter().enumerate().map(|(index, text)| item(index, text.clone(), "")));
    lines.push(Line::default());
    for (index, setting) in (choices.len()..).zip(Setting::ALL) {
        let (name, value, meaning) = menu.describe(setting);
        lines.push(item(index, format!("{name:8}< {value:^13} >"), meaning));
    }
    lines.push(Line::default());
    lines.push("   Arrows choose and change, Enter starts, Esc leaves.".dim().into());
    let height = lines.len() as u16;
    if view::fits(frame, WIDTH, height + 1) {
        view::draw_lines(frame, Rect { height, ..frame.area() }, lines, look);
        frame.render_widget(format!("   {typed}"), Rect::new(0, height, WIDTH, 1));
    }
}
