//! Who scored what against whom, and how each behaved.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use cinque::Color;
use cinque::rating::{Game, Meeting, Sample, Scoresheet};
use fxhash::FxHashMap as HashMap;

use super::Event;
use super::played::{Complaint, Played, Reason};
use super::schedule::Fixture;
use crate::opponent::Clock;

/// An engine is set aside once it has failed in so many games, and got through none.
const HOPELESS_FAILURES: u64 = 4;
/// The least run of repeated games that shows that no new one is to be expected.
const LEAST_REPEATS: usize = 40;

/// An engine in one build, or in several that the user takes for one.
#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    pub builds: Vec<String>,
    /// Its name, with its build if another player has that name too.
    pub label: String,
    /// Its limits in words, for each event in which they differ.
    pub limits: Vec<String>,
    /// Why it could not be started.
    pub unfit: Option<Complaint>,
    pub forfeits: Vec<Forfeits>,
    pub effort: Effort,
    /// Games in which it crashed, refused, or forfeited before its first move.
    failures: u64,
    /// Games that it got through otherwise, unless its opponent forfeited.
    sound_games: u64,
}

/// A player's forfeits for one reason.
#[derive(Clone)]
pub struct Forfeits {
    pub reason: Reason,
    pub count: u64,
    pub first_game: usize,
    pub first: Complaint,
}

/// Sums over a player's moves.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub ms: Mean,
    pub longest_ms: u64,
    /// Moves that took longer than the clocks allowed, forgiven or not.
    pub overruns: u64,
    pub depth: Mean,
    /// Proved results are left out.
    pub score: Mean,
}

#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    pub count: u64,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or_default();
        self.count += u64::from(value.is_some());
    }

    pub fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl Player {
    pub fn new(name: String, builds: Vec<String>) -> Self {
        Self { name, builds, ..Self::default() }
    }

    fn is_hopeless(&self) -> bool {
        let has_refused = self.forfeits.iter().any(|kind| kind.reason == Reason::Refused);
        self.sound_games == 0 && (has_refused || self.failures >= HOPELESS_FAILURES)
    }

    pub fn has_failed_without_a_move(&self) -> bool {
        self.is_hopeless() && self.effort.ms.count == 0
    }

    pub fn is_rated(&self) -> bool {
        self.unfit.is_none() && !self.is_hopeless()
    }

    /// Why it is not rated.
    pub fn disqualification(&self) -> Option<Complaint> {
        if self.is_rated() || self.unfit.is_some() {
            return self.unfit.clone();
        }
        let usual =
            self.forfeits.iter().max_by_key(|kind| (kind.reason == Reason::Refused, kind.count))?;
        let mut complaint = usual.first.clone();
        if usual.reason != Reason::Refused {
            complaint.detail += &format!(" (it failed in all of {} games)", self.failures);
        }
        Some(complaint)
    }

    fn add_conduct(&mut self, played: &Played, color: Color) {
        match played.offender() {
            None => self.sound_games += 1,
            Some(offender) if offender == color => {
                let is_failure =
                    matches!(played.reason, Reason::Crash | Reason::Refused) || played.ms.len() < 2;
                *(if is_failure { &mut self.failures } else { &mut self.sound_games }) += 1;
                match self.forfeits.iter_mut().find(|kind| kind.reason == played.reason) {
                    Some(kind) => kind.count += 1,
                    None => self.forfeits.push(Forfeits {
                        reason: played.reason,
                        count: 1,
                        first_game: played.game,
                        first: played.complaint(),
                    }),
                }
            }
            Some(_) => {}
        }
    }
}

impl Effort {
    fn add(&mut self, played: &Played, color: Color, mut clock: Clock) {
        let first = usize::from(Color::after(played.opening) != color);
        for (index, &ms) in played.ms.iter().enumerate().skip(first).step_by(2) {
            let thought = played.thought(index);
            self.ms.add(Some(ms as f64));
            self.longest_ms = self.longest_ms.max(ms);
            self.overruns += u64::from(Duration::from_millis(ms) > clock.allowance());
            self.depth.add(thought.depth.map(f64::from));
            self.score
                .add(thought.score.map(|score| score.value()).filter(|score| score.is_finite()));
            clock.spend(Duration::from_millis(ms));
        }
        self.overruns +=
            u64::from(played.reason == Reason::Time && played.offender() == Some(color));
    }
}

