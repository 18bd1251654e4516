//! What the programs share of files and processes. It needs the `native` feature.
//!
//! ```
//! use cinque::native::{Outputs, read_records};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.txt");
//! Outputs::new(false).claim(&path)?.write("h8 i9\n")?;
//! assert_eq!(read_records(&path, Default::default())?.count(), 1);
//! # Ok::<(), anyhow::Error>(())
//! ```

pub mod book;
mod line_reader;
pub mod network_file;
mod output;
mod progress;
mod records;
mod shard;
mod signals;
pub mod terminal;

pub use line_reader::{LineReader, TextLine};
pub use output::{Output, Outputs};
pub use progress::progress_bar;
pub use records::{read_openings, read_records, read_text};
pub use shard::Shard;
pub use signals::Interrupt;
pub use terminal::exit_code;
