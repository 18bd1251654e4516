//! A real pseudo-terminal, and a model of what it shows.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::{CINQUE, User};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Window {
    master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    model: vt100::Parser,
    modes_before: String,
}

impl Window {
    /// Runs `cinque play` in 80x24.
    pub fn open(user: &User, options: &str, environment: &[(&str, &str)]) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = modes(&*pty.master);
        let mut command = CommandBuilder::new(CINQUE);
        command.arg("play");
        command.args(options.split_whitespace());
        command.cwd(user.path(""));
        command.env_clear();
        command.env("CINQUE_DATA_DIR", user.path("data"));
        command.env("TERM", "xterm-256color");
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let child = pty.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let keyboard = pty.master.take_writer().unwrap();
        let model = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { master: pty.master, child, keyboard, output, model, modes_before }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.model.screen()
    }

    fn rows(&self) -> Vec<String> {
        self.screen().rows(0, self.screen().size().1.get()).collect()
    }

    /// Presses keys. A semicolon is Enter.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.replace(';', "\r").as_bytes()).unwrap();
    }

    pub fn click(&mut self, (row, column): (u16, u16)) {
        let (x, y) = (column + 1, row + 1);
        write!(self.keyboard, "\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m").unwrap();
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.model.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn terminate(&self) {
        self.signal(Signal::TERM);
    }

    /// Holds the program still, as a busy machine may, so that all of `actions` reach it at once.
    pub fn at_once(&mut self, actions: impl FnOnce(&mut Self)) {
        self.signal(Signal::STOP);
        actions(self);
        // The terminal takes a moment to pass keys on.
        std::thread::sleep(Duration::from_millis(100));
        self.signal(Signal::CONT);
    }

    fn signal(&self, signal: Signal) {
        let id = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(id, signal).unwrap();
    }

    /// Takes in more output, and returns false at its end.
    #[track_caller]
    fn advance(&mut self, deadline: Instant) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(bytes) if Instant::now() < deadline => self.model.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            _ => panic!("it is stuck at:\n{}", self.rows().join("\n")),
        }
        true
    }

    /// Waits for `text` to be shown, and returns its row and column.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> (u16, u16) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            for (row, line) in (0..).zip(self.rows()) {
                if let Some((before, _)) = line.split_once(text) {
                    return (row, before.chars().count() as u16);
                }
            }
            assert!(self.advance(deadline), "no {text:?} in:\n{}", self.rows().join("\n"));
        }
    }

    /// Waits for a clean exit that leaves the terminal as it was, and returns what it shows.
    #[track_caller]
    pub fn closed(mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.advance(deadline) {}
        assert!(self.child.wait().unwrap().success(), "{}", self.screen().contents());
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.modes_before);
        self.screen().contents()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.child.kill().ok();
        }
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}
