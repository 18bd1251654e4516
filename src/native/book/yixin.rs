//! The `.db` files of Yixin and Rapfi: tables of positions, each with a verdict, a score and text.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};

use super::place::Stones;
use crate::board::{Color, Point, PointSet, Size};
use crate::record::Encoding;
use crate::rules::Rule;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4D, 0x18];
const MOST_RECORDS: u32 = 100_000_000;
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// It stands among the stones, so that their number tells who is to move.
const PASS: [u8; 2] = [0xFF; 2];
const LABELS_START: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// Their scores from this size up are wins and losses.
const WIN_SCORE: i16 = 29_500;

/// A position of a database, with what is said of it and of its moves.
pub struct Remark {
    pub(super) rule: Rule,
    pub(super) stones: Stones,
    pub(super) notes: Vec<String>,
    pub(super) labels: Vec<(Point, String)>,
}

impl Remark {
    /// The rule and the board of the position.
    pub fn league(&self) -> (Rule, Size) {
        (self.rule, self.stones.size)
    }
}

/// Reads a database of Yixin's or Rapfi's, one position at a time.
pub struct Database<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Encoding,
    count: u32,
    read: u32,
}

impl<'a> Database<'a> {
    /// Its text is in UTF-8 if it says so, and otherwise in `encoding`, which is that too by default.
    pub fn new(source: impl Read + 'a, encoding: Option<Encoding>) -> Result<Self> {
        let mut source = BufReader::new(source);
        let mut source: Box<dyn Read> = match source.fill_buf()?.starts_with(&LZ4_MAGIC) {
            true => Box::new(lz4_flex::frame::FrameDecoder::new(source)),
            false => Box::new(source),
        };
        let mut count = [0; 4];
        source.read_exact(&mut count).context("it is not a database of Yixin's or Rapfi's")?;
        let count = u32::from_le_bytes(count);
        ensure!(
            count <= MOST_RECORDS,
            "it is no database of Yixin's or Rapfi's, or has over {MOST_RECORDS} records"
        );
        Ok(Self { source, encoding: encoding.unwrap_or(Encoding::UTF_8), count, read: 0 })
    }

    fn field(&mut self) -> Result<Vec<u8>> {
        let mut length = [0; 2];
        self.source.read_exact(&mut length).context("the file is cut short or damaged")?;
        let mut bytes = vec![0; u16::from_le_bytes(length).into()];
        self.source.read_exact(&mut bytes).context("the file is cut short or damaged")?;
        Ok(bytes)
    }

    /// `None` for a record that is no position.
    fn record(&mut self) -> Result<Option<Remark>> {
        let key = self.field()?;
        if key.is_empty() {
            return Ok(None);
        }
        let value = self.field()?;
        let (text, is_garbled) = self.encoding.decode(value.get(5..).unwrap_or_default());
        if key == [0; 3] {
            if text.contains("charset=\"UTF-8\"") {
                self.encoding = Encoding::UTF_8;
            }
            return Ok(None);
        }
        let (rule, stones) = position(&key)?;
        ensure!(!is_garbled, self.encoding.mismatch());
        let (labels, comment) = match text.strip_prefix(LABELS_START) {
            Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
            None => ("", &*text),
        };
        let label = |line: &str| {
            let mut characters = line.chars();
            let mut digit = || characters.next()?.to_digit(36).map(i64::from);
            let point = stones.size.point(digit()?, digit()?)?;
            let is_free = !stones.points.iter().any(|taken| taken.contains(&point));
            is_free.then(|| (point, format!("Label: {}", characters.as_str())))
        };
        let labels = labels.lines().filter_map(label).collect();
        let notes =
            verdict(&value, stones.to_move).into_iter().chain([comment.to_owned()]).collect();
        Ok(Some(Remark { rule, stones, notes, labels }))
    }
}

impl Iterator for Database<'_> {
    type Item = Result<Remark>;

    /// An error is the last item.
    fn next(&mut self) -> Option<Self::Item> {
        while self.read < self.count {
            self.read += 1;
            let record =
                self.record().with_context(|| format!("record {} of {}", self.read, self.count));
            if record.is_err() {
                self.read = self.count;
            }
            if let Some(record) = record.transpose() {
                return Some(record);
            }
        }
        None
    }
}

fn position(key: &[u8]) -> Result<(Rule, Stones)> {
    let Some((&[rule, width, height], points)) = key.split_first_chunk() else {
        bail!("its key is too short")
    };
    let rule =
        *RULES.get(usize::from(rule)).with_context(|| format!("rule {rule} is not known"))?;
    let (size, (points, [])) = (Size::new(width.into(), height.into())?, points.as_chunks()) else {
        bail!("its key ends in half a point")
    };
    let mut stones =
        Stones { size, to_move: Color::after(points.len()), points: Default::default() };
    let mut taken = PointSet::default();
    for (index, &[x, y]) in points.iter().enumerate().filter(|(_, point)| **point != PASS) {
        let point = size
            .point(x.into(), y.into())
            .with_context(|| format!("{x},{y} is off the {size} board"))?;
        ensure!(!taken.contains(point), "{point} has two stones");
        taken.insert(point);
        stones.points[usize::from(index >= points.len().div_ceil(2))].push(point);
    }
    Ok((rule, stones))
}

/// The label, the score and the depth in words. The label is for the side that has just moved.
fn verdict(value: &[u8], to_move: Color) -> Option<String> {
    let number = |at| Some(i16::from_le_bytes(*value.get(at..)?.first_chunk()?));
    let label = match value.first()?.to_ascii_lowercase() {
        b'w' => Some(format!("{} wins", !to_move)),
        b'l' => Some(format!("{to_move} wins")),
        b'd' => Some("a draw".to_owned()),
        b'x' => Some("a move to avoid".to_owned()),
        b'!' => Some("a move to play".to_owned()),
        _ => None,
    };
    let score =
        number(1).zip(number(3)).filter(|(score, _)| score.unsigned_abs() < WIN_SCORE as u16);
    let score = score.and_then(|(score, depth)| {
        let bound = [None, Some("at most "), Some("at least "), Some("")][(depth & 3) as usize]?;
        Some(format!("{bound}{score:+} for {to_move} at depth {}", depth >> 2))
    });
    let parts = Vec::from_iter(label.into_iter().chain(score));
    (!parts.is_empty()).then(|| format!("Another program: {}", parts.join(", ")))
}
