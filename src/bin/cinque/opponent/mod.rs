//! Drives someone else's Gomocup brain as a child process, trusting it in nothing.
//!
//! But for Swap2, only the protocol's mandatory commands are sent. In particular there is no
//! `ABOUT`, which some brains never answer.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;
mod pipes;
mod process;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, bail};
use cinque::{Choice, Color, Point, Position, Rule, Size, Step};

use pipes::Reply;
use process::{Patience, Process};

/// What `INFO time_left` says when there is no match clock.
const UNLIMITED_MILLISECONDS: u128 = i32::MAX as u128;
/// An error may be a stray line about something else, so the reply gets this long to follow it.
const AFTER_COMPLAINT: Duration = Duration::from_secs(1);

/// A program to run as a brain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

impl Program {
    /// Finds an executable file by its path, or by its name here or on the `PATH`.
    pub fn find(path: &Path, arguments: Vec<String>) -> anyhow::Result<Self> {
        let shown = path.display();
        let here = which::which(std::path::absolute(path).unwrap_or_default());
        match if here.is_ok() || path.is_file() { here } else { which::which(path) } {
            Ok(found) => Ok(Self { path: std::path::absolute(found)?, arguments }),
            Err(_) if path.is_dir() => bail!("{shown} is a folder, not a program"),
            Err(_) if path.exists() => bail!("{shown} is not executable"),
            Err(_) => bail!("the program {shown} does not exist"),
        }
    }

    /// Checks that the system can run it, which a script whose interpreter is missing fails.
    pub fn try_out(&self) -> anyhow::Result<()> {
        Process::spawn(self)
            .map(drop)
            .with_context(|| format!("cannot run {}", self.path.display()))
    }

    /// The file's name without `pbrain-` and without an extension such as `.exe`.
    pub fn name(&self) -> String {
        let extension = self.path.extension().map(|text| text.to_string_lossy());
        let is_version = extension.is_some_and(|text| text.contains(|c: char| c.is_ascii_digit()));
        let name = if is_version { self.path.file_name() } else { self.path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        name.strip_prefix("pbrain-").filter(|rest| !rest.is_empty()).unwrap_or(&name).to_owned()
    }
}

/// The terms on which a brain plays a game.
#[derive(Clone, Debug)]
pub struct Terms {
    pub rule: Rule,
    pub size: Size,
    pub move_time: Duration,
    pub match_time: Option<Duration>,
    /// How late a move may be. The first move gets it twice, as many brains set up then.
    pub grace: Duration,
    /// How long the brain may take to answer `START`.
    pub start_time: Duration,
    /// In bytes, for the brain and the processes that it starts.
    pub memory: Option<u64>,
    /// Further `INFO` keys and values. They replace ours of the same key.
    pub info: Vec<(String, String)>,
}

/// Why a brain gave no move.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The caller's stop flag was raised.
    #[error("was stopped")]
    Stopped,
    /// The system could not run the program.
    #[error("could not be run: {0}")]
    Launch(std::io::Error),
    #[error("refused the board: {0}")]
    Refused(String),
    #[error("crashed: {0}")]
    Crashed(String),
    #[error("ran out of time: {0}")]
    Late(String),
    #[error("flooded its output with over {} MiB in one move", pipes::OUTPUT_LIMIT >> 20)]
    Flood,
    #[error("exceeded its memory: it used {} MiB of {} MiB", .used >> 20, .limit >> 20)]
    Memory { used: u64, limit: u64 },
    #[error("played {0},{1}, which is off the board")]
    OffBoard(i64, i64),
    #[error("does not play Swap2: {0}")]
    NoSwap2(String),
    #[error("answered with {reply}, which Swap2 does not offer at {stones} stones")]
    NotOffered { reply: String, stones: usize },
}

/// A brain in one game. Dropping it ends its process and every process that that one started.
pub struct Brain {
    program: Program,
    terms: Terms,
    process: Process,
    /// The moves that the process knows of, once it has made one.
    known: Vec<Point>,
    spent: Duration,
}

