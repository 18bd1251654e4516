//! Runs `cinque` in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const CINQUE: &str = env!("CARGO_BIN_EXE_cinque");

/// An empty folder to run commands in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    /// What a command prints, or else its error.
    pub fn run(&self, words: &str) -> Result<String, String> {
        let mut command = Command::new(CINQUE);
        let output = command.args(words.split(' ')).current_dir(&self.0).output().unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(1 | 2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{words}: {output:?}"),
        }
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json")).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        let error = self.run(words).unwrap_err();
        assert!(error.contains(cause), "{words}: {error}");
    }
}
