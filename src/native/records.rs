//! Games on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::board::Size;
use crate::game::Position;
use crate::record::{self, Given, Record};
use crate::rules::Rule;

const MAX_FILE_MEBIBYTES: u64 = 64;

/// Reads the games in a file, of which there is at least one. Its content decides the format.
pub fn read_records(path: &Path, given: Given) -> Result<Vec<Record>> {
    record::parse(&read_text(path)?, given).with_context(|| path.display().to_string())
}

/// Reads a file's games as openings: unfinished, and legal under `rule` on a board of `size`.
pub fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Position>> {
    let openings = record::parse_openings(&read_text(path)?, rule, size);
    openings.with_context(|| path.display().to_string())
}

/// A file's text, in UTF-8 or whatever its byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let limit = MAX_FILE_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, "{} is over {MAX_FILE_MEBIBYTES} MiB", path.display());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
