//! A small brain that behaves as its arguments say. Left alone it takes the first empty point.

#![allow(clippy::print_stdout, clippy::print_stderr)]

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::{BufRead, Read, Write, stdin};
use std::path::Path;
use std::process::{Command, Stdio, exit};
use std::thread::sleep;
use std::time::Duration;

type Point = (i64, i64);

struct Puppet {
    habits: Vec<String>,
    size: Point,
    stones: HashSet<Point>,
    moves_made: usize,
    /// The rows so far of a `SWAP2BOARD`.
    swap2_rows: Option<usize>,
    /// What the habit `unflushed` holds back until it exits.
    held: String,
}

pub fn run(habits: Vec<String>) {
    let (stones, held) = (HashSet::new(), String::new());
    let mut puppet = Puppet { habits, size: (0, 0), stones, moves_made: 0, swap2_rows: None, held };
    // It is then like an interpreter that runs a script.
    if let Some(script) = puppet.value("script").map(|path| std::fs::read_to_string(path).unwrap())
    {
        puppet.habits.extend(script.split_whitespace().map(String::from));
    }
    if puppet.value("needs").is_some_and(|path| !Path::new(path).exists()) {
        eprintln!("no such module");
        exit(1);
    }
    // The system lets go of the lock when this process dies.
    let watch = puppet.value("watch").map(|path| {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path).unwrap();
        std::fs::File::lock_shared(&file).unwrap();
        (file, format!("watch={path}"))
    });
    if puppet.has("mute") {
        println!("MESSAGE ready");
        hang();
    }
    if puppet.has("parent") {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["puppet", "mute"]).args(watch.as_ref().map(|(_, habit)| habit));
        // A watched child is waited for until it holds its lock; any other shares our output.
        let output = if watch.is_some() { Stdio::piped() } else { Stdio::inherit() };
        let mut child = command.stdout(output).spawn().unwrap();
        if let Some(output) = &mut child.stdout {
            output.read_exact(&mut [0]).unwrap();
        }
        std::mem::forget(child);
    }
    if puppet.has("stray") {
        std::io::stdout().write_all(b"Welcome \xff\n\n3,3\nERROR no book\n").unwrap();
    }
    for line in stdin().lock().split(b'\n').map(Result::unwrap) {
        let line = String::from_utf8(line).unwrap();
        let line = match line.strip_suffix('\r') {
            Some(_) if puppet.has("needs-lf") => exit(1),
            None if puppet.has("needs-crlf") => exit(1),
            bare => bare.unwrap_or(&line).to_owned(),
        };
        puppet.note(&line);
        if line == "SWAP2BOARD" || puppet.swap2_rows.is_some() {
            puppet.follow_swap2(&line);
        } else {
            puppet.obey(&line);
        }
    }
}

