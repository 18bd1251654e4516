//! Where a training run stands, so that the same command can go on after a kill.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::eval::Network;

const TITLE: &str = "cinque checkpoint";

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

    /// The rounds done and the network after them, if there are any. An epoch has so many `rounds`.
    pub fn read(&self, rounds: usize) -> anyhow::Result<Option<(usize, Network)>> {
        let read = || {
            let bytes = std::fs::read(&self.path)?;
            let rest = bytes.strip_prefix(TITLE.as_bytes()).context("not a checkpoint")?;
            let mut parts = rest.splitn(4, |&byte| byte == b'\n');
            let mut next = || parts.next().context("it is cut short");
            let (version, settings) = (next()?, str::from_utf8(next()?)?);
            let (is_ours, unit) = match version {
                // Version 1 counts whole epochs, and its first setting counts positions otherwise.
                b" 1" => (but_first(settings) == but_first(&self.settings), rounds),
                b" 2" => (settings == self.settings, 1),
                _ => bail!("a checkpoint of another version: this program reads 1 and 2"),
            };
            ensure!(is_ours, "it is from another run: {settings}");
            let done = unit.saturating_mul(str::from_utf8(next()?)?.parse()?);
            Ok((done, Network::from_bytes(next()?)?))
        };
        self.path.exists().then(read).transpose().with_context(|| self.path.display().to_string())
    }

    pub fn write(&self, rounds: usize, network: &Network) -> anyhow::Result<()> {
        let lines = format!("{TITLE} 2\n{}\n{rounds}\n", self.settings);
        crate::lab::write_whole(&self.path, &[lines.as_bytes(), &network.to_bytes()].concat())
    }

    pub fn remove(self) -> anyhow::Result<()> {
        std::fs::remove_file(&self.path).with_context(|| self.path.display().to_string())
    }
}

fn but_first(settings: &str) -> Option<&str> {
    Some(settings.split_once(", ")?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_run_that_wrote_a_checkpoint_goes_on_from_it() {
        let folder = tempfile::tempdir().unwrap();
        let of_run = |settings: &str| Checkpoint::new(&folder.path().join("net"), settings.into());
        assert!(of_run("epochs 6").read(5).unwrap().is_none());
        of_run("epochs 6").write(2, &Network::embedded()).unwrap();

        let (rounds, network) = of_run("epochs 6").read(5).unwrap().unwrap();
        assert_eq!((rounds, network.checksum()), (2, Network::embedded().checksum()));
        let refusal = of_run("epochs 7").read(5).err().unwrap();
        assert!(format!("{refusal:#}").ends_with("it is from another run: epochs 6"));
    }

    #[test]
    fn the_epochs_of_version_1_are_counted_in_rounds() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint =
            Checkpoint::new(&folder.path().join("net"), "9 positions, epochs 6".into());
        let lines = b"cinque checkpoint 1\n7 positions, epochs 6\n2\n".to_vec();
        std::fs::write(&checkpoint.path, [lines, Network::embedded().to_bytes()].concat()).unwrap();
        assert_eq!(checkpoint.read(5).unwrap().unwrap().0, 10);
    }
}
