//! The ranking for a spreadsheet.

use std::io::Write;

use anyhow::Result;

use super::Results;
use super::results::Standing;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

impl Results {
    pub fn write_csv(&self, output: &mut dyn Write) -> Result<()> {
        let mut csv =
            "rank,name,elo,low,high,points,games,wins,draws,losses,forfeits,note\r\n".to_owned();
        for row in self.standings() {
            let Standing { rank, points, games, wins, draws, losses, forfeits, elo, .. } = row;
            let (name, low, high) = (text(row.name), row.rating.low, row.rating.high);
            csv += &format!(
                "{rank},{name},{elo:.1},{low:.1},{high:.1},{points},{games},{wins},{draws},{losses},{forfeits},\r\n"
            );
        }
        for (name, complaint) in self.unrated() {
            let note = text(&format!("Not rated: {}", complaint.detail));
            csv += &format!(",{},,,,,,,,,,{note}\r\n", text(name));
        }
        // Excel reads UTF-8 only after a byte order mark.
        Ok(write!(output, "{}{csv}", if csv.is_ascii() { "" } else { "\u{feff}" })?)
    }
}

/// A cell that stays text. Quotation marks alone do not keep a spreadsheet from taking it for a
/// formula, a number, a date or a truth value, but an apostrophe does.
fn text(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|last: char| last.is_ascii_digit());
    let is_safe =
        text.starts_with(char::is_alphabetic) && !is_date && lower != "true" && lower != "false";
    format!("\"{}{}\"", if is_safe { "" } else { "'" }, text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn a_name_stays_text() {
        for name in ["=1+1", "+a", "-a", "@a", "007", "1/2", "TRUE", "may-5"] {
            assert_eq!(text(name), format!("\"'{name}\""));
        }
        assert_eq!([text("mary"), text("五, \"b\"")], ["\"mary\"", "\"五, \"\"b\"\"\""]);
    }
}
