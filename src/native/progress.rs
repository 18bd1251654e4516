//! Progress bars that leave nothing on the screen.

use std::io;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, TermLike};

const FRAMES_A_SECOND: u8 = 20;

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
///
/// # Panics
///
/// If `template` is not one of indicatif's.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let target = match ProgressDrawTarget::stderr().is_hidden() {
        true => ProgressDrawTarget::hidden(),
        false => {
            let terminal = Box::new(Narrowed(Term::buffered_stderr()));
            ProgressDrawTarget::term_like_with_hz(terminal, FRAMES_A_SECOND)
        }
    };
    ProgressBar::with_draw_target(Some(length), target)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Indicatif pads a bar to the terminal's width. The `^C` that the terminal echoes would then start
/// a new line, and that line would be wiped in place of the bar. So it is told of a narrower one.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.size().1.saturating_sub("^C^C^C ".len() as u16).max(1)
    }

    fn move_cursor_up(&self, rows: usize) -> io::Result<()> {
        self.0.move_cursor_up(rows)
    }

    fn move_cursor_down(&self, rows: usize) -> io::Result<()> {
        self.0.move_cursor_down(rows)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
