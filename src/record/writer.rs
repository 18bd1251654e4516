//! From records to a file's bytes.

use std::path::Path;

use super::formats::{lists, psq, sgf};
use super::{Node, Note, Record, Result, unwritable};
use crate::board::{Color, Content};
use crate::game::Step;

/// A format that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Piskvork's.
    Psq,
    /// The Smart Game Format.
    Sgf,
    /// Move lists, one game a line.
    Moves,
}

impl Format {
    /// The format that a file's name asks for: move lists, unless it ends in `.psq` or `.sgf`.
    pub fn of(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("psq") => Self::Psq,
            Some(extension) if extension.eq_ignore_ascii_case("sgf") => Self::Sgf,
            _ => Self::Moves,
        }
    }

    /// A file of one game. SGF holds all of a record, and the others leave out branches or notes.
    /// Fails rather than change the game, as by giving set-up stones an order.
    pub fn write(self, record: &Record) -> Result<Vec<u8>> {
        let mut writer = Writer::new(self);
        let mut bytes = writer.write(record)?;
        bytes.extend(writer.finish()?);
        Ok(bytes)
    }
}

/// Writes a file of several games, piece by piece.
#[derive(Debug)]
pub struct Writer {
    format: Format,
    /// The last header of the move lists.
    header: String,
    games: usize,
}

impl Writer {
    /// A file with no games yet.
    pub fn new(format: Format) -> Self {
        Self { format, header: String::new(), games: 0 }
    }

    /// Adds a game, and returns the next bytes of the file.
    pub fn write(&mut self, record: &Record) -> Result<Vec<u8>> {
        if let Some(point) = record.tree.points().find(|&point| !record.size.contains(point)) {
            return Err(unwritable(format!("{point} is off the {} board", record.size)));
        }
        let text = match self.format {
            Format::Psq if self.games > 0 => return Err(unwritable("a .psq holds one game")),
            Format::Psq => psq::write(record, &moves_in_turn(record, "a .psq")?)?,
            Format::Sgf => sgf::write(record)?,
            Format::Moves => {
                lists::write(record, &moves_in_turn(record, "a move list")?, &mut self.header)
            }
        };
        self.games += 1;
        Ok(text.into_bytes())
    }

    /// The last bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

/// The main line, for a `format` in which sides take turns from an empty board.
fn moves_in_turn(record: &Record, format: &str) -> Result<Vec<(Node, Step)>> {
    let (tree, mut moves) = (&record.tree, Vec::new());
    for node in tree.main_line(Node::ROOT) {
        let to_move = Color::after(moves.len());
        let breaks_turn = |note| match note {
            Note::Place(content, _) => content != Content::Empty || !moves.is_empty(),
            Note::ToMove(color) => color != to_move && tree.move_at(node).is_none(),
            _ => false,
        };
        if tree.notes(node).any(breaks_turn) {
            return Err(unwritable(format!("{format} cannot hold a set-up; an .sgf can")));
        }
        match tree.move_at(node) {
            Some((color, step)) if color == to_move => moves.push((node, step)),
            Some(_) => {
                return Err(unwritable(format!(
                    "{format} cannot hold a move out of turn; an .sgf can"
                )));
            }
            None => {}
        }
    }
    Ok(moves)
}
