//! Hints and winning chances: what is asked for, and what the engine has said.

use cinque::notation::spaced;
use cinque::notation::words::side;
use cinque::{Color, Line, Point, Score};

/// The moves of the engine's line that are shown.
const LINE_LENGTH: usize = 8;

#[derive(Default)]
pub struct Advice {
    /// Lasts until it is turned off.
    pub shows_chances: bool,
    /// Lasts until the position changes, and so does the report.
    pub shows_hint: bool,
    pub report: Option<Line>,
}

impl Advice {
    pub fn is_awaited(&self) -> bool {
        (self.shows_chances || self.shows_hint) && self.report.is_none()
    }

    pub fn forget_position(&mut self) {
        (self.shows_hint, self.report) = (false, None);
    }

    pub fn hint(&self) -> Option<Point> {
        self.report.as_ref().filter(|_| self.shows_hint).map(|report| report.first())
    }

    /// The chances and the line, if they are wanted and known.
    pub fn outlook(&self, to_move: Color) -> Option<[String; 2]> {
        let report = self.report.as_ref().filter(|_| self.shows_chances)?;
        let mut line = report.moves().to_vec();
        line.truncate(LINE_LENGTH);
        let chances = match report.depth() {
            0 => "Chances: too early to say".to_owned(),
            _ => chances(report.score(), to_move),
        };
        Some([chances, format!("Line: {}", spaced(&line))])
    }
}

fn chances(score: Score, to_move: Color) -> String {
    if let Some(plies) = score.plies() {
        let winner = side(if score.is_win() { to_move } else { !to_move });
        return format!("{winner} can force five in {}", plies.div_ceil(2));
    }
    let for_black = if to_move == Color::Black { score } else { -score };
    let percent = for_black.percent();
    format!("Chances: black {percent}%, white {}%", 100 - percent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_belongs_to_the_side_to_move() {
        let ahead = Score::estimate(120);
        assert_eq!(chances(ahead, Color::Black), "Chances: black 73%, white 27%");
        assert_eq!(chances(ahead, Color::White), "Chances: black 27%, white 73%");
        assert_eq!(chances(Score::MAX_ESTIMATE, Color::Black), "Chances: black 99%, white 1%");
        assert_eq!(chances(Score::win_in(5), Color::White), "White can force five in 3");
        assert_eq!(chances(Score::loss_in(4), Color::White), "Black can force five in 2");
    }
}
