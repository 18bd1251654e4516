//! `cinque-lab calibrate`: how the search's scores bear on the results of recorded games.

use std::path::PathBuf;

use anyhow::ensure;

use super::games::{self, Recorded};
use crate::board::Color;
use crate::eval::Score;

#[derive(clap::Args)]
pub struct Arguments {
    /// Self-play files
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

/// An estimate, and the share of a win that its side went on to get.
type Forecast = (Score, f64);

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut all = Vec::new();
    for path in &arguments.files {
        all.extend(games::read(path)?.iter().flat_map(forecasts));
    }
    ensure!(!all.is_empty(), "the games have no estimates");
    say!("{} positions: {:.0} points to a logit fit best", all.len(), points_per_logit(&all));
    say!("positions  shown  scored");
    for tenth in 0..10 {
        let within = Vec::from_iter(all.iter().filter(|(score, _)| score.percent() / 10 == tenth));
        let percent = |sum: f64| 100.0 * sum / within.len().max(1) as f64;
        let shown = percent(within.iter().map(|(score, _)| score.chances()).sum());
        let scored = percent(within.iter().map(|(_, result)| result).sum());
        say!("{:9} {shown:5.1}% {scored:6.1}%", within.len());
    }
    Ok(())
}

/// The estimates after the last deliberate mistake, which no search could have foreseen.
fn forecasts(game: &Recorded) -> impl Iterator<Item = Forecast> {
    let result = |mover| game.winner.map_or(0.5, |winner| f64::from(winner == mover));
    (game.turns.iter().enumerate().rev())
        .take_while(|(_, turn)| turn.played == turn.best)
        .filter(|(_, turn)| !turn.score.is_proof())
        .map(move |(index, turn)| (turn.score, result(Color::after(game.opening.len() + index))))
}

/// The scale of the logistic curve under which the results are likeliest, by Newton's method.
fn points_per_logit(forecasts: &[Forecast]) -> f64 {
    let improve = |slope: f64, _| {
        let (mut gradient, mut curvature) = (0.0, 0.0);
        for (score, result) in forecasts {
            let points = f64::from(score.points());
            let chance = 1.0 / (1.0 + (-slope * points).exp());
            gradient += (result - chance) * points;
            curvature += chance * (1.0 - chance) * points * points;
        }
        slope + gradient / curvature
    };
    1.0 / (0..20).fold(0.0, improve)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_three_to_one_at_100_points_give_the_scale() {
        let forecasts = [(100, 1.0), (100, 0.5), (-100, 0.0), (-100, 0.5), (0, 1.0)];
        let forecasts = forecasts.map(|(points, result)| (Score::estimate(points), result));
        assert!((points_per_logit(&forecasts) - 100.0 / 3_f64.ln()).abs() < 1e-6);
    }
}
