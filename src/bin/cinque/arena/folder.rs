//! An event on disk. `event.json` and `games.jsonl` are the truth; a game counts once its line is
//! whole. Every other file is derived, so a kill at any moment costs only the games in progress.

use std::fs::{self, File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use cinque::native::{LineReader, Output};
use cinque::record::Format;

use super::game_log::GameLog;
use super::played::Played;
use super::schedule::{Fixture, Schedule};
use super::{Event, Results, builds};

const EVENT: &str = "event.json";
const JOURNAL: &str = "games.jsonl";
const GAMES: &str = "games";
const COLLECTION: &str = "games.sgf";
const REPORT: &str = "report.html";
const RANKING: &str = "standings.csv";
const FULL_LOG: &str = "engines.log";
const ARCHIVE: &str = "earlier";
const STOP: &str = "stop";
const LOCK: &str = ".lock";
/// Far more than a game and the explanation of its forfeit need.
const LINE_LIMIT: usize = 1 << 20;

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub event: Event,
    pub schedule: Schedule,
}

/// The right to change a folder, which one process holds at a time.
pub struct Lock(#[expect(dead_code, reason = "closing it lets go")] File);

/// The right to add games to a folder.
pub struct Journal {
    file: File,
    _lock: Lock,
}

impl Folder {
    fn new(path: &Path, event: Event) -> Self {
        Self { path: path.to_owned(), schedule: Schedule::of(&event), event }
    }

    pub fn holds_event(path: &Path) -> bool {
        path.join(EVENT).exists()
    }

    /// The files of a folder that cannot be made again.
    pub fn sources(path: &Path) -> [PathBuf; 4] {
        [EVENT, JOURNAL, FULL_LOG, LOCK].map(|name| path.join(name))
    }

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
        let mut event = parse().with_context(|| file.display().to_string())?;
        for engine in event.engines.iter_mut().filter(|engine| engine.builds.is_empty()) {
            engine.builds.push(builds::name(engine.checksum));
        }
        Ok(Self::new(path, event))
    }

    pub fn lock(path: &Path) -> Result<Lock> {
        let open =
            |()| File::options().write(true).create(true).truncate(false).open(path.join(LOCK));
        let file = fs::create_dir_all(path).and_then(open);
        let file = file.with_context(|| format!("cannot write in {}", path.display()))?;
        // Some cluster file systems have no locks, which is no reason not to play.
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another match is running in {}; each needs an --out of its own", path.display());
        }
        Ok(Lock(file))
    }

    /// Checks that a new event would replace nothing.
    pub fn check_is_free(path: &Path) -> Result<()> {
        let names = [JOURNAL, GAMES, COLLECTION, REPORT, RANKING, STOP];
        match names.into_iter().find(|name| path.join(name).exists()) {
            Some(name) => bail!("{} has {name} but no {EVENT}; give another --out", path.display()),
            None => Ok(()),
        }
    }

    pub fn create(path: &Path, event: Event) -> Result<Self> {
        Output::replacing(path.join(EVENT))?.write(serde_json::to_vec_pretty(&event)?)?;
        Ok(Self::new(path, event))
    }

    /// Stores the `event` that goes on from this one, without the games of the engines that begin
    /// `anew`. If there were any, the event as it stood is first copied, to the folder returned.
    pub fn revise(self, event: Event, anew: &[&str]) -> Result<(Self, Option<PathBuf>)> {
        let is_dropped =
            |game: &Played| anew.contains(&&*game.black) || anew.contains(&&*game.white);
        let mut dropped = Vec::new();
        if !anew.is_empty() {
            self.read_games(|_, played| {
                dropped.extend(is_dropped(&played).then_some(played.game));
                Ok(())
            })?;
        }
        let archive = (!dropped.is_empty()).then(|| self.archive(&dropped)).transpose()?;
        // The games go first: under the new settings, they would pass for the new build's.
        if archive.is_some() {
            Output::replacing(self.path.join(JOURNAL))?.stream(|file| {
                let keep = |_, played| match is_dropped(&played) {
                    true => Ok(()),
                    false => Ok(writeln!(file, "{}", serde_json::to_string(&played)?)?),
                };
                self.read_games(keep).map(drop)
            })?;
        }
        Ok((Self::create(&self.path, event)?, archive))
    }

    /// Copies the event to a match folder of its own, and moves the files of some `games` there.
    fn archive(&self, games: &[usize]) -> Result<PathBuf> {
        let mut paths = (1..).map(|number| self.path.join(ARCHIVE).join(format!("{number}")));
        let path = paths.find(|path| !Self::holds_event(path)).expect("some number is free");
        fs::create_dir_all(path.join(GAMES)).with_context(|| cannot("write in", &path))?;
        for name in [JOURNAL, EVENT] {
            let source = self.path.join(name);
            let mut source = File::open(&source).with_context(|| cannot("read", &source))?;
            Output::replacing(path.join(name))?
                .stream(|copy| Ok(std::io::copy(&mut source, copy).map(drop)?))?;
        }
        for name in games.iter().flat_map(|&game| game_files(game)) {
            fs::rename(self.path.join(&name), path.join(&name)).ok();
        }
        Ok(path)
    }

    /// Opens the journal to add to it, after cutting off a line that a kill left unfinished.
    pub fn open_journal(&self, lock: Lock) -> Result<Journal> {
        let torn_at = self.read_games(|_, _| Ok(()))?;
        let path = self.path.join(JOURNAL);
        let open = || -> std::io::Result<File> {
            fs::create_dir_all(self.path.join(GAMES))?;
            if let Some(length) = torn_at {
                OpenOptions::new().write(true).open(&path)?.set_len(length)?;
            }
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(&path)?;
            let mut last = [b'\n'];
            if file.seek(SeekFrom::End(-1)).is_ok() {
                file.read_exact(&mut last)?;
            }
            file.write_all(if last == *b"\n" { b"" } else { b"\n" })?;
            Ok(file)
        };
        self.forget_stop();
        Ok(Journal { file: open().with_context(|| cannot("write", &path))?, _lock: lock })
    }

    /// This shard's games, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let shard = self.event.shard;
        self.schedule
            .fixtures()
            .filter(move |fixture| fixture.pair % shard.count == shard.first - 1)
    }

    /// Passes on each game. Returns where a last line begins that a kill left unfinished.
    pub fn read_games(
        &self,
        mut visit: impl FnMut(Fixture, Played) -> Result<()>,
    ) -> Result<Option<u64>> {
        let path = self.path.join(JOURNAL);
        if !path.exists() {
            return Ok(None);
        }
        let file = File::open(&path).with_context(|| cannot("read", &path))?;
        for line in LineReader::new(BufReader::new(file), LINE_LIMIT) {
            let line = line.with_context(|| cannot("read", &path))?;
            let place = || format!("{}: line {}", path.display(), line.number);
            ensure!(!line.is_too_long, "{} is over {} MiB", place(), LINE_LIMIT >> 20);
            let text = line.text.trim();
            let mut played = match serde_json::from_str(text) {
                _ if text.is_empty() => continue,
                Err(error) if !line.is_ended && (error.is_eof() || text.ends_with('\0')) => {
                    return Ok(Some(line.start));
                }
                played => played.with_context(place)?,
            };
            self.place(&mut played)
                .and_then(|fixture| visit(fixture, played))
                .with_context(place)?;
        }
        Ok(None)
    }

    /// Finds a game in the schedule, and gives it its builds if its format had none.
    fn place(&self, played: &mut Played) -> Result<Fixture> {
        let entrants = |fixture| played.engines(fixture).map(|engine| &self.event.engines[engine]);
        let is_it = |&fixture: &Fixture| {
            entrants(fixture).map(|entrant| &entrant.name) == [&played.black, &played.white]
                && (self.event.opened_by().is_some() || !played.swapped)
        };
        let Some(fixture) = self.schedule.fixture(played.game).filter(is_it) else {
            bail!("game {} is not in the schedule that {EVENT} sets", played.game);
        };
        if played.builds[0].is_empty() {
            played.builds = entrants(fixture).map(|entrant| entrant.builds[0].clone());
        }
        Ok(fixture)
    }

    pub fn last_played(&self) -> Option<SystemTime> {
        self.path.join(JOURNAL).metadata().and_then(|file| file.modified()).ok()
    }

    /// Writes a game's own files, which come before its line in the journal.
    pub fn write_game(&self, played: &Played, log: &GameLog) -> Result<()> {
        let [record, log_file] = game_files(played.game).map(|name| self.path.join(name));
        Output::replacing(record)?.write(Format::Psq.write(&played.record(&self.event)?)?)?;
        Output::replacing(log_file)?.write(log.text())
    }

    /// Removes the files of a game that is not to count.
    pub fn discard_game(&self, game: usize) {
        game_files(game).iter().for_each(|name| drop(fs::remove_file(self.path.join(name))));
    }

    pub fn add(&self, journal: &mut Journal, played: &Played) -> Result<()> {
        let line = serde_json::to_string(played)? + "\n";
        journal
            .file
            .write_all(line.as_bytes())
            .with_context(|| cannot("write", &self.path.join(JOURNAL)))
    }

    /// Holding the journal keeps the games' logs from mingling.
    pub fn add_to_log(&self, _: &mut Journal, log: &GameLog) -> Result<()> {
        let path = self.path.join(FULL_LOG);
        let file = OpenOptions::new().append(true).create(true).open(&path);
        file.and_then(|mut file| file.write_all(log.text().as_bytes()))
            .with_context(|| cannot("write", &path))
    }

    pub fn is_asked_to_stop(&self) -> bool {
        self.path.join(STOP).is_file()
    }

    pub fn forget_stop(&self) {
        fs::remove_file(self.path.join(STOP)).ok();
    }

    /// Writes the SGF of all games, the ranking and the report.
    pub fn publish(&self, results: &Results) -> Result<()> {
        Output::replacing(self.path.join(COLLECTION))?.stream(|file| results.write_sgf(file))?;
        Output::replacing(self.path.join(RANKING))?.stream(|file| results.write_csv(file))?;
        Output::replacing(self.report())?.stream(|file| results.write_report(file))
    }

    pub fn report(&self) -> PathBuf {
        self.path.join(REPORT)
    }
}

/// A game's record and its log, within a folder.
fn game_files(game: usize) -> [PathBuf; 2] {
    ["psq", "log"].map(|extension| Path::new(GAMES).join(format!("{game:05}.{extension}")))
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}
