//! Who plays.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use cinque::{Color, Level};

use crate::opponent::Program;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Engine,
    Brain(Program),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "human" => Ok(Self::Human),
            "engine" => Ok(Self::Engine),
            _ => Program::find(Path::new(text), Vec::new()).map(Self::Brain).map_err(|error| {
                format!("{error}; a player is human, engine or the path of a Gomocup brain")
            }),
        }
    }
}

/// Both players, and how hard those that are programs try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub players: [Player; 2],
    pub level: Level,
    /// For a brain, and for the engine at full strength.
    pub move_time: Duration,
}

impl Default for Lineup {
    fn default() -> Self {
        Self {
            players: [Player::Human, Player::Engine],
            level: Level::USUAL,
            move_time: Duration::from_secs(3),
        }
    }
}

impl Lineup {
    pub const LONGEST_MOVE_TIME: Duration = Duration::from_secs(3600);

    pub fn is_human(&self, color: Color) -> bool {
        self.players[color] == Player::Human
    }

    pub fn has_human(&self) -> bool {
        self.players.contains(&Player::Human)
    }

    /// The name of the program that plays `color`, if one does.
    pub fn program_name(&self, color: Color) -> Option<String> {
        match &self.players[color] {
            Player::Human => None,
            Player::Engine => Some(format!("Cinque level {}", self.level.number())),
            Player::Brain(program) => Some(program.name()),
        }
    }

    pub fn name(&self, color: Color) -> String {
        let person = if self.is_human(!color) { "human" } else { "you" };
        self.program_name(color).unwrap_or_else(|| person.to_owned())
    }
}
