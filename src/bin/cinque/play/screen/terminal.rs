//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, IsTerminal, Stdout, stdin, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use cinque::native::Interrupt;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

pub struct FullScreen {
    /// Its own drop would panic on a terminal that has been closed.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    /// Whether the terminal is still ours. A panic on any thread gives it back.
    held: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
    interrupt: Interrupt,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let (sender, events) = mpsc::sync_channel(0);
        let screen = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout()))?),
            held: Arc::new(AtomicBool::new(true)),
            events,
            interrupt: Interrupt::catch()?,
        };
        let (held, report_panic) = (Arc::clone(&screen.held), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            give_back(&held);
            report_panic(panic);
        }));
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Crossterm's `poll` outstays its time after half an escape sequence, and never returns
        // from a closed terminal. So only a thread that nothing waits for may ask for events.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(screen)
    }

    /// Whether the program has been told to end, or its terminal has been closed.
    pub fn must_end(&self) -> bool {
        self.interrupt.is_raised() || !stdin().is_terminal()
    }

    /// Draws a frame, and returns the area that it had.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<Rect> {
        if !self.held.load(Relaxed) {
            return Ok(Rect::ZERO);
        }
        Ok(self.terminal.draw(render)?.area)
    }

    /// Has the next frame drawn in full.
    pub fn wipe(&mut self) -> io::Result<()> {
        let area = self.terminal.size()?.into();
        self.terminal.resize(area)
    }

    pub fn next_event(&self, patience: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(patience) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("cannot read the keys")),
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back(&self.held);
    }
}

fn give_back(held: &AtomicBool) {
    if held.swap(false, Relaxed) {
        // Each step is worth trying, whatever became of the others.
        execute!(stdout(), DisableMouseCapture).ok();
        execute!(stdout(), LeaveAlternateScreen, cursor::Show).ok();
        disable_raw_mode().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Runs itself again in a pseudo-terminal, and there it panics.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_is_reported() {
        const INSIDE: &str = "CINQUE_TEST_IN_TERMINAL";
        if std::env::var_os(INSIDE).is_some() {
            let _screen = FullScreen::enter().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let order = ["\x1b[?1049h", "\x1b[?1000l", "\x1b[?1049l", "on purpose"];
        assert!(order.map(|text| output.find(text).expect(text)).is_sorted(), "{output:?}");
        assert_eq!(pty.master.get_termios().unwrap().local_flags, modes.local_flags);
    }
}
