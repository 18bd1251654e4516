//! Which build of an engine is playing: a checksum of its program and of the files that it is given.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::{Entrant, Event, audition, roster};

/// Fills in an entrant's files and build.
pub fn identify(event: &Event, entrant: &mut Entrant) {
    let words = entrant.arguments.iter().map(String::as_str);
    let words = words.flat_map(|word| [Some(word), word.split_once('=').map(|option| option.1)]);
    let holds_data =
        |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let mut named: Vec<_> = words.flatten().map(PathBuf::from).collect();
    named.retain(|path| holds_data(path));
    // A file that the engine writes, such as its log, is no part of it. A trial shows which.
    if !named.iter().all(|path| roster::is_script(path)) {
        let before: Vec<_> = named.iter().map(|path| stamp(path)).collect();
        audition::first_move(event, entrant).ok();
        let mut before = before.into_iter();
        named.retain(|path| before.next() == Some(stamp(path)));
    }
    entrant.files.extend(named);
    entrant.checksum = checksum([&entrant.program]);
    entrant.builds = vec![build_on_disk(entrant)];
}

pub fn name(checksum: u32) -> String {
    format!("{checksum:08x}")
}

fn files(entrant: &Entrant) -> impl Iterator<Item = &PathBuf> {
    std::iter::once(&entrant.program).chain(&entrant.files)
}

fn build_on_disk(entrant: &Entrant) -> String {
    name(checksum(files(entrant)))
}

/// A file that cannot be read counts as empty, and so as changed.
fn checksum<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for file in paths.into_iter().filter(|path| path.is_file()).flat_map(File::open) {
        let mut file = BufReader::with_capacity(1 << 16, file);
        while file.fill_buf().is_ok_and(|bytes| !bytes.is_empty()) {
            hasher.update(file.buffer());
            file.consume(file.buffer().len());
        }
    }
    hasher.finalize()
}

type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Follows an engine's files, reading them again only when they have been written.
#[derive(Default)]
pub struct Watch(Mutex<(Vec<Stamp>, String)>);

impl Watch {
    pub fn build(&self, entrant: &Entrant) -> String {
        let mut seen = self.0.lock().expect("no holder panics");
        let stamps: Vec<_> = files(entrant).map(|path| stamp(path)).collect();
        if stamps != seen.0 {
            *seen = (stamps, build_on_disk(entrant));
        }
        seen.1.clone()
    }
}
