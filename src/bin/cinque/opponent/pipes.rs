//! A thread for each of a brain's three streams, so that none of them can block the caller.

use std::io::{self, BufReader, Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use cinque::native::LineReader;

use super::reply::{Reply, Thought};
use super::transcript::{Stream, Transcript};

/// The bytes that a brain may write between two requests.
pub const OUTPUT_LIMIT: usize = 8 << 20;
/// A longer line is cut short, and is no reply.
const LINE_LIMIT: usize = 4096;

/// What the reading threads have seen, besides lines.
#[derive(Default)]
pub struct Meter {
    bytes: AtomicUsize,
    is_in_mid_line: AtomicBool,
}

impl Meter {
    pub fn is_flood(&self) -> bool {
        self.bytes.load(Relaxed) > OUTPUT_LIMIT
    }

    /// Starts a new allowance, unless the last one was overdrawn.
    pub fn renew(&self) {
        if !self.is_flood() {
            self.bytes.store(0, Relaxed);
        }
    }

    /// Whether standard output has stopped short of a line end.
    pub fn is_in_mid_line(&self) -> bool {
        self.is_in_mid_line.load(Relaxed)
    }
}

/// A stream that ends when the brain floods.
struct Metered<R> {
    pipe: R,
    stream: Stream,
    meter: Arc<Meter>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if self.meter.is_flood() { 0 } else { self.pipe.read(buffer)? };
        self.meter.bytes.fetch_add(length, Relaxed);
        if let (Stream::Output, Some(last)) = (self.stream, buffer[..length].last()) {
            self.meter.is_in_mid_line.store(!b"\r\n".contains(last), Relaxed);
        }
        Ok(length)
    }
}

impl<R: Read> Metered<R> {
    /// Notes every line that is not blank, and passes on those that are whole.
    fn lines(self, transcript: Transcript) -> impl Iterator<Item = String> {
        let stream = self.stream;
        let lines = LineReader::new(BufReader::new(self), LINE_LIMIT).map_while(Result::ok);
        lines.filter(|line| !line.text.trim().is_empty()).filter_map(move |line| {
            // A traceback needs its indentation.
            let text = if stream == Stream::Errors { &line.text } else { line.text.trim() };
            transcript.add(stream, text);
            (!line.is_too_long).then(|| text.to_owned())
        })
    }
}

pub struct Pipes {
    /// Dropping it closes the brain's input.
    pub requests: Sender<String>,
    /// It is cut off when the brain's output ends or floods.
    pub replies: Receiver<(Reply, Thought)>,
    pub meter: Arc<Meter>,
    pub error_reader: JoinHandle<()>,
}

/// Takes over a child's streams.
pub fn connect(child: &mut Child, transcript: &Transcript) -> io::Result<Pipes> {
    let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = streams else {
        unreachable!("a brain's streams are piped");
    };
    let (requests, to_write) = mpsc::channel::<String>();
    let (read, replies) = mpsc::sync_channel(64);
    let meter = Arc::new(Meter::default());

    thread::Builder::new().spawn(move || {
        to_write.into_iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
    })?;
    let output = Metered { pipe: stdout, stream: Stream::Output, meter: Arc::clone(&meter) };
    let mut lines = output.lines(transcript.clone());
    thread::Builder::new().spawn(move || {
        let mut thought = Thought::default();
        lines.try_for_each(|line| match Reply::parse(&line) {
            Some(reply @ Reply::Error(_)) => read.send((reply, Thought::default())),
            Some(reply) => read.send((reply, std::mem::take(&mut thought))),
            None => {
                thought.hear(&line);
                Ok(())
            }
        })
    })?;
    let errors = Metered { pipe: stderr, stream: Stream::Errors, meter: Arc::clone(&meter) };
    let lines = errors.lines(transcript.clone());
    let error_reader = thread::Builder::new().spawn(move || lines.for_each(drop))?;
    Ok(Pipes { requests, replies, meter, error_reader })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_long_line_is_not_a_line() {
        let text = format!("{}3,4\r\n\n1,2\r5,6", "x".repeat(LINE_LIMIT));
        let output =
            Metered { pipe: text.as_bytes(), stream: Stream::Output, meter: Arc::default() };
        assert_eq!(Vec::from_iter(output.lines(Transcript::default())), ["1,2", "5,6"]);
    }
}
