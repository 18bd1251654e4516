//! RenLib's `.lib`: a header, and a tree of moves on 15x15 in preorder. A node is a byte for its
//! point, a byte of flags, and then its comment and its label. Sides take turns from black.
//!
//! A node's label is shown on its point while its parent is on the board, so a record has it among
//! the parent's notes.

mod read;
mod write;

pub use read::{has_header, may_lack_header, read};
pub use write::Library;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const VERSION: [u8; 2] = [3, 4];
const HEADER_LENGTH: usize = 20;

/// In place of a point: a pass or, as the first node, the empty board.
const NO_POINT: u8 = 0;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_SHOWN: u8 = 0x04;
/// The node only carries a label.
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second of the further bytes of flags.
const HAS_LABEL: u8 = 0x01;

/// Parts a comment's first line from the rest.
const END_OF_TITLE: char = '\x08';
/// SGF's name of a node, which holds the label of a pass.
const NAME: &str = "N";
