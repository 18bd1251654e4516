//! Where results go. Files are opened before the work, so that a bad name costs no time.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::convert::open_output;

type Buffer = io::BufWriter<Box<dyn Write>>;

/// A file, or standard output for `-`.
pub struct Output {
    path: PathBuf,
    writer: Box<dyn Write>,
}

impl Output {
    pub(super) fn create(path: &Path, force: bool) -> Result<Self> {
        Ok(Self { path: path.to_owned(), writer: open_output(path, force)? })
    }

    pub fn standard() -> Self {
        Self { path: "-".into(), writer: Box::new(io::stdout()) }
    }

    pub fn is_standard(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn write(self, text: &str) -> Result<()> {
        self.stream(|writer| writer.write_all(text.as_bytes()))
    }

    /// A reader that has left, as `head` does, is no error.
    pub fn stream(self, write: impl FnOnce(&mut Buffer) -> io::Result<()>) -> Result<()> {
        let mut buffer = Buffer::with_capacity(1 << 16, self.writer);
        match write(&mut buffer).and_then(|()| buffer.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.with_context(|| format!("cannot write {}", self.path.display())),
        }
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
