//! The best lines of a position, with proved ones played out to the five.

use super::{Engine, Limits, Line, Monitor, Survey};
use crate::board::Point;
use crate::error::Error;
use crate::game::Position;
use crate::rules::Setup;

/// For each move that is added to a proved line. The table has most of them already.
const NODES_A_MOVE: u64 = 20_000;

struct Progress<F>(F);

impl<F: FnMut(&[Line])> Monitor for Progress<F> {
    fn report(&mut self, lines: &[Line]) {
        self.0(lines);
    }
}

impl Engine {
    /// The best `count` moves, best first, and at least one. Fails if the game is over.
    ///
    /// Moves that ignore a threat are left out. `progress` is given the lines so far as the search
    /// deepens.
    ///
    /// ```
    /// use cinque::{Engine, Limits, Position, Rule};
    ///
    /// // Black has an open three, and wins at either end.
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 a1 i8 a15 j8 o1")?;
    /// let show = |lines: &[cinque::Line]| println!("{:?}", lines[0].moves());
    /// let lines = Engine::new().analyze(&position, 2, &Limits::new().depth(4), show)?;
    /// assert_eq!(lines.len(), 2);
    /// for line in lines {
    ///     assert!(line.score().is_win());
    ///     assert_eq!((line.score().plies(), line.moves().len()), (Some(3), 3));
    /// }
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn analyze(
        &mut self,
        position: &Position,
        count: usize,
        limits: &Limits,
        progress: impl FnMut(&[Line]),
    ) -> Result<Vec<Line>, Error> {
        self.analyze_with(position, &Survey::best(count.max(1)), limits, &mut Progress(progress))
    }

    /// The same for a `survey` that may bar moves, and with a `monitor` that may end the search.
    /// The list is empty only if every answer to a threat is barred.
    pub fn analyze_with(
        &mut self,
        position: &Position,
        survey: &Survey,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Line>, Error> {
        let setup = position.playable()?;
        let mut lines = self.survey(&setup, limits, survey, monitor);
        if lines.is_empty() && self.best_at_a_glance(&setup).is_none() {
            lines.extend(self.token_defence(&setup));
        }
        Ok(lines.into_iter().map(|line| self.play_out(position.clone(), line.trimmed())).collect())
    }

    /// The search's lines stop where its table or its threat search took over.
    fn play_out(&mut self, mut game: Position, line: Line) -> Line {
        if !line.score.is_proof() {
            return line;
        }
        let (start, mover) = (game.move_count(), game.to_move());
        let _ends_early = line.moves.iter().try_for_each(|&point| game.play(point));
        while game.outcome().is_none() {
            let setup = Setup::from(&game);
            let next = if (game.to_move() == mover) == line.score.is_win() {
                let next = self.think(&setup, &Limits::new().nodes(NODES_A_MOVE), &mut ());
                next.filter(|next| next.score.is_win())
            } else {
                self.best_at_a_glance(&setup).or_else(|| self.token_defence(&setup))
            };
            if next.is_none_or(|next| game.play(next.first()).is_err()) {
                break;
            }
        }
        let moves = game.moves().split_off(start);
        if moves.is_empty() { line } else { Line { moves, ..line } }
    }

    /// `None` if every move ignores a threat.
    fn best_at_a_glance(&mut self, setup: &Setup) -> Option<Line> {
        self.survey(setup, &Limits::new().depth(2), &Survey::best(1), &mut ()).pop()
    }

    /// Where nothing helps, people block the threat all the same, or play as near to it as they may.
    fn token_defence(&mut self, setup: &Setup) -> Option<Line> {
        let limits = Limits::new().nodes(NODES_A_MOVE);
        let threat = self.think(&setup.passed(), &limits, &mut ())?.first();
        let nearest = setup.legal_points().min_by_key(|&point| Point::distance(point, threat))?;
        Some(Line { moves: vec![nearest], ..self.think(setup, &limits, &mut ())? })
    }
}