/// The games between two players, from the side of the one that comes first.
#[derive(Clone, Default)]
struct Rivalry {
    meeting: Meeting,
    forfeits: [u64; 2],
}

#[derive(Clone)]
pub struct Tally {
    pub players: Vec<Player>,
    rivalries: HashMap<[usize; 2], Rivalry>,
    /// How many of the latest games were all repeats.
    repeats_running: usize,
}

impl Tally {
    pub fn new(players: Vec<Player>) -> Self {
        Self { players, rivalries: HashMap::default(), repeats_running: 0 }
    }

    /// Adds a game between these `players`, black first. `place` tells its event from others.
    pub fn add(
        &mut self,
        place: usize,
        event: &Event,
        fixture: Fixture,
        played: &Played,
        players: [usize; 2],
    ) {
        for (color, engine) in Color::BOTH.into_iter().zip(played.engines(fixture)) {
            let player = &mut self.players[players[color]];
            player.add_conduct(played, color);
            player.effort.add(played, color, Clock::new(&event.terms(&event.engines[engine])));
        }
        let first = if players[0] < players[1] { Color::Black } else { Color::White };
        let rivalry = self.rivalries.entry([players[first], players[!first]]).or_default();
        let league = (event.rule.number(), event.size.width(), event.size.height());
        let is_new = rivalry.meeting.add(Game {
            pair: key((place, fixture.round())),
            opening: key((league, event.opening_moves(fixture))),
            course: key((league, players, &played.moves, played.result)),
            half_points: played.result.color().map_or(1, |winner| 2 * usize::from(winner == first)),
        });
        self.repeats_running = if is_new { 0 } else { self.repeats_running + 1 };
        if let Some(offender) = played.offender() {
            rivalry.forfeits[usize::from(offender != first)] += 1;
        }
    }

    /// Whether a match has been through all its openings without one new game.
    pub fn only_repeats(&self, event: &Event) -> bool {
        self.repeats_running >= LEAST_REPEATS.max(2 * event.openings.len())
    }

    pub fn rated(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&player| self.players[player].is_rated())
    }

    fn rivalry(&self, player: usize, opponent: usize) -> Option<&Rivalry> {
        self.rivalries.get(&[player.min(opponent), player.max(opponent)])
    }

    pub fn sheet(&self, player: usize, opponent: usize) -> Scoresheet {
        let sheet =
            self.rivalry(player, opponent).map(|games| games.meeting.sheet()).unwrap_or_default();
        if player < opponent { sheet } else { sheet.reversed() }
    }

    pub fn sample(&self, player: usize, opponent: usize) -> Sample {
        let sample =
            self.rivalry(player, opponent).map(|games| games.meeting.sample()).unwrap_or_default();
        if player < opponent { sample } else { sample.reversed() }
    }

    /// Games against a player that is not rated count for nobody.
    fn rated_rivalries(&self) -> impl Iterator<Item = (&[usize; 2], &Rivalry)> {
        let counts = |players: &[usize; 2]| players.iter().all(|&one| self.players[one].is_rated());
        self.rivalries.iter().filter(move |(players, _)| counts(players))
    }

    /// Each player's wins, draws and losses against all others.
    pub fn totals(&self) -> Vec<Scoresheet> {
        let mut totals = vec![Scoresheet::default(); self.players.len()];
        for (players, rivalry) in self.rated_rivalries() {
            let sheet = rivalry.meeting.sheet();
            for (&player, sheet) in players.iter().zip([sheet, sheet.reversed()]) {
                totals[player]
                    .games
                    .iter_mut()
                    .zip(sheet.games)
                    .for_each(|(sum, games)| *sum += games);
            }
        }
        totals
    }

    pub fn forfeits(&self, player: usize) -> u64 {
        let against =
            |other| Some(self.rivalry(player, other)?.forfeits[usize::from(other < player)]);
        self.rated().filter_map(against).sum()
    }

    /// The rated games, and how many of them repeat another move for move.
    pub fn games_and_repeats(&self) -> (u64, u64) {
        let meetings = self.rated_rivalries().map(|(_, rivalry)| &rivalry.meeting);
        meetings.fold((0, 0), |sums, one| (sums.0 + one.sheet().count(), sums.1 + one.repeats()))
    }
}

/// Stands for a value among millions, for which a faster hash would collide too often.
pub fn key(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
