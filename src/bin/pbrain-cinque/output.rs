//! The brain's side of the pipe.

use std::io::Write;

pub struct Output<W> {
    writer: W,
    /// Nobody is listening any more, or we were told to end.
    pub is_closed: bool,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, is_closed: false }
    }

    pub fn line(&mut self, text: &str) {
        if !self.is_closed {
            // First, because a manager may suspend or kill us as soon as it has read the line.
            log::info!("> {text}");
            let written = self.writer.write_all(format!("{text}\n").as_bytes());
            self.is_closed = written.and_then(|()| self.writer.flush()).is_err();
        }
    }

    pub fn message(&mut self, text: &str) {
        self.line(&format!("MESSAGE {text}"));
    }
}
