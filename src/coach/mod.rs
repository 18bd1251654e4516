//! What a front end needs to teach the game: why a move is good, and when a draw is fair.
//!
//! ```
//! use cinque::coach::reason;
//! use cinque::{Position, Rule};
//!
//! let mut position = Position::new(Rule::Renju, 15)?;
//! position.play_list("h8 a1 i8 a3 j8")?;
//! assert_eq!(reason(&position, "k8".parse()?)?, "blocks the open three h8-j8");
//! # Ok::<(), cinque::Error>(())
//! ```

mod reason;
mod shapes;
#[cfg(test)]
mod tests;

pub use reason::reason;

use crate::eval::Score;
use crate::game::Position;

/// With worse chances than these, the engine is glad of a draw at any time.
const WORRYING_CHANCES: f64 = 0.3;
/// With no better chances than these, it gives a draw once the game has had a fair try.
const EVEN_CHANCES: f64 = 0.55;
/// A fair try fills one point in so many.
const POINTS_TO_A_STONE: usize = 6;

/// Whether the engine takes a draw in `position`, where it values its own side at `score`.
pub fn accepts_draw(position: &Position, score: Score) -> bool {
    let area = position.size().area();
    let stones = area - position.board().empty_points().count();
    score.chances()
        < if stones >= area / POINTS_TO_A_STONE { EVEN_CHANCES } else { WORRYING_CHANCES }
}
