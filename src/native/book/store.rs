//! The file: one table of a redb database, whose keys begin with the kind of their row.

use std::fs::File;
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use redb::backends::FileBackend;
use redb::{
    Builder, Database, DatabaseError, ReadOnlyDatabase, ReadOnlyTable, ReadableDatabase,
    ReadableTable, StorageError, TableDefinition, WriteTransaction,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::board::Size;
use crate::rules::Rule;

const VERSION: u32 = 1;
const TABLE: TableDefinition<Bytes, Bytes> = TableDefinition::new("cinque book");
/// A reader may be a brain, whose memory is limited.
const READERS_CACHE_BYTES: usize = 2 << 20;
const WRITERS_CACHE_BYTES: usize = 256 << 20;
/// The rows that are held at a time in going through them all.
const BATCH: usize = 256;

type Bytes = &'static [u8];
/// A key without its kind, and its value.
pub type Row = (Vec<u8>, Vec<u8>);

#[derive(Clone, Copy)]
pub enum Kind {
    /// One row: the version, the rule's name, and the width and height of the first board.
    Header = 0,
    Entry = 1,
    Game = 2,
    Siege = 3,
    Plans = 4,
}

enum Access {
    Closed,
    Reading(
        ReadOnlyTable<Bytes, Bytes>,
        #[expect(dead_code, reason = "it holds the lock")] ReadOnlyDatabase,
    ),
    /// There is a transaction if anything has been written since the last save.
    Writing(Option<Box<WriteTransaction>>, Database),
}

pub struct Store {
    pub path: PathBuf,
    pub rule: Rule,
    pub size: Size,
    access: Access,
}

fn builder(cache_bytes: usize, is_checked: bool) -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(cache_bytes).set_check_integrity_on_open(is_checked);
    builder
}

