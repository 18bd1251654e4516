//! An event on disk. `event.json` and `games.jsonl` are the truth; a game counts once its line is
//! whole. Every other file is derived, so a kill at any moment costs only the games in progress.

use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cinque::record::Format;

use super::played::Played;
use super::{Event, Results};

const EVENT: &str = "event.json";
const JOURNAL: &str = "games.jsonl";
const GAMES: &str = "games";
const COLLECTION: &str = "games.sgf";
const REPORT: &str = "report.html";
const LOCK: &str = ".lock";

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub event: Event,
}

/// The right to add games to a folder, which one process holds at a time.
pub struct Journal {
    file: File,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u32,
        }

        let file = path.join(EVENT);
        ensure!(file.exists(), "{} is not a match folder: it has no {EVENT}", path.display());
        let text = cinque::native::read_text(&file)?;
        let parse = || {
            let Versioned { version } = serde_json::from_str(&text)?;
            ensure!(version <= Event::VERSION, "format {version} needs a later release of cinque");
            let event: Event = serde_json::from_str(&text)?;
            event.check().map(|()| event)
        };
        Ok(Self {
            path: path.to_owned(),
            event: parse().with_context(|| file.display().to_string())?,
        })
    }

    /// The files of a folder that cannot be made again.
    pub fn sources(path: &Path) -> [PathBuf; 2] {
        [EVENT, JOURNAL].map(|name| path.join(name))
    }

    /// Starts `event` in a folder, or goes on with it. `prepare` completes an event that is new.
    pub fn claim(
        path: &Path,
        mut event: Event,
        prepare: impl FnOnce(&mut Event) -> Result<()>,
    ) -> Result<(Self, Journal)> {
        let lock = lock(path)?;
        if path.join(EVENT).exists() {
            event = resume(event, Self::open(path)?)?;
        } else {
            for name in [JOURNAL, GAMES, COLLECTION, REPORT] {
                let is_free = !path.join(name).exists();
                ensure!(
                    is_free,
                    "{} has {name} but no {EVENT}; give another --out",
                    path.display()
                );
            }
            prepare(&mut event)?;
            replace(&path.join(EVENT), |file| Ok(serde_json::to_writer_pretty(file, &event)?))?;
        }
        let folder = Self { path: path.to_owned(), event };
        let file = folder.reopen_journal()?;
        Ok((folder, Journal { file, _lock: lock }))
    }

    /// Opens the journal to add to it, after cutting off a line that a kill left unfinished.
    fn reopen_journal(&self) -> Result<File> {
        let (length, ends_line) = self.read_games(|_| Ok(()))?;
        let path = self.path.join(JOURNAL);
        let open = || -> std::io::Result<File> {
            fs::create_dir_all(self.path.join(GAMES))?;
            OpenOptions::new()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?
                .set_len(length)?;
            let mut file = OpenOptions::new().append(true).open(&path)?;
            file.write_all(if ends_line { b"" } else { b"\n" })?;
            Ok(file)
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Passes on each game. Returns the length of the journal's sound part, and whether that ends
    /// with a line end.
    pub fn read_games(&self, mut visit: impl FnMut(Played) -> Result<()>) -> Result<(u64, bool)> {
        let path = self.path.join(JOURNAL);
        let (mut length, mut ends_line) = (0, true);
        if !path.exists() {
            return Ok((length, ends_line));
        }
        let unreadable = || format!("cannot read {}", path.display());
        let mut file = BufReader::new(File::open(&path).with_context(unreadable)?);
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            if file.read_until(b'\n', &mut line).with_context(unreadable)? == 0 {
                break;
            }
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !text.is_empty() {
                let game = serde_json::from_slice(text);
                let is_torn =
                    game.as_ref().is_err_and(|error| error.is_eof() || text.ends_with(&[0]));
                if is_torn && !line.ends_with(b"\n") {
                    break;
                }
                game.map_err(anyhow::Error::from)
                    .and_then(|game| self.check_game(&game).and_then(|()| visit(game)))
                    .with_context(|| format!("{}: line {number}", path.display()))?;
            }
            length += line.len() as u64;
            ends_line = line.ends_with(b"\n");
        }
        Ok((length, ends_line))
    }

    fn check_game(&self, played: &Played) -> Result<()> {
        let (event, number) = (&self.event, played.game);
        let names = || event.fixture(number).engines.map(|index| &event.engines[index].name);
        let mut scheduled = [&played.black, &played.white];
        if played.swapped && event.swap2 {
            scheduled.reverse();
        }
        let belongs = (1..=event.total_games()).contains(&number) && names() == scheduled;
        ensure!(belongs, "game {number} is not in the schedule that {EVENT} sets");
        Ok(())
    }

    pub fn add(&self, journal: &mut Journal, played: &Played) -> Result<()> {
        let path = self.path.join(GAMES).join(format!("{:05}.psq", played.game));
        fs::write(&path, Format::Psq.write(&played.record(&self.event)?)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let line = serde_json::to_string(played)? + "\n";
        let written = journal.file.write_all(line.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.join(JOURNAL).display()))
    }

    /// Writes the report and the SGF of all games.
    pub fn publish(&self, results: &Results) -> Result<()> {
        replace(&self.path.join(COLLECTION), |file| results.write_sgf(file))?;
        replace(&self.report(), |file| results.write_report(file))
    }

    pub fn report(&self) -> PathBuf {
        self.path.join(REPORT)
    }
}

fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| {
            OpenOptions::new().write(true).create(true).truncate(false).open(folder.join(LOCK))
        })
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    // Some cluster file systems have no locks, which is no reason not to play.
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        bail!("another match is running in {}; each needs an --out of its own", folder.display());
    }
    Ok(file)
}

/// The stored event with today's programs, if the settings agree.
fn resume(event: Event, stored: Folder) -> Result<Event> {
    let differences = event.differences(&stored.event)?;
    ensure!(
        differences.is_empty(),
        "{} holds an event with other settings; repeat them, or give another --out:\n  {}",
        stored.path.display(),
        differences.join("\n  ")
    );
    for (engine, old) in event.engines.iter().zip(&stored.event.engines) {
        if engine.checksum != old.checksum {
            eprintln!("warning: {} has changed since this event began", engine.program.display());
        }
    }
    Ok(Event { openings: stored.event.openings, ..event })
}

/// Writes a file whole or not at all.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    cinque::native::Output::replacing(path)?.stream(write)
}
