//! What the programs share of files and processes. It needs the `native` feature.
//!
//! ```
//! use cinque::native::{read_records, whole_file};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.txt");
//! whole_file::write(&path, b"h8 i9\n", false)?;
//! assert_eq!(read_records(&path, Default::default())?.len(), 1);
//! # Ok::<(), anyhow::Error>(())
//! ```

pub mod network_file;
mod records;
mod shard;
pub mod whole_file;

use std::process::ExitCode;

pub use records::{read_openings, read_records, read_text};
pub use shard::Shard;

/// Prints the error, if there is one.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
