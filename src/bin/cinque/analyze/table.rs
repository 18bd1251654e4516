//! The best moves as a table, shown while the search deepens.

use std::io::{self, IsTerminal, Write};

use cinque::notation::spaced;
use cinque::notation::words::outlook;
use cinque::{Color, Line};
use ratatui::crossterm::cursor::MoveToPreviousLine;
use ratatui::crossterm::queue;
use ratatui::crossterm::terminal::{self, Clear, ClearType};

/// A heading, and a row for each of the best moves and of those that the user has `named`.
pub fn rows(reports: &[Line], named: &[Line], mover: Color) -> Vec<String> {
    let Some(latest) = reports.iter().max_by_key(|report| report.nodes()) else {
        return Vec::new();
    };
    let depth = reports.iter().map(|report| report.depth()).max().unwrap_or_default();
    let (nodes, seconds) = (latest.nodes(), latest.elapsed().as_secs_f64());
    let worths = Vec::from_iter(reports.iter().chain(named).map(|report| match report.score() {
        score if score.is_proof() || report.is_draw() => outlook(report, mover),
        score => format!("{} {:+}", outlook(report, mover), score.points()),
    }));
    let width = worths.iter().map(String::len).max().unwrap_or_default();
    let row = |(rank, (report, worth)): (usize, (&Line, &String))| {
        let rank = if rank <= reports.len() { format!("{rank}.") } else { "->".to_owned() };
        format!("{rank:>3} {:<4} {worth:<width$}  {}", report.first(), spaced(report.moves()))
    };
    let heading = format!("Depth {depth}, {nodes} nodes, {seconds:.1} s");
    [heading]
        .into_iter()
        .chain((1..).zip(reports.iter().chain(named).zip(&worths)).map(row))
        .collect()
}

/// Standard output, while the search runs.
pub enum Live {
    /// It is kept for something else.
    Silent,
    /// Each table follows the last.
    Plain,
    /// Each table replaces the last, which took so many rows.
    Redrawn(u16),
}

impl Live {
    pub fn detect() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if io::stdout().is_terminal() && !is_dumb { Self::Redrawn(0) } else { Self::Plain }
    }

    pub fn show(&mut self, rows: &[String]) -> io::Result<()> {
        let mut output = io::BufWriter::new(io::stdout().lock());
        match self {
            Self::Silent => {}
            Self::Plain => rows.iter().try_for_each(|row| writeln!(output, "{row}"))?,
            Self::Redrawn(height) => {
                if *height > 0 {
                    queue!(output, MoveToPreviousLine(*height), Clear(ClearType::FromCursorDown))?;
                }
                // A row that wrapped or scrolled away could not be taken back.
                let window = terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0);
                let (columns, room) = window.unwrap_or((80, 24));
                *height = (room - 1).min(rows.len() as u16);
                for row in &rows[..usize::from(*height)] {
                    writeln!(output, "{}", fitted(row, columns.into()))?;
                }
            }
        }
        output.flush()
    }
}

/// As many whole words as leave the last column free.
fn fitted(row: &str, columns: usize) -> &str {
    row.get(..columns).map_or(row, |start| start.rsplit_once(' ').map_or("", |words| words.0))
}
