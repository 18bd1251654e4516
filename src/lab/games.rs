//! Files of self-play games. `docs/training.md` gives the format.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::board::{Color, Point, Size};
use crate::eval::Score;
use crate::rules::Rule;

const HEADER: &[u8] = b"cinque games 1\n";
/// How the settings line of a test set begins.
pub const TEST_SET: &str = "test set";
const GAME_BYTES: usize = 12;
const TURN_BYTES: usize = 6;

/// One searched position of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub best: Point,
    pub score: Score,
    /// The best move, except now and then in the files of older versions.
    pub played: Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorded {
    /// With the run's seed, this decides the whole game.
    pub number: u32,
    pub rule: Rule,
    pub size: Size,
    pub winner: Option<Color>,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

impl Recorded {
    fn encode(&self) -> Vec<u8> {
        let xy = |point: Point| [point.column() as u8, point.row() as u8];
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([self.rule.number() as u8, self.size.width() as u8, self.size.height() as u8]);
        bytes.push(self.winner.map_or(0, |color| 1 + color as u8));
        bytes.extend(
            [self.opening.len(), self.turns.len()].iter().flat_map(|&n| (n as u16).to_le_bytes()),
        );
        bytes.extend(self.opening.iter().flat_map(|&point| xy(point)));
        for turn in &self.turns {
            bytes.extend(
                [xy(turn.best), turn.score.to_bits().to_le_bytes(), xy(turn.played)].concat(),
            );
        }
        bytes
    }

    /// The first game of `bytes` and its length, or `None` if it was cut short.
    fn decode(bytes: &[u8]) -> anyhow::Result<Option<(Self, usize)>> {
        let Some((head, body)) = bytes.split_first_chunk::<GAME_BYTES>() else { return Ok(None) };
        let count = |at: usize| usize::from(u16::from_le_bytes([head[at], head[at + 1]]));
        let size = Size::new(head[5].into(), head[6].into())?;
        ensure!(count(8) + count(10) <= size.area(), "more moves than points");
        let Some(body) = body.get(..2 * count(8) + TURN_BYTES * count(10)) else { return Ok(None) };
        let point =
            |x: u8, y: u8| size.point(x.into(), y.into()).context("a move is off the board");
        let turn = |&[bx, by, low, high, px, py]: &[u8; TURN_BYTES]| {
            let score = Score::from_bits(i16::from_le_bytes([low, high]));
            anyhow::Ok(Turn { best: point(bx, by)?, score, played: point(px, py)? })
        };
        let (opening, turns) = body.split_at(2 * count(8));
        let mut game = Self {
            number: u32::from_le_bytes([head[0], head[1], head[2], head[3]]),
            rule: Rule::from_number(head[4].into()).context("unknown rule")?,
            size,
            winner: match head[7] {
                0 => None,
                color @ (1 | 2) => Some(Color::BOTH[usize::from(color) - 1]),
                _ => bail!("unknown result"),
            },
            opening: opening
                .as_chunks()
                .0
                .iter()
                .map(|&[x, y]| point(x, y))
                .collect::<Result<_, _>>()?,
            turns: turns.as_chunks().0.iter().map(turn).collect::<Result<_, _>>()?,
        };
        game.turns.shrink_to_fit();
        Ok(Some((game, GAME_BYTES + body.len())))
    }
}

/// The settings line, the whole games, and the offset at which they end.
fn parse(bytes: &[u8]) -> anyhow::Result<(&[u8], Vec<Recorded>, usize)> {
    let rest = bytes.strip_prefix(HEADER).context("not a self-play file of version 1")?;
    let settings = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let (mut games, mut end) = (Vec::new(), HEADER.len() + settings.len());
    while let Some((game, length)) =
        Recorded::decode(&bytes[end..]).with_context(|| format!("byte {end}"))?
    {
        games.push(game);
        end += length;
    }
    Ok((settings, games, end))
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Recorded>> {
    let read = || anyhow::Ok(parse(&std::fs::read(path)?)?.1);
    read().with_context(|| path.display().to_string())
}

/// The same, but a test set is refused: it would say nothing of a network that had seen it.
pub fn read_for_training(path: &Path) -> anyhow::Result<Vec<Recorded>> {
    let read = || {
        let bytes = std::fs::read(path)?;
        let (settings, games, _) = parse(&bytes)?;
        ensure!(!settings.starts_with(TEST_SET.as_bytes()), "a test set is not for training");
        Ok(games)
    };
    read().with_context(|| path.display().to_string())
}

/// A file that takes more games.
pub struct Appender(File);

impl Appender {
    /// Also returns the games already there. One that a kill cut short is dropped.
    pub fn open(path: &Path, settings: &str) -> anyhow::Result<(Self, Vec<Recorded>)> {
        let open = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            let (mut bytes, line) = (Vec::new(), format!("{settings}\n"));
            if file.read_to_end(&mut bytes)? == 0 {
                bytes = [HEADER, line.as_bytes()].concat();
                file.write_all(&bytes)?;
            }
            let (stored, games, end) = parse(&bytes)?;
            let stored = String::from_utf8_lossy(stored);
            ensure!(stored == line, "it was made with other settings: {}", stored.trim());
            // Windows does not let a handle for appending shorten its file.
            File::options().write(true).open(path)?.set_len(end as u64)?;
            Ok((Self(file), games))
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn append(&mut self, game: &Recorded) -> std::io::Result<()> {
        self.0.write_all(&game.encode())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_in_mid_game_resumes_after_its_last_whole_game() {
        let (best, played) = (Point::at(14, 3), Point::at(0, 14));
        let game = |number| Recorded {
            number,
            rule: Rule::Renju,
            size: Size::USUAL,
            winner: Some(Color::White),
            opening: vec![Point::at(7, 7)],
            turns: vec![Turn { best, score: Score::loss_in(6), played }],
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let (mut file, _) = Appender::open(&path, "seed 1").unwrap();
        file.append(&game(0)).unwrap();
        file.0.write_all(&game(1).encode()[..17]).unwrap();

        let (mut file, kept) = Appender::open(&path, "seed 1").unwrap();
        assert_eq!(kept, [game(0)]);
        file.append(&game(2)).unwrap();
        assert_eq!(read(&path).unwrap(), [game(0), game(2)]);
        let refusal = Appender::open(&path, "seed 2").err().unwrap();
        assert!(format!("{refusal:#}").ends_with("other settings: seed 1"));
    }
}
