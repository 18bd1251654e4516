//! A thread for each of a brain's three streams, so that none of them can block the caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

/// The bytes that a brain may write between two requests.
pub const OUTPUT_LIMIT: usize = 8 << 20;
/// A longer line is taken in pieces, none of which is a reply.
const LINE_LIMIT: usize = 4096;

/// A line of output that may answer a request.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(i64, i64),
    Suggestion(i64, i64),
    /// Two points or more, which only a turn of Swap2 can be answered with.
    Stones(Vec<(i64, i64)>),
    Swap,
    Error(String),
}

impl Reply {
    fn parse(line: &str) -> Option<Self> {
        let point = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if is("OK") {
            Some(Self::Ok)
        } else if is("ERROR") || is("UNKNOWN") {
            Some(Self::Error(quotable(line)))
        } else if is("SUGGEST") {
            point(rest).map(|(x, y)| Self::Suggestion(x, y))
        } else if is("SWAP") && rest.is_empty() {
            Some(Self::Swap)
        } else if let Some((x, y)) = point(line) {
            Some(Self::Move(x, y))
        } else {
            line.split_whitespace().map(point).collect::<Option<_>>().map(Self::Stones)
        }
    }
}

/// What the reading threads have seen.
#[derive(Default)]
pub struct Output {
    bytes: AtomicUsize,
    last_complaint: Mutex<String>,
}

impl Output {
    pub fn is_flood(&self) -> bool {
        self.bytes.load(Relaxed) > OUTPUT_LIMIT
    }

    /// Starts a new allowance, unless the last one was overdrawn.
    pub fn renew(&self) {
        if !self.is_flood() {
            self.bytes.store(0, Relaxed);
        }
    }

    /// The last `ERROR` or line of standard error, which often says why a brain failed.
    pub fn last_complaint(&self) -> String {
        self.last_complaint.lock().expect("no holder panics").clone()
    }

    fn complain(&self, line: &str) {
        *self.last_complaint.lock().expect("no holder panics") = quotable(line);
    }

    /// Passes on lines until the stream ends or floods, or `take` returns false.
    fn read(&self, stream: impl Read, id: u32, mut take: impl FnMut(&str) -> bool) {
        let (mut stream, mut bytes, mut at_start) = (BufReader::new(stream), Vec::new(), true);
        while !self.is_flood() {
            bytes.clear();
            let Ok(length @ 1..) =
                (&mut stream).take(LINE_LIMIT as u64).read_until(b'\n', &mut bytes)
            else {
                return;
            };
            self.bytes.fetch_add(length, Relaxed);
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            log::debug!("{id} -> {line}");
            if at_start && !line.is_empty() && !take(line) {
                return;
            }
            at_start = bytes.ends_with(b"\n");
        }
    }
}

/// Takes over a child's streams. Dropping the sender closes its input; the receiver is cut off when
/// its output ends or floods.
pub fn connect(child: &mut Child) -> io::Result<(Sender<String>, Receiver<Reply>, Arc<Output>)> {
    let id = child.id();
    let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = streams else {
        unreachable!("a brain's streams are piped");
    };
    let (requests, to_write) = mpsc::channel::<String>();
    let (read, replies) = mpsc::sync_channel(64);
    let output = Arc::new(Output::default());

    thread::Builder::new().spawn(move || {
        to_write.into_iter().try_for_each(|text| {
            text.lines().for_each(|line| log::debug!("{id} <- {line}"));
            stdin.write_all(text.as_bytes())
        })
    })?;
    let seen = Arc::clone(&output);
    thread::Builder::new().spawn(move || {
        seen.read(stdout, id, |line| {
            let reply = Reply::parse(line);
            if let Some(Reply::Error(text)) = &reply {
                seen.complain(text);
            }
            reply.is_none_or(|reply| read.send(reply).is_ok())
        });
    })?;
    let seen = Arc::clone(&output);
    thread::Builder::new().spawn(move || {
        seen.read(stderr, id, |line| {
            seen.complain(line);
            true
        });
    })?;
    Ok((requests, replies, output))
}

/// A brain's line, made short and safe to show in a terminal.
fn quotable(line: &str) -> String {
    line.chars().filter(|c| !c.is_control()).take(200).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_is_a_point_is_a_move() {
        assert_eq!(Reply::parse("7 , -1"), Some(Reply::Move(7, -1)));
        assert_eq!(Reply::parse("suggest 3,4"), Some(Reply::Suggestion(3, 4)));
        assert_eq!(Reply::parse("3,4  5,6"), Some(Reply::Stones(vec![(3, 4), (5, 6)])));
        assert_eq!(Reply::parse("swap"), Some(Reply::Swap));
        for stray in ["swap 2", "3,4 5", "MESSAGE 3,4", "3,4,1", "depth 3,4", "OKAY", "1,000 nodes"]
        {
            assert_eq!(Reply::parse(stray), None, "{stray}");
        }
    }

    #[test]
    fn the_end_of_a_long_line_is_not_a_line() {
        let text = format!("{}3,4\r\n\n5,6", "x".repeat(LINE_LIMIT));
        let mut replies = Vec::new();
        Output::default().read(text.as_bytes(), 0, |line| {
            replies.extend(Reply::parse(line));
            true
        });
        assert_eq!(replies, [Reply::Move(5, 6)]);
    }
}
