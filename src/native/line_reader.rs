//! Lines of text from a pipe or a file, in bounded memory.

use std::io::{self, BufRead};

/// Splits a stream at CR, LF and CRLF. It never waits for the byte after a CR, nor for the end of a
/// line that is too long.
///
/// ```
/// use cinque::native::LineReader;
///
/// let input = "\u{feff}h8\r\n\ri9 j10 k11\nend".as_bytes();
/// let lines = LineReader::new(input, 6).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(Vec::from_iter(lines.iter().map(|line| &line.text)), ["h8", "", "i9 j10", "end"]);
/// assert!(lines[2].is_too_long && !lines[3].is_ended);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct LineReader<R> {
    input: R,
    limit: usize,
    lines: usize,
    position: u64,
    follows_cr: bool,
    is_in_long_line: bool,
}

/// What a [`LineReader`] yields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextLine {
    /// Without its line end or a byte order mark. Bytes that are not UTF-8 become U+FFFD.
    pub text: String,
    /// Counted from 1.
    pub number: usize,
    /// How many bytes of the stream come before it.
    pub start: u64,
    /// Then `text` is only its beginning, and the reader skips the rest.
    pub is_too_long: bool,
    /// Whether its line end was read. A stream's last line may have none.
    pub is_ended: bool,
}

impl<R: BufRead> LineReader<R> {
    /// A line may have `limit` bytes before its line end.
    pub fn new(input: R, limit: usize) -> Self {
        Self { input, limit, lines: 0, position: 0, follows_cr: false, is_in_long_line: false }
    }

    fn read(&mut self) -> io::Result<Option<TextLine>> {
        let mut bytes = Vec::new();
        let (mut start, mut is_ended, mut is_too_long) = (self.position, false, false);
        while !is_ended && !is_too_long {
            let ready = match self.input.fill_buf() {
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                ready => ready?,
            };
            let end = ready.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let content = &ready[..end.unwrap_or(ready.len())];
            let used = end.map_or(ready.len(), |end| end + 1);
            self.position += used as u64;
            if self.is_in_long_line || self.follows_cr && ready[0] == b'\n' {
                self.is_in_long_line &= end.is_none();
                start = self.position;
            } else {
                let room = self.limit - bytes.len();
                bytes.extend_from_slice(&content[..content.len().min(room)]);
                (is_ended, is_too_long) = (end.is_some(), content.len() > room);
                self.is_in_long_line = is_too_long && !is_ended;
            }
            self.follows_cr = end.is_some_and(|end| ready[end] == b'\r');
            self.input.consume(used);
        }
        self.lines += 1;
        // Files that were joined have a byte order mark in the middle.
        let text = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned();
        Ok(Some(TextLine { text, number: self.lines, start, is_too_long, is_ended }))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let input = b"a\r\n\nb\r\rfive5\r\ntoo long\r\n\xef\xbb\xbfc\n\xffd";
        for capacity in 1..=input.len() {
            let lines: Vec<_> = LineReader::new(BufReader::with_capacity(capacity, &input[..]), 5)
                .map(Result::unwrap)
                .collect();
            let texts = Vec::from_iter(lines.iter().map(|line| line.text.as_str()));
            assert_eq!(texts, ["a", "", "b", "", "five5", "too l", "c", "\u{fffd}d"]);
            let starts = Vec::from_iter(lines.iter().map(|line| line.start));
            assert_eq!(starts, [0, 3, 4, 6, 7, 14, 24, 29]);
            assert!(lines.iter().all(|line| line.is_too_long == (line.number == 6)));
            assert!(lines[6].is_ended && !lines[7].is_ended);
        }
    }

    #[test]
    fn nothing_is_read_after_a_cr_or_past_the_limit() {
        struct Silence;
        impl Read for Silence {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("this read would wait")
            }
        }
        for input in ["END\r", "ENDLESS"] {
            let mut lines = LineReader::new(BufReader::new(input.as_bytes().chain(Silence)), 3);
            assert_eq!(lines.next().unwrap().unwrap().text, "END");
        }
    }
}