impl Brain {
    /// Runs the program and tells it the terms. Raising `stop` ends the wait.
    pub fn start(program: &Program, terms: Terms, stop: &AtomicBool) -> Result<Self, Fault> {
        let mut process = Process::spawn(program).map_err(Fault::Launch)?;
        greet(&mut process, &terms, stop)?;
        let program = program.clone();
        Ok(Self { program, terms, process, known: Vec::new(), spent: Duration::ZERO })
    }

    /// Starts another game in the same process. Not every brain takes a second `START`.
    pub fn start_again(mut self, stop: &AtomicBool) -> Result<Self, Fault> {
        greet(&mut self.process, &self.terms, stop)?;
        Ok(Self { known: Vec::new(), spent: Duration::ZERO, ..self })
    }

    /// Asks for a move in any position. It is on the board, but may be illegal. Also returns the
    /// time that it took. After a fault the brain is of no further use.
    pub fn think(
        &mut self,
        game: &Position,
        stop: &AtomicBool,
    ) -> Result<(Point, Duration), Fault> {
        let moves = game.moves();
        let last = moves.split_last().filter(|(_, earlier)| *earlier == self.known);
        let first_move = self.known.is_empty() || last.is_none();
        if first_move {
            self.forget_game(stop)?;
        }
        let request = match last {
            Some((point, _)) => format!("TURN {},{}\n", point.column(), point.row()),
            None => whole_position(&moves),
        };
        let mut patience = self.request(&request, first_move, stop);
        let (x, y) = loop {
            match self.process.next_reply(&mut patience, "move")? {
                Reply::Move(x, y) => break (x, y),
                Reply::Suggestion(x, y) => {
                    self.process.ask(format!("PLAY {x},{y}\n"));
                }
                _ => {}
            }
        };
        self.spent += patience.elapsed();
        let point = self.on_board((x, y))?;
        self.known = [moves, vec![point]].concat();
        Ok((point, patience.elapsed()))
    }

    /// Like [`Self::think`], for a turn of Swap2 that is due. The reply is one that the turn offers.
    pub fn swap2(
        &mut self,
        game: &Position,
        stop: &AtomicBool,
    ) -> Result<(Vec<Step>, Duration), Fault> {
        self.forget_game(stop)?;
        let rows: String =
            game.moves().iter().map(|at| format!("{},{}\n", at.column(), at.row())).collect();
        let mut patience = self.request(&format!("SWAP2BOARD\n{rows}DONE\n"), true, stop);
        let mut refusal = None;
        let points = loop {
            match (self.process.next_reply(&mut patience, "turn of Swap2"), &refusal) {
                (Ok(Reply::Swap), _) => break Vec::new(),
                (Ok(Reply::Move(x, y)), _) => break vec![(x, y)],
                (Ok(Reply::Stones(points)), _) => break points,
                (Ok(Reply::Error(text)), None) if text.to_uppercase().contains("UNKNOWN") => {
                    patience.shorten_to(AFTER_COMPLAINT);
                    refusal = Some(text);
                }
                (Ok(_), _) => {}
                (Err(Fault::Late(_)), Some(text)) => return Err(Fault::NoSwap2(text.clone())),
                (Err(fault), _) => return Err(fault),
            }
        };
        self.spent += patience.elapsed();
        let points: Vec<_> =
            points.iter().map(|&at| self.on_board(at)).collect::<Result<_, _>>()?;
        let (choice, reply) = match points.len() {
            0 => (Some(Choice::Black), "SWAP".to_owned()),
            count => {
                ([Choice::White, Choice::Add].get(count - 1).copied(), format!("{count} stone(s)"))
            }
        };
        let is_offered = game.opening_turn().is_some_and(|turn| match choice {
            Some(choice) => turn.offers(choice),
            None => turn.stones_left == points.len(),
        });
        if !is_offered {
            return Err(Fault::NotOffered { reply, stones: game.move_count() });
        }
        let steps = choice.map(Step::Choice).into_iter().chain(points.into_iter().map(Step::Stone));
        Ok((steps.collect(), patience.elapsed()))
    }

