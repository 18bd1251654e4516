//! A file that takes its name in one step, once it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::native::signals::Reprieve;

/// Linux gives up on a chain of links at this length.
const MOST_LINKS: usize = 40;

pub struct Draft {
    // In this order: the file is removed before a signal may end the process.
    file: NamedTempFile,
    _reprieve: Reprieve,
}

impl Draft {
    /// An empty draft beside `target`, with its permissions. `target` is a [`real_path`].
    pub fn new(target: &Path) -> io::Result<Self> {
        // A rename would replace even a file that is write-protected.
        let old = match File::options().write(true).open(target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        let _reprieve = Reprieve::new()?;
        let file = tempfile::Builder::new()
            .prefix(".cinque-")
            .suffix(".part")
            .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?;
        // Not every user may give a file away, and not every file system has permissions.
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(&file, None, Some(old.gid())).ok();
                fchown(&file, Some(old.uid()), None).ok();
            }
            file.as_file().set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, _reprieve })
    }

    /// Waits until the disk has it all, so that a power cut cannot leave the name on an empty file.
    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    pub fn rename(self, target: &Path, replace: bool) -> io::Result<()> {
        if replace { self.file.persist(target) } else { self.file.persist_noclobber(target) }?;
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if Reprieve::is_overdue() {
            return Err(io::Error::other("a signal has ended the program"));
        }
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where a path leads once its links are followed, whether or not a file is there yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir();
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(io::Error::other("it names a folder"));
        };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            // Some drives under Windows have no canonical names.
            Err(_) => return Ok(folder.canonicalize().as_deref().unwrap_or(folder).join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}
