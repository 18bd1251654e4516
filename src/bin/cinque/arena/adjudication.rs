//! Ending a game early, on request.

use std::str::FromStr;

use cinque::{Color, Position};
use serde::{Deserialize, Serialize};

use super::played::Winner;
use crate::opponent::Thought;

/// Balanced openings begin with even scores, which say nothing yet.
const LEAST_STONES_FOR_A_DRAW: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
pub struct Adjudication {
    /// Draw a game once the board holds N stones
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub draw_after: Option<u16>,
    /// From 40 stones on, draw a game once both engines have reported scores within SCORE of 0 for
    /// MOVES moves each [MOVES: 4]
    #[arg(long, value_name = "SCORE[,MOVES]")]
    pub draw_score: Option<Streak>,
    /// End a game once both engines have put one side ahead by SCORE for MOVES moves each [MOVES: 4]
    #[arg(long, value_name = "SCORE[,MOVES]")]
    pub resign_score: Option<Streak>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    score: u32,
    moves: u16,
}

impl FromStr for Streak {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (score, moves) = text.split_once(',').unwrap_or((text, "4"));
        match (score.trim().parse(), moves.trim().parse()) {
            (Ok(score), Ok(moves @ 1..)) => Ok(Self { score, moves }),
            _ => Err("give SCORE or SCORE,MOVES in whole numbers, such as 600,4"),
        }
    }
}

impl Streak {
    /// Whether the last moves all have scores that `hold` against the bound. Each is given for the
    /// side that moved last.
    fn holds(self, thoughts: &[Thought], hold: impl Fn(f64, f64) -> bool) -> bool {
        let plies = 2 * usize::from(self.moves);
        let holds = |(thought, sign): (&Thought, &f64)| {
            thought
                .score
                .as_ref()
                .is_some_and(|score| hold(sign * score.value(), self.score.into()))
        };
        thoughts.len() >= plies
            && thoughts.iter().rev().zip([1.0, -1.0].iter().cycle()).take(plies).all(holds)
    }
}

impl Adjudication {
    /// The result and its grounds, if the game need not go on. There is a thought for each move
    /// after the opening.
    pub fn verdict(&self, game: &Position, thoughts: &[Thought]) -> Option<(Winner, String)> {
        let stones = game.move_count();
        let winner = |streak: Streak| {
            let leads = |color: &Color| {
                let sign = if *color == game.to_move() { -1.0 } else { 1.0 };
                streak.holds(thoughts, |score, bound| sign * score >= bound.max(f64::MIN_POSITIVE))
            };
            Color::BOTH.into_iter().find(leads)
        };
        let is_even = |streak: Streak| streak.holds(thoughts, |score, bound| score.abs() <= bound);
        if let Some(color) = self.resign_score.and_then(winner) {
            Some((Winner::of(color), format!("both engines had {color} winning")))
        } else if stones >= LEAST_STONES_FOR_A_DRAW && self.draw_score.is_some_and(is_even) {
            Some((Winner::Draw, "both engines had it even".to_owned()))
        } else {
            let limit = self.draw_after.filter(|&limit| stones >= limit.into())?;
            Some((Winner::Draw, format!("the limit was {limit} stones")))
        }
    }
}
