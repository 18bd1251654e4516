//! Who plays.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use cinque::{Color, Level};

use super::Settings;
use crate::opponent::Program;

/// In a kept game, a person who has given no name.
const NAMELESS: &str = "Human";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// With a name, which may be empty.
    Human(String),
    Engine,
    Brain(Program),
}

impl Player {
    pub const HUMAN: Self = Self::Human(String::new());
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "human" => Ok(Self::HUMAN),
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
            players: [Player::HUMAN, Player::Engine],
            level: Level::USUAL,
            move_time: Duration::from_secs(3),
        }
    }
}

impl Lineup {
    pub const LONGEST_MOVE_TIME: Duration = Duration::from_secs(3600);

    pub fn new(players: [Player; 2], settings: &Settings) -> Self {
        let mut lineup = Self { players, level: settings.level, move_time: settings.move_time };
        lineup.name_people(&settings.names);
        lineup
    }

    /// Black's name comes first, if a person plays black.
    pub fn name_people(&mut self, names: &[String]) {
        let people = self.players.iter_mut().filter(|player| matches!(player, Player::Human(_)));
        people.zip(names).for_each(|(person, name)| *person = Player::Human(name.clone()));
    }

    pub fn is_human(&self, color: Color) -> bool {
        matches!(self.players[color], Player::Human(_))
    }

    pub fn has_human(&self) -> bool {
        Color::BOTH.into_iter().any(|color| self.is_human(color))
    }

    /// The name of whoever plays `color`, unless it is a person who has given none.
    pub fn own_name(&self, color: Color) -> Option<String> {
        match &self.players[color] {
            Player::Human(name) => Some(name.clone()).filter(|name| !name.is_empty()),
            Player::Engine => Some(format!("Cinque level {}", self.level.number())),
            Player::Brain(program) => Some(program.name()),
        }
    }

    /// For the screen.
    pub fn name(&self, color: Color) -> String {
        let person = if self.is_human(!color) { "human" } else { "you" };
        self.own_name(color).unwrap_or_else(|| person.to_owned())
    }

    /// For a kept game.
    pub fn recorded_name(&self, color: Color) -> String {
        self.own_name(color).unwrap_or_else(|| NAMELESS.to_owned())
    }

    /// The recorded name of the person whose score is shown.
    pub fn first_person(&self) -> String {
        let color = Color::BOTH.into_iter().find(|&color| self.is_human(color));
        color.map_or_else(|| NAMELESS.to_owned(), |color| self.recorded_name(color))
    }
}
