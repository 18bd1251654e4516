//! Who scored what against whom.

use super::played::Played;
use crate::board::Color;
use crate::hash::HashMap;

/// One engine's games against another, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// Losses, draws and wins: the index is the half points.
    pub games: [u64; 3],
    /// The pairs of games from one opening in which it made 0 to 4 half points.
    pub pairs: [u64; 5],
    /// Like `games`, for those whose twin is missing.
    pub singles: [u64; 3],
}

impl Score {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// Adds a game, given the half points of its twin if that has been added.
    pub fn add(&mut self, half_points: usize, twin: Option<usize>) {
        self.games[half_points] += 1;
        match twin {
            Some(twin) => {
                self.singles[twin] -= 1;
                self.pairs[twin + half_points] += 1;
            }
            None => self.singles[half_points] += 1,
        }
    }
}

#[derive(Clone)]
pub struct Tally {
    pub names: Vec<String>,
    /// A row for each engine, and in it a score against each opponent.
    pub scores: Vec<Vec<Score>>,
    pub forfeits: Vec<u64>,
    /// The first game of each unfinished pair: who was black, and that engine's half points.
    waiting: HashMap<(usize, usize), (usize, usize)>,
}

impl Tally {
    pub fn new(names: Vec<String>) -> Self {
        let count = names.len();
        let scores = vec![vec![Score::default(); count]; count];
        Self { names, scores, forfeits: vec![0; count], waiting: HashMap::default() }
    }

    /// Adds a game between two of our names. Twins have the same `pair`: an event and a pair in it.
    pub fn add(&mut self, played: &Played, pair: (usize, usize)) {
        let place = |name| self.names.iter().position(|ours| ours == name).expect("an entrant");
        let [black, white] = [&played.black, &played.white].map(place);
        let half_points = played.result.color().map_or(1, |winner| [2, 0][winner]);
        // In Swap2, one engine may be black in both games.
        let twin = self.waiting.remove(&pair);
        let twin = twin.map(|(engine, points)| if engine == black { points } else { 2 - points });
        if twin.is_none() {
            self.waiting.insert(pair, (black, half_points));
        }
        self.scores[black][white].add(half_points, twin);
        self.scores[white][black].add(2 - half_points, twin.map(|twin| 2 - twin));
        if played.reason.is_forfeit() {
            self.forfeits
                [if played.result.color() == Some(Color::Black) { white } else { black }] += 1;
        }
    }

    /// An engine's wins, draws and losses against all others.
    pub fn total(&self, engine: usize) -> Score {
        let games = [0, 1, 2].map(|kind| self.scores[engine].iter().map(|s| s.games[kind]).sum());
        Score { games, ..Score::default() }
    }
}
