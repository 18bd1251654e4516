//! A program to run as a brain, and why the system may not run it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::process::Process;
use super::{LineEnd, Transcript};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

impl Program {
    /// Finds an executable file by its path, or by its name here or on the `PATH`.
    pub fn find(path: &Path, arguments: Vec<String>) -> Result<Self> {
        let shown = path.display();
        let absolute = std::path::absolute(path).unwrap_or_default();
        if needs_python(path) && path.is_file() {
            return Ok(Self { path: absolute, arguments });
        }
        let here = which::which(absolute);
        match if here.is_ok() || path.is_file() { here } else { which::which(path) } {
            Ok(found) => Ok(Self { path: std::path::absolute(found)?, arguments }),
            Err(_) if path.is_dir() => bail!("{shown} is a folder, not a program"),
            Err(_) if path.exists() && cfg!(unix) => {
                let also = check_script(path).err().map(|fault| format!("; also, {fault}"));
                bail!("{shown} is not executable, which chmod +x mends{}", also.unwrap_or_default())
            }
            Err(_) if path.exists() => bail!("{shown} is not executable"),
            Err(_) => bail!("the program {shown} does not exist"),
        }
    }

    /// Checks that the system can run it.
    pub fn try_out(&self) -> Result<()> {
        Self::find(&self.path, Vec::new())?;
        let spawn =
            || Ok(Process::spawn(self.command(), LineEnd::default(), Transcript::default())?);
        let spawned = check_script(&self.path).and_then(|()| spawn());
        spawned.map(drop).with_context(|| format!("cannot run {}", self.path.display()))
    }

    /// The file's name without `pbrain-` and without an extension such as `.exe`.
    pub fn name(&self) -> String {
        let extension = self.path.extension().map(|text| text.to_string_lossy());
        let is_version = extension.is_some_and(|text| text.contains(|c: char| c.is_ascii_digit()));
        let name = if is_version { self.path.file_name() } else { self.path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        name.strip_prefix("pbrain-").filter(|rest| !rest.is_empty()).unwrap_or(&name).to_owned()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        if needs_python(&self.path) {
            command = Command::new("python");
            command.arg(&self.path);
        }
        command.args(&self.arguments);
        // Brains expect their own folder, as under Piskvork, but arguments may hold relative paths.
        if let Some(folder) = self.path.parent().filter(|_| self.arguments.is_empty()) {
            command.current_dir(folder);
        }
        command
    }
}

/// Windows reads no `#!` line.
fn needs_python(path: &Path) -> bool {
    cfg!(windows) && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// A file's first bytes, or none if it cannot be read.
pub fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).ok();
    head
}

/// Finds the faults of a script's first line, which the system reports as riddles or not at all.
fn check_script(path: &Path) -> Result<()> {
    let head = head_of(path);
    if cfg!(windows) || head.contains(&0) {
        return Ok(());
    }
    let head = String::from_utf8_lossy(&head);
    let line = head.split('\n').next().unwrap_or_default();
    ensure!(
        !line.starts_with("\u{feff}#!"),
        "a byte order mark hides its #! line; save it without"
    );
    let Some(interpreter) = line.strip_prefix("#!") else {
        bail!("it has no #! line; a script must begin with one, such as #!/usr/bin/env python3");
    };
    ensure!(!line.ends_with('\r'), "its #! line ends in CRLF, as on Windows; save it with LF");
    let interpreter = interpreter.split_whitespace().next().unwrap_or_default();
    ensure!(
        !interpreter.starts_with('/') || Path::new(interpreter).exists(),
        "its #! line names the interpreter {interpreter}, which does not exist"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_version_but_not_its_extension() {
        let name = |path: &str| Program { path: path.into(), arguments: Vec::new() }.name();
        assert_eq!(name("x/pbrain-one.exe"), "one");
        assert_eq!(name("pbrain-one-0.2"), "one-0.2");
        assert_eq!(name("pbrain-"), "pbrain-");
    }
}
