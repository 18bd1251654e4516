//! The games between two engines, of which a repeat is no new evidence.

use fxhash::{FxHashMap, FxHashSet};

use super::{Sample, Scoresheet};

/// A game, by keys that its caller makes.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// The same for the two games of a pair, and for no other.
    pub pair: u64,
    /// The same for all games from one opening.
    pub opening: u64,
    /// The same for games with the same colours and moves.
    pub course: u64,
    /// The first engine's: 0, 1 or 2.
    pub half_points: usize,
}

/// The games between two engines, from the first one's side.
///
/// As evidence, the games from one opening keep their proportions and together weigh as many as
/// are distinct. Striking repeats out instead would count against an engine whose wins are short,
/// and so more often alike, than its losses.
///
/// ```
/// use cinque::rating::{Game, Meeting};
///
/// let mut meeting = Meeting::default();
/// for game in 0..100 {
///     meeting.add(Game { pair: game / 2, opening: 0, course: game % 2, half_points: 2 });
/// }
/// assert_eq!((meeting.sheet().count(), meeting.repeats()), (100, 98));
/// assert_eq!(meeting.sample().count().round(), 2.0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    sheet: Scoresheet,
    sample: Sample,
    courses: FxHashSet<u64>,
    /// The first game of each unfinished pair: its half points, and whether it was new.
    waiting: FxHashMap<u64, (usize, bool)>,
    openings: FxHashMap<u64, Pairs>,
}

/// The finished pairs from one opening.
#[derive(Clone, Copy, Debug, Default)]
struct Pairs {
    by_half_points: [u32; 5],
    distinct_games: u32,
}

impl Pairs {
    fn weighed(self) -> [f64; 5] {
        let games = f64::from(2 * self.by_half_points.iter().sum::<u32>()).max(1.0);
        self.by_half_points.map(|pairs| f64::from(pairs) * f64::from(self.distinct_games) / games)
    }
}

impl Meeting {
    /// Adds a game, and returns whether it is new.
    pub fn add(&mut self, game: Game) -> bool {
        let is_new = self.courses.insert(game.course);
        let twin = self.waiting.remove(&game.pair);
        self.sheet.add(game.half_points, twin.map(|twin| twin.0));
        let Some((twins_half_points, twin_was_new)) = twin else {
            self.waiting.insert(game.pair, (game.half_points, is_new));
            self.sample.singles[game.half_points] += f64::from(is_new);
            return is_new;
        };
        self.sample.singles[twins_half_points] -= f64::from(twin_was_new);
        let pairs = self.openings.entry(game.opening).or_default();
        let before = pairs.weighed();
        pairs.by_half_points[game.half_points + twins_half_points] += 1;
        pairs.distinct_games += u32::from(is_new) + u32::from(twin_was_new);
        for ((sum, now), before) in self.sample.pairs.iter_mut().zip(pairs.weighed()).zip(before) {
            *sum += now - before;
        }
        is_new
    }

    /// The score, in which every game counts.
    pub fn sheet(&self) -> Scoresheet {
        self.sheet
    }

    /// The evidence, in which a repeated game counts once.
    pub fn sample(&self) -> Sample {
        self.sample
    }

    /// The number of games that had been played before.
    pub fn repeats(&self) -> u64 {
        self.sheet.count() - self.courses.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rating::elo::tests::random_pair;
    use crate::rating::{Hypothesis, Sprt, lead};

    const RUNS: usize = 1000;

    /// A match in which some pairs repeat, move for move, one that was played before.
    struct Simulation<'a> {
        meeting: Meeting,
        played: Vec<[usize; 2]>,
        random: &'a mut StdRng,
    }

    impl<'a> Simulation<'a> {
        fn new(random: &'a mut StdRng) -> Self {
            Self { meeting: Meeting::default(), played: Vec::new(), random }
        }

        fn play_pair(&mut self, elo: f64, repeated_share: f64) {
            let opening = if !self.played.is_empty() && self.random.random_bool(repeated_share) {
                self.random.random_range(0..self.played.len())
            } else {
                self.played.push(random_pair(elo, self.random));
                self.played.len() - 1
            };
            let pair = self.meeting.sheet().count();
            for (leg, half_points) in (0..).zip(self.played[opening]) {
                let opening = opening as u64;
                self.meeting.add(Game { pair, opening, course: 2 * opening + leg, half_points });
            }
        }
    }

    fn counting_all(meeting: &Meeting) -> Sample {
        Sample::from(&meeting.sheet())
    }

    #[test]
    fn intervals_hold_the_truth_though_games_repeat() {
        let coverage = |sample: fn(&Meeting) -> Sample| {
            let mut random = StdRng::seed_from_u64(3);
            let mut holds = || {
                let mut simulation = Simulation::new(&mut random);
                (0..200).for_each(|_| simulation.play_pair(60.0, 0.75));
                let rating = lead(sample(&simulation.meeting)).unwrap();
                (rating.low..rating.high).contains(&60.0)
            };
            (0..RUNS).filter(|_| holds()).count() as f64 / RUNS as f64
        };
        let (weighed, naive) = (coverage(Meeting::sample), coverage(counting_all));
        println!("coverage with 3 pairs in 4 repeated: {weighed}; counting every game: {naive}");
        assert!((0.93..0.975).contains(&weighed) && naive < 0.7);
    }

    #[test]
    fn a_test_keeps_its_error_rates_though_games_repeat() {
        let test: Sprt = "0,40".parse().unwrap();
        let errors = |sample: fn(&Meeting) -> Sample| {
            let mut random = StdRng::seed_from_u64(4);
            [(0.0, Hypothesis::H1), (40.0, Hypothesis::H0)].map(|(elo, wrong)| {
                let mut errs = || {
                    let mut simulation = Simulation::new(&mut random);
                    loop {
                        simulation.play_pair(elo, 0.75);
                        if let Some(accepted) = test.weigh(sample(&simulation.meeting)).accepted {
                            return accepted == wrong;
                        }
                    }
                };
                (0..RUNS).filter(|_| errs()).count() as f64 / RUNS as f64
            })
        };
        let (weighed, naive) = (errors(Meeting::sample), errors(counting_all));
        println!("errors with 3 pairs in 4 repeated: {weighed:?}; counting every game: {naive:?}");
        assert!(weighed.iter().all(|rate| (0.025..0.065).contains(rate)));
        assert!(naive.iter().all(|&rate| rate > 0.15));
    }

    #[test]
    fn a_win_that_always_takes_one_course_is_not_struck_out() {
        let mut meeting = Meeting::default();
        for pair in 1..=100 {
            meeting.add(Game { pair, opening: 0, course: 0, half_points: 2 });
            meeting.add(Game { pair, opening: 0, course: pair, half_points: 0 });
        }
        assert_eq!(meeting.sample().count().round(), 101.0);
        assert!(lead(meeting.sample()).unwrap().elo.abs() < 1e-6);
    }
}
