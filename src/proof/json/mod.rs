//! The JSON that `cinque solve` prints and `cinque verify` reads.

mod parts;
mod read;
mod write;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use read::Document;
pub use write::write;

/// Version 1 is the same without `parts`.
const VERSION: u32 = 2;
/// The most moves of the winner in one line. No board has room for more.
const MAX_DEPTH: usize = 242;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Win,
    None,
    Unknown,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "none", "unknown"][*self as usize])
    }
}
