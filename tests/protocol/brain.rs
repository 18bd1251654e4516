//! A manager's end of the pipes.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write, pipe};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::board::{Point, points};

pub const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-cinque");
pub const CINQUE: &str = env!("CARGO_BIN_EXE_cinque");
pub const AN_HOUR_A_MOVE: &str = "INFO timeout_turn 3600000";
/// A request that no search can settle.
pub const OPEN_POSITION: &str = "BOARD\n3,3,1\n11,10,2\nDONE";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A command that takes no settings from the environment of the tests.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove("CINQUE_LOG").env_remove("CINQUE_SEED").env_remove("CINQUE_KERNELS");
    command
}

/// The brain, under the limits that these arguments of `ulimit` set.
#[cfg(unix)]
pub fn under_ulimit(limit: &str) -> Command {
    let mut shell = command("sh");
    shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#), BRAIN]);
    shell
}

/// A move, and what the report before it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub point: Point,
    pub depth: u64,
    pub score: String,
    pub nodes: u64,
}

impl Move {
    /// Reads a search report, and holds it to its format.
    pub fn from_report(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.strip_prefix("MESSAGE depth ")?.split(' ').collect();
        let [depths, "ev", score, "n", nodes, "n/ms", rate, "tm", time, "pv", ref moves @ ..] =
            words[..]
        else {
            panic!("a malformed report: {line}")
        };
        let (depth, longest) = depths.split_once('-').expect(line);
        let size = ["+M", "-M", "-"].iter().find_map(|sign| score.strip_prefix(sign));
        let [depth, nodes, ..] = [depth, nodes, longest, rate, time, size.unwrap_or(score)]
            .map(|number| number.parse::<u64>().expect(line));
        let moves = moves.join(" ");
        assert_eq!(moves, moves.to_uppercase());
        Some(Self { point: points(&moves.to_lowercase())[0], depth, score: score.into(), nodes })
    }
}

/// A running program. As in Piskvork, its standard error shares the pipe of its replies.
pub struct Brain {
    child: Child,
    input: Option<PipeWriter>,
    lines: Receiver<String>,
    /// The last search report, if it was the line before the latest.
    report: Option<Move>,
}

impl Brain {
    pub fn new() -> Self {
        Self::launch(command(BRAIN))
    }

    pub fn launch(command: Command) -> Self {
        let (reader, writer) = pipe().unwrap();
        Self::connect(command, reader, Some(writer), usize::MAX)
    }

    /// The input is a short script, written and closed before the program starts.
    pub fn piped(command: Command, script: &str) -> Self {
        let (reader, mut writer) = pipe().unwrap();
        writer.write_all(script.as_bytes()).unwrap();
        drop(writer);
        Self::connect(command, reader, None, usize::MAX)
    }

    /// The output is closed after so many `lines`.
    pub fn heard_for(lines: usize) -> Self {
        let (reader, writer) = pipe().unwrap();
        Self::connect(command(BRAIN), reader, Some(writer), lines)
    }

    fn connect(
        mut command: Command,
        stdin: PipeReader,
        input: Option<PipeWriter>,
        most_lines: usize,
    ) -> Self {
        let (output, stdout) = pipe().unwrap();
        command.stdin(stdin).stderr(stdout.try_clone().unwrap()).stdout(stdout);
        let child = command.spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').take(most_lines);
            lines.try_for_each(|line| sender.send(String::from_utf8(line.ok()?).unwrap()).ok())
        });
        Self { child, input, lines, report: None }
    }

    /// A brain on an empty 15x15 board, with these lines as its settings.
    pub fn started(settings: &str) -> Self {
        let mut brain = Self::new();
        brain.start(settings);
        brain
    }

    /// The same, with its random choices fixed.
    pub fn seeded(seed: u64, settings: &str) -> Self {
        let mut program = command(BRAIN);
        program.args(["--seed", &seed.to_string()]);
        let mut brain = Self::launch(program);
        brain.start(settings);
        brain
    }

    pub fn start(&mut self, settings: &str) {
        assert_eq!(self.ask("START 15"), "OK");
        self.send(settings);
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.input.as_mut().unwrap().write_all(bytes).expect("the brain has gone");
        self
    }

    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.write(format!("{lines}\n").as_bytes())
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, or `None` at the end of the output.
    pub fn raw_line(&mut self) -> Option<String> {
        let received = self.lines.recv_timeout(PATIENCE);
        assert_ne!(received, Err(RecvTimeoutError::Timeout), "the program hangs");
        received.ok()
    }

    /// The next line that is no search report, or `None` at the end of the output.
    fn next_line(&mut self) -> Option<String> {
        self.report = None;
        let start = Instant::now();
        loop {
            let line = self.raw_line()?;
            let kinds = ["MESSAGE ", "ERROR ", "UNKNOWN ", "FORBID ", "name=\""];
            let has_a_kind = kinds.iter().any(|kind| line.starts_with(kind));
            let is_reply = line == "OK" || line == "SWAP" || Point::parse_all(&line).is_some();
            assert!(has_a_kind || is_reply, "stray: {line:?}");
            let Some(report) = Move::from_report(&line) else { return Some(line) };
            self.report = Some(report);
            assert!(start.elapsed() < PATIENCE, "the search does not end");
        }
    }

    pub fn line(&mut self) -> String {
        self.next_line().expect("the brain has gone")
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines).line()
    }

    /// Reads a move, which must come straight after its report.
    pub fn read_move(&mut self) -> Move {
        let line = self.line();
        let report = self.report.take().unwrap_or_else(|| panic!("no report before {line:?}"));
        assert_eq!(line, report.point.to_string());
        report
    }

    pub fn think(&mut self, request: &str) -> Move {
        self.send(request).read_move()
    }

    /// Reads the answer to `SHOW`.
    pub fn read_picture(&mut self) -> Vec<String> {
        let mut rows = vec![self.line()];
        while !rows[rows.len() - 1].contains(" to move") {
            assert!(rows[rows.len() - 1].starts_with("MESSAGE "), "{rows:?}");
            rows.push(self.line());
        }
        rows
    }

    pub fn show(&mut self) -> Vec<String> {
        self.send("SHOW").read_picture()
    }

    /// Reads the answer to `YXSHOWFORBID`.
    pub fn read_forbidden(&mut self) -> Vec<Point> {
        let line = self.line();
        let digits = line.strip_prefix("FORBID ").and_then(|rest| rest.strip_suffix('.'));
        let digits = digits.expect(&line);
        let number = |at: usize| digits[at..at + 2].parse().unwrap();
        (0..digits.len()).step_by(4).map(|at| Point(number(at), number(at + 2))).collect()
    }

    /// Asserts that the point just played was not forbidden, unless all `empty_points` were.
    pub fn assert_no_foul(&mut self, point: Point, empty_points: usize) -> Vec<Point> {
        assert_eq!(self.ask(&format!("TAKEBACK {point}")), "OK");
        let forbidden = self.send("YXSHOWFORBID").read_forbidden();
        assert!(
            !forbidden.contains(&point) || forbidden.len() == empty_points,
            "{point} is a foul"
        );
        assert_eq!(self.ask(&format!("PLAY {point}")), point.to_string());
        forbidden
    }

    /// Asserts that the program exits with status 0 and nothing more to say but search reports.
    pub fn assert_exits(mut self) {
        assert_eq!(self.next_line(), None);
        let start = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the program does not exit");
            std::thread::sleep(Duration::from_millis(2));
        }
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
    }

    pub fn end(mut self) {
        self.send("END");
        self.assert_exits();
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