impl Puppet {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|word| word == habit)
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.habits.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    /// Adds a line to the file that the habit `log` names.
    fn note(&self, line: &str) {
        if let Some(path) = self.value("log") {
            let mut file = OpenOptions::new().append(true).create(true).open(path).unwrap();
            file.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
    }

    fn answer(&mut self, line: &str) {
        let is_move = line != "OK";
        if self.has("unflushed") && is_move {
            self.held += &format!("{line}\n");
        } else if self.has("to-stderr") && is_move {
            eprintln!("{line}");
        } else {
            let end = if self.has("cr") { "\r" } else { "\n" };
            print!("{line}{}", if self.has("unended") && is_move { "" } else { end });
            std::io::stdout().flush().unwrap();
        }
    }

    fn obey(&mut self, line: &str) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        match command {
            "START" | "RECTSTART" if self.has("refuse") => println!("ERROR only 20x20"),
            "START" if self.has("once") && self.moves_made > 0 => exit(1),
            "START" | "RECTSTART" => {
                if self.moves_made == 0 {
                    self.note("first game");
                }
                self.stones.clear();
                self.size = point(rest).or(point(&format!("{rest},{rest}"))).unwrap();
                self.answer("OK");
            }
            "INFO"
                if self.has("freestyle-only") && rest.starts_with("rule") && rest != "rule 0" =>
            {
                println!("ERROR Unknown {rest}; playing freestyle");
            }
            "INFO" if self.has("echo") => println!("ERROR unknown command {line}"),
            "DONE" if self.has("no-board") => {}
            "BEGIN" | "DONE" | "TURN" => {
                self.stones.extend(point(rest));
                self.misbehave();
                self.play();
            }
            "OPENING" => println!("UNKNOWN"),
            "PLAY" => println!("{rest}"),
            "END" if self.has("stubborn") => hang(),
            "END" => {
                print!("{}", self.held);
                exit(0)
            }
            _ if self.has("blind") => {}
            _ => self.stones.extend(point(command)),
        }
    }

    /// The habit `at3=1,1/2,2` is its reply to three stones.
    fn follow_swap2(&mut self, line: &str) {
        match self.swap2_rows.take() {
            Some(rows) if line == "DONE" => {
                println!(
                    "{}",
                    self.value(&format!("at{rows}")).unwrap_or("UNKNOWN").replace('/', " ")
                );
            }
            rows => self.swap2_rows = Some(rows.map_or(0, |rows| rows + 1)),
        }
    }

    fn misbehave(&self) {
        while self.value("wait-for").is_some_and(|path| !Path::new(path).exists()) {
            sleep(Duration::from_millis(2));
        }
        if let Some(score) = self.value("score") {
            println!("MESSAGE depth 1 ev 0\nMESSAGE depth {}-9 ev {score}", self.moves_made + 2);
        }
        if self.has("shout") {
            eprintln!("\x1b[2J");
        }
        if self.has("crash") {
            (1..=40).for_each(|frame| eprintln!("  in frame {frame}"));
            eprintln!("out of luck");
            exit(3);
        }
        if self.value("crash-once").is_some_and(|path| std::fs::create_dir(path).is_ok()) {
            exit(3);
        }
        if self.has("hang") {
            hang();
        }
        if let Some(milliseconds) = self.value("sleep") {
            sleep(Duration::from_millis(milliseconds.parse().unwrap()));
        }
        if self.has("stray") {
            println!("MESSAGE 1,1\r\ndepth 3,4\nUNKNOWN what\nOK");
            eprintln!("2,2");
        }
        if self.has("hog") {
            std::mem::forget(std::hint::black_box(vec![1_u8; 96 << 20]));
        }
        let noise = "MESSAGE ".repeat(1000);
        while let Some(kind) = self.value("flood") {
            match kind {
                "lines" => println!("{noise}"),
                "errors" => eprintln!("{noise}"),
                _ => print!("{noise}"),
            }
        }
    }

    fn play(&mut self) {
        let (width, height) = self.size;
        let mut points: Vec<Point> =
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect();
        if self.has("strong") {
            // A column of its own, far from where a plain puppet plays.
            points.sort_by_key(|&(x, y)| (-x, -y));
        }
        let scripted = self.value("play").and_then(|list| list.split('/').nth(self.moves_made));
        let free = || points.into_iter().find(|point| !self.stones.contains(point));
        let (x, y) = scripted.and_then(point).or_else(free).unwrap();
        self.stones.insert((x, y));
        self.moves_made += 1;
        if self.has("gaps") {
            // It never plays beside its last stone, so it makes no row.
            self.stones.insert((x + 1, y));
        }
        let suggest = if self.has("suggest") { "SUGGEST " } else { "" };
        self.answer(&format!("{suggest}{x}{}{y}", if self.has("spaced") { " " } else { "," }));
    }
}

fn point(text: &str) -> Option<Point> {
    let mut numbers = text.split(',');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// Long enough for any test, yet a failed one leaves nothing behind for good.
fn hang() -> ! {
    sleep(Duration::from_secs(300));
    exit(1)
}
