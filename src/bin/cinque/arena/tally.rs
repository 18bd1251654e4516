//! Who scored what against whom.

use cinque::Color;
use cinque::rating::Scoresheet;
use fxhash::FxHashMap as HashMap;

use super::played::Played;

#[derive(Clone)]
pub struct Tally {
    pub names: Vec<String>,
    /// A row for each engine, and in it a score against each opponent.
    pub scores: Vec<Vec<Scoresheet>>,
    pub forfeits: Vec<u64>,
    /// The first game of each unfinished pair: who was black, and that engine's half points.
    waiting: HashMap<(usize, usize), (usize, usize)>,
}

impl Tally {
    pub fn new(names: Vec<String>) -> Self {
        let count = names.len();
        let scores = vec![vec![Scoresheet::default(); count]; count];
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
    pub fn total(&self, engine: usize) -> Scoresheet {
        let games = [0, 1, 2].map(|kind| self.scores[engine].iter().map(|s| s.games[kind]).sum());
        Scoresheet { games, ..Scoresheet::default() }
    }
}
