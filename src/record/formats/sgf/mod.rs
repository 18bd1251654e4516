//! SGF. We write `GM[4]`, and read whatever `GM` says, since few five-in-a-row programs get it
//! right. Row `a` is the top.

mod read;
mod syntax;
mod write;

pub use read::Reader;
pub use syntax::{declared_encoding, has_tree};
pub use write::write;

use crate::board::{Color, Content, Point, Size};
use crate::record::{Header, Shape};

// Our own properties, which other programs keep and ignore.
/// The opening rule, at the root.
const OPENING_RULE: &str = "OR";
/// A step of that rule that is no move.
const CHOICE: &str = "OC";
const OPENING_END: &str = "OE";
/// The offers that were turned down. RenLib's name for them, `5A`, is not SGF.
const REJECTED: &str = "OF";
/// The swaps as a database gives them: `R` for each that was made, and `-` for each that was not.
pub const SWAPS: &str = "OS";
const SHOWN: &str = "SH";

const MOVES: [&str; 2] = ["B", "W"];
const SET_UP: [(&str, Content); 3] = [
    ("AB", Content::Stone(Color::Black)),
    ("AW", Content::Stone(Color::White)),
    ("AE", Content::Empty),
];
const SHAPES: [(&str, Shape); 4] =
    [("CR", Shape::Circle), ("MA", Shape::Cross), ("SQ", Shape::Square), ("TR", Shape::Triangle)];

pub fn point_name(point: Point, size: Size) -> String {
    let from_top = size.height() - 1 - point.row();
    [point.column(), from_top].map(|at| char::from(b'a' + at as u8)).iter().collect()
}

/// The properties that fill a header, each with its field.
fn header_fields(header: &mut Header) -> [(&'static str, &mut String); 7] {
    let Header { players: [black, white], event, round, date, result, comment, .. } = header;
    [
        ("PB", black),
        ("PW", white),
        ("EV", event),
        ("RO", round),
        ("DT", date),
        ("RE", result),
        ("GC", comment),
    ]
}