fn refusal(error: DatabaseError) -> anyhow::Error {
    use io::ErrorKind::{InvalidData, UnexpectedEof};
    match error {
        DatabaseError::DatabaseAlreadyOpen => {
            anyhow!("the book is locked: another program has it open")
        }
        DatabaseError::Storage(StorageError::Io(error))
            if !matches!(error.kind(), InvalidData | UnexpectedEof) =>
        {
            error.into()
        }
        error => anyhow!("it is damaged, or is not a book: {error}"),
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Closes a file whose writer was killed. That writes to it, so it is first tried on a copy.
fn recover(path: &Path) -> Result<()> {
    let mut copy =
        tempfile::tempfile_in(folder(path)).context("it was left open, and cannot be closed")?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    let builder = builder(READERS_CACHE_BYTES, true);
    let trial = builder.create_with_backend(FileBackend::new(copy)).map_err(refusal)?;
    trial.begin_read()?.open_table(TABLE).context("it is not a book")?;
    builder.open(path).map(drop).map_err(refusal)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).context("the book is damaged")
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every row has a known length")
}

fn full_key(kind: Kind, key: &[u8]) -> Vec<u8> {
    [&[kind as u8], key].concat()
}

/// Evaluates `$body` with `$table` as it stands, unsaved rows included.
macro_rules! with_table {
    ($store:expr, $table:ident => $body:expr) => {
        match &$store.access {
            Access::Closed => bail!("the book is closed"),
            Access::Reading($table, _) => $body,
            Access::Writing(Some(transaction), _) => {
                let $table = transaction.open_table(TABLE)?;
                $body
            }
            Access::Writing(None, database) => {
                let $table = database.begin_read()?.open_table(TABLE)?;
                $body
            }
        }
    };
}

impl Store {
    /// Makes an empty book, whole or not at all.
    pub fn create(path: &Path, rule: Rule, size: Size) -> Result<()> {
        let draft = tempfile::tempfile()?;
        let database = Builder::new().create_with_backend(FileBackend::new(draft.try_clone()?))?;
        let mut store =
            Self { path: path.into(), rule, size, access: Access::Writing(None, database) };
        store.put(
            Kind::Header,
            &[],
            &(VERSION, rule.to_string(), size.width() as u8, size.height() as u8),
        )?;
        store.save()?;
        drop(store);
        io::Seek::rewind(&mut &draft)?;
        let output = crate::native::Outputs::new(false).claim(path)?;
        ensure!(!output.is_standard(), "a book must be a file");
        output.stream(|sink| Ok(io::copy(&mut &draft, sink).map(drop)?))
    }

    /// Opens a book for reading, once every checksum in it has passed.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let open = || builder(READERS_CACHE_BYTES, true).open_read_only(path);
        let database = match open() {
            Err(DatabaseError::RepairAborted) => recover(path).map(|()| open())?,
            opened => opened,
        };
        let database = database.map_err(refusal)?;
        let table = database.begin_read()?.open_table(TABLE).context("it is not a book")?;
        let header =
            table.get(&[Kind::Header as u8][..])?.context("it is not a book")?.value().to_vec();
        let version: u32 = decode(&header)?;
        ensure!(
            version == VERSION,
            "it is a book of version {version}, and this program reads {VERSION}"
        );
        let (_, rule, width, height): (u32, String, u8, u8) = decode(&header)?;
        let (rule, size) = (rule.parse()?, Size::new(width.into(), height.into())?);
        Ok(Self { path: path.into(), rule, size, access: Access::Reading(table, database) })
    }

    /// Locks everyone else out, so that rows can be put.
    pub fn begin_writing(&mut self) -> Result<()> {
        if !matches!(self.access, Access::Writing(..)) {
            self.access = Access::Closed;
            let database = builder(WRITERS_CACHE_BYTES, false).open(&self.path).map_err(refusal)?;
            self.access = Access::Writing(None, database);
        }
        Ok(())
    }

    fn bytes(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(with_table!(self, table => table.get(key)?.map(|row| row.value().to_vec())))
    }

    pub fn get<T: DeserializeOwned>(&self, kind: Kind, key: &[u8]) -> Result<Option<T>> {
        self.bytes(&full_key(kind, key))?.map(|bytes| decode(&bytes)).transpose()
    }

    pub fn put(&mut self, kind: Kind, key: &[u8], value: &impl Serialize) -> Result<()> {
        self.put_bytes(kind, key, &encode(value))
    }

    pub fn put_bytes(&mut self, kind: Kind, key: &[u8], value: &[u8]) -> Result<()> {
        let Access::Writing(slot, database) = &mut self.access else {
            bail!("the book is open for reading only")
        };
        let transaction = match slot {
            Some(transaction) => transaction,
            None => slot.insert(Box::new(database.begin_write()?)),
        };
        transaction.open_table(TABLE)?.insert(&full_key(kind, key)[..], value)?;
        Ok(())
    }

    /// Makes all that has been put outlast a kill or a power cut.
    pub fn save(&mut self) -> Result<()> {
        if let Access::Writing(slot, _) = &mut self.access
            && let Some(mut transaction) = slot.take()
        {
            // Otherwise damage to the last save would pass for a save that was cut short.
            transaction.set_two_phase_commit(true);
            transaction.commit()?;
        }
        Ok(())
    }

    /// The next few rows whose keys begin with `prefix`, in order. The caller may write in between.
    fn batch(&self, kind: Kind, prefix: &[u8], last: Option<&Row>) -> Result<Vec<Row>> {
        let (prefix, last) = (full_key(kind, prefix), last.map(|row| full_key(kind, &row.0)));
        let start = last.as_deref().map_or(Bound::Included(&prefix[..]), Bound::Excluded);
        let mut rows = Vec::new();
        with_table!(self, table => for row in table.range((start, Bound::Unbounded))?.take(BATCH) {
            let (key, value) = row?;
            if !key.value().starts_with(&prefix) {
                break;
            }
            rows.push((key.value()[1..].to_vec(), value.value().to_vec()));
        });
        Ok(rows)
    }
}

/// Goes through the rows of one kind whose keys begin alike, without borrowing the store.
pub struct Cursor<'a> {
    kind: Kind,
    prefix: &'a [u8],
    /// The last comes first.
    waiting: Vec<Row>,
    last: Option<Row>,
}

impl<'a> Cursor<'a> {
    pub fn new(kind: Kind, prefix: &'a [u8]) -> Self {
        Self { kind, prefix, waiting: Vec::new(), last: None }
    }

    pub fn next(&mut self, store: &Store) -> Result<Option<Row>> {
        if self.waiting.is_empty() {
            self.waiting = store.batch(self.kind, self.prefix, self.last.as_ref())?;
            self.last =
                self.waiting.last().map(|row| (row.0.clone(), Vec::new())).or(self.last.take());
            self.waiting.reverse();
        }
        Ok(self.waiting.pop())
    }
}
