//! Which format a file is in. Its content decides, and its name only where the content has no sign.

use std::path::Path;

use super::{bdt, lines, links, lists, playok, pos, psq, rec, renlib, sav, sgf};
use crate::error::Error;
use crate::record::{Kind, Result, excerpt, unreadable};

const KNOWN: &str =
    "SGF, .psq, .rec, .lib, .pos, .bdt, .rif, .sav, PlayOK text, links and move lists";
const YIXIN_DATABASE: &str = "a Yixin or Rapfi database";
/// Files that players have beside their games, by how they begin.
const OTHER_FILES: [(&[u8], &str); 5] = [
    (b"\x04\x22\x4d\x18", YIXIN_DATABASE),
    (b"PK\x03\x04", "a zip archive"),
    (b"Rar!\x1a", "a rar archive"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"\x1f\x8b\x08", "a gzip archive"),
];

fn has_extension(name: &str, wanted: &str) -> bool {
    Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

fn unknown(what: &str) -> Error {
    unreadable(format!("this is {what}, a format that Cinque does not read; it reads {KNOWN}"))
}

/// The format, if it is one that is not text.
pub fn binary(bytes: &[u8], name: &str) -> Result<Option<Kind>> {
    if renlib::has_header(bytes) || has_extension(name, "lib") && renlib::may_lack_header(bytes) {
        return Ok(Some(Kind::Lib));
    }
    let is_text = || str::from_utf8(bytes).is_ok_and(|text| !has_control_codes(text));
    let is_utf_16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let is_pos = match has_extension(name, "pos") {
        true => pos::has_length(bytes) || !is_text() && !is_utf_16,
        false => pos::has_length(bytes) && bytes[0] < b' ' && !is_text(),
    };
    if is_pos {
        return Ok(Some(Kind::Pos));
    }
    OTHER_FILES.iter().find(|it| bytes.starts_with(it.0)).map_or(Ok(None), |it| Err(unknown(it.1)))
}

fn has_control_codes(text: &str) -> bool {
    text.chars().take(1000).any(|c| c < ' ' && !c.is_whitespace() && !"\x1a\x1b".contains(c))
}

pub fn text(text: &str, name: &str) -> Result<Kind> {
    let Some((number, first)) = lines(text).next() else { return Ok(Kind::Moves) };
    Ok(match first {
        _ if psq::is_header(first) => Kind::Psq,
        _ if first.starts_with('<') && text.contains("<database") => Kind::Rif,
        _ if bdt::is_game(first) => Kind::Bdt,
        _ if playok::is_chess(text) => return Err(unknown("a game of chess")),
        _ if playok::resembles(first) => Kind::Playok,
        _ if first.starts_with('(') || sgf::has_tree(text) => Kind::Sgf,
        _ if has_control_codes(text) && has_extension(name, "db") => {
            return Err(unknown(YIXIN_DATABASE));
        }
        _ if has_control_codes(text) => return Err(unknown("binary data")),
        _ if first.starts_with('<') => return Err(unknown("HTML or XML of another kind")),
        _ if links::is_link(first) => Kind::Links,
        _ if sav::resembles(text) => Kind::Sav,
        _ if rec::resembles(text, has_extension(name, "rec")) => Kind::Rec,
        _ if lists::resembles(first) => Kind::Moves,
        _ => {
            let start = excerpt(first);
            return Err(unreadable(format!(
                "line {number}: {start} begins no format that Cinque reads; it reads {KNOWN} \
                 such as h8i9"
            )));
        }
    })
}
