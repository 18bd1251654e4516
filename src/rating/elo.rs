//! Elo ratings with 95% intervals, on the logistic scale.

use std::f64::consts::LN_10;

use super::Sample;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_964;
/// Elo points in one unit of log odds.
const ELO: f64 = 400.0 / LN_10;

/// An estimate, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The likeliest value.
    pub elo: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The share of the points that a lead of `elo` brings.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO).exp())
}

/// By how much an engine leads its opponent, if they have played.
///
/// The two games from an opening are one sample: where openings favour a colour, that varies less
/// than two separate games would. The interval is Wilson's, for as many separate games as would
/// vary alike.
pub fn lead(score: impl Into<Sample>) -> Option<Rating> {
    let score: Sample = score.into();
    let games = Some(score.count()).filter(|&games| games > 0.5)?;
    // A perfect score counts as a quarter point short, which keeps it finite.
    let mean = score.points().clamp(0.25, games - 0.25) / games;
    let squares = |counts: &[f64], expected: f64| -> f64 {
        let square = |half_points: usize| (half_points as f64 / 2.0 - expected).powi(2);
        counts.iter().enumerate().map(|(half_points, &n)| n * square(half_points)).sum()
    };
    // The constant keeps a few equal samples from passing for certainty.
    let scatter = 0.5 + squares(&score.pairs, 2.0 * mean) + squares(&score.singles, mean);
    let variance = scatter / games.powi(2);
    let pull = Z * Z * variance / (mean * (1.0 - mean));
    let center = (mean + pull / 2.0) / (1.0 + pull);
    let margin = (Z * Z * variance + pull * pull / 4.0).sqrt() / (1.0 + pull);
    let elo = |score: f64| ELO * (score / (1.0 - score)).ln();
    Some(Rating { elo: elo(mean), low: elo(center - margin), high: elo(center + margin) })
}

/// Each engine's rating, such that their mean is 0, from a row for each with its games against
/// every other.
pub fn ratings(scores: &[Vec<Sample>]) -> Vec<Rating> {
    let half =
        |lead: Rating| Rating { elo: lead.elo / 2.0, low: lead.low / 2.0, high: lead.high / 2.0 };
    if let [first, second] = scores
        && let (Some(first), Some(second)) = (lead(first[1]), lead(second[0]))
    {
        return vec![half(first), half(second)];
    }
    let (strengths, covariance) = most_likely(scores);
    let mean = |values: &[f64]| values.iter().sum::<f64>() / scores.len() as f64;
    let row_means: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let rating = |i: usize| {
        let variance = covariance[i][i] - 2.0 * row_means[i] + mean(&row_means);
        normal(strengths[i] - mean(&strengths), variance)
    };
    (0..scores.len()).map(rating).collect()
}

/// By how much engine `i` leads engine `j` in the [`ratings`].
pub fn gap(scores: &[Vec<Sample>], i: usize, j: usize) -> Rating {
    if let Some(lead) = lead(scores[i][j]).filter(|_| scores.len() == 2) {
        return lead;
    }
    let (strengths, covariance) = most_likely(scores);
    normal(
        strengths[i] - strengths[j],
        covariance[i][i] + covariance[j][j] - 2.0 * covariance[i][j],
    )
}

fn normal(log_odds: f64, variance: f64) -> Rating {
    let (elo, margin) = (ELO * log_odds, ELO * Z * variance.max(0.0).sqrt());
    Rating { elo, low: elo - margin, high: elo + margin }
}

