//! Networks on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use crate::eval::Network;

/// The flag of every program and subcommand that searches.
#[derive(Clone, clap::Args)]
pub struct NetworkFlag {
    /// Evaluate with this network in place of the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<std::path::PathBuf>,
}

impl NetworkFlag {
    /// The file that the flag names.
    pub fn path(&self) -> Option<&Path> {
        self.network.as_deref()
    }

    /// The network that the flag names, or else the built-in one.
    pub fn load(&self) -> anyhow::Result<Arc<Network>> {
        self.network.as_deref().map_or_else(|| Ok(Network::embedded()), read)
    }
}

/// Reads a network file.
pub fn read(path: &Path) -> anyhow::Result<Arc<Network>> {
    let read = || {
        // One byte too many shows that a file is too long, however long it is.
        let mut bytes = Vec::with_capacity(Network::FILE_BYTES + 1);
        File::open(path)?.take(Network::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Arc::new(Network::from_bytes(&bytes)?))
    };
    read().with_context(|| path.display().to_string())
}

/// For the lab's flags.
#[cfg(feature = "lab")]
pub(crate) fn parse(path: &str) -> Result<Arc<Network>, String> {
    read(Path::new(path)).map_err(|error| error.root_cause().to_string())
}
