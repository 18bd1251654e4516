//! Where a training run stands, so that the same command can go on after a kill.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::eval::Network;

const HEADER: &[u8] = b"cinque checkpoint 1\n";

pub struct Checkpoint {
    path: PathBuf,
    /// Everything that decides the run, on one line.
    settings: String,
}

impl Checkpoint {
    /// That of the run which writes `out`.
    pub fn new(out: &Path, settings: String) -> Self {
        let mut path = out.as_os_str().to_owned();
        path.push(".checkpoint");
        Self { path: path.into(), settings }
    }

    /// The epochs done and the network after them, if there are any.
    pub fn read(&self) -> anyhow::Result<Option<(usize, Network)>> {
        let read = || {
            let bytes = std::fs::read(&self.path)?;
            let rest = bytes.strip_prefix(HEADER).context("not a checkpoint of version 1")?;
            let mut parts = rest.splitn(3, |&byte| byte == b'\n');
            let mut next = || parts.next().context("it is cut short");
            let settings = str::from_utf8(next()?)?;
            ensure!(settings == self.settings, "it is from another run: {settings}");
            Ok((str::from_utf8(next()?)?.parse()?, Network::from_bytes(next()?)?))
        };
        self.path.exists().then(read).transpose().with_context(|| self.path.display().to_string())
    }

    pub fn write(&self, epochs: usize, network: &Network) -> anyhow::Result<()> {
        let lines = format!("{}\n{epochs}\n", self.settings);
        crate::lab::write_whole(
            &self.path,
            &[HEADER, lines.as_bytes(), &network.to_bytes()].concat(),
        )
    }

    pub fn remove(self) -> anyhow::Result<()> {
        std::fs::remove_file(&self.path).with_context(|| self.path.display().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_run_that_wrote_a_checkpoint_goes_on_from_it() {
        let folder = tempfile::tempdir().unwrap();
        let of_run = |settings: &str| Checkpoint::new(&folder.path().join("net"), settings.into());
        assert!(of_run("epochs 6").read().unwrap().is_none());
        of_run("epochs 6").write(2, &Network::embedded()).unwrap();

        let (epochs, network) = of_run("epochs 6").read().unwrap().unwrap();
        assert_eq!((epochs, network.checksum()), (2, Network::embedded().checksum()));
        let refusal = of_run("epochs 7").read().err().unwrap();
        assert!(format!("{refusal:#}").ends_with("it is from another run: epochs 6"));
    }
}
