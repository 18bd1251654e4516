//! A book: analysis that is kept in a file, and grows into proofs.
//!
//! ```
//! use cinque::native::Shard;
//! use cinque::native::book::{Book, Crew};
//! use cinque::{Engine, Limits, Position, Rule};
//!
//! let folder = tempfile::tempdir()?;
//! let mut position = Position::new(Rule::Renju, 15)?;
//! let book = Book::edit(&folder.path().join("renju.book"), position.rule(), position.size())?;
//! position.play_list("h8 i9 j8")?;
//! let crew = Crew { engines: vec![Engine::new()], limits: Limits::new().nodes(20_000), shard: Shard::WHOLE };
//! book.grow(&position, 2000, crew, &mut |_| {})?;
//! assert!(book.page(&position)?.moves.len() >= 4);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod crew;
mod entry;
mod games;
mod growth;
mod page;
mod place;
mod proving;
mod siege;
mod store;
#[cfg(test)]
mod tests;
mod values;
mod yixin;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};

pub use crew::{Crew, Progress};
pub use entry::Results;
pub use games::Twins;
pub use page::{Listing, Page};
pub use yixin::{Database, Remark};

use crate::board::{Content, PointSet, Size};
use crate::engine::Knowledge;
use crate::game::Position;
use crate::proof::{Proof, Tree};
use crate::record::Record;
use crate::rules::{Rule, Setup};
use crate::search::Line;
use entry::Value;
use place::Stones;
use siege::Assembly;
use store::{Cursor, Kind, Store};

/// The flag of the programs and subcommands that consult a book.
#[derive(Clone, Default, clap::Args)]
pub struct BookFlag {
    /// Use what this book knows; `cinque book` makes one
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookFlag {
    /// The file that the flag names.
    pub fn path(&self) -> Option<&Path> {
        self.book.as_deref()
    }

    /// That book, open for reading.
    pub fn open(&self) -> Result<Option<Arc<Book>>> {
        self.path().map(|path| Book::open(path).map(Arc::new)).transpose()
    }
}

/// The analysis, games, notes and proofs of one rule, on boards of any size. Positions that mirror
/// each other are one. Every error names the file.
pub struct Book {
    store: Mutex<Store>,
}

impl Book {
    /// The usual size of one search in [growing](Self::grow) a book.
    pub const USUAL_NODES: u64 = 300_000;

    /// Opens a book for reading, as several programs may at once. It is refused, and left as it is,
    /// if any of it is damaged or a program is writing to it.
    pub fn open(path: &Path) -> Result<Self> {
        let store = Store::open(path).with_context(|| path.display().to_string())?;
        Ok(Self { store: Mutex::new(store) })
    }

    /// The same, but `None` if there is no file or an empty one.
    pub fn open_if_any(path: &Path) -> Result<Option<Self>> {
        let is_blank = path.metadata().map_or(true, |file| file.is_file() && file.len() == 0);
        (!is_blank).then(|| Self::open(path)).transpose()
    }

    /// Opens a book of `rule` for writing. If there is none, it is made, with `size` as its usual board.
    pub fn edit(path: &Path, rule: Rule, size: Size) -> Result<Self> {
        let book = match Self::open_if_any(path)? {
            Some(book) => book,
            None => Store::create(path, rule, size).and_then(|()| Self::open(path))?,
        };
        book.begin_writing(rule).map(|()| book)
    }

    /// The same for the rule and board of `position`, if a book can hold that.
    pub fn edit_for(path: &Path, position: &Position) -> Result<Self> {
        check_fit(position).and_then(|()| Self::edit(path, position.rule(), position.size()))
    }

