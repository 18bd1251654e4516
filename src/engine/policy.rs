//! What the engine thinks of each move before it searches.

use super::Engine;
use crate::board::{Point, PointSet};
use crate::error::Error;
use crate::eval::feature::Stance;
use crate::eval::{Evaluator, POLICY_BIT, Picker};
use crate::game::Position;
use crate::position::{FastPosition, Threats, Variant, with_variant};
use crate::rules::Setup;
use crate::threats::replies;

impl Engine {
    /// The policy's probability for each move, likeliest first. A legal move is left out if it
    /// ignores a threat that can be met, or passes over a five. Fails if the game is over.
    ///
    /// ```
    /// use cinque::{Engine, Position, Rule};
    ///
    /// let mut position = Position::new(Rule::Freestyle, 15)?;
    /// position.play_list("h8 g8 i8 a1 j8 a15 k8")?;
    /// assert_eq!(Engine::new().policy(&position)?, [("l8".parse()?, 1.0)]);
    /// # Ok::<(), cinque::Error>(())
    /// ```
    pub fn policy(&mut self, position: &Position) -> Result<Vec<(Point, f64)>, Error> {
        let setup = position.playable()?;
        let mut odds = with_variant!(setup.rule, V => self.odds::<V>(&setup));
        let total: f64 = odds.iter().map(|entry| entry.1).sum();
        odds.iter_mut().for_each(|entry| entry.1 /= total);
        Ok(odds)
    }

    fn odds<V: Variant>(&mut self, setup: &Setup) -> Vec<(Point, f64)> {
        let mut position = FastPosition::<V>::new(setup, self.kernels);
        let fives = position.points_with(setup.to_move, Threats::FIVE);
        if !fives.is_empty() {
            return fives.iter().map(|five| (five, 1.0)).collect();
        }
        let legal: PointSet = setup.legal_points().collect();
        let replies = replies(&mut position, &mut self.vcf);
        let defences = replies.others_lose_in.map(|_| replies.points & legal);
        let points = defences.filter(|points| !points.is_empty()).unwrap_or(legal);
        let stance = Stance::new(&position, replies.pressure);
        let (mut picker, mut evaluator) =
            (Picker::new(self.kernels), Evaluator::new(&self.network, &position));
        evaluator.rank(&mut picker, &position, (&points, stance), |_| 0);
        evaluator.refine(&mut picker, &position, stance);
        picker.finish(&[0; Point::COUNT], [None; 2]);
        let odds =
            |(point, surprise)| (point, (-f64::from(surprise) / f64::from(POLICY_BIT)).exp2());
        std::iter::from_fn(|| picker.next()).map(odds).collect()
    }
}
