//! A review as SGF: a comment on each move, and the better lines as variations.

use super::Review;
use crate::board::Color;
use crate::notation::words::outlook;
use crate::record::{Note, annotated_sgf};

impl Review {
    /// The game as SGF, with comments and variations.
    pub fn sgf(&self) -> String {
        let mut notes = Vec::new();
        // A refutation follows the game for as long as the moves played were the best.
        let mut is_refuting = false;
        for (index, judgement) in self.moves.iter().enumerate() {
            let (mover, is_bad) = (Color::after(index), self.is_notable(index));
            let comment = match is_bad {
                true => format!("{}\n{}", self.label(index), self.comparison(index).join("\n")),
                false => outlook(judgement.played.score, mover),
            };
            let better = judgement.better.iter().filter(|_| is_bad || is_refuting);
            let mut variations: Vec<_> = better
                .map(|line| (line.moves.clone(), format!("Better: {}", outlook(line.score, mover))))
                .collect();
            is_refuting = is_bad || is_refuting && judgement.better.is_none();
            // Play past the last move branches off before it, or it would pass for the game's own.
            if index + 1 == self.moves.len() && judgement.played.moves.len() > 1 {
                variations.push((judgement.played.moves.clone(), "Best play from here".to_owned()));
            }
            notes.push(Note { comment, is_bad, variations });
        }
        annotated_sgf(&self.transcript, &self.summary().join("\n"), &notes)
    }
}
