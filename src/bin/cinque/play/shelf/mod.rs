//! The user's data folder: unfinished games, finished ones and settings. Each game has a file of its
//! own, so that neither a new game nor a second window can displace it. `docs/play.md` gives the
//! formats.

mod finished;
mod kept;
mod settings;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cinque::native::{Output, read_text};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use serde::de::DeserializeOwned;

use super::{Start, State};
pub use settings::Settings;

const UNFINISHED: &str = "unfinished";

pub struct Shelf {
    /// `None` if the user has no data folder.
    folder: Option<PathBuf>,
    /// What is on disk, or would be by default. `None` if nothing is to be remembered.
    settings: Option<Settings>,
}

/// The file that one game is kept in.
#[derive(Clone)]
pub struct Slot {
    path: PathBuf,
    /// What this window last saw there.
    text: String,
}

impl Slot {
    /// Whether no other window has changed or finished the game since.
    pub fn is_ours(&self) -> bool {
        read_text(&self.path).is_ok_and(|text| text == self.text)
    }
}

impl Shelf {
    /// `data_folder` replaces the system's place for Cinque's data.
    pub fn new(data_folder: Option<PathBuf>) -> Self {
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("cinque"));
        Self { folder: data_folder.or_else(usual), settings: None }
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder.as_ref();
        Ok(folder.context("there is no data folder; CINQUE_DATA_DIR names one")?.join(name))
    }

    /// The files in one of the folders whose names end so.
    fn files(&self, folder: &str, ending: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = self.path(folder).into_iter().flat_map(fs::read_dir).flatten().flatten();
        let is_wanted = move |path: &PathBuf| path.extension().is_some_and(|it| it == ending);
        entries.map(|entry| entry.path()).filter(is_wanted)
    }

    /// The unfinished games, the one played last first.
    pub fn games(&self) -> impl Iterator<Item = Result<Start>> + use<> {
        let dated = |path: PathBuf| (path.metadata().and_then(|file| file.modified()).ok(), path);
        let mut files: Vec<_> = self.files(UNFINISHED, "json").map(dated).collect();
        files.sort();
        files.into_iter().rev().map(|(_, path)| {
            let text = read_text(&path)?;
            let state = kept::parse(&text)
                .with_context(|| format!("cannot resume the game in {}", path.display()))?;
            Ok(Start { state, slot: Some(Slot { path, text }) })
        })
    }

    pub fn latest(&self) -> Result<Start> {
        let folder = self.path(UNFINISHED)?;
        let missing = || format!("there is no unfinished game in {}", folder.display());
        self.games().next().with_context(missing)?
    }

    /// Brings a game's file up to date. It has one only while it is begun and not over. If another
    /// window has gone on in that file, this one's game gets a new file.
    pub fn keep(&self, state: &State, slot: &mut Option<Slot>) -> Result<()> {
        if state.is_over() || !state.is_begun() {
            let Some(slot) = slot.take() else { return Ok(()) };
            let _turn = self.wait_for_turn();
            let removed = if slot.is_ours() { fs::remove_file(&slot.path) } else { Ok(()) };
            return removed.with_context(|| format!("cannot remove {}", slot.path.display()));
        }
        let folder = self.path(UNFINISHED)?;
        make(&folder)?;
        let _turn = self.wait_for_turn();
        let path = match slot.as_ref().filter(|slot| slot.is_ours()) {
            Some(slot) => slot.path.clone(),
            None => folder.join(format!("{}.json", new_name())),
        };
        let text = kept::write(state)?;
        Output::replacing(&path)?.write(&text)?;
        *slot = Some(Slot { path, text });
        Ok(())
    }

    /// Keeps other windows from writing between a look at a file and its change. A file system
    /// without locks is no reason to lose the game.
    fn wait_for_turn(&self) -> Option<File> {
        let lock = File::options().append(true).create(true).open(self.path(".lock").ok()?);
        lock.ok().filter(|file| file.lock().is_ok())
    }
}

fn make(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))
}

/// It sorts by time, and no two windows make the same.
fn new_name() -> String {
    let now = humantime::format_rfc3339_micros(SystemTime::now()).to_string();
    format!("{}-{}", now.replace([':', '.'], "-"), std::process::id())
}

/// Reads JSON whose version is at most the `latest`.
fn parse_versioned<T: DeserializeOwned>(text: &str, latest: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: u32,
    }
    let Header { version } = serde_json::from_str(text)?;
    let is_known = (1..=latest).contains(&version);
    ensure!(is_known, "it has version {version}, and this Cinque reads 1 to {latest}");
    Ok(serde_json::from_str(text)?)
}
