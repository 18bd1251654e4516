//! Hints and winning chances: what is asked for, and what the engine has said.

use cinque::coach::reason;
use cinque::notation::spaced;
use cinque::notation::words::outlook;
use cinque::{Color, Line, Point, Position};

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

    /// The hint and its reason, if it is wanted and known.
    pub fn explained_hint(&self, game: &Position) -> Option<String> {
        let (point, report) = (self.hint()?, self.report.as_ref()?);
        let proof = match report.score().plies() {
            Some(2..) => format!("; {}", outlook(report, game.to_move())),
            _ => String::new(),
        };
        Some(format!("Hint: {point}. It {}{proof}.", reason(game, point).ok()?))
    }

    /// The chances and the line, if they are wanted and known.
    pub fn outlook(&self, to_move: Color) -> Option<[String; 2]> {
        let report = self.report.as_ref().filter(|_| self.shows_chances)?;
        let mut line = report.moves().to_vec();
        line.truncate(LINE_LENGTH);
        let chances = match report.depth() {
            0 => "Chances: too early to say".to_owned(),
            _ => format!("Chances: {}", outlook(report, to_move)),
        };
        Some([chances, format!("Line: {}", spaced(&line))])
    }
}
