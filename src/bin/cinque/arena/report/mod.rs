//! One HTML file with the tables and every game, which loads nothing from elsewhere.

use std::io::Write;

use anyhow::Result;
use cinque::notation::{move_list, page};
use html_escape::encode_text;
use serde::Serialize;

use super::Results;
use super::played::Played;
use super::tables::Table;

/// What `viewer.js` needs to know about a game.
#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    played: Played,
    width: usize,
    height: usize,
    /// The winning line, as a move list.
    five: String,
}

impl Results {
    pub fn write_report(&self, output: &mut dyn Write) -> Result<()> {
        write!(output, "{}", page::start(&self.heading(), include_str!("style.css")))?;
        self.tables().iter().try_for_each(|table| write_table(output, table))?;
        for remark in self.remarks() {
            writeln!(output, "<p>{}</p>", encode_text(&remark))?;
        }
        let viewer = include_str!("viewer.html").replace("<!-- board -->", page::BOARD);
        write!(output, "{viewer}{}[", page::DATA_START)?;
        let mut separator = "";
        self.each_game(|event, played| {
            let five = move_list(&event.replay(&played.moves)?.winning_line());
            let shown =
                Shown { played, width: event.size.width(), height: event.size.height(), five };
            let json = page::json(&shown)?;
            Ok(writeln!(output, "{}{json}", std::mem::replace(&mut separator, ","))?)
        })?;
        Ok(write!(output, "]{}", page::end(include_str!("viewer.js")))?)
    }
}

fn write_table(output: &mut dyn Write, table: &Table) -> std::io::Result<()> {
    writeln!(output, "<h2>{}</h2>\n<div class=\"wide\"><table>", encode_text(table.title))?;
    for (index, row) in table.rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String =
            row.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
        writeln!(output, "<tr>{cells}</tr>")?;
    }
    writeln!(output, "</table></div>")
}
