//! One HTML file with the tables and every game, which loads nothing from elsewhere.

use std::io::Write;

use anyhow::Result;
use html_escape::encode_text;
use serde::Serialize;

use super::Results;
use super::played::Played;
use super::tables::Table;
use crate::record::move_list;
use crate::rules::Outcome;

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
        let heading = self.heading();
        let heading = encode_text(&heading);
        writeln!(output, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(
            output,
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
        )?;
        writeln!(
            output,
            "<title>{heading}</title>\n<style>\n{}</style>",
            include_str!("style.css")
        )?;
        writeln!(output, "<h1>{heading}</h1>")?;
        self.tables().iter().try_for_each(|table| write_table(output, table))?;
        for remark in self.remarks() {
            writeln!(output, "<p>{}</p>", encode_text(&remark))?;
        }
        write!(
            output,
            "{}<script type=\"application/json\" id=\"data\">[",
            include_str!("viewer.html")
        )?;
        let mut separator = "";
        self.each_game(|event, played| {
            let five = match played.record(event)?.game.outcome() {
                Some(Outcome::Win(_, run)) => move_list(&run.points().collect::<Vec<_>>()),
                _ => String::new(),
            };
            let shown =
                Shown { played, width: event.size.width(), height: event.size.height(), five };
            // Without `<`, no name can close the script element.
            let json = serde_json::to_string(&shown)?.replace('<', "\\u003c");
            Ok(writeln!(output, "{}{json}", std::mem::replace(&mut separator, ","))?)
        })?;
        let script = include_str!("viewer.js");
        Ok(writeln!(output, "]</script>\n<script type=\"module\">\n{script}</script>\n</html>")?)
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
