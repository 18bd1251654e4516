//! Saving and loading games in the user's own files.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cinque::native::Outputs;
use cinque::record::{Format, Given, Transcript};
use cinque::{Color, Rule, Size};

use super::State;

/// Writes the game in the format that the name asks for.
pub fn save(state: &State, path: &Path, replace: bool) -> Result<()> {
    let shown = path.display();
    ensure!(!state.is_blank(), "there are no moves to save yet");
    let exists = path.symlink_metadata().is_ok();
    ensure!(!exists || path.is_file(), "cannot save to {shown}: it is not an ordinary file");
    ensure!(!exists || replace, "{shown} exists. Choose another name, or type: save! {shown}");
    let mut record = state.record().clone();
    if record.players.iter().all(String::is_empty) {
        record.players = Color::BOTH.map(|side| state.lineup.own_name(side).unwrap_or_default());
    }
    Outputs::new(replace).claim(path)?.write(Format::of(path).write(&record.record())?)
}

/// Reads a file's first game, and counts them all. `rule` and `size` serve where it names none, if
/// its moves allow them.
pub fn load(path: &Path, rule: Rule, size: Size) -> Result<(Transcript, usize)> {
    // Reading a pipe or a terminal could hold up the game for ever.
    ensure!(!path.exists() || path.is_file(), "{} is not an ordinary file", path.display());
    let given = |size| Given { likely_rule: Some(rule), size, ..Given::default() };
    first_game(path, given(Some(size))).or_else(|_| first_game(path, given(None)))
}

pub fn first_game(path: &Path, given: Given) -> Result<(Transcript, usize)> {
    let file = cinque::native::read_records(path, given)?;
    let played = file.game(1).and_then(|record| record.transcript(record.tree.end()));
    Ok((played.with_context(|| path.display().to_string())?, file.count()))
}
