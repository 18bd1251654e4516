//! One game's traffic, as its log shows it.

use std::fmt::Write;
use std::time::Instant;

use cinque::notation::words::printable;

use crate::opponent::{Stream, Transcript};

pub struct GameLog {
    began: Instant,
    text: String,
}

impl GameLog {
    pub fn new() -> Self {
        Self { began: Instant::now(), text: String::new() }
    }

    /// Adds a line of the referee's.
    pub fn remark(&mut self, line: &str) {
        self.text += &format!("# {}\n", printable(line));
    }

    /// Takes the lines that named engines have exchanged with us, and adds them in order of time.
    pub fn add(&mut self, engines: [(&str, &Transcript); 2]) {
        let lines = engines.map(|(name, transcript)| (printable(name), transcript.take_log()));
        let mut entries: Vec<_> = lines
            .iter()
            .flat_map(|(name, log)| log.iter().map(move |entry| (name, entry)))
            .collect();
        entries.sort_by_key(|(_, entry)| entry.at);
        for (name, entry) in entries {
            let ms = entry.at.saturating_duration_since(self.began).as_millis() as u64;
            let mark = match entry.stream {
                Stream::Input => "<-",
                Stream::Output => "->",
                Stream::Errors => "stderr:",
            };
            let text = printable(&entry.text);
            writeln!(self.text, "{:4}.{:03} {name} {mark} {text}", ms / 1000, ms % 1000).ok();
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
