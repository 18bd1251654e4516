//! The sequential probability ratio test, over pairs of games.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Sample, expected_score};

/// Asks whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// What a test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is `elo0`.
    H0,
    /// The lead is `elo1`.
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Evidence {
    /// The question.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log likelihood ratio of H1 to H0. The test ends when it reaches a bound.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub lower: f64,
    /// The ratio at which H1 is accepted.
    pub upper: f64,
    /// The answer, once there is one.
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// Weighs the first engine's finished pairs of games.
    pub fn weigh(self, score: impl Into<Sample>) -> Evidence {
        let pairs = score.into().pairs;
        let llr = log_likelihood(pairs, self.elo1) - log_likelihood(pairs, self.elo0);
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0));
        Evidence { test: self, llr, lower, upper, accepted }
    }
}

/// Up to a constant, the log likelihood of the likeliest distribution of pairs whose mean is the
/// score of `elo`. Unlike the usual normal approximation, it is sound from the first pair on.
fn log_likelihood(pairs: [f64; 5], elo: f64) -> f64 {
    let mean = expected_score(elo);
    // An outcome that has not been seen must stay possible.
    let outcomes = [0, 1, 2, 3, 4].map(|i| (pairs[i].max(1e-3), i as f64 / 4.0 - mean));
    // That distribution is frequency / (1 + tilt * excess), for the tilt that leaves no excess.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..45 {
        let tilt = (low + high) / 2.0;
        let excess: f64 =
            outcomes.iter().map(|(n, excess)| n * excess / (1.0 + tilt * excess)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = (low + high) / 2.0;
    outcomes.iter().map(|(n, excess)| -n * (tilt * excess).ln_1p()).sum()
}

/// Takes `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|word| word.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("give ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err("ELO0 must be less than ELO1, and both between -1000 and 1000");
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("ALPHA and BETA must be above 0 and below 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test, llr, lower, upper, accepted } = self;
        let (elo0, elo1) = (test.elo0, test.elo1);
        write!(f, "SPRT: LLR {llr:.2} ({lower:.2} to {upper:.2}), ")?;
        match accepted {
            Some(Hypothesis::H1) => {
                write!(f, "H1 accepted: the lead is {elo1} Elo rather than {elo0}")
            }
            Some(Hypothesis::H0) => {
                write!(f, "H0 accepted: the lead is {elo0} Elo rather than {elo1}")
            }
            None => write!(f, "undecided"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::rating::Scoresheet;
    use crate::rating::elo::tests::simulate_pair;

    /// The share of tests that accept H1 when the first engine leads by `elo`.
    fn passes(test: &str, elo: f64) -> f64 {
        const TESTS: usize = 2000;
        let (test, mut random) = (test.parse::<Sprt>().unwrap(), StdRng::seed_from_u64(2));
        let mut run = || {
            let mut score = Scoresheet::default();
            loop {
                simulate_pair(&mut score, elo, &mut random);
                if let Some(hypothesis) = test.weigh(score.pairs).accepted {
                    return hypothesis;
                }
            }
        };
        (0..TESTS).filter(|_| run() == Hypothesis::H1).count() as f64 / TESTS as f64
    }

    #[test]
    fn errors_are_as_rare_as_promised() {
        for (test, alpha, beta) in [("0,40", 0.05, 0.05), ("0,40,0.02,0.2", 0.02, 0.2)] {
            let errors = [(passes(test, 0.0), alpha), (1.0 - passes(test, 40.0), beta)];
            println!("{test}: {errors:.4?}");
            for (seen, promised) in errors {
                assert!((0.5 * promised..1.3 * promised).contains(&seen), "{seen} for {promised}");
            }
        }
    }

    #[test]
    fn a_few_equal_pairs_prove_nothing() {
        let test: Sprt = "0,10".parse().unwrap();
        for pairs in [[0; 5], [0, 0, 20, 0, 0], [0, 0, 0, 0, 20]] {
            assert_eq!(test.weigh(pairs).accepted, None);
        }
        assert_eq!(test.weigh([0, 0, 0, 0, 120]).accepted, Some(Hypothesis::H1));
        assert_eq!(test.weigh([0, 0, 120, 0, 0]).accepted, Some(Hypothesis::H0));
    }
}
