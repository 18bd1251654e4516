//! Balanced, distinct openings: random clusters of stones that the engine cannot choose between.

use std::ops::RangeInclusive;

use rand::prelude::*;
use rayon::prelude::*;

use crate::board::Size;
use crate::engine::{Engine, Limits, MEGABYTE, Resources, Score};
use crate::game::Position;
use crate::hash::HashMap;
use crate::rules::Rule;

/// How many clusters are judged side by side.
const BATCH: u64 = 64;
/// The clusters in a row that may fail before the supply counts as exhausted.
const PATIENCE: usize = 20_000;

/// Where a cluster's stones may fall.
#[derive(Clone, Debug)]
pub(crate) struct Scatter {
    /// No more than a third of the board is filled.
    pub stones: RangeInclusive<usize>,
    /// How far a stone may lie from the cluster's middle.
    pub spread: i64,
    /// How far that middle stays from the edge, if the board is large enough.
    pub inset: i64,
}

impl Scatter {
    /// All over the board but for its rim: an edge is often what makes a cluster fair.
    pub const ANYWHERE: Self = Self { stones: 3..=8, spread: 3, inset: 2 };
}

/// A supply of balanced openings. These fields decide which are made; the number of threads does not.
///
/// ```
/// use cinque::{Openings, Rule, Size};
///
/// let openings = Openings { nodes: 500, ..Openings::new(Rule::Renju, Size::USUAL, 1) };
/// assert!(openings.iter().take(2).all(|position| position.moves().len() >= 3));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Openings {
    /// The rule of their games.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The same seed gives the same openings.
    pub seed: u64,
    /// For the searches that judge an opening.
    pub nodes: u64,
    /// How far the winning chances may lie from even, in percentage points.
    pub margin: u8,
}

impl Openings {
    /// The usual [`nodes`](Self::nodes).
    pub const NODES: u64 = 20_000;
    /// The usual [`margin`](Self::margin).
    pub const MARGIN: u8 = 10;

    /// With the usual nodes and margin.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Self {
        Self { rule, size, seed, nodes: Self::NODES, margin: Self::MARGIN }
    }

    /// The openings, of which no two are the same but for order, turning, mirroring or shifting.
    /// They end only when no more can be found.
    pub fn iter(&self) -> impl Iterator<Item = Position> {
        self.scattered(Scatter::ANYWHERE)
    }

    /// Other openings, all round the centre of the board.
    pub fn central(&self) -> impl Iterator<Item = Position> {
        self.scattered(Scatter { inset: i64::MAX, ..Scatter::ANYWHERE })
    }

    fn scattered(&self, scatter: Scatter) -> impl Iterator<Item = Position> {
        let mut random = StdRng::seed_from_u64(self.seed);
        let batches = std::iter::repeat_with(move || {
            let clusters: Vec<Position> =
                (0..BATCH).map(|_| self.cluster(&scatter, &mut random)).collect();
            let engine = || Engine::with_resources(Resources { table_bytes: MEGABYTE, threads: 1 });
            let judge = |engine: &mut Engine, game| self.is_balanced(engine, &game).then_some(game);
            clusters.into_par_iter().map_init(engine, judge).collect::<Vec<_>>()
        });
        let (mut verdicts, mut shapes) = (batches.flatten(), HashMap::default());
        std::iter::from_fn(move || {
            let mut balanced = verdicts.by_ref().take(PATIENCE).flatten();
            balanced.find(|game| shapes.insert(game.board().figure(), ()).is_none())
        })
    }

    /// Random stones, which may be far from balanced, or even end the game.
    pub(crate) fn cluster(&self, scatter: &Scatter, random: &mut StdRng) -> Position {
        let Scatter { spread, inset, .. } = *scatter;
        let middle = [self.size.width(), self.size.height()].map(|side| {
            let inset = inset.min((side as i64 - 1) / 2);
            random.random_range(inset..side as i64 - inset)
        });
        let stones = random.random_range(scatter.stones.clone()).min(self.size.area() / 3);
        let mut game = Position::empty(self.rule, self.size);
        while game.move_count() < stones && game.outcome().is_none() {
            let [x, y] = middle.map(|middle| middle + random.random_range(-spread..=spread));
            if let Some(point) = self.size.point(x, y) {
                // An occupied or forbidden point is simply drawn again.
                game.play(point).ok();
            }
        }
        game
    }

    /// A glance throws out most clusters. The rest must look even now and after the best move,
    /// since a search tends to favour one side by its depth's parity.
    pub(crate) fn is_balanced(&self, engine: &mut Engine, game: &Position) -> bool {
        let limit = Score::with_chances(0.5 + f64::from(self.margin) / 100.0).points();
        let mut best_if_within = |game: &Position, nodes: u64, limit: i32| {
            engine.clear();
            let report = engine.think(&game.into(), &Limits::new().nodes(nodes), &mut ())?;
            (report.score.points().abs() <= limit).then_some(report.first())
        };
        let mut next = game.clone();
        game.outcome().is_none()
            && best_if_within(game, self.nodes / 16, 2 * limit).is_some()
            && best_if_within(game, self.nodes, limit).is_some_and(|best| next.play(best).is_ok())
            && best_if_within(&next, self.nodes, limit).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse_game;

    fn quick(rule: Rule, size: &str, seed: u64) -> Openings {
        Openings { nodes: 500, ..Openings::new(rule, size.parse().unwrap(), seed) }
    }

    #[test]
    fn the_seed_decides_and_the_threads_do_not() {
        let made = |seed, threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| quick(Rule::Renju, "15", seed).iter().take(20).collect::<Vec<_>>())
        };
        assert_eq!(made(1, 1), made(1, 3));
        assert_ne!(made(1, 1), made(2, 1));
    }

    #[test]
    fn every_rule_and_size_has_openings() {
        for rule in Rule::ALL {
            for size in ["5", "7x22", "20"] {
                let recipe = quick(rule, size, 1);
                let is_playable =
                    |game: &Position| game.outcome().is_none() && game.move_count() >= 3;
                assert_eq!(recipe.iter().take(5).filter(is_playable).count(), 5, "{rule} {size}");
            }
        }
    }

    #[test]
    fn the_margin_is_in_the_chances_that_people_are_shown() {
        let openings = Openings { margin: 5, ..quick(Rule::Freestyle, "15", 1) };
        for position in openings.iter().take(20) {
            let mut engine =
                Engine::with_resources(Resources { table_bytes: MEGABYTE, threads: 1 });
            let line = engine.search(&position, &Limits::new().nodes(openings.nodes)).unwrap();
            assert!((45..=55).contains(&line.score.percent()), "{position:?}: {line:?}");
        }
    }

    #[test]
    fn a_won_position_is_not_balanced() {
        let recipe = quick(Rule::Freestyle, "15", 1);
        let mut engine = Engine::new();
        for moves in ["h8a1i8o1j8a15", "h8a1i8o1h9a15i9"] {
            let game = parse_game(recipe.rule, recipe.size, moves).unwrap();
            assert!(!recipe.is_balanced(&mut engine, &game), "{moves}");
        }
    }
}
