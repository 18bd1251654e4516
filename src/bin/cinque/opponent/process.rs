//! A running brain, watched for time, memory, floods and crashes while we wait for its replies.

use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use super::pipes::{self, Output, Reply};
use super::{Fault, Program};

/// How often a silent brain is looked at.
const TICK: Duration = Duration::from_millis(25);
/// A longer gap between two looks means that we were suspended, which is not the brain's doing.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// How long a brain has to exit after `END`.
const FAREWELL: Duration = Duration::from_millis(500);

/// The limits on the wait for one answer.
pub struct Patience<'a> {
    limit: Duration,
    memory: Option<u64>,
    stop: &'a AtomicBool,
    elapsed: Duration,
    last_look: Instant,
}

impl<'a> Patience<'a> {
    pub fn new(limit: Duration, memory: Option<u64>, stop: &'a AtomicBool) -> Self {
        Self { limit, memory, stop, elapsed: Duration::ZERO, last_look: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Waits no more than `rest` from now on.
    pub fn shorten_to(&mut self, rest: Duration) {
        self.limit = self.limit.min(self.elapsed + rest);
    }

    fn look(&mut self) {
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        self.elapsed += (self.last_look - before).min(LONGEST_TICK);
    }
}

pub struct Process {
    family: Family,
    requests: Sender<String>,
    replies: Receiver<Reply>,
    output: Arc<Output>,
    /// Whether it answered the last request, and so deserves time to exit by itself.
    responsive: bool,
}

impl Process {
    pub fn spawn(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Brains expect their own folder, as under Piskvork, but arguments may hold relative paths.
        if let Some(folder) = program.path.parent().filter(|_| program.arguments.is_empty()) {
            command.current_dir(folder);
        }
        let mut family = Family::spawn(&mut command)?;
        log::debug!("{} is {}", family.head.id(), program.path.display());
        let (requests, replies, output) = pipes::connect(&mut family.head)?;
        Ok(Self { family, requests, replies, output, responsive: false })
    }

    /// Sends lines that need no answer.
    pub fn tell(&self, lines: String) {
        // If the brain has closed its input, the next wait finds out why.
        self.requests.send(lines).ok();
    }

    /// Sends a request. Whatever the brain wrote before cannot be its answer.
    pub fn ask(&self, lines: String) {
        if self.responsive {
            self.replies.try_iter().for_each(drop);
        }
        self.output.renew();
        self.tell(lines);
    }

    /// Waits for a line that may be the `wanted` answer.
    pub fn next_reply(&mut self, patience: &mut Patience, wanted: &str) -> Result<Reply, Fault> {
        self.responsive = false;
        // Its children may hold its output open after it has gone.
        let mut exited = false;
        loop {
            let received = self.replies.recv_timeout(TICK);
            patience.look();
            self.check(patience, wanted)?;
            match received {
                Ok(reply) => {
                    self.responsive = true;
                    return Ok(reply);
                }
                Err(RecvTimeoutError::Timeout) if !exited => {
                    exited = matches!(self.family.head.try_wait(), Ok(Some(_)));
                }
                Err(_) => return Err(self.autopsy(patience.stop)),
            }
        }
    }

    fn check(&mut self, patience: &Patience, wanted: &str) -> Result<(), Fault> {
        if patience.stop.load(Relaxed) {
            return Err(Fault::Stopped);
        }
        if self.output.is_flood() {
            return Err(Fault::Flood);
        }
        if let Some(limit) = patience.memory {
            let used = self.family.memory();
            if used > limit {
                return Err(Fault::Memory { used, limit });
            }
        }
        if patience.elapsed > patience.limit {
            let limit = patience.limit.as_millis();
            return Err(Fault::Late(self.with_complaint(format!("no {wanted} within {limit} ms"))));
        }
        Ok(())
    }

    fn autopsy(&mut self, stop: &AtomicBool) -> Fault {
        // Its status and last words trail the end of its output. So may a signal that was sent to
        // us all, as when a batch job is cancelled, and that is no fault of the brain's.
        thread::sleep(2 * TICK);
        if stop.load(Relaxed) {
            return Fault::Stopped;
        }
        let status = match self.family.head.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "it closed its output".to_owned(),
        };
        Fault::Crashed(self.with_complaint(status))
    }

    fn with_complaint(&self, cause: String) -> String {
        match self.output.last_complaint().as_str() {
            "" => cause,
            complaint => format!("{cause}; it last wrote: {complaint}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.responsive {
            self.tell("END\n".to_owned());
            // Closing its input ends a brain that ignores `END`.
            self.requests = std::sync::mpsc::channel().0;
            let deadline = Instant::now() + FAREWELL;
            while let Some(rest) = deadline.checked_duration_since(Instant::now())
                && self.replies.recv_timeout(rest).is_ok()
            {}
        }
    }
}
