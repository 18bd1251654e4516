//! Keys and the mouse, as what they mean.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::play::command::LINE_LIMIT;

pub enum Gesture {
    /// The line at the prompt has changed.
    Edit,
    /// Enter, with what was at the prompt.
    Line(String),
    /// Enter or Space, at an empty prompt.
    Confirm,
    /// An arrow key: steps to the right and steps up.
    Arrow(isize, isize),
    Hover(Position),
    Click(Position),
    Tab,
    Escape,
    Redraw,
    Quit,
}

/// What an event means, after it has edited the `typed` line.
pub fn interpret(event: &Event, typed: &mut String) -> Option<Gesture> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => interpret_key(key, typed),
        Event::Mouse(mouse) => {
            let position = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click(position)),
                MouseEventKind::Moved => Some(Gesture::Hover(position)),
                _ => None,
            }
        }
        // The terminal may have cut the picture, even if it is back at the size that we last saw.
        Event::Resize(..) => Some(Gesture::Redraw),
        _ => None,
    }
}

fn interpret_key(key: &KeyEvent, typed: &mut String) -> Option<Gesture> {
    // Windows reports AltGr, which types characters, as Control with Alt.
    let control = key.modifiers & !KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(match (key.code, control) {
        (KeyCode::Char('c' | 'd'), true) => Gesture::Quit,
        (KeyCode::Char('l'), true) => Gesture::Redraw,
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) | (KeyCode::Char(' '), false)
            if typed.is_empty() =>
        {
            Gesture::Confirm
        }
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Gesture::Line(std::mem::take(typed)),
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
            typed.pop();
            Gesture::Edit
        }
        (KeyCode::Esc, _) | (KeyCode::Char('u'), true) if !typed.is_empty() => {
            typed.clear();
            Gesture::Edit
        }
        (KeyCode::Char(character), false) if typed.len() < LINE_LIMIT => {
            typed.push(character);
            Gesture::Edit
        }
        (KeyCode::Esc, _) => Gesture::Escape,
        (KeyCode::Tab, _) => Gesture::Tab,
        (KeyCode::Left, _) => Gesture::Arrow(-1, 0),
        (KeyCode::Right, _) => Gesture::Arrow(1, 0),
        (KeyCode::Up, _) => Gesture::Arrow(0, 1),
        (KeyCode::Down, _) => Gesture::Arrow(0, -1),
        _ => return None,
    })
}
