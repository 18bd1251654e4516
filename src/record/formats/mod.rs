//! A reader for each format, and how a file is told to be of one.

mod comments;
pub mod lists;
pub mod psq;
pub mod sgf;

use std::borrow::Cow;
use std::iter::once;

use super::draft::Draft;
use super::{Collection, Encoding, Given, Kind, Result};

type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft>> + 'a>;

pub fn open(bytes: Vec<u8>, _name: &str, given: Given) -> Result<Collection> {
    let encoding = match given.encoding {
        Some(encoding) => encoding,
        None => sgf::declared_encoding(&bytes)?.unwrap_or(Encoding::UTF_8),
    };
    let (text, is_garbled) = encoding.decode(&bytes);
    let text = with_plain_line_ends(text);
    let kind = given.kind.unwrap_or_else(|| text_kind(&text));
    // In SGF, the second byte of a character can pass for a bracket, and swallow a move.
    if is_garbled && given.encoding.is_none() && kind == Kind::Sgf {
        return Err(encoding.mismatch());
    }
    // The comments of a move list are not kept.
    let is_garbled = is_garbled && !matches!(kind, Kind::Moves | Kind::Points);
    Ok(Collection { kind, text, encoding, is_garbled, given })
}

fn with_plain_line_ends(text: Cow<str>) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

fn text_kind(text: &str) -> Kind {
    match lines(text).next().map_or("", |(_, first)| first) {
        first if psq::is_header(first) => Kind::Psq,
        first if first.starts_with('(') || sgf::has_tree(text) => Kind::Sgf,
        _ => Kind::Moves,
    }
}

pub fn drafts(file: &Collection) -> Drafts<'_> {
    let Collection { text, given, .. } = file;
    match file.kind {
        Kind::Moves => Box::new(lists::read(text, given)),
        Kind::Points => Box::new(once(lists::read_points(text, given))),
        Kind::Psq => Box::new(once(psq::read(text))),
        Kind::Sgf => Box::new(sgf::Reader::new(file)),
    }
}

/// The lines that are not blank, trimmed, with their numbers.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // Files that were joined may each have brought a byte order mark.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let lines = text.lines().map(move |line| line.trim_matches(is_blank));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The same without comment lines.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    filled_lines(text).filter(|(_, line)| !line.starts_with('#'))
}
