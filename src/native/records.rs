//! Games on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::board::Size;
use crate::game::Position;
use crate::notation::NamedOpening;
use crate::record::{self, Collection, Given};
use crate::rules::Rule;

const MAX_TEXT_BYTES: usize = 64 << 20;

/// Opens a file of games. The errors of its games do not name it.
pub fn read_records(path: &Path, given: Given) -> Result<Collection> {
    let bytes = read_games(path)?;
    Collection::new(bytes, &name(path), given).with_context(|| path.display().to_string())
}

/// Reads the first `most` of a file's [openings](record::openings).
pub fn read_openings(path: &Path, rule: Rule, size: Size, most: usize) -> Result<Vec<Position>> {
    let bytes = read_games(path)?;
    record::openings(bytes, &name(path), rule, size, most)
        .with_context(|| path.display().to_string())
}

/// A file's text, in UTF-8 or whatever its byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path, MAX_TEXT_BYTES)?).0.into_owned())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name of an opening stands for a file that holds it, unless there is such a file.
fn read_games(path: &Path) -> Result<Vec<u8>> {
    match path.to_str().and_then(NamedOpening::called).filter(|_| !path.exists()) {
        Some(opening) => Ok(opening.to_string().into()),
        None => read(path, Collection::MAX_BYTES),
    }
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let failure = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(failure)?;
    let mut bytes = Vec::new();
    // A pipe's length is not known until it has been read.
    let is_small = file.metadata().with_context(failure)?.len() <= limit as u64
        && file.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(failure)? <= limit;
    ensure!(is_small, "{} is over {} MiB", path.display(), limit >> 20);
    Ok(bytes)
}
