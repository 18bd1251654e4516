//! What any number of folders add up to.

use std::io::Write;

use anyhow::Result;
use cinque::rating::{self, Evidence, Rating};
use cinque::record::Format;
use serde::Serialize;

use super::played::Played;
use super::tally::Tally;
use super::{Event, Folder};

/// Engines are told apart by name. Shards of one event are put together, and a game of its
/// schedule counts once, however many folders hold it.
pub struct Results {
    /// Each folder, with its event's place in `events`.
    folders: Vec<(Folder, usize)>,
    pub(super) events: Vec<Event>,
    pub(super) tally: Tally,
    pub(super) games: usize,
    pub(super) repeats: usize,
}

/// A row of the ranked table. `--json` promises these fields.
#[derive(Serialize)]
pub struct Standing<'a> {
    pub name: &'a str,
    pub points: f64,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub elo: f64,
    #[serde(skip)]
    pub rating: Rating,
    /// Its place in the tally.
    #[serde(skip)]
    pub engine: usize,
}

impl Results {
    pub fn gather(folders: Vec<Folder>) -> Result<Self> {
        let (mut events, mut names) = (Vec::new(), Vec::new());
        let place = |folder: Folder| {
            for engine in &folder.event.engines {
                place_in(&mut names, engine.name.clone());
            }
            let event = place_in(&mut events, folder.event.identity());
            (folder, event)
        };
        let folders: Vec<_> = folders.into_iter().map(place).collect();
        let (mut tally, mut games) = (Tally::new(names), 0);
        let repeats = visit(&folders, &events, |event, played| {
            tally.add(&played, (event, events[event].fixture(played.game).pair));
            games += 1;
            Ok(())
        })?;
        Ok(Self { folders, events, tally, games, repeats })
    }

    /// Reads the games again, since they are not kept in memory.
    pub(super) fn each_game(
        &self,
        mut take: impl FnMut(&Event, Played) -> Result<()>,
    ) -> Result<()> {
        visit(&self.folders, &self.events, |event, played| take(&self.events[event], played))
            .map(drop)
    }

    pub fn write_sgf(&self, output: &mut dyn Write) -> Result<()> {
        self.each_game(|event, played| {
            Ok(output.write_all(&Format::Sgf.write(&played.record(event)?)?)?)
        })
    }

    /// Best first.
    pub(super) fn standings(&self) -> Vec<Standing<'_>> {
        let standing = |(engine, rating): (usize, Rating)| {
            let total = self.tally.total(engine);
            let [losses, draws, wins] = total.games;
            Standing {
                name: &self.tally.names[engine],
                points: total.points(),
                games: total.count(),
                wins,
                draws,
                losses,
                forfeits: self.tally.forfeits[engine],
                // Adding zero makes -0 into 0.
                elo: (rating.elo * 10.0).round() / 10.0 + 0.0,
                rating,
                engine,
            }
        };
        let samples = self.tally.scores.iter().map(|row| row.iter().map(Into::into).collect());
        let ratings = rating::ratings(&samples.collect::<Vec<_>>());
        let mut standings: Vec<_> = ratings.into_iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.elo.total_cmp(&a.elo).then(b.points.total_cmp(&a.points)));
        standings
    }

    /// The state of the test, if these are the results of one.
    pub(super) fn evidence(&self) -> Option<Evidence> {
        let [event] = &self.events[..] else { return None };
        Some(event.sprt?.weigh(self.tally.scores[0][1].pairs))
    }

    pub fn json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Output<'a> {
            standings: Vec<Standing<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            sprt: Option<Evidence>,
        }
        Ok(serde_json::to_string(&Output { standings: self.standings(), sprt: self.evidence() })?)
    }
}

/// Passes on each game once, with its event's place. Returns the number of repeats.
fn visit(
    folders: &[(Folder, usize)],
    events: &[Event],
    mut take: impl FnMut(usize, Played) -> Result<()>,
) -> Result<usize> {
    let mut seen: Vec<_> =
        events.iter().map(|event| vec![false; event.total_games() + 1]).collect();
    let mut repeats = 0;
    for &(ref folder, event) in folders {
        folder.read_games(|played| {
            let is_repeat = std::mem::replace(&mut seen[event][played.game], true);
            repeats += usize::from(is_repeat);
            if is_repeat { Ok(()) } else { take(event, played) }
        })?;
    }
    Ok(repeats)
}

/// Finds `item` in `list`, adding it if it is new.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