    /// `TAKEBACK` and `RESTART` are optional, and a second `BOARD` confuses some brains.
    fn forget_game(&mut self, stop: &AtomicBool) -> Result<(), Fault> {
        if !std::mem::take(&mut self.known).is_empty() {
            self.process = Self::start(&self.program, self.terms.clone(), stop)?.process;
        }
        Ok(())
    }

    /// Sends the clock and a `request`, and returns how long the reply may take.
    fn request<'a>(&self, request: &str, first_move: bool, stop: &'a AtomicBool) -> Patience<'a> {
        let Terms { move_time, match_time, grace, memory, .. } = self.terms;
        let grace = if first_move { grace * 2 } else { grace };
        let on_clock =
            match_time.map_or(Duration::MAX, |time| (time + grace).saturating_sub(self.spent));
        let left = match_time
            .map_or(UNLIMITED_MILLISECONDS, |time| time.saturating_sub(self.spent).as_millis());
        let patience = Patience::new(on_clock.min(move_time + grace), memory, stop);
        self.process.ask(format!("INFO time_left {left}\n{request}"));
        patience
    }

    fn on_board(&self, (x, y): (i64, i64)) -> Result<Point, Fault> {
        self.terms.size.point(x, y).ok_or(Fault::OffBoard(x, y))
    }
}

fn greet(process: &mut Process, terms: &Terms, stop: &AtomicBool) -> Result<(), Fault> {
    let (width, height) = (terms.size.width(), terms.size.height());
    let mut patience = Patience::new(terms.start_time, None, stop);
    process.ask(match width == height {
        true => format!("START {width}\n"),
        false => format!("RECTSTART {width},{height}\n"),
    });
    let mut complaint = None;
    loop {
        match (process.next_reply(&mut patience, "OK"), &complaint) {
            (Ok(Reply::Ok), _) => break,
            (Ok(Reply::Error(text)), _) => {
                patience.shorten_to(AFTER_COMPLAINT);
                complaint = Some(text);
            }
            (Ok(_), _) => {}
            (Err(Fault::Late(_)), Some(text)) => return Err(Fault::Refused(text.clone())),
            (Err(fault), _) => return Err(fault),
        }
    }

    let ours = [
        ("timeout_turn", terms.move_time.as_millis().to_string()),
        ("timeout_match", terms.match_time.unwrap_or_default().as_millis().to_string()),
        ("max_memory", terms.memory.unwrap_or(0).to_string()),
        ("game_type", "1".to_owned()),
        ("rule", terms.rule.number().to_string()),
    ];
    let ours = ours.into_iter().filter(|(key, _)| terms.info.iter().all(|theirs| theirs.0 != *key));
    let theirs = terms.info.iter().map(|(key, value)| (key.as_str(), value.clone()));
    let line =
        |(key, value): (&str, String)| format!("INFO {key} {value}").replace(['\r', '\n'], " ");
    process.tell(ours.chain(theirs).map(|setting| line(setting) + "\n").collect());
    Ok(())
}

fn whole_position(moves: &[Point]) -> String {
    if moves.is_empty() {
        return "BEGIN\n".to_owned();
    }
    let stone = |(index, point): (usize, &Point)| {
        let owner = if Color::after(index) == Color::after(moves.len()) { 1 } else { 2 };
        format!("{},{},{owner}\n", point.column(), point.row())
    };
    format!("BOARD\n{}DONE\n", moves.iter().enumerate().map(stone).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use cinque::notation::parse_points;

    #[test]
    fn a_position_marks_the_movers_stones_as_its_own() {
        let position = |moves| whole_position(&parse_points(moves).unwrap()).replace('\n', "/");
        assert_eq!(position(""), "BEGIN/");
        assert_eq!(position("a1b3"), "BOARD/0,0,1/1,2,2/DONE/");
        assert_eq!(position("a1b3c1"), "BOARD/0,0,2/1,2,1/2,0,2/DONE/");
    }

    #[test]
    fn a_name_keeps_its_version_but_not_its_extension() {
        let name = |path: &str| Program { path: path.into(), arguments: Vec::new() }.name();
        assert_eq!(name("x/pbrain-one.exe"), "one");
        assert_eq!(name("pbrain-one-0.2"), "one-0.2");
        assert_eq!(name("pbrain-"), "pbrain-");
    }
}
