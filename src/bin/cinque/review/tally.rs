//! One player's errors over many games, by kind.

use std::fmt;

use cinque::notation::words::{counted, printable};
use cinque::review::{Fault, Review};
use serde::Serialize;

/// More positions of one kind are only counted in the text.
const MOST_SHOWN: usize = 5;

/// Where a game is.
#[derive(Clone, Serialize)]
pub struct Place {
    pub file: String,
    pub game: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, game {}", self.file, self.game)
    }
}

/// Whether `name` is black's, and whether it is white's, in any letter case.
pub fn plays_in(name: &str, players: &[String; 2]) -> [bool; 2] {
    players.each_ref().map(|player| player.trim().to_lowercase() == name.trim().to_lowercase())
}

#[derive(Serialize)]
pub struct Tally {
    name: String,
    games: usize,
    /// The commonest first.
    errors: Vec<Errors>,
}

#[derive(Serialize)]
struct Errors {
    #[serde(skip)]
    fault: Fault,
    kind: String,
    count: usize,
    positions: Vec<Slip>,
}

#[derive(Serialize)]
struct Slip {
    #[serde(flatten)]
    place: Place,
    number: usize,
    played: String,
    better: String,
}

impl Tally {
    pub fn new(name: String) -> Self {
        Self { name, games: 0, errors: Vec::new() }
    }

    pub fn add(&mut self, place: &Place, review: &Review) {
        self.games += 1;
        let sides = plays_in(&self.name, &review.transcript.players);
        for (number, judgement) in (1..).zip(&review.moves).filter(|it| sides[it.1.mover()]) {
            let Some(fault) = judgement.fault() else { continue };
            if self.errors.iter().all(|errors| errors.fault != fault) {
                self.errors.push(Errors {
                    fault,
                    kind: fault.to_string(),
                    count: 0,
                    positions: Vec::new(),
                });
            }
            for errors in self.errors.iter_mut().filter(|errors| errors.fault == fault) {
                let [played, better] =
                    [&judgement.played, judgement.best()].map(|it| it.first().to_string());
                errors.positions.push(Slip { place: place.clone(), number, played, better });
                errors.count += 1;
            }
        }
        self.errors.sort_by_key(|errors| (usize::MAX - errors.count, errors.fault));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = counted(self.errors.iter().map(|errors| errors.count).sum(), "error");
        writeln!(f, "{}: {errors} in {}", printable(&self.name), counted(self.games, "game"))?;
        for Errors { kind, count, positions, .. } in &self.errors {
            writeln!(f, "\n{count:>3} x {kind}")?;
            for Slip { place, number, played, better } in positions.iter().take(MOST_SHOWN) {
                let place = printable(&place.to_string());
                writeln!(f, "      {place}, move {number}: {played}, where {better} was better")?;
            }
            if *count > MOST_SHOWN {
                writeln!(f, "      and {} more, which --json lists", count - MOST_SHOWN)?;
            }
        }
        Ok(())
    }
}
