//! What any number of folders add up to.

use std::io::Write;

use anyhow::{Result, ensure};
use cinque::notation::words::printable;
use cinque::rating::{self, Evidence, Rating, Sample};
use cinque::record::Format;
use fxhash::FxHashSet;
use serde::Serialize;

use super::played::{Complaint, Played};
use super::schedule::Fixture;
use super::tally::{Player, Tally, key};
use super::{Entrant, Event, Folder};

/// Engines are told apart by name and build. Shards of one event are put together, and a game of
/// its schedule counts once, however many folders hold it.
pub struct Results {
    sources: Vec<Source>,
    pub(super) tally: Tally,
    /// The games that an earlier folder held too.
    pub(super) copies: usize,
}

struct Source {
    folder: Folder,
    /// The same for all folders of one event.
    event: usize,
    /// For each of its engines, the place in the tally.
    players: Vec<usize>,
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
    pub rank: usize,
    #[serde(skip)]
    pub rating: Rating,
    /// Its place in the tally.
    #[serde(skip)]
    pub player: usize,
}

impl Results {
    /// The builds of an engine whose name is in `same_build` are rated as one.
    pub fn gather(folders: Vec<Folder>, same_build: &[String]) -> Result<Self> {
        let mut players =
            players(folders.iter().flat_map(|folder| &folder.event.engines), same_build);
        for name in same_build {
            ensure!(players.iter().any(|one| one.name == *name), "no engine has the name {name:?}");
        }
        let mut events = Vec::new();
        let source = |folder: Folder| {
            let place = |engine: &Entrant| {
                let is_it = |one: &Player| {
                    one.name == engine.name && one.builds.contains(&engine.builds[0])
                };
                let place = players.iter().position(is_it).expect("every entrant is a player");
                place_in(&mut players[place].limits, folder.event.limits(engine));
                place
            };
            let players = folder.event.engines.iter().map(place).collect();
            Source { event: place_in(&mut events, folder.event.identity()), players, folder }
        };
        let sources: Vec<_> = folders.into_iter().map(source).collect();
        let mut tally = Tally::new(players);
        let copies = visit(&sources, |source, fixture, played| {
            let players = played.engines(fixture).map(|engine| source.players[engine]);
            tally.add(source.event, &source.folder.event, fixture, &played, players);
            Ok(())
        })?;
        Ok(Self { sources, tally, copies })
    }

    /// Reads the games again, since they are not kept in memory. Their engines bear their labels.
    pub(super) fn each_game(
        &self,
        mut take: impl FnMut(&Event, Played) -> Result<()>,
    ) -> Result<()> {
        let relabel = |source: &Source, fixture, mut played: Played| {
            let label = |engine: usize| self.tally.players[source.players[engine]].label.clone();
            [played.black, played.white] = played.engines(fixture).map(label);
            take(&source.folder.event, played)
        };
        visit(&self.sources, relabel).map(drop)
    }

    pub fn write_sgf(&self, output: &mut dyn Write) -> Result<()> {
        self.each_game(|event, played| {
            Ok(output.write_all(&Format::Sgf.write(&played.record(event)?)?)?)
        })
    }

    /// Each folder's event, with its engines' places in the tally.
    pub(super) fn events(&self) -> impl Iterator<Item = (&Event, &[usize])> {
        self.sources.iter().map(|source| (&source.folder.event, &source.players[..]))
    }

    /// The games between rated players that the events will have when they are done.
    pub(super) fn planned(&self) -> usize {
        let mut planned = vec![0; self.sources.len()];
        for Source { folder, event, players } in &self.sources {
            let is_rated = |&engine: &usize| self.tally.players[players[engine]].is_rated();
            let pairings = folder.schedule.pairings().filter(|pair| pair.iter().all(is_rated));
            planned[*event] = planned[*event].max(pairings.count() * folder.event.games);
        }
        planned.into_iter().sum()
    }

    pub fn has_ranking(&self) -> bool {
        self.tally.rated().nth(1).is_some()
    }

    pub(super) fn unrated(&self) -> impl Iterator<Item = (&str, Complaint)> {
        self.tally.players.iter().filter_map(|one| Some((&*one.label, one.disqualification()?)))
    }

    /// What each of these players has shown against each.
    pub(super) fn samples(&self, players: &[usize]) -> Vec<Vec<Sample>> {
        let row =
            |&one: &usize| players.iter().map(|&other| self.tally.sample(one, other)).collect();
        players.iter().map(row).collect()
    }

