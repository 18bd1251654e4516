//! Results as tables, for the terminal and the report alike.

use std::fmt;

use cinque::notation::words::printable;
use cinque::rating::{Rating, lead};
use unicode_width::UnicodeWidthStr;

use super::Results;
use super::results::Standing;
use super::tally::Mean;

/// The most engines whose cross table has room for intervals, and fits a terminal at all.
const MOST_WITH_INTERVALS: usize = 6;
const MOST_CROSSED_IN_A_TERMINAL: usize = 14;

/// Rows of cells, of which the first is the heading.
pub struct Table {
    pub title: &'static str,
    pub rows: Vec<Vec<String>>,
    /// The columns of words, as opposed to numbers.
    pub text_columns: &'static [usize],
}

impl Results {
    /// The ranking, the cross table, and each engine's effort.
    pub(super) fn tables(&self, standings: &[Standing]) -> [Table; 3] {
        [ranked(standings), self.cross(standings), self.efforts(standings)]
    }

    fn cross(&self, standings: &[Standing]) -> Table {
        let with_intervals = standings.len() <= MOST_WITH_INTERVALS;
        let cell = |player, opponent| {
            let sheet = self.tally.sheet(player, opponent);
            let score = format!("{}/{}", sheet.points(), sheet.count());
            match lead(self.tally.sample(player, opponent)) {
                None => "-".to_owned(),
                Some(_) if !with_intervals => score,
                Some(lead) => format!("{score} {}", with_interval(lead)),
            }
        };
        let places = (1..=standings.len()).map(|place| place.to_string());
        let mut rows = vec![["#", "Engine"].map(String::from).into_iter().chain(places).collect()];
        for (place, standing) in (1..).zip(standings) {
            let cells = standings.iter().map(|opponent| cell(standing.player, opponent.player));
            rows.push(
                [format!("{place}"), standing.name.to_owned()].into_iter().chain(cells).collect(),
            );
        }
        let title = match with_intervals {
            true => "Cross table: points/games, and the row's lead in Elo (95% interval)",
            false => "Cross table: points/games",
        };
        Table { title, rows, text_columns: &[1] }
    }

    fn efforts(&self, standings: &[Standing]) -> Table {
        let heading =
            ["#", "Engine", "Limits", "Mean ms", "Most ms", "Overruns", "Depth", "Score", "Build"];
        let mut rows = vec![heading.map(String::from).to_vec()];
        let mean = |mean: Mean, digits| {
            mean.get().map_or("-".to_owned(), |mean| format!("{mean:.digits$}"))
        };
        for (place, standing) in (1..).zip(standings) {
            let player = &self.tally.players[standing.player];
            let effort = player.effort;
            rows.push(vec![
                format!("{place}"),
                player.label.clone(),
                printable(&player.limits.join("; ")),
                mean(effort.ms, 0),
                effort.longest_ms.to_string(),
                effort.overruns.to_string(),
                mean(effort.depth, 1),
                mean(effort.score, 0),
                printable(&player.builds.join(" ")),
            ]);
        }
        let mut text_columns = &[1, 2][..];
        if self.common_limits().is_some() {
            rows.iter_mut().for_each(|row| drop(row.remove(2)));
            text_columns = &[1];
        }
        Table { title: "Moves: time, and the mean depth and score reported", rows, text_columns }
    }
}

fn ranked(standings: &[Standing]) -> Table {
    let heading = [
        "Rank",
        "Engine",
        "Elo",
        "95% interval",
        "Points",
        "Games",
        "Wins",
        "Draws",
        "Losses",
        "Forfeits",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for Standing { rank, name, points, games, wins, draws, losses, forfeits, rating, .. } in
        standings
    {
        let mut row = vec![rank.to_string(), name.to_string(), signed(rating.elo)];
        row.extend([interval(*rating), format!("{points:.1}")]);
        row.extend([games, wins, draws, losses, forfeits].map(u64::to_string));
        rows.push(row);
    }
    Table { title: "Standings", rows, text_columns: &[1] }
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

fn interval(rating: Rating) -> String {
    format!("{} to {}", signed(rating.low), signed(rating.high))
}

pub fn with_interval(rating: Rating) -> String {
    format!("{} ({})", signed(rating.elo), interval(rating))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let widths: Vec<usize> = (0..self.rows[0].len()).filter_map(width).collect();
        writeln!(f, "{}", self.title)?;
        for row in &self.rows {
            let pad = |(column, cell): (usize, &String)| {
                let padding = " ".repeat(widths[column] - cell.width());
                let is_text = self.text_columns.contains(&column);
                if is_text { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            };
            writeln!(f, "{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        let standings = self.standings();
        let [ranked, cross, efforts] = self.tables(&standings);
        let cross = Some(cross).filter(|_| standings.len() <= MOST_CROSSED_IN_A_TERMINAL);
        for table in
            [Some(ranked), cross, Some(efforts)].iter().flatten().filter(|_| self.has_ranking())
        {
            writeln!(f, "{table}")?;
        }
        for (title, complaints) in self.troubles() {
            writeln!(f, "{title}")?;
            for complaint in complaints {
                write!(
                    f,
                    "{}\n{}",
                    printable(&complaint.detail),
                    complaint.explanation.in_brief()
                )?;
            }
            writeln!(f)?;
        }
        self.verdict(&standings)
            .into_iter()
            .chain(self.remarks())
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}
