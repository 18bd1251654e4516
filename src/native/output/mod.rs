//! Where results go. A file is the old one or the whole new one, whatever ends the program.

mod draft;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::terminal::Harmless;
use draft::{Draft, real_path};

const BUFFER_BYTES: usize = 1 << 16;
const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// These name what the shell has opened, which is written as it stands even if it is a file.
const DESCRIPTORS: [&str; 3] = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// The outputs of one command, which are all claimed before its work, so that a bad name costs no
/// time. A claim changes nothing on disk.
///
/// ```
/// use cinque::native::Outputs;
///
/// let folder = tempfile::tempdir()?;
/// let [game, page] = ["game.txt", "page.html"].map(|name| folder.path().join(name));
/// let mut outputs = Outputs::new(true).reading([&game]);
/// assert!(outputs.claim(&game).is_err());
/// outputs.claim(&page)?.write("<p>h8")?;
/// assert!(outputs.claim(&page).is_err());
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct Outputs {
    force: bool,
    inputs: Vec<PathBuf>,
    claimed: Vec<Output>,
}

impl Outputs {
    /// With `force`, a file that holds something may be replaced, unless it is an input.
    pub fn new(force: bool) -> Self {
        Self { force, inputs: Vec::new(), claimed: Vec::new() }
    }

    /// Adds files that the command reads. `-` is standard input.
    #[must_use]
    pub fn reading(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Checks that `path` can be written, and is no input and no other output under any name.
    /// `-` is standard output.
    pub fn claim(&mut self, path: impl AsRef<Path>) -> Result<Output> {
        let path = path.as_ref();
        let failure = || format!("cannot write {}", path.display());
        let place = Place::of(path).with_context(failure)?;
        let output = Output { path: path.to_owned(), place, replace: self.force };
        let name = output.name();
        ensure!(
            !self.inputs.iter().any(|input| output.is(input)),
            "{name} is a file that this command reads; choose another name"
        );
        for other in &self.claimed {
            ensure!(!(output.is_standard() && other.is_standard()), "two outputs would be printed");
            let is_same = !other.is_standard() && output.is(&other.path);
            ensure!(!is_same, "{} and {name} are the same file", other.name());
        }
        if let Place::File(target) = &output.place {
            ensure!(self.force || !holds_data(target), "{name} exists; --force replaces it");
            Draft::new(target).with_context(failure)?;
        }
        self.claimed.push(output.clone());
        Ok(output)
    }

    /// [`claim`](Self::claim), for a flag that may be absent.
    pub fn claim_some(&mut self, path: Option<impl AsRef<Path>>) -> Result<Option<Output>> {
        path.map(|path| self.claim(path)).transpose()
    }
}

/// A file, a pipe, a device or standard output. Nothing is touched until it is written. A link is
/// written through, a file keeps its permissions, and a terminal is sent no control codes.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    place: Place,
    replace: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Standard,
    Stream,
    /// The path, with its links followed.
    File(PathBuf),
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        let is_named = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
        let is_special = path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
        let is_standard = STANDARD_OUTPUT.iter().any(|name| path == Path::new(name));
        Ok(if is_standard || is_open_as(path, Handle::stdout) {
            Self::Standard
        } else if is_special || is_named(&DESCRIPTORS) {
            path.metadata().map(|_| Self::Stream)?
        } else {
            Self::File(real_path(path)?)
        })
    }
}

impl Output {
    /// Standard output.
    pub fn standard() -> Self {
        Self { path: "-".into(), place: Place::Standard, replace: false }
    }

    /// A file that the program keeps up to date by itself, such as a checkpoint. A name that the
    /// user gave goes through [`Outputs`].
    pub fn replacing(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let place = Place::of(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), place, replace: true })
    }

    /// Whether this is standard output, under any name.
    pub fn is_standard(&self) -> bool {
        self.place == Place::Standard
    }

    /// The name that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes all of `content`, or else leaves a file as it was.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.stream(|writer| Ok(writer.write_all(content.as_ref())?))
    }

    /// Writes through a buffer. A file is replaced only if `fill` succeeds. A reader that has left,
    /// as `head` does, is no error.
    ///
    /// A signal waits until the buffer is next emptied into a file. So do long work beforehand, or
    /// watch an [`Interrupt`](super::Interrupt).
    pub fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let failure = || format!("cannot write {}", self.name());
        match &self.place {
            Place::Standard => self.send(io::stdout(), fill),
            Place::Stream => self
                .send(File::options().append(true).open(&self.path).with_context(failure)?, fill),
            Place::File(target) => {
                let mut draft = Draft::new(target).with_context(failure)?;
                self.pour(&mut draft, fill)?;
                let replace = self.replace || target.exists() && !holds_data(target);
                draft.sync().and_then(|()| draft.rename(target, replace)).with_context(failure)
            }
        }
    }

    fn send(
        &self,
        mut stream: impl Write + IsTerminal,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        match stream.is_terminal() {
            true => self.pour(&mut Harmless::new(stream), fill),
            false => self.pour(&mut stream, fill),
        }
    }

    fn pour(
        &self,
        sink: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, Watched { sink, fault: None });
        let filled = fill(&mut buffer);
        let flushed = buffer.flush();
        match buffer.into_parts().0.fault {
            Some(fault) if fault.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Some(fault) => Err(fault).with_context(|| format!("cannot write {}", self.name())),
            None => filled.and(Ok(flushed?)),
        }
    }

    fn name(&self) -> String {
        match self.path == Path::new("-") {
            true => "standard output".to_owned(),
            false => self.path.display().to_string(),
        }
    }

    /// Whether writing this would change the file at `other`, where `-` is standard input.
    fn is(&self, other: &Path) -> bool {
        match &self.place {
            Place::Standard => is_open_as(other, Handle::stdout),
            _ if other == Path::new("-") => is_open_as(&self.path, Handle::stdin),
            Place::File(target) if real_path(other).is_ok_and(|other| other == *target) => true,
            _ => other.is_file() && is_open_as(&self.path, || Handle::from_path(other)),
        }
    }
}

/// Only an ordinary file is opened to find out, since a pipe could keep us waiting.
fn is_open_as(path: &Path, handle: impl FnOnce() -> io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| handle().is_ok_and(|it| it == file))
}

/// An empty file, such as `mktemp` makes, has nothing to lose.
fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Keeps a failed write, to tell it from the other errors of whoever is writing.
struct Watched<'a> {
    sink: &'a mut dyn Write,
    fault: Option<io::Error>,
}

impl Watched<'_> {
    fn keep(&mut self, fault: io::Error) -> io::Error {
        self.fault.insert(fault).kind().into()
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write_all(bytes).map(|()| bytes.len()).map_err(|fault| self.keep(fault))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|fault| self.keep(fault))
    }
}
