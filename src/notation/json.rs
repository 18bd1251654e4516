//! A position in our JSON documents.

use serde::Serialize;

use super::move_list;
use crate::game::Position;

/// What every document begins with.
#[derive(Serialize)]
pub struct Header {
    version: u32,
    rule: String,
    /// A number, or for an oblong board a text such as `20x15`.
    size: serde_json::Value,
    position: String,
}

impl Header {
    /// For a document of this `version` about `game`.
    pub fn new(version: u32, game: &Position) -> Self {
        let (rule, size) = (game.rule().to_string(), game.size());
        let is_square = size.width() == size.height();
        let size = if is_square { size.width().into() } else { size.to_string().into() };
        Self { version, rule, size, position: move_list(&game.moves()) }
    }
}
