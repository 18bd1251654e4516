//! From a library's bytes to a record.

use std::borrow::Cow;

use super::*;
use crate::board::{Color, Size};
use crate::game::Step;
use crate::record::draft::{Draft, Place, RENJU_FIRST};
use crate::record::formats::comments;
use crate::record::{Encoding, Node, Note, Result, Shape, unreadable};

const CENTER: u8 = 0x78;

pub fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The oldest libraries begin with their first move.
pub fn may_lack_header(bytes: &[u8]) -> bool {
    bytes.first() == Some(&CENTER)
}

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Draft> {
    let start = match bytes.get(MAGIC.len()..HEADER_LENGTH) {
        _ if may_lack_header(bytes) => 0,
        Some(&[major, minor, ..]) if has_header(bytes) && [major, minor] > VERSION => {
            return Err(unreadable(format!(
                "RenLib's version {major}.{minor} is newer than we read"
            )));
        }
        Some(_) if has_header(bytes) => HEADER_LENGTH,
        _ => return Err(unreadable("the file does not begin with all of RenLib's header")),
    };
    let mut input = Input { bytes, at: start, encoding };
    let mut draft = Draft::new(Place::Whole, Size::USUAL, RENJU_FIRST);
    draft.takes_result_from_board = false;
    let tree = &mut draft.record.tree;
    let (mut parent, mut forks) = (Node::ROOT, Vec::new());
    // A saved position has no closing flags: the end of the file closes the tree.
    while let (at, Some([code, flags])) = (input.at, input.pair()) {
        let point = Size::USUAL.point(i64::from(code % 16) - 1, 14 - i64::from(code / 16));
        if point.is_none() && code != NO_POINT {
            return Err(unreadable(format!(
                "byte {at}: {code:#04x} is not a point; the library is damaged"
            )));
        }
        let has_label = flags & HAS_MORE_FLAGS != 0 && input.needed_pair()?[1] & HAS_LABEL != 0;
        let is_label_only = flags & IS_NO_MOVE != 0 && flags & IS_LEAF != 0;
        let node = match is_label_only || point.is_none() && at == start {
            true => parent,
            false => {
                let color = tree.step(parent).map_or(Color::Black, |(mover, _)| !mover);
                tree.add(parent, color, point.map_or(Step::Pass, Step::Stone))
            }
        };
        if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            let text = input.text(flags & HAS_OLD_COMMENT != 0)?.replace("\r\n", "\n");
            let text = text.strip_prefix(END_OF_TITLE).unwrap_or(&text);
            comments::read(tree, node, &text.replace([END_OF_TITLE, '\r'], "\n"));
        }
        match (has_label.then(|| input.text(false)).transpose()?, point) {
            (Some(label), Some(point)) => tree.annotate(parent, Note::Label(point, &label)),
            (Some(label), None) => tree.annotate(node, Note::Property(NAME, &label)),
            (None, _) => {}
        }
        if let Some(point) = point.filter(|_| flags & IS_MARKED != 0) {
            tree.annotate(node, Note::Mark(Shape::Cross, point.into()));
        }
        if flags & IS_SHOWN != 0 {
            tree.annotate(node, Note::Shown);
        }
        forks.extend((flags & HAS_SIBLING != 0).then_some(parent));
        let fork = if flags & IS_LEAF != 0 { Some(forks.pop()) } else { None };
        // Padding after the last leaf is no run of passes.
        if fork == Some(None) && bytes[input.at..].iter().all(|&byte| byte == 0) {
            break;
        }
        parent = fork.flatten().unwrap_or(node);
    }
    Ok(draft)
}

struct Input<'a> {
    bytes: &'a [u8],
    at: usize,
    encoding: Option<Encoding>,
}

impl<'a> Input<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes[self.at..].first_chunk()?;
        self.at += 2;
        Some(pair)
    }

    fn needed_pair(&mut self) -> Result<[u8; 2]> {
        self.pair().ok_or_else(|| unreadable("the library is cut short inside a node"))
    }

    /// A text ends at a zero or, in the old way, with a letter that has its top bit set.
    fn text(&mut self, is_old: bool) -> Result<Cow<'a, str>> {
        let rest = &self.bytes[self.at..];
        let end = rest.iter().position(|&byte| if is_old { byte >= 0x80 } else { byte == 0 });
        let end = end.ok_or_else(|| unreadable("the library is cut short inside a comment"))?;
        self.at = self.bytes.len().min(self.at + (end + 1).next_multiple_of(2));
        if is_old {
            let letters = rest[..=end].iter().map(|byte| char::from(byte & 0x7f));
            return Ok(letters.filter(|&letter| letter != '\0').collect());
        }
        let encoding = self.encoding.unwrap_or(Encoding::UTF_8);
        match encoding.decode(&rest[..end]) {
            // Libraries are merged from many hands, so a named encoding need not fit every comment.
            (_, true) if self.encoding.is_none() => Err(encoding.mismatch()),
            (text, _) => Ok(text),
        }
    }
}
