use std::fmt;

use crate::eval::Score;

/// An estimate is a plain number. `+M13` is a win in 13 plies, and `-M12` a loss in 12.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies() {
            Some(plies) if self.is_win() => format!("+M{plies}"),
            Some(plies) => format!("-M{plies}"),
            None => self.points().to_string(),
        })
    }
}

impl Score {
    /// The chances of winning, from 0 to 1, with a draw as half. Only a proof is certain.
    pub fn chances(self) -> f64 {
        if self.is_proof() {
            return f64::from(self.is_win());
        }
        let logit = f64::from(self.points()) / f64::from(Self::PER_LOGIT);
        (1.0 / (1.0 + (-logit).exp())).clamp(0.01, 0.99)
    }

    /// The same, as a whole percentage.
    pub fn percent(self) -> u8 {
        (100.0 * self.chances()).round() as u8
    }

    /// The estimate that is shown as these `chances`.
    pub(crate) fn with_chances(chances: f64) -> Self {
        Self::estimate(((chances / (1.0 - chances)).ln() * f64::from(Self::PER_LOGIT)) as i32)
    }
}
