//! A running brain, watched for time, memory, floods and crashes while we wait for its replies.

use std::io;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use super::fault::{Lapse, quotable};
use super::pipes::{self, Pipes};
use super::reply::{Reply, Thought};
use super::transcript::{Stream, Transcript};
use super::{Fault, LineEnd};

/// How often a silent brain is looked at.
const TICK: Duration = Duration::from_millis(25);
/// A longer gap between two looks means that we were suspended, which is not the brain's doing.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// How long a brain has to exit after `END`.
const FAREWELL: Duration = Duration::from_millis(500);
/// How long each step may take in finding out why an answer has not come.
const INQUEST: Duration = Duration::from_secs(1);
/// Weighing a brain costs more than all the rest of a move, and in less than this it cannot grow much.
const INSTANT_REPLY: Duration = Duration::from_millis(1);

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
    pipes: Pipes,
    line_end: LineEnd,
    transcript: Transcript,
    last_weighed: Instant,
    /// Whether it answered the last request, and so deserves time to exit by itself.
    responsive: bool,
    has_moved: bool,
}

/// How a wait ends, once a brain has lost anyway.
enum Sequel {
    Answer,
    Exit,
    Nothing,
}

impl Process {
    pub fn spawn(
        mut command: Command,
        line_end: LineEnd,
        transcript: Transcript,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::spawn(&mut command)?;
        let pipes = pipes::connect(&mut family.head, &transcript)?;
        let (last_weighed, responsive, has_moved) = (Instant::now(), false, false);
        Ok(Self { family, pipes, line_end, transcript, last_weighed, responsive, has_moved })
    }

    /// Sends lines that need no answer.
    pub fn tell(&self, lines: String) {
        self.transcript.add(Stream::Input, &lines);
        self.send(lines);
    }

    fn send(&self, lines: String) {
        let lines =
            if self.line_end == LineEnd::CrLf { lines.replace('\n', "\r\n") } else { lines };
        // If the brain has closed its input, the next wait finds out why.
        self.pipes.requests.send(lines).ok();
    }

    /// Sends a request. Whatever the brain wrote before cannot be its answer.
    pub fn ask(&self, lines: String) {
        if self.responsive {
            self.pipes.replies.try_iter().for_each(drop);
        }
        self.pipes.meter.renew();
        self.tell(lines);
    }

    /// Waits for a line that may be the `wanted` answer.
    pub fn next_reply(
        &mut self,
        patience: &mut Patience,
        wanted: &str,
    ) -> Result<(Reply, Thought), Fault> {
        self.responsive = false;
        // Its children may hold its output open after it has gone.
        let mut exited = false;
        loop {
            let received = self.pipes.replies.recv_timeout(TICK);
            patience.look();
            self.check(patience)?;
            if patience.elapsed > patience.limit {
                let has_answered = received.is_ok_and(|(reply, _)| self.answers(&reply));
                return Err(self.inquest(patience, wanted, has_answered));
            }
            match received {
                Ok((reply, thought)) => {
                    self.responsive = true;
                    self.has_moved |= matches!(reply, Reply::Move(..));
                    return Ok((reply, thought));
                }
                Err(RecvTimeoutError::Timeout) if !exited => {
                    exited = matches!(self.family.head.try_wait(), Ok(Some(_)));
                }
                Err(_) => return Err(self.autopsy(patience.stop)),
            }
        }
    }

    fn check(&mut self, patience: &Patience) -> Result<(), Fault> {
        if patience.stop.load(Relaxed) {
            return Err(Fault::Stopped);
        }
        if self.pipes.meter.is_flood() {
            return Err(Fault::Flood);
        }
        if let Some(limit) = patience.memory
            && (patience.elapsed > INSTANT_REPLY || self.last_weighed.elapsed() > TICK)
        {
            self.last_weighed = Instant::now();
            let used = self.family.memory();
            if used > limit {
                return Err(Fault::Memory { used, limit });
            }
        }
        Ok(())
    }

