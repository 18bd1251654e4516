//! Results as sentences and tables, for the terminal and the report alike.

use std::fmt;

use cinque::rating::{Evidence, Rating, Scoresheet, lead};
use unicode_width::UnicodeWidthStr;

use super::results::{Standing, place_in};
use super::{Event, Results};

/// The most engines whose cross table has room for intervals.
const MOST_WITH_INTERVALS: usize = 6;

/// Rows of cells. The first row is the heading, and the second column holds names.
pub struct Table {
    pub title: &'static str,
    pub rows: Vec<Vec<String>>,
}

impl Results {
    pub(super) fn heading(&self) -> String {
        let mut conditions = Vec::new();
        for event in &self.events {
            place_in(&mut conditions, event.conditions());
        }
        let planned: usize = self.events.iter().map(Event::total_games).sum();
        let is_complete = self.games == planned || self.evidence().is_some();
        let of = if is_complete { String::new() } else { format!(" of {planned}") };
        format!("{}{of} games: {}", self.games, conditions.join("; "))
    }

    pub(super) fn tables(&self) -> [Table; 2] {
        let standings = self.standings();
        [ranked(&standings), self.cross(&standings)]
    }

    fn cross(&self, standings: &[Standing]) -> Table {
        let with_intervals = standings.len() <= MOST_WITH_INTERVALS;
        let cell = |score: &Scoresheet| match lead(score) {
            None => "-".to_owned(),
            Some(_) if !with_intervals => format!("{}/{}", score.points(), score.count()),
            Some(lead) => format!("{}/{} {}", score.points(), score.count(), with_interval(lead)),
        };
        let label = |(place, standing): (usize, &Standing)| match with_intervals {
            true => standing.name.to_owned(),
            false => place.to_string(),
        };
        let heading =
            ["#", "Engine"].map(String::from).into_iter().chain((1..).zip(standings).map(label));
        let mut rows = vec![heading.collect()];
        for (place, standing) in (1..).zip(standings) {
            let scores = &self.tally.scores[standing.engine];
            let cells = standings.iter().map(|opponent| cell(&scores[opponent.engine]));
            rows.push(
                [format!("{place}"), standing.name.to_owned()].into_iter().chain(cells).collect(),
            );
        }
        let title = match with_intervals {
            true => "Cross table: points/games, and the row's lead in Elo (95% interval)",
            false => "Cross table: points/games",
        };
        Table { title, rows }
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let [first, second] = &self.tally.names[..]
            && let score = &self.tally.scores[0][1]
            && let Some(lead) = lead(score)
        {
            let pairs = score.pairs.map(|count| count.to_string()).join(", ");
            remarks.push(format!("{first} against {second}: Elo {}", with_interval(lead)));
            remarks.push(format!(
                "Pairs of games with 0, 0.5, 1, 1.5 and 2 points for {first}: {pairs}"
            ));
        }
        remarks.extend(self.evidence().as_ref().map(Evidence::to_string));
        if self.repeats > 0 {
            remarks.push(format!("{} games were found again, and count once", self.repeats));
        }
        remarks
    }
}

fn ranked(standings: &[Standing]) -> Table {
    let heading = [
        "Rank",
        "Engine",
        "Points",
        "Games",
        "Wins",
        "Draws",
        "Losses",
        "Forfeits",
        "Elo",
        "95% interval",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for Standing { name, points, games, wins, draws, losses, forfeits, elo, rating, .. } in
        standings
    {
        let is_ahead = |other: &&Standing| (other.elo, other.points) > (*elo, *points);
        let rank = 1 + standings.iter().filter(is_ahead).count();
        let mut row = vec![rank.to_string(), name.to_string(), format!("{points:.1}")];
        row.extend([games, wins, draws, losses, forfeits].map(u64::to_string));
        row.extend([signed(rating.elo), interval(*rating)]);
        rows.push(row);
    }
    Table { title: "Standings", rows }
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
                if column == 1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            };
            writeln!(f, "{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ranked, cross] = self.tables();
        write!(f, "{}\n\n{ranked}\n{cross}\n", self.heading())?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "{remark}"))
    }
}
