//! What is known about a game as a whole.

use crate::board::Color;

/// A game's particulars. Whatever is unknown is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Black's name and white's.
    pub players: [String; 2],
    /// The tournament.
    pub event: String,
    /// Its round.
    pub round: String,
    /// The date, as the file writes it.
    pub date: String,
    /// The result as SGF writes it, such as `B+R`, `W+` or `0`.
    pub result: String,
    /// Words on the whole game, such as how it ended.
    pub comment: String,
    /// The file's own name for the rule, such as `Taraguchi-10`, if it is not ours.
    pub rule_name: String,
    /// A last move that no board can show, being off it or on a stone: its column and its row,
    /// counted from 1. Only a `.psq` has one.
    pub illegal_move: Option<[i32; 2]>,
}

/// An end such as a resignation or a forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The end in words.
    pub reason: String,
}

impl Header {
    /// The result, if it names a winner or a draw.
    pub fn verdict(&self) -> Option<Verdict> {
        let result = self.result.trim().to_ascii_lowercase();
        let (side, how) = result.split_once('+').unwrap_or((&result, ""));
        let winner = match (side.trim(), how.trim()) {
            ("0" | "d" | "draw" | "jigo" | "1/2-1/2", _) | (_, "draw") => None,
            ("b" | "black", _) => Some(Color::Black),
            ("w" | "white", _) => Some(Color::White),
            _ => return None,
        };
        let reason = match (winner, how.trim()) {
            (Some(winner), "r" | "resign") => format!("{} resigned", !winner),
            (Some(winner), "t" | "time") => format!("{} ran out of time", !winner),
            _ => self.comment.clone(),
        };
        Some(Verdict { winner, reason })
    }

    /// Sets the result to a win for this side, or a draw.
    pub fn set_winner(&mut self, winner: Option<Color>) {
        self.result = winner.map_or("0", |color| ["B+", "W+"][color]).to_owned();
    }

    /// Sets the result, and puts its reason in the comment.
    pub fn set_verdict(&mut self, verdict: &Verdict) {
        self.set_winner(verdict.winner);
        self.comment.clone_from(&verdict.reason);
    }
}
