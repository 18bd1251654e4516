//! How near a game is to its end, by its scores. One that is as good as over deserves little more time.

use super::games::Turn;
use crate::game::Position;

/// From so many stones on, a game is dead once so many scores running lie so near to zero. To call
/// it drawn changes one result in 500.
const EVEN_FROM_STONES: usize = 60;
const EVEN_TURNS: usize = 10;
const EVEN_POINTS: i32 = 40;
/// A lead of so many points is seldom let slip.
const DECISIVE_POINTS: i32 = 750;
/// From such a lead on, many moves are as good as the best.
const CLEAR_POINTS: i32 = 400;

/// Whether `game` should be called a draw: few that last this long are ever decided.
pub fn has_petered_out(game: &Position) -> bool {
    game.outcome().is_some() || game.move_count() >= game.size().area() * 2 / 3
}

pub fn stays_even(stones: usize, turns: &[Turn]) -> bool {
    let is_even = |turn: &Turn| turn.score.points().abs() <= EVEN_POINTS;
    stones >= EVEN_FROM_STONES
        && turns.last_chunk::<EVEN_TURNS>().is_some_and(|last| last.iter().all(is_even))
}

/// Whether the last `turns` agree that the game is dead, or that one side has won it.
pub fn is_settled(stones: usize, turns: &[Turn]) -> bool {
    let is_decided = |[before, last]: &[Turn; 2]| {
        let leads = [-before.score.points(), last.score.points()];
        [1, -1].iter().any(|sign| leads.iter().all(|lead| sign * lead > DECISIVE_POINTS))
    };
    stays_even(stones, turns) || turns.last_chunk().is_some_and(is_decided)
}

/// Whether the game was in the balance at the last of `turns`.
pub fn is_contested(stones: usize, turns: &[Turn]) -> bool {
    let is_close = |turn: &Turn| turn.score.points().abs() < CLEAR_POINTS;
    turns.last().is_some_and(is_close) && !stays_even(stones, turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Point;
    use crate::eval::Score;

    fn turns(scores: &[i32]) -> Vec<Turn> {
        let point = Point::at(0, 0);
        let turn = |&points| Turn { best: point, score: Score::estimate(points), played: point };
        scores.iter().map(turn).collect()
    }

    #[test]
    fn a_game_is_settled_when_both_sides_see_the_same_winner() {
        let settles = |scores: &[i32]| is_settled(20, &turns(scores));
        assert!(settles(&[0, 900, -800]) && settles(&[-800, 900]));
        assert!(!settles(&[900]) && !settles(&[900, 900]) && !settles(&[900, -800, 300]));
    }

    #[test]
    fn a_game_is_contested_unless_it_is_lopsided_or_dead() {
        assert!(is_contested(20, &turns(&[900, -399])) && !is_contested(20, &turns(&[0, -400])));
        assert!(is_contested(59, &turns(&[0; 10])) && !is_contested(60, &turns(&[0; 10])));
    }

    #[test]
    fn even_scores_settle_a_game_only_if_they_are_late_and_unbroken() {
        let even = [10, -30, 0, 40, -40, 5, 0, 0, 20, -20];
        assert!(is_settled(60, &turns(&even)));
        assert!(!is_settled(59, &turns(&even)) && !is_settled(60, &turns(&even[1..])));
        assert!(!is_settled(61, &turns(&[&even[..], &[41]].concat())));
    }
}
