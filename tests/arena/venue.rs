//! A scratch folder in which to run `cinque`.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Wins every game against [`WEAK`], in five moves.
pub const STRONG: &str = "strong";
pub const WEAK: &str = "gaps";

pub struct Venue(TempDir);

impl Venue {
    pub fn new() -> Self {
        let venue = Self(tempfile::tempdir().unwrap());
        venue.write("openings.txt", "h8i9\nh8h9g7\nf8\n");
        venue
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// A file's text, which is empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `cinque` with arguments that are quoted as in a shell.
    pub fn cinque(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cinque"));
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap())
            .stdin(Stdio::null());
        command
    }

    /// An event between puppets with these habits, named a, b, c and so on. Unless `options` say
    /// otherwise, it is in `out`, and no load on the machine can make a puppet late.
    pub fn event(&self, puppets: &[&str], options: &str) -> Command {
        // `NO--option` leaves an option at its real default.
        let given: Vec<_> = options.split(' ').filter(|word| !word.starts_with("NO--")).collect();
        let mut command = self.cinque(&format!("match {}", given.join(" ")));
        let defaults = [
            ("--out", "out"),
            ("--openings", "openings.txt"),
            ("--games", "2"),
            ("--grace", "60s"),
            ("--start-time", "60s"),
        ];
        let options = options.replace("--swap2", "--openings").replace("--seed", "--openings");
        for (option, value) in defaults.into_iter().filter(|(option, _)| !options.contains(option))
        {
            command.args([option, value]);
        }
        for (habits, name) in puppets.iter().zip('a'..) {
            let (habits, settings) = habits.split_once(';').unwrap_or((habits, ""));
            command.arg("--engine").arg(std::env::current_exe().unwrap());
            command.args([format!("name={name}"), format!("args=puppet {habits}")]);
            command.args(shlex::split(settings).unwrap());
        }
        command
    }

    /// Plays an event to its end, and returns its [`table`].
    pub fn play(&self, puppets: &[&str], options: &str) -> Vec<String> {
        table(&mut self.event(puppets, options))
    }

    /// Replaces the openings with so many, in the middle of the board.
    pub fn write_openings(&self, count: usize) {
        let opening = |index: usize| {
            format!("{}{}\n", ['d', 'e', 'f', 'g', 'h', 'i'][index % 6], 4 + index / 6)
        };
        self.write("openings.txt", &(0..count).map(opening).collect::<String>());
    }

    /// Each game's players and opening.
    pub fn schedule(&self) -> Vec<String> {
        let line = |game: &Value| {
            let moves = cinque::notation::parse_points(text(game, "moves")).unwrap();
            let opening =
                cinque::notation::move_list(&moves[..game["opening"].as_u64().unwrap() as usize]);
            format!("{}{} {opening}", text(game, "black"), text(game, "white"))
        };
        self.games("out").iter().map(line).collect()
    }

    /// A folder's games, by number.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let journal = self.read(&format!("{folder}/games.jsonl"));
        let mut games: Vec<Value> =
            journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

/// The output of a command that must succeed.
pub fn success(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a command prints, with all white space made single.
pub fn words(command: &mut Command) -> String {
    success(command).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Checks that a command fails with a message that holds `cause`.
pub fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(cause), "no {cause:?} in {message:?}");
}

pub fn json(command: &mut Command) -> Value {
    serde_json::from_str(&success(command.arg("--json"))).unwrap()
}

/// The standings as lines such as `a +2 =0 -1 f1`: wins, draws, losses and forfeits.
pub fn table(command: &mut Command) -> Vec<String> {
    let row = |row: &Value| {
        let [wins, draws, losses, forfeits] =
            ["wins", "draws", "losses", "forfeits"].map(|key| &row[key]);
        format!("{} +{wins} ={draws} -{losses} f{forfeits}", text(row, "name"))
    };
    json(command)["standings"].as_array().unwrap().iter().map(row).collect()
}

pub fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
