//! The lines to and from a brain, in bounded memory: for its log, and to explain a fault.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use super::reply::is_chatter;

/// The bytes of a game's log, of which the latest are kept.
const BRIEF_LOG: usize = 256 << 10;
const FULL_LOG: usize = 16 << 20;
/// The bytes kept of what a brain wrote since its last answer. They hold any traceback.
const EXCHANGE: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Errors,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Instant,
    pub stream: Stream,
    pub text: String,
}

/// The latest entries that fit in some number of bytes.
#[derive(Clone, Default)]
struct Tail {
    entries: VecDeque<Entry>,
    bytes: usize,
}

impl Tail {
    /// Unless `is_full`, only the last of a run of `MESSAGE` and `DEBUG` lines is kept.
    fn push(&mut self, entry: Entry, limit: usize, is_full: bool) {
        let size = |entry: &Entry| size_of::<Entry>() + entry.text.len();
        let chats = |entry: &Entry| entry.stream == Stream::Output && is_chatter(&entry.text);
        if !is_full && chats(&entry) && self.entries.back().is_some_and(chats) {
            self.bytes -= self.entries.pop_back().as_ref().map_or(0, size);
        }
        self.bytes += size(&entry);
        self.entries.push_back(entry);
        while self.bytes > limit {
            self.bytes -= self.entries.pop_front().as_ref().map_or(0, size);
        }
    }
}

/// What we sent after a brain's previous answer, and what it wrote from then on.
#[derive(Clone, Default)]
pub(super) struct Exchange {
    pub sent: Vec<String>,
    received: Tail,
    /// The last `BOARD` request of the game, which may be an earlier one.
    pub board: String,
    is_answered: bool,
}

impl Exchange {
    pub fn received(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.received.entries.iter()
    }

    pub fn lines_on(&self, stream: Stream) -> impl DoubleEndedIterator<Item = &str> {
        self.received().filter(move |entry| entry.stream == stream).map(|entry| &*entry.text)
    }

    /// The command that wants an answer.
    pub fn command(&self) -> &str {
        let words = self.sent.iter().filter_map(|line| line.split(' ').next());
        let mut commands = words.filter(|word| word.starts_with(char::is_alphabetic));
        commands.rfind(|word| !["INFO", "DONE", "END"].contains(word)).unwrap_or_default()
    }
}

#[derive(Default)]
struct Lines {
    log: Tail,
    is_full: bool,
    exchange: Exchange,
}

/// A handle, which the threads that read a brain's streams share with its caller.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<Lines>>);

impl Transcript {
    /// Unless `is_full`, its log leaves out all but the last of each run of messages.
    pub fn new(is_full: bool) -> Self {
        Self(Arc::new(Mutex::new(Lines { is_full, ..Lines::default() })))
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().expect("no holder panics")
    }

    pub(super) fn add(&self, stream: Stream, text: &str) {
        let lines = &mut *self.lines();
        let exchange = &mut lines.exchange;
        if stream == Stream::Input && std::mem::take(&mut exchange.is_answered) {
            (exchange.sent, exchange.received) = Default::default();
        }
        if stream == Stream::Input && text.contains("BOARD\n") {
            text.clone_into(&mut exchange.board);
        }
        for line in text.lines() {
            let entry = Entry { at: Instant::now(), stream, text: line.to_owned() };
            match stream {
                Stream::Input => exchange.sent.push(line.to_owned()),
                _ => exchange.received.push(entry.clone(), EXCHANGE, false),
            }
            lines.log.push(entry, if lines.is_full { FULL_LOG } else { BRIEF_LOG }, lines.is_full);
        }
    }

    /// Has the next line that we send begin another exchange.
    pub(super) fn mark_answered(&self) {
        self.lines().exchange.is_answered = true;
    }

    pub(super) fn exchange(&self) -> Exchange {
        self.lines().exchange.clone()
    }

    /// The log since the last call.
    pub fn take_log(&self) -> Vec<Entry> {
        std::mem::take(&mut self.lines().log).entries.into()
    }
}
