//! What stands beside the board: the players, whose turn it is, the outlook and the moves.

use cinque::notation::words::{league, printable};
use cinque::{Color, Step};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::play::thinker::Question;
use crate::play::words;
use crate::play::{Host, Look};

/// The least columns that the panel needs.
pub const WIDTH: u16 = 33;
/// Two of each side's, so that black's and white's keep to their columns.
const MOVES_IN_A_ROW: usize = 4;

pub fn lines(host: &Host, height: u16, look: Look) -> Vec<Line<'static>> {
    let (state, game) = (&host.state, host.state.game());
    let player = |color: Color| {
        let has_turn = !state.is_over() && state.seat() == color;
        let (seat, name) = (words::seat(state, color), printable(&state.lineup.name(color)));
        let mut line = Line::from(if has_turn { "> " } else { "  " }.bold());
        match state.opening_turn() {
            Some(_) => line.push_span(format!("{seat:7}  {name}")),
            None => line.extend([look.legend(color), format!(" {seat}  {name}").into()]),
        }
        line
    };
    let mut lines = vec![
        Line::from(vec!["Cinque  ".bold(), league(game).into()]),
        words::goal(game.rule()).dim().into(),
        words::opening(state).unwrap_or_default().dim().into(),
        player(Color::Black),
        player(Color::White),
        Line::default(),
        status(host),
    ];
    if host.advice.shows_chances && !state.is_over() {
        let waiting = || ["Chances: ...", "Line: ..."].map(String::from);
        lines.extend(host.advice.outlook(game.to_move()).unwrap_or_else(waiting).map(Line::from));
    }
    lines.push(Line::default());
    lines.extend(latest_moves(&state.moves(), usize::from(height) - lines.len()));
    lines
}

fn status(host: &Host) -> Line<'static> {
    if let Some((Question::Review, time)) = host.thinking() {
        return format!("Reviewing the game ({} s)", time.as_secs()).bold().into();
    }
    if let Some(result) = words::result(&host.state) {
        return format!(" {result} ").bold().reversed().into();
    }
    let mover = words::seat(&host.state, host.state.seat());
    let text = match host.thinking() {
        Some((Question::Move, time)) if time.as_secs() > 0 => {
            format!("{mover} is thinking ({} s)", time.as_secs())
        }
        Some((Question::Move, _)) => format!("{mover} is thinking"),
        Some((Question::Advice, _)) if host.advice.shows_hint => "Looking for a hint".to_owned(),
        _ if host.paused => format!("{}; paused", words::turn(&host.state)),
        _ => words::turn(&host.state),
    };
    text.bold().into()
}

fn latest_moves(moves: &[Step], rows: usize) -> Vec<Line<'static>> {
    let numbered: Vec<_> = (1..).zip(moves).collect();
    let row = |moves: &[(usize, &Step)]| {
        let entry = |&(number, point)| [format!("{number:>3} ").dim(), format!("{point:4}").into()];
        moves.iter().flat_map(entry).collect()
    };
    let all = numbered.chunks(MOVES_IN_A_ROW);
    let hidden = all.len().saturating_sub(rows);
    all.skip(hidden).map(row).collect()
}
