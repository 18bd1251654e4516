//! From records to a file's bytes.

use std::path::Path;

use super::formats::renlib::Library;
use super::formats::{lists, psq, sgf};
use super::{Encoding, Node, Note, Record, Result, Tree, unwritable};
use crate::board::Color;
use crate::game::Step;

/// A format that we write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Piskvork's.
    Psq,
    /// The Smart Game Format.
    Sgf,
    /// Move lists, one game a line.
    Moves,
    /// A RenLib library, which merges games into one tree.
    Lib,
}

impl Format {
    /// The format that a file's name asks for: move lists, unless it ends in `.psq`, `.sgf` or `.lib`.
    pub fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let named = [("psq", Self::Psq), ("sgf", Self::Sgf), ("lib", Self::Lib)];
        named.iter().find(|it| extension.eq_ignore_ascii_case(it.0)).map_or(Self::Moves, |it| it.1)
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
///
/// ```
/// use cinque::record::{Collection, Format, Given, Writer};
///
/// let (mut writer, mut file) = (Writer::new(Format::Lib), Vec::new());
/// for record in Collection::new("h8 h9\nh8 i9".into(), "", Given::default())?.games() {
///     file.extend(writer.write(&record?)?);
/// }
/// file.extend(writer.finish()?);
/// assert_eq!(Collection::new(file, "", Given::default())?.game(1)?.tree.move_count(), 3);
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    format: Format,
    games: usize,
    /// The last header of the move lists.
    header: String,
    library: Library,
    library_encoding: Encoding,
}

impl Writer {
    /// A file with no games yet.
    pub fn new(format: Format) -> Self {
        let (header, library) = Default::default();
        Self { format, games: 0, header, library, library_encoding: Encoding::UTF_8 }
    }

    /// Writes a library's text in this encoding, and not in UTF-8. RenLib shows it in the code page
    /// of the reader's Windows. The other formats are always UTF-8.
    pub fn set_library_encoding(&mut self, encoding: Encoding) {
        self.library_encoding = encoding;
    }

    /// Adds a game, and returns the next bytes of the file. A game that fails leaves no trace.
    pub fn write(&mut self, record: &Record) -> Result<Vec<u8>> {
        if let Some(point) = record.tree.points().find(|&point| !record.size.contains(point)) {
            return Err(unwritable(format!("{point} is off the {} board", record.size)));
        }
        let text = match self.format {
            Format::Psq if self.games > 0 => return Err(unwritable("a .psq holds one game")),
            Format::Psq => psq::write(record, &moves_in_turn(&record.tree, "a .psq")?)?,
            Format::Sgf => sgf::write(record)?,
            Format::Moves => {
                lists::write(record, &moves_in_turn(&record.tree, "a move list")?, &mut self.header)
            }
            Format::Lib => self.library.add(record).map(|()| String::new())?,
        };
        self.games += 1;
        Ok(text.into_bytes())
    }

    /// The last bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>> {
        match self.format {
            Format::Lib => self.library.bytes(self.library_encoding),
            _ => Ok(Vec::new()),
        }
    }
}

/// The main line, for a `format` in which sides take turns from an empty board.
fn moves_in_turn(tree: &Tree, format: &str) -> Result<Vec<(Node, Step)>> {
    let mut moves = Vec::new();
    for node in tree.main_line(Node::ROOT) {
        check_turn(tree, node, Color::after(moves.len()), format)?;
        moves.extend(tree.move_at(node).map(|(_, step)| (node, step)));
    }
    Ok(moves)
}

/// Fails if the node does more than let the side `to_move` move.
pub(super) fn check_turn(tree: &Tree, node: Node, to_move: Color, format: &str) -> Result<()> {
    let mover = tree.move_at(node).map(|(mover, _)| mover);
    let next = if mover.is_some() { !to_move } else { to_move };
    let sets_up = |note| matches!(note, Note::Place(..)) || note == Note::ToMove(!next);
    let what = match mover {
        _ if tree.notes(node).any(sets_up) => "a set-up",
        Some(mover) if mover != to_move => "a move out of turn",
        _ => return Ok(()),
    };
    Err(unwritable(format!("{format} cannot hold {what}; an .sgf can")))
}
