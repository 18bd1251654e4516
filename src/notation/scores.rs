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
