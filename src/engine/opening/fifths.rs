//! Fifth moves, and what a position is worth while they are still to be offered.

use super::study::{GLANCE_NODES, Study};
use crate::board::{Point, PointSet};
use crate::engine::{Line, Score, Survey};
use crate::game::Position;
use crate::rules::Setup;

/// The engine declares no more than this, as later moves are all alike in being bad.
const MOST_DECLARED: u8 = 8;
/// How many of white's fourth moves an opening is tried against.
const FOURTH_MOVES: usize = 3;

impl Survey {
    /// So many moves of which no two mirror each other, as the offers of fifth moves must not.
    ///
    /// ```
    /// use cinque::{Engine, Limits, Position, Rule, Survey};
    ///
    /// // These four stones make one move of g8, i8, g7 and i7.
    /// let mut position = Position::new(Rule::Renju, 15)?;
    /// position.play_list("h8 h9 h7 h6")?;
    /// let survey = Survey::distinct(10, &position);
    /// let lines = Engine::new().analyze_with(&position, &survey, &Limits::new().depth(2), &mut ())?;
    /// let is_that_move = |name: &String| ["g8", "i8", "g7", "i7"].contains(&name.as_str());
    /// assert_eq!(lines.iter().map(|line| line.first().to_string()).filter(is_that_move).count(), 1);
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn distinct(lines: usize, position: &Position) -> Self {
        let all: PointSet = position.board().empty_points().collect();
        Self { lines, barred: all - position.board().distinct_points(&[]) }
    }
}

/// The numbers of offers that are worth thought in `game`, or none if no offers are to come.
fn counts(game: &Position) -> Vec<u8> {
    let range = game.ahead().offers.into_iter().flatten();
    range.take(MOST_DECLARED.into()).collect()
}

/// The nodes for a glance at the [prospects](Study::prospects) of `game` with so many `stones`.
pub fn glance_nodes(game: &Position, stones: usize) -> u64 {
    let lines = counts(game).last().filter(|_| stones <= 4).map_or(1, |&count| count.max(2) / 2);
    GLANCE_NODES * u64::from(lines) * if stones == 3 && lines > 1 { FOURTH_MOVES as u64 } else { 1 }
}

/// What a `score` is worth to a player who may choose the side.
pub fn to_chooser(score: Score) -> Score {
    score.max(-score)
}

impl Study<'_> {
    /// Black's best `count` fifth moves, best first, that mirror neither each other nor the
    /// `offered`. There are fewer only if the board has no more.
    pub fn fifths(
        &mut self,
        setup: &Setup,
        offered: &[Point],
        count: usize,
        nodes: u64,
    ) -> Vec<Line> {
        let mut open = setup.board.distinct_points(offered) - offered.iter().copied().collect();
        let barred = setup.board.empty_points().collect::<PointSet>() - open;
        let mut lines = self.search(setup, &Survey { lines: count, barred }, nodes);
        lines.iter().for_each(|line| open.remove(line.first()));
        // The search looks only near the stones.
        let mut far = Vec::from_iter(open.iter());
        far.sort_by_key(|point| point.distance(setup.board.size().center()));
        lines.extend(far.into_iter().map(|point| Line::unsearched(point, -Score::MAX_ESTIMATE)));
        lines.truncate(count);
        lines
    }

    /// What `game` is worth to black under the rest of its opening rule, and the number of offers
    /// that makes it most even. A game with offers to come must have three stones or four.
    pub fn prospects(&mut self, game: &Position, nodes: u64) -> (Line, Option<u8>) {
        let (setup, counts) = (Setup::from(game), counts(game));
        let Some(&most) = counts.last() else { return (self.value(&setup, nodes), None) };
        let positions = match game.move_count() {
            3 => {
                let fourths = self.strong_moves(&setup, &Survey::distinct(FOURTH_MOVES, game));
                fourths.into_iter().map(|point| setup.after(point)).collect()
            }
            _ => vec![setup.clone()],
        };
        let each = nodes / positions.len().max(1) as u64;
        let lists =
            Vec::from_iter(positions.iter().map(|it| self.fifths(it, &[], most.into(), each)));
        // White makes the fourth move, and keeps the worst of the offers.
        let worst_of = |count: u8| {
            let kept = lists.iter().filter_map(|list| list.get(usize::from(count) - 1));
            Some((kept.min_by_key(|line| line.score)?.clone(), Some(count)))
        };
        let evenest = |counts: &mut dyn Iterator<Item = u8>| {
            counts.filter_map(worst_of).min_by_key(|(line, _)| to_chooser(line.score))
        };
        let Some((mut line, number)) = evenest(&mut counts.into_iter()) else {
            return (self.value(&setup, 0), Some(1));
        };
        if game.ahead().may_refuse
            && let Some((level, _)) = evenest(&mut (1..=most))
        {
            // Black can leave the fifth move to the other player, and then choose the side.
            line.score = line.score.max(to_chooser(level.score));
        }
        (line, number)
    }
}
