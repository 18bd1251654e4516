//! `--engines DIR`: the bots in a folder, each a file or a folder of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cinque::native::terminal;
use cinque::notation::words::printable;

use super::Entrant;
use super::played::Complaint;
use crate::opponent::{Program, head_of};

const SCRIPTS: [&str; 9] = ["py", "js", "mjs", "rb", "pl", "php", "lua", "sh", "jar"];
const WINDOWS_PROGRAMS: [&str; 3] = ["exe", "bat", "cmd"];
const LIBRARIES: [&str; 4] = ["so", "o", "dll", "dylib"];
const SOURCES: [&str; 8] = ["c", "cc", "cpp", "rs", "go", "java", "cs", "zip"];
/// How programs begin on Linux and macOS, and scripts anywhere.
const MAGIC: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0", b"#!"];
/// What the bot is called in a folder that has other scripts too.
const MAIN_NAMES: [&str; 4] = ["brain", "bot", "main", "run"];

/// In the order of their names. What is not entered is named, so that nobody is left out unseen.
pub fn read(folder: &Path) -> Result<Vec<Entrant>> {
    let (mut entrants, mut others) = (Vec::new(), Vec::new());
    for path in contents(folder)? {
        if path.is_dir() {
            match in_own_folder(&path) {
                Some(entrant) => entrants.push(entrant),
                None => others.push(path),
            }
        } else if is_program(&path) {
            entrants.push(Entrant::new(path));
        } else {
            others.push(path);
        }
    }
    if !others.is_empty() {
        terminal::note(format_args!("note: not entered, being no programs: {}", names(&others)));
    }
    anyhow::ensure!(!entrants.is_empty(), "{} holds no programs", folder.display());
    Ok(entrants)
}

/// A folder with sources but no one program is entered all the same, to be listed as unrated.
fn in_own_folder(folder: &Path) -> Option<Entrant> {
    let files = contents(folder).ok()?;
    let programs: Vec<_> = files.iter().filter(|path| is_program(path)).cloned().collect();
    if programs.is_empty() && !files.iter().any(|path| has_extension(path, &SOURCES)) {
        return None;
    }
    let preferences: [fn(&Path) -> bool; 4] = [
        |path| file_name(path).starts_with("pbrain-"),
        |path| Program::find(path, Vec::new()).is_ok(),
        |path| MAIN_NAMES.iter().any(|&name| path.file_stem() == Some(name.as_ref())),
        |path| head_of(path).starts_with(b"#!"),
    ];
    let mut chosen = programs.clone();
    for is_preferred in preferences {
        if chosen.iter().any(|path| is_preferred(path)) {
            chosen.retain(|path| is_preferred(path));
        }
    }
    let name = file_name(folder);
    let problem = match &chosen[..] {
        [program] => {
            let files = programs.into_iter().filter(|path| path != program && is_script(path));
            return Some(Entrant { name, files: files.collect(), ..Entrant::new(program.clone()) });
        }
        [] => format!("its folder holds no program, only {}", names(&files)),
        _ => format!("its folder holds {}; begin the bot's name with pbrain-", names(&chosen)),
    };
    let unfit = Some(Complaint::plain(format!("{name} cannot be started: {problem}")));
    Some(Entrant { name, unfit, ..Entrant::new(folder.to_owned()) })
}

fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || -> std::io::Result<Vec<_>> {
        std::path::absolute(folder)?.read_dir()?.map(|entry| Ok(entry?.path())).collect()
    };
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| !file_name(path).starts_with('.') && !file_name(path).starts_with("__"));
    paths.sort();
    Ok(paths)
}

/// Whether a file is meant to be run, whether or not it can be.
fn is_program(path: &Path) -> bool {
    if !path.is_file() || has_extension(path, &LIBRARIES) || file_name(path).ends_with('~') {
        return false;
    }
    let head = head_of(path);
    let is_marked =
        || file_name(path).starts_with("pbrain-") || Program::find(path, vec![]).is_ok();
    is_script(path)
        || has_extension(path, &WINDOWS_PROGRAMS)
        || MAGIC.iter().any(|magic| head.starts_with(magic))
        || path.extension().is_none() && is_marked()
}

pub fn is_script(path: &Path) -> bool {
    has_extension(path, &SCRIPTS)
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|own| among.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| file_name(path)).collect::<Vec<_>>().join(", ")
}
