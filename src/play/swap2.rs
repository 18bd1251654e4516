//! Where a game stands in Swap2, which people play one stone or one choice at a time.
//!
//! Until the colours are chosen, the opener sits in black's seat and the chooser in white's.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Color, Point};
use crate::engine::opening::Swap2Reply;

const OPENER: Color = Color::Black;
const CHOOSER: Color = Color::White;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Black,
    White,
    /// Two more stones, after which the opener chooses.
    Add,
}

/// The least that a player does, and that undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Stone(Point),
    Choice(Choice),
}

impl Step {
    /// The steps that a program's reply is made of.
    pub fn all_of(reply: Swap2Reply) -> Vec<Self> {
        let (choice, points) = match reply {
            Swap2Reply::TakeBlack => (Some(Choice::Black), Vec::new()),
            Swap2Reply::Place(points) if points.len() == 1 => (Some(Choice::White), points),
            Swap2Reply::Place(points) => ((points.len() == 2).then_some(Choice::Add), points),
        };
        choice.map(Self::Choice).into_iter().chain(points.into_iter().map(Self::Stone)).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => write!(f, "{point}"),
            Self::Choice(Choice::Black) => write!(f, "(takes black)"),
            Self::Choice(Choice::White) => write!(f, "(takes white)"),
            Self::Choice(Choice::Add) => write!(f, "(adds two)"),
        }
    }
}

/// What the opening asks of the player in one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Color,
    /// With none left to place, a choice is due.
    pub stones_left: usize,
}

impl Turn {
    pub fn offers(self, choice: Choice) -> bool {
        self.stones_left == 0 && (choice != Choice::Add || self.seat == CHOOSER)
    }

    /// Whether the players change seats on this `choice`.
    pub fn swaps(self, choice: Choice) -> bool {
        choice == [Choice::White, Choice::Black][self.seat]
    }
}

/// The choices made so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap2(Vec<Choice>);

impl Swap2 {
    /// The turn on a board of so many `stones`, until the colours are settled.
    pub fn turn(&self, stones: usize) -> Option<Turn> {
        let (placer, due) = match self.0[..] {
            [] => (OPENER, 3),
            [Choice::Add] => (CHOOSER, 5),
            _ => return None,
        };
        let stones_left = usize::checked_sub(due, stones)?;
        Some(Turn { seat: if stones_left > 0 { placer } else { !placer }, stones_left })
    }

    pub fn push(&mut self, choice: Choice) {
        self.0.push(choice);
    }

    /// Takes back a choice that no stone has followed.
    pub fn pop(&mut self, stones: usize) -> Option<Choice> {
        let made_at = 1 + 2 * self.0.len();
        self.0.pop_if(|_| stones == made_at)
    }

    /// Whether the opener has come to play white.
    pub fn has_swapped(&self) -> bool {
        matches!(self.0[..], [Choice::Black] | [Choice::Add, Choice::White])
    }

    /// Whether a game of so many `stones` can have come by these choices.
    pub fn fits(&self, stones: usize) -> bool {
        match self.0[..] {
            [] => stones <= 3,
            [Choice::Add] => (3..=5).contains(&stones),
            [_] => stones >= 3,
            [Choice::Add, Choice::Black | Choice::White] => stones >= 5,
            _ => false,
        }
    }
}