    /// Locks everyone else out of a book of `rule`, so that it can be changed.
    pub fn begin_writing(&self, rule: Rule) -> Result<()> {
        self.check_rule(rule)?;
        self.with(Store::begin_writing)
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn name(&self) -> String {
        self.store().path.display().to_string()
    }

    fn with<T>(&self, work: impl FnOnce(&mut Store) -> Result<T>) -> Result<T> {
        let result = work(&mut self.store());
        result.with_context(|| self.name())
    }

    /// The book's rule, and the board that it was begun on.
    pub fn league(&self) -> (Rule, Size) {
        let store = self.store();
        (store.rule, store.size)
    }

    /// Fails unless the book is for `rule`.
    pub fn check_rule(&self, rule: Rule) -> Result<()> {
        let own = self.league().0;
        ensure!(own == rule, "{}: the book is for {own}, and not for {rule}", self.name());
        Ok(())
    }

    /// Fails unless `position` is one that the book can hold.
    pub fn check(&self, position: &Position) -> Result<()> {
        self.check_rule(position.rule()).and_then(|()| check_fit(position))
    }

    /// The number of positions. It takes a pass through them all.
    pub fn positions(&self) -> Result<usize> {
        self.with(|store| {
            let mut rows = Cursor::new(Kind::Entry, &[]);
            std::iter::from_fn(|| rows.next(store).transpose()).map(|row| row.map(|_| 1)).sum()
        })
    }

    /// All that the book has on `position`.
    pub fn page(&self, position: &Position) -> Result<Page> {
        self.check(position)?;
        self.with(|store| store.page(&Setup::from(position)))
    }

    /// Takes in an analysis: the `best` of all the moves, and lines for any `other` moves.
    pub fn add(&self, position: &Position, best: &[Line], other: &[Line]) -> Result<()> {
        self.check(position)?;
        let setup = position.playable()?;
        self.with(|store| {
            store.revise(&Stones::of(&setup), |entry, place| {
                other
                    .iter()
                    .for_each(|line| entry.list(place.inward(line.first())).offer(Value::of(line)));
            })?;
            if !best.is_empty() {
                store.learn(&setup, PointSet::default(), best)?;
            }
            store.list_way_to(position)
        })
    }

    /// Keeps all changes so far. Those that are not saved are dropped with the book.
    pub fn save(&self) -> Result<()> {
        self.with(Store::save)
    }

    /// Deepens the book from `root`, by searches of so many `nodes`, until the crew's limits are
    /// reached or the root is proved. It saves every second.
    pub fn grow(
        &self,
        root: &Position,
        nodes: u64,
        crew: Crew,
        watcher: &mut dyn FnMut(Progress),
    ) -> Result<Progress> {
        self.add(root, &[], &[])?;
        let mut growth = growth::Growth::new(root, nodes, crew.shard);
        crew.run(self, &mut growth, watcher).with_context(|| self.name())
    }

    /// Works towards a [proof](Self::proof) that the side to move wins, until there is one, or the
    /// crew's limits are reached, or nothing is left to try. It saves every second.
    pub fn prove(
        &self,
        root: &Position,
        crew: Crew,
        watcher: &mut dyn FnMut(Progress),
    ) -> Result<Progress> {
        self.add(root, &[], &[])?;
        let mut proving = proving::Proving::new(root.playable()?, crew.shard);
        crew.run(self, &mut proving, watcher).with_context(|| self.name())
    }

    /// The book's proof that the side to move wins. It is only a claim until it is verified.
    pub fn proof(&self, position: &Position) -> Result<Option<Proof>> {
        self.check(position)?;
        self.with(|store| {
            let mut assembly = Assembly::new(store);
            let first = assembly.win(&Stones::of(&position.playable()?), u64::MAX)?;
            Ok(first.map(|first| {
                Proof::new(position.clone(), Arc::new(Tree::new(assembly.plans, first)))
            }))
        })
    }

    /// Counts the main line of `record` as a game, and keeps its other branches and its comments.
    /// `twins` is for all the games of one file. Returns whether the book lacked the game.
    pub fn import(&self, record: &Record, twins: &mut Twins) -> Result<bool> {
        if !record.is_rule_guessed {
            self.check_rule(record.rule)?;
        }
        self.store().import(record, twins)
    }

    /// Keeps what another program says of a position, as notes. [`link`](Self::link) must follow.
    pub fn import_remark(&self, remark: &Remark) -> Result<()> {
        self.check_rule(remark.rule)?;
        self.with(|store| {
            for (point, label) in &remark.labels {
                store.revise(&remark.stones.after(*point), |entry, _| entry.note(label))?;
            }
            store.revise(&remark.stones, |entry, _| {
                remark.notes.iter().for_each(|it| entry.note(it))
            })?;
            store.hold(&remark.stones.place())
        })
    }

    /// Adds all that `other` holds. Merging a book again changes nothing. [`link`](Self::link) must follow.
    pub fn merge(&self, other: &Self) -> Result<()> {
        other.check_rule(self.league().0)?;
        ensure!(!std::ptr::eq(self, other), "a book cannot be merged with itself");
        let name = other.name();
        self.with(|store| {
            let source = other.store();
            let merged = store.merge_entries(&source).and_then(|()| store.merge_sieges(&source));
            merged.and_then(|()| store.merge_games(&source)).context(name)
        })
    }

    /// Lists each position among the moves of those before it, and backs all values up.
    pub fn link(&self) -> Result<()> {
        self.with(Store::link_all)
    }

    /// The game of `root`, and then the book's moves as its branches, to a depth of so many `plies`.
    pub fn export(&self, root: &Position, plies: usize) -> Result<Record> {
        self.check(root)?;
        self.with(|store| store.export(root, plies))
    }
}

fn check_fit(position: &Position) -> Result<()> {
    ensure!(
        position.stone_limit().is_none(),
        "a book holds no games that are drawn at a number of stones"
    );
    ensure!(!has_dead_stones(position), "a book holds no dead stones");
    Ok(())
}

fn has_dead_stones(position: &Position) -> bool {
    position.size().points().any(|point| position.board().get(point) == Content::Wall)
}

/// It knows nothing of another rule, nor if it cannot be read.
impl Knowledge for Book {
    fn lines(&self, position: &Position) -> Vec<Line> {
        if position.rule() != self.league().0 || has_dead_stones(position) {
            return Vec::new();
        }
        let (lines, room) =
            (self.store().lines(position).unwrap_or_default(), Setup::from(position).room());
        // A limit on stones may draw the game before a proof's five.
        let is_in_time = |line: &Line| {
            position.stone_limit().is_none() || line.score.plies().unwrap_or(0) <= room
        };
        if lines.iter().all(is_in_time) { lines } else { Vec::new() }
    }
}