/// The Bradley-Terry strengths of greatest likelihood, by Newton's method, and their covariance,
/// from the curvature there.
fn most_likely(scores: &[Vec<Sample>]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let count = scores.len();
    let mut strengths = vec![0.0; count];
    let mut covariance = Vec::new();
    for _ in 0..100 {
        let (slopes, curvature) = derivatives(scores, &strengths);
        covariance = invert(curvature);
        let step = |row: &Vec<f64>| row.iter().zip(&slopes).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // A long step could overshoot into the flat tail.
        strengths
            .iter_mut()
            .zip(steps)
            .for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    (strengths, covariance)
}

/// The log likelihood's gradient, and its Hessian negated.
fn derivatives(scores: &[Vec<Sample>], strengths: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    /// Every engine is credited with this many drawn games against one of strength 0. That keeps
    /// a perfect score finite, and ties together engines that have not met.
    const PRIOR_DRAWS: f64 = 0.5;

    let meeting = |points: f64, games: f64, lead: f64| {
        let expected = expected_score(ELO * lead);
        (points - games * expected, games * expected * (1.0 - expected))
    };
    let engine = |(i, row): (usize, &Vec<Sample>)| {
        let mut curvature = vec![0.0; row.len()];
        let (mut slope, weight) = meeting(PRIOR_DRAWS / 2.0, PRIOR_DRAWS, strengths[i]);
        curvature[i] = weight;
        for (j, score) in row.iter().enumerate() {
            let (surplus, weight) =
                meeting(score.points(), score.count(), strengths[i] - strengths[j]);
            slope += surplus;
            curvature[i] += weight;
            curvature[j] -= weight;
        }
        (slope, curvature)
    };
    scores.iter().enumerate().map(engine).unzip()
}

/// Gauss-Jordan elimination. The diagonal dominates, so there is no need to pivot.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, other)| *value -= factor * other);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

#[cfg(test)]
pub mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rating::Scoresheet;

    /// The half points in a pair of games in which the engine expects the score of `elo`. A tenth
    /// are drawn, and the opening moves up to a quarter point towards one colour.
    pub fn random_pair(elo: f64, random: &mut StdRng) -> [usize; 2] {
        let bias = random.random_range(-0.25..0.25);
        [bias, -bias].map(|bias| {
            let margin = expected_score(elo) + bias - random.random::<f64>();
            usize::from(margin > -0.05) + usize::from(margin > 0.05)
        })
    }

    pub fn simulate_pair(score: &mut Scoresheet, elo: f64, random: &mut StdRng) {
        score.add_pair(random_pair(elo, random));
    }

    fn paired(pairs: [u64; 5]) -> Scoresheet {
        let mut score = Scoresheet::default();
        for (sum, count) in pairs.into_iter().enumerate() {
            let first = sum.min(2);
            for _ in 0..count {
                score.add_pair([first, sum - first]);
            }
        }
        score
    }

    /// A tournament without draws, from the wins of each row against each column.
    fn samples(wins: &[Vec<u64>]) -> Vec<Vec<Sample>> {
        let score = |i: usize, j: usize| Sample {
            singles: [wins[j][i] as f64, 0.0, wins[i][j] as f64],
            ..Sample::default()
        };
        let engines = || 0..wins.len();
        engines().map(|i| engines().map(|j| score(i, j)).collect()).collect()
    }

    fn tournament(wins: &[Vec<u64>]) -> Vec<Rating> {
        ratings(&samples(wins))
    }

    #[test]
    fn three_points_in_four_lead_by_191() {
        let rating = lead(&paired([0, 0, 200, 0, 200])).unwrap();
        assert_eq!([rating.low, rating.elo, rating.high].map(f64::round), [168.0, 191.0, 214.0]);
    }

    #[test]
    fn pairs_that_split_narrow_the_interval() {
        let high = |pairs| lead(&paired(pairs)).unwrap().high;
        assert!(high([5, 0, 90, 0, 5]) < high([50, 0, 0, 0, 50]) / 3.0);
    }

    #[test]
    fn perfect_scores_are_finite_and_ordered() {
        let perfect = lead(&paired([0, 0, 0, 0, 10])).unwrap();
        assert!(perfect.low > 0.0 && perfect.high.is_finite(), "{perfect:?}");
        assert!(perfect.elo > lead(&paired([0, 0, 0, 1, 9])).unwrap().elo);

        let ladder: Vec<Vec<u64>> =
            (0..30).map(|i| (0..30).map(|j| if i < j { 1000 } else { 0 }).collect()).collect();
        let ratings = tournament(&ladder);
        assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.high.is_finite()));
        assert!(ratings.windows(2).all(|pair| pair[0].elo > pair[1].elo));
        assert!((ratings[0].elo + ratings[29].elo).abs() < 0.1);
    }

    #[test]
    fn a_gauntlet_rates_engines_that_never_met() {
        let ratings = tournament(&[vec![0, 7500, 2500], vec![2500, 0, 0], vec![7500, 0, 0]]);
        assert_eq!(
            ratings.iter().map(|r| r.elo.round().abs()).collect::<Vec<_>>(),
            [0.0, 191.0, 191.0]
        );
        assert!(ratings[2].elo > 0.0);
    }

    #[test]
    fn intervals_hold_the_truth_19_times_in_20() {
        let mut random = StdRng::seed_from_u64(1);
        let (mut in_match, mut in_tournament, mut in_gap) = (0, 0, 0);
        let truth = [150.0, 30.0, -180.0];
        for _ in 0..2000 {
            let mut score = Scoresheet::default();
            (0..50).for_each(|_| simulate_pair(&mut score, 60.0, &mut random));
            let rating = lead(&score).unwrap();
            in_match += usize::from((rating.low..rating.high).contains(&60.0));

            let mut wins = vec![vec![0; 3]; 3];
            for (i, j) in [(0, 1), (0, 2), (1, 2)] {
                let chance = expected_score(truth[i] - truth[j]);
                wins[i][j] = (0..60).filter(|_| random.random_bool(chance)).count() as u64;
                wins[j][i] = 60 - wins[i][j];
            }
            let rating = tournament(&wins)[0];
            in_tournament += usize::from((rating.low..rating.high).contains(&truth[0]));
            let gap = gap(&samples(&wins), 0, 1);
            in_gap += usize::from((gap.low..gap.high).contains(&(truth[0] - truth[1])));
        }
        println!("of 2000: {in_match} in a match, {in_tournament} in a tournament, {in_gap} gaps");
        assert!([in_match, in_tournament, in_gap].iter().all(|held| (1865..1940).contains(held)));
    }
}