    /// The rated players, best first.
    pub(super) fn standings(&self) -> Vec<Standing<'_>> {
        let rated: Vec<_> = self.tally.rated().filter(|_| self.has_ranking()).collect();
        let totals = self.tally.totals();
        let standing = |(&player, rating): (&usize, Rating)| {
            let [losses, draws, wins] = totals[player].games;
            Standing {
                name: &self.tally.players[player].label,
                points: totals[player].points(),
                games: totals[player].count(),
                wins,
                draws,
                losses,
                forfeits: self.tally.forfeits(player),
                // Adding zero makes -0 into 0.
                elo: (rating.elo * 10.0).round() / 10.0 + 0.0,
                rank: 1,
                rating,
                player,
            }
        };
        let ratings = rating::ratings(&self.samples(&rated));
        let mut standings: Vec<_> = rated.iter().zip(ratings).map(standing).collect();
        let order = |a: &Standing, b: &Standing| {
            b.elo.total_cmp(&a.elo).then(b.points.total_cmp(&a.points))
        };
        standings.sort_by(|a, b| order(a, b).then(a.name.cmp(b.name)));
        for index in 1..standings.len() {
            let is_tie = order(&standings[index - 1], &standings[index]).is_eq();
            standings[index].rank = if is_tie { standings[index - 1].rank } else { index + 1 };
        }
        standings
    }

    /// The state of the test, if these are the results of one.
    pub(super) fn evidence(&self) -> Option<Evidence> {
        let is_one_match =
            self.sources.iter().all(|source| source.event == 0) && self.tally.players.len() == 2;
        let test = self
            .sources
            .first()?
            .folder
            .event
            .sprt
            .filter(|_| is_one_match && self.has_ranking())?;
        Some(test.weigh(self.tally.sample(0, 1)))
    }

    pub fn json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Unrated<'a> {
            name: &'a str,
            #[serde(flatten)]
            complaint: Complaint,
        }
        #[derive(Serialize)]
        struct Output<'a> {
            standings: Vec<Standing<'a>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            unrated: Vec<Unrated<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            sprt: Option<Evidence>,
        }
        let unrated = self.unrated().map(|(name, complaint)| Unrated { name, complaint }).collect();
        Ok(serde_json::to_string(&Output {
            standings: self.standings(),
            unrated,
            sprt: self.evidence(),
        })?)
    }
}

/// Entrants are one player if they have a name and a build in common.
fn players<'a>(entrants: impl Iterator<Item = &'a Entrant>, same_build: &[String]) -> Vec<Player> {
    let mut players: Vec<Player> = Vec::new();
    for Entrant { name, builds, unfit, .. } in entrants {
        let is_same = |one: &Player| {
            let shares_a_build = builds.iter().any(|build| one.builds.contains(build));
            one.name == *name && (shares_a_build || same_build.contains(name))
        };
        let place = players.iter().position(is_same).unwrap_or(players.len());
        let mut player = Player::new(name.clone(), builds.clone());
        player.unfit.clone_from(unfit);
        for known in players.extract_if(.., |one| is_same(one)) {
            player.builds.extend(known.builds);
            player.unfit = known.unfit.filter(|_| player.unfit.is_some());
        }
        player.builds.sort();
        player.builds.dedup();
        players.insert(place, player);
    }
    for place in 0..players.len() {
        let Player { name, builds, .. } = &players[place];
        let has_namesake = players.iter().filter(|other| other.name == *name).count() > 1;
        let label = if has_namesake { format!("{name} ({})", builds[0]) } else { name.clone() };
        players[place].label = printable(&label);
    }
    players
}

/// Passes on each game once. Returns the number of copies.
fn visit(
    sources: &[Source],
    mut take: impl FnMut(&Source, Fixture, Played) -> Result<()>,
) -> Result<usize> {
    let (mut seen, mut copies) = (FxHashSet::default(), 0);
    for source in sources {
        source.folder.read_games(|fixture, played| {
            let players = fixture.engines.map(|engine| source.players[engine]);
            let mut builds = played.builds.each_ref();
            builds.rotate_left(played.swapped.into());
            let is_new = seen.insert(key((source.event, players, fixture.leg, builds)));
            copies += usize::from(!is_new);
            if is_new { take(source, fixture, played) } else { Ok(()) }
        })?;
    }
    Ok(copies)
}

/// Finds `item` in `list`, adding it if it is new.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