    fn answers(&self, reply: &Reply) -> bool {
        let wants_ok = self.transcript.exchange().command().ends_with("START");
        !matches!(reply, Reply::Error(_)) && (*reply == Reply::Ok) == wants_ok
    }

    /// Finds out why an answer is overdue. A slow brain gives it later. One that takes itself to
    /// have answered is waiting for input, so it exits when that ends, and flushes as it does.
    fn inquest(&mut self, patience: &Patience, wanted: &str, has_answered: bool) -> Fault {
        let late = format!("no {wanted} within {} ms", patience.limit.as_millis());
        let late = self.with_complaint(late);
        let is_slow = has_answered || matches!(self.sequel(patience.stop), Sequel::Answer);
        let fault = if is_slow || self.family.is_busy() {
            Fault::Late(late)
        } else {
            let is_in_mid_line = self.pipes.meter.is_in_mid_line();
            let before = self.transcript.exchange();
            self.send("END\n".to_owned());
            self.close_input();
            let sequel = self.sequel(patience.stop);
            match sequel {
                Sequel::Nothing if before.complaints().next().is_none() => Fault::Late(late),
                Sequel::Answer if is_in_mid_line => Fault::Protocol(Lapse::Unended),
                Sequel::Answer if self.has_moved => Fault::Late(late),
                Sequel::Answer => Fault::Protocol(Lapse::Unflushed),
                // An answer that was both garbled and held back has only now arrived.
                Sequel::Exit if before.received().next().is_none() => {
                    self.transcript.exchange().misunderstanding()
                }
                Sequel::Exit | Sequel::Nothing => before.misunderstanding(),
            }
        };
        if patience.stop.load(Relaxed) { Fault::Stopped } else { fault }
    }

    fn sequel(&self, stop: &AtomicBool) -> Sequel {
        let start = Instant::now();
        while start.elapsed() < INQUEST && !stop.load(Relaxed) {
            match self.pipes.replies.recv_timeout(TICK) {
                Ok((reply, _)) if self.answers(&reply) => return Sequel::Answer,
                Err(RecvTimeoutError::Disconnected) => return Sequel::Exit,
                _ => {}
            }
        }
        Sequel::Nothing
    }

    fn autopsy(&mut self, stop: &AtomicBool) -> Fault {
        // Its status and last words trail the end of its output. So may a signal that was sent to
        // us all, as when a batch job is cancelled, and that is no fault of the brain's.
        thread::sleep(2 * TICK);
        let start = Instant::now();
        while start.elapsed() < INQUEST
            && !(self.pipes.error_reader.is_finished()
                && matches!(self.family.head.try_wait(), Ok(Some(_))))
        {
            thread::sleep(TICK);
        }
        if stop.load(Relaxed) {
            return Fault::Stopped;
        }
        let status = match self.family.head.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "it closed its output".to_owned(),
        };
        Fault::Crashed(self.with_complaint(status))
    }

    /// The last `ERROR` or line of standard error often says why a brain failed.
    fn with_complaint(&self, cause: String) -> String {
        let exchange = self.transcript.exchange();
        match exchange.lines_on(Stream::Errors).next_back().or(exchange.complaints().next_back()) {
            None => cause,
            Some(complaint) => format!("{cause}; it last wrote: {}", quotable(complaint)),
        }
    }

    fn close_input(&mut self) {
        self.pipes.requests = std::sync::mpsc::channel().0;
    }

    /// Sends `END`, and returns whether that alone makes it close its output.
    pub fn obeys_end(&mut self) -> bool {
        self.responsive = false;
        self.tell("END\n".to_owned());
        matches!(self.sequel(&AtomicBool::new(false)), Sequel::Exit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.responsive {
            self.tell("END\n".to_owned());
            // Closing its input ends a brain that ignores `END`.
            self.close_input();
            let deadline = Instant::now() + FAREWELL;
            while let Some(rest) = deadline.checked_duration_since(Instant::now())
                && self.pipes.replies.recv_timeout(rest).is_ok()
            {}
        }
    }
}
