//! One HTML file with the tables and every game, which loads nothing from elsewhere.

use std::io::Write;

use anyhow::Result;
use cinque::notation::{move_list, page};
use html_escape::encode_text;
use serde::Serialize;

use super::Results;
use super::played::{Complaint, Played};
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
    is_forfeit: bool,
    outcome: String,
    /// The explanation of a forfeit, laid out.
    why: String,
}

impl Results {
    pub fn write_report(&self, output: &mut dyn Write) -> Result<()> {
        write!(output, "{}", page::start(&self.heading(), include_str!("style.css")))?;
        let standings = self.standings();
        if let Some(verdict) = self.verdict(&standings) {
            writeln!(output, "<p id=\"verdict\">{}</p>", encode_text(&verdict))?;
        }
        let [ranked, cross, efforts] = self.tables(&standings);
        write_table(output, "standings", &ranked)?;
        for remark in self.remarks() {
            writeln!(output, "<p>{}</p>", encode_text(&remark))?;
        }
        write_table(output, "efforts", &efforts)?;
        self.troubles()
            .try_for_each(|(title, complaints)| write_troubles(output, title, &complaints))?;
        write_table(output, "cross", &cross)?;
        let viewer = include_str!("viewer.html").replace("<!-- board -->", page::BOARD);
        write!(output, "{viewer}{}[", page::DATA_START)?;
        let mut separator = "";
        self.each_game(|event, mut played| {
            let shown = Shown {
                width: event.size.width(),
                height: event.size.height(),
                five: move_list(&event.replay(&played.moves)?.winning_line()),
                is_forfeit: played.reason.is_forfeit(),
                outcome: played.outcome(),
                why: played.explanation.take().unwrap_or_default().to_string(),
                played,
            };
            let json = page::json(&shown)?;
            Ok(writeln!(output, "{}{json}", std::mem::replace(&mut separator, ","))?)
        })?;
        Ok(write!(output, "]{}", page::end(&[include_str!("viewer.js")]))?)
    }
}

fn write_table(output: &mut dyn Write, id: &str, table: &Table) -> std::io::Result<()> {
    if table.rows.len() == 1 {
        return Ok(());
    }
    writeln!(
        output,
        "<h2>{}</h2>\n<div class=\"wide\"><table id=\"{id}\">",
        encode_text(table.title)
    )?;
    for (index, row) in table.rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |(column, text): (usize, &String)| match table.text_columns.contains(&column) {
            true => format!("<{tag} class=\"text\"><div>{}</div></{tag}>", encode_text(text)),
            false => format!("<{tag}>{}</{tag}>", encode_text(text)),
        };
        writeln!(output, "<tr>{}</tr>", row.iter().enumerate().map(cell).collect::<String>())?;
    }
    writeln!(output, "</table></div>")
}

fn write_troubles(
    output: &mut dyn Write,
    title: &str,
    complaints: &[Complaint],
) -> std::io::Result<()> {
    writeln!(output, "<h2>{title}</h2>")?;
    complaints.iter().try_for_each(|Complaint { detail, explanation }| {
        let (detail, why) = (encode_text(detail), explanation.to_string());
        match encode_text(&why) {
            why if why.is_empty() => writeln!(output, "<p>{detail}</p>"),
            why => {
                writeln!(output, "<details><summary>{detail}</summary><pre>{why}</pre></details>")
            }
        }
    })
}
