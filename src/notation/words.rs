//! Phrases that every front end uses alike.

use crate::board::Color;
use crate::game::Position;
use crate::search::Line;

/// A side, at the start of a sentence.
pub fn side(color: Color) -> &'static str {
    ["Black", "White"][color]
}

/// As in `renju 15x15`.
pub fn league(position: &Position) -> String {
    format!("{} {}", position.rule(), position.size())
}

/// As in `renju 15x15, 12 moves`.
pub fn summary(position: &Position) -> String {
    format!("{}, {}", league(position), counted(position.move_count(), "move"))
}

/// What a `line` of `mover`'s leads to. A distance counts the winner's moves.
pub fn outlook(line: &Line, mover: Color) -> String {
    let score = line.score();
    match score.plies() {
        Some(1) if score.is_win() => format!("{mover} makes five"),
        Some(1) => format!("{mover} loses at once"),
        Some(plies) => {
            let winner = if score.is_win() { mover } else { !mover };
            let bound = if line.is_exact() { "" } else { "at most " };
            format!("{winner} wins in {bound}{} (proved)", plies.div_ceil(2))
        }
        None if line.is_draw() => "a draw (proved)".to_owned(),
        None => format!("{}% for {mover} (estimate)", score.percent()),
    }
}

/// As in `1 move` or `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from anywhere, made safe to show in a terminal.
pub fn printable(text: &str) -> String {
    text.replace(steers_terminal, " ")
}

/// Control codes, and the marks that turn the direction of writing for the rest of a line.
pub(crate) fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
