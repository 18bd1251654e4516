//! Saving and loading games in the user's own files.

use std::path::Path;

use anyhow::{Result, ensure};
use cinque::native::Outputs;
use cinque::record::{Format, Given, Record};
use cinque::{Color, Rule, Size};

use super::State;

/// Writes the game in the format that the name asks for.
pub fn save(state: &State, path: &Path, replace: bool) -> Result<()> {
    let shown = path.display();
    ensure!(!state.game().moves().is_empty(), "there are no moves to save yet");
    let exists = path.symlink_metadata().is_ok();
    ensure!(!exists || path.is_file(), "cannot save to {shown}: it is not an ordinary file");
    ensure!(!exists || replace, "{shown} exists. Choose another name, or type: save! {shown}");
    let mut record = state.record().clone();
    if record.players.iter().all(String::is_empty) {
        record.players =
            Color::BOTH.map(|side| state.lineup.program_name(side).unwrap_or_default());
    }
    Outputs::new(replace).claim(path)?.write(Format::of(path).write(&record))
}

/// Reads a file's games. `rule` and `size` serve where it names none, if its moves allow them.
pub fn load(path: &Path, rule: Rule, size: Size) -> Result<Vec<Record>> {
    // Reading a pipe or a terminal could hold up the game for ever.
    ensure!(!path.exists() || path.is_file(), "{} is not an ordinary file", path.display());
    let rule =
        Some(rule).filter(|_| !cinque::native::read_text(path).is_ok_and(|text| names_rule(&text)));
    let read = |rule, size| cinque::native::read_records(path, Given { rule, size });
    read(rule, Some(size)).or_else(|_| read(rule, None)).or_else(|_| read(None, None))
}

/// An SGF has its rule under `RU`, and a `.psq` after the result on its last line.
fn names_rule(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).map(str::trim);
    let last_line = lines.rfind(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("");
    let league = last_line.split_once(',').map_or("", |(_, league)| league.trim());
    text.contains("RU[")
        || league.trim_end_matches(|c: char| c.is_ascii_digit()).parse::<Rule>().is_ok()
}
