//! Writing a file in one step, so that a kill or a full disk leaves the old one or the new.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Writes all of `bytes`, or else leaves `path` as it was.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }?;
    Ok(())
}
