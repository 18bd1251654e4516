//! From bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::{Result, excerpt, unreadable};
use crate::error::Error;

/// A text encoding. It is parsed from the names that web browsers know, such as `gbk`, `shift_jis`
/// and `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The encoding that a file names in ASCII, which is then not UTF-16 whatever it says.
    pub(super) fn declared(name: &str) -> Result<Self> {
        let Self(named) = name.parse().map_err(|error| {
            unreadable(format!("{error}; --encoding names the one that the file is in"))
        })?;
        Ok(Self(named.output_encoding()))
    }

    /// The text, and whether some bytes are not in this encoding. A byte order mark outranks it.
    pub(crate) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        let (text, _, is_garbled) = self.0.decode(bytes);
        (text, is_garbled)
    }

    /// The bytes, unless the encoding lacks one of the characters.
    pub(super) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let (bytes, _, has_gaps) = self.0.encode(text);
        (!has_gaps).then_some(bytes)
    }

    pub(crate) fn mismatch(self) -> Error {
        unreadable(format!(
            "the text is not {self}; name its encoding with --encoding, such as utf-8, gbk, \
             shift_jis or windows-1251"
        ))
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        found.map(Self).ok_or_else(|| {
            unreadable(format!("{} is not an encoding such as utf-8 or gbk", excerpt(name)))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
