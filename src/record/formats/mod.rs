//! A reader for each format, and a writer for some.

mod bdt;
mod comments;
mod detection;
mod links;
pub mod lists;
mod playok;
mod pos;
pub mod psq;
mod rec;
pub mod renlib;
mod rif;
mod sav;
pub mod sgf;

use std::borrow::Cow;
use std::iter::once;

use super::draft::Draft;
use super::{Collection, Encoding, Given, Kind, Result};

pub fn open(bytes: Vec<u8>, name: &str, given: Given) -> Result<Collection> {
    let encoding = given.encoding.unwrap_or(Encoding::UTF_8);
    let name = name.to_owned();
    let binary_kind =
        given.kind.map_or_else(|| detection::binary(&bytes, &name), |it| Ok(Some(it)))?;
    if let Some(kind @ (Kind::Lib | Kind::Pos)) = binary_kind {
        let text = String::new();
        return Ok(Collection { kind, name, text, bytes, encoding, is_garbled: false, given });
    }
    let (mut text, mut is_garbled) = encoding.decode(&bytes);
    text = with_plain_line_ends(text);
    let kind = given.kind.map_or_else(|| detection::text(&text, &name), Ok)?;
    // In any other format, what looks like a declaration is a name or a comment.
    let declared = match kind {
        _ if given.encoding.is_some() || bytes.is_ascii() => None,
        Kind::Rif => rif::declared_encoding(&bytes),
        Kind::Sgf => sgf::declared_encoding(&bytes),
        _ => None,
    };
    let encoding = declared.map_or(Ok(encoding), Encoding::declared)?;
    if declared.is_some() && encoding != Encoding::UTF_8 {
        drop(text);
        (text, is_garbled) = encoding.decode(&bytes);
        text = with_plain_line_ends(text);
    }
    // The second byte of a character can pass for a bracket, and swallow a move.
    if is_garbled && given.encoding.is_none() && matches!(kind, Kind::Sgf | Kind::Bdt | Kind::Rif) {
        return Err(encoding.mismatch());
    }
    // The comments of a move list are not kept.
    let is_garbled = is_garbled && !matches!(kind, Kind::Moves | Kind::Points);
    Ok(Collection { kind, name, text: text.into(), bytes: Vec::new(), encoding, is_garbled, given })
}

fn with_plain_line_ends(text: Cow<str>) -> Cow<str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

pub fn drafts(file: &Collection) -> Box<dyn Iterator<Item = Result<Draft>> + '_> {
    let Collection { name, text, bytes, given, .. } = file;
    match file.kind {
        Kind::Bdt => Box::new(bdt::read(text)),
        Kind::Lib => Box::new(once(renlib::read(bytes, given.encoding))),
        Kind::Links => Box::new(links::read(text, given)),
        Kind::Moves => Box::new(lists::read(text, given)),
        Kind::Playok => Box::new(playok::read(text, given)),
        Kind::Points => Box::new(once(lists::read_points(text, given))),
        Kind::Pos => Box::new(once(pos::read(bytes))),
        Kind::Psq => Box::new(once(psq::read(text))),
        Kind::Rec => Box::new(once(rec::read(text, name))),
        Kind::Rif => rif::read(text),
        Kind::Sav => Box::new(once(sav::read(text))),
        Kind::Sgf => Box::new(sgf::Reader::new(file)),
    }
}

/// The lines that are not blank, trimmed, with their numbers.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined may each have brought a byte order mark, or DOS's end of file.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let lines = text.lines().map(move |line| line.trim_matches(is_blank));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The same without comment lines.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    filled_lines(text).filter(|(_, line)| !line.starts_with('#'))
}
