//! Playing below full strength, with the mistakes that people make.
//!
//! A weak level plays some moves at a glance: it picks among the few that look most natural, reads
//! nothing ahead, and may overlook an open three. It searches the rest, but only briefly.

mod skill;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::str::FromStr;

use rand::prelude::*;

pub use skill::Skill;

use super::{Engine, Limits, Line, Monitor, Score};
use crate::board::{Point, PointSet};
use crate::error::{Error, ErrorKind};
use crate::eval::feature::Stance;
use crate::eval::{Linear, POLICY_BIT};
use crate::game::{Position, Step};
use crate::position::{FastPosition, Threats, Variant, with_variant};
use crate::rules::Setup;
use crate::threats::{Pressure, replies};

/// How many of the most natural moves a glance takes in.
const MOVES_IN_A_GLANCE: usize = 5;
/// A turn of an opening rule below full strength. Even a weak level offers a fair opening.
const OPENING_NODES: u64 = 400_000;

/// How well the engine plays, from 1 to 10.
///
/// ```
/// use cinque::{Engine, Level, Limits, Position, Rule};
///
/// // Even a beginner blocks a four.
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 g8 i8 a1 j8 a15 k8")?;
/// let line = Engine::new().play_at("1".parse()?, &position, &Limits::new(), &mut ())?;
/// assert_eq!(line.first().to_string(), "l8");
/// # Ok::<(), cinque::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// A fair game for a newcomer.
    pub const USUAL: Self = Self(3);
    /// Full strength.
    pub const FULL: Self = Self(Skill::OF_LEVELS.len() as u8 + 1);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::FULL.0).contains(&number).then_some(Self(number))
    }

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::FULL.0).map(Self)
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let level = text.trim().parse().ok().and_then(Self::new);
        level.ok_or_else(|| {
            ErrorKind::Unreadable.because(format!("a level is a number from 1 to {}", Self::FULL.0))
        })
    }
}

impl Engine {
    /// The move that `level` plays. Below full strength a search has a size of its own, so it is
    /// the same on every machine unless the `limits` end it sooner. A move that is played at a
    /// glance has depth 0. Fails if the game is over.
    pub fn play_at(
        &mut self,
        level: Level,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Line, Error> {
        position.playable()?;
        if let Some(point) = self.book_move(position) {
            return Ok(Line::unsearched(point, Score::DRAW));
        }
        match Skill::OF_LEVELS.get(usize::from(level.0) - 1) {
            Some(&skill) => self.play_with(Skill(skill), position, limits, monitor),
            None => self.search_with(position, limits, monitor),
        }
    }

    /// The steps of `level`'s whole turn: a stone, or what an opening rule asks for, or a pass if
    /// every point is forbidden. Fails if the game is over.
    pub fn take_turn(
        &mut self,
        level: Level,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Step>, Error> {
        let is_full = level == Level::FULL;
        let opening = if is_full { limits.clone() } else { limits.within(OPENING_NODES) };
        if let Some((mut steps, _)) = self.open(position, &opening, monitor) {
            // A move after the end of the opening is made at the level's own strength.
            let mut game = position.clone();
            steps.retain(|&it| is_full || game.opening_turn().is_some() && game.take(it).is_ok());
            return Ok(steps);
        }
        if position.playable().is_err() && position.check(Step::Pass).is_ok() {
            return Ok(vec![Step::Pass]);
        }
        Ok(vec![Step::Stone(self.play_at(level, position, limits, monitor)?.first())])
    }

    pub(crate) fn play_with(
        &mut self,
        skill: Skill,
        position: &Position,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Line, Error> {
        let (setup, habits) = (&position.playable()?, skill.habits());
        if self.rng.random_bool(habits.glances) {
            let careless = self.rng.random_bool(habits.oversights);
            let glance = with_variant!(setup.rule, V => self.glance::<V>(setup, careless));
            if let Some(point) = glance {
                return Ok(Line::unsearched(point, Score::DRAW));
            }
        }
        // The size varies, so that no one line of play beats a level every time.
        let nodes = (habits.nodes * self.rng.random_range(0.75..1.25)) as u64;
        Ok(self.think(setup, &limits.within(nodes), monitor).expect("a move is legal"))
    }

    /// A legal move that looks natural, if there is one.
    fn glance<V: Variant>(&mut self, setup: &Setup, careless: bool) -> Option<Point> {
        let mut position = FastPosition::<V>::new(setup, self.kernels);
        let (mut points, stance) = self.points_in_sight(&mut position, careless);
        points.retain(|&point| !position.is_foul(point, setup.to_move));
        let linear = Linear::new(self.network.weights(setup.rule), &position);
        let policy = linear.policy(&position, stance);
        points.sort_by_key(|&point| Reverse(policy(point)));
        points.truncate(MOVES_IN_A_GLANCE);
        let best = policy(*points.first()?);
        let likelihood =
            |&point: &Point| (f64::from(policy(point) - best) / f64::from(POLICY_BIT)).exp2();
        points.choose_weighted(&mut self.rng, likelihood).ok().copied()
    }

    /// Even a beginner makes a five, blocks a four and turns an open three into an open four. But
    /// a glance never sees a win by fours coming.
    fn points_in_sight<V: Variant>(
        &mut self,
        position: &mut FastPosition<V>,
        careless: bool,
    ) -> (Vec<Point>, Stance) {
        let us = position.to_move();
        let list = |points: PointSet| points.iter().collect();
        let fives = position.points_with(us, Threats::FIVE);
        if !fives.is_empty() {
            return (list(fives), Stance::Free);
        }
        let open_fours = position.points_with(us, Threats::OPEN_FOUR);
        let replies = replies(position, &mut self.vcf);
        match replies.pressure {
            Pressure::Four => (list(replies.points), Stance::FacingThree),
            _ if !open_fours.is_empty() => (list(open_fours), Stance::Free),
            Pressure::Three if careless => {
                (list(position.candidates() - replies.points), Stance::Free)
            }
            Pressure::Three => (list(replies.points), Stance::FacingThree),
            Pressure::Vcf | Pressure::None => (list(position.candidates()), Stance::Free),
        }
    }
}
