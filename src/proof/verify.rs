//! Checks a proof against every legal reply.

use std::fmt;

use arrayvec::ArrayVec;

use super::referee::Referee;
use super::{Plan, PlanId, Plans, Step, Tree};
use crate::board::{Color, Content, Direction, Point, PointSet};
use crate::game::IllegalMove;
use crate::hash::HashMap;
use crate::notation::spaced;
use crate::rules::Setup;

/// The most fours played in checking one run against one reply. Only in caro, where a four may have
/// several blocks, can they outnumber the run's moves.
const MAX_FOURS: usize = 20_000;
/// Plans from this size up are remembered, as many orders of the loser's fours lead to one position.
const WORTH_REMEMBERING: u64 = 24;
const MAX_REMEMBERED: usize = 400_000;
/// The most moves of the winner that are checked. Parts let a small file stand for far more.
const MAX_STEPS: usize = 100_000_000;

/// The first place at which a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Hole {
    /// The moves of both sides that lead there.
    pub line: Vec<Point>,
    pub flaw: Flaw,
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line[..] {
            [] => write!(f, "at the start, {}", self.flaw),
            line => write!(f, "after {}, {}", spaced(line), self.flaw),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("{0} cannot play {1}: {2}")]
    Illegal(Color, Point, IllegalMove),
    #[error("{0} makes five at {1}")]
    Loses(Color, Point),
    #[error("the game is drawn before a five is made")]
    Drawn,
    #[error("the proof has no answer: the reply is not listed, and there is no `otherwise`")]
    Unanswered,
    #[error("`otherwise` has played {0}, which is not a four")]
    NotAFour(Point),
    #[error("`otherwise` goes on with {0}, which is not the five that is there to make")]
    NotAFive(Point),
    #[error("`otherwise` has run out without a five")]
    RunEnds,
    #[error("`otherwise` branches into more than {MAX_FOURS} fours, which is past the limit")]
    TooManyBlocks,
    #[error("more than {MAX_STEPS} moves have been checked, which is past the limit")]
    TooManySteps,
}

#[cfg(test)]
pub fn verify(setup: &Setup, proof: &Tree) -> Result<(), Hole> {
    verify_unless(setup, proof, &mut || false).expect("the check is never told to stop")
}

/// Whether `proof` wins whatever the opponent plays, or `None` if `give_up` says to stop first.
pub fn verify_unless(
    setup: &Setup,
    proof: &Tree,
    give_up: &mut dyn FnMut() -> bool,
) -> Option<Result<(), Hole>> {
    let (mut referee, winner) = (Referee::new(setup), setup.to_move);
    let mut possible_fours = PointSet::default();
    for point in setup.board.size().points() {
        if setup.board.get(point) == Content::Stone(!winner) {
            referee.mark_possible_fours(point, !winner, &mut possible_fours);
        }
    }
    let (plans, sound) = (&proof.plans, HashMap::default());
    let empty = setup.board.empty_points().collect();
    let mut checker = Checker { plans, winner, empty, sound, steps: 0, give_up, gave_up: false };
    let result = checker.step(&mut referee, proof.first, &possible_fours);
    (!checker.gave_up).then_some(result)
}

fn hole(referee: &Referee, flaw: Flaw) -> Hole {
    Hole { line: referee.moves().map(|(point, _)| point).collect(), flaw }
}

fn check_move(referee: &Referee, point: Point, color: Color) -> Result<(), Hole> {
    referee.check(point, color).map_err(|cause| match cause {
        IllegalMove::GameOver => hole(referee, Flaw::Drawn),
        _ => hole(referee, Flaw::Illegal(color, point, cause)),
    })
}

/// Fails unless the game goes on, and `loser`, who is to move, cannot end it.
fn check_no_escape(referee: &Referee, loser: Color) -> Result<(), Hole> {
    if referee.room == 0 {
        return Err(hole(referee, Flaw::Drawn));
    }
    referee.fives(loser).next().map_or(Ok(()), |five| Err(hole(referee, Flaw::Loses(loser, five))))
}

struct Checker<'a> {
    plans: &'a Plans,
    winner: Color,
    /// The points that were empty at the start.
    empty: PointSet,
    /// Plans that have passed, each with the stones placed before it, sorted.
    sound: HashMap<(PlanId, Vec<(Point, bool)>), ()>,
    steps: usize,
    give_up: &'a mut dyn FnMut() -> bool,
    gave_up: bool,
}

impl Checker<'_> {
    /// `possible_fours` holds every point on which the loser makes a four, and some others.
    fn step(
        &mut self,
        referee: &mut Referee,
        step: Step,
        possible_fours: &PointSet,
    ) -> Result<(), Hole> {
        if referee.room > 0 && referee.makes_five(step.point, self.winner) {
            return Ok(());
        }
        check_move(referee, step.point, self.winner)?;
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(hole(referee, Flaw::TooManySteps));
        }
        referee.after(step.point, self.winner, |referee| {
            let plan = self.plans.get(step.plan);
            if plan.size < WORTH_REMEMBERING {
                return self.plan(referee, plan, possible_fours);
            }
            let mut stones: Vec<_> = referee.moves().map(|(p, c)| (p, c == self.winner)).collect();
            stones.sort_unstable();
            let key = (step.plan, stones);
            self.gave_up = self.gave_up || (self.give_up)();
            if !self.gave_up && !self.sound.contains_key(&key) {
                self.plan(referee, plan, possible_fours)?;
                if self.sound.len() == MAX_REMEMBERED {
                    self.sound.clear();
                }
                self.sound.insert(key, ());
            }
            Ok(())
        })
    }

    fn plan(
        &mut self,
        referee: &mut Referee,
        plan: Plan,
        possible_fours: &PointSet,
    ) -> Result<(), Hole> {
        let loser = !self.winner;
        check_no_escape(referee, loser)?;
        let mut unlisted = self.doubtful_replies(referee, plan.otherwise, possible_fours);
        plan.replies.iter().for_each(|&(reply, _)| unlisted.remove(reply));
        for reply in unlisted.iter() {
            if referee.board.is_empty(reply) {
                let result = referee.after(reply, loser, |referee| match plan.otherwise {
                    [] => Err(hole(referee, Flaw::Unanswered)),
                    run => Run::new(self.winner, None).play(referee, run),
                });
                // Fouls and mirrors are slow to judge, and need judging only if they would help.
                if result.is_err()
                    && referee.foul(reply, loser).is_none()
                    && referee.board.images(reply).iter().all(|it| plan.answer(it).is_none())
                {
                    return result;
                }
            }
        }
        for &(reply, answer) in plan.replies {
            match referee.check(reply, loser) {
                // An answer to a foul is needless, but no hole.
                Err(IllegalMove::Forbidden(_)) => continue,
                Err(cause) => return Err(hole(referee, Flaw::Illegal(loser, reply, cause))),
                Ok(()) => {}
            }
            let mut possible_fours = *possible_fours;
            referee.mark_possible_fours(reply, loser, &mut possible_fours);
            referee.after(reply, loser, |referee| self.step(referee, answer, &possible_fours))?;
        }
        Ok(())
    }

    /// The replies against which `run` has to be played out. It is first played as if the loser had
    /// passed. A stone that touches nothing in that game would leave it the same, move for move.
    fn doubtful_replies(
        &self,
        referee: &mut Referee,
        run: &[Point],
        possible_fours: &PointSet,
    ) -> PointSet {
        // A five comes before any four of the loser's counts.
        let is_five = run.first().is_some_and(|&point| referee.makes_five(point, self.winner));
        let mut doubts = if is_five { PointSet::default() } else { *possible_fours };
        referee.room -= 1;
        let wins =
            !run.is_empty() && Run::new(self.winner, Some(&mut doubts)).play(referee, run).is_ok();
        referee.room += 1;
        if wins { doubts & self.empty } else { self.empty }
    }
}

/// Plays out an `otherwise`.
struct Run<'a> {
    winner: Color,
    fours: usize,
    /// Collects the points on which an earlier stone of the loser's could change the result.
    doubts: Option<&'a mut PointSet>,
}

impl<'a> Run<'a> {
    fn new(winner: Color, doubts: Option<&'a mut PointSet>) -> Self {
        Self { winner, fours: 0, doubts }
    }

    fn play(&mut self, referee: &mut Referee, run: &[Point]) -> Result<(), Hole> {
        let (&point, rest) = run.split_first().ok_or_else(|| hole(referee, Flaw::RunEnds))?;
        if referee.room > 0 && referee.makes_five(point, self.winner) {
            self.doubt_five(referee, point);
            return Ok(());
        }
        check_move(referee, point, self.winner)?;
        self.doubt_four(referee, point);
        self.fours += 1;
        if self.fours > MAX_FOURS {
            return Err(hole(referee, Flaw::TooManyBlocks));
        }
        referee.after(point, self.winner, |referee| self.block(referee, point, rest))
    }

    /// The loser answers what should be a four, in every way that stops it.
    fn block(&mut self, referee: &mut Referee, four: Point, rest: &[Point]) -> Result<(), Hole> {
        let (winner, loser) = (self.winner, !self.winner);
        check_no_escape(referee, loser)?;
        let five =
            referee.fives(winner).next().ok_or_else(|| hole(referee, Flaw::NotAFour(four)))?;
        if referee.room < 2 {
            return Err(hole(referee, Flaw::Drawn));
        }
        referee.fives(winner).for_each(|five| self.doubt_five(referee, five));
        let mut blocks = possible_blocks(referee, five);
        blocks.retain(|&mut it| referee.after(it, loser, |it| it.fives(winner).next().is_none()));
        if blocks.is_empty() {
            // If the loser takes the five that is named, the winner makes another.
            return match rest.first() {
                Some(&last) if !referee.makes_five(last, winner) => {
                    Err(hole(referee, Flaw::NotAFive(last)))
                }
                _ => Ok(()),
            };
        }
        for block in blocks {
            if referee.foul(block, loser).is_some() {
                self.doubt_change(referee, block, loser);
                continue;
            }
            if let Some(doubts) = &mut self.doubts {
                doubts.insert(block);
                referee.mark_possible_fours(block, loser, doubts);
            }
            referee.after(block, loser, |referee| self.play(referee, rest))?;
        }
        Ok(())
    }

    /// An enemy stone spoils a five by taking its point. In caro, one further off may close an end,
    /// or give it a block at the other.
    fn doubt_five(&mut self, referee: &Referee, five: Point) {
        let Some(doubts) = &mut self.doubts else { return };
        doubts.extend(possible_blocks(referee, five));
    }

    /// An enemy stone spoils a four by taking its point, or by turning it into a foul. That takes
    /// two threes beside the four, which a stone anywhere might make real.
    fn doubt_four(&mut self, referee: &Referee, four: Point) {
        let Some(doubts) = &mut self.doubts else { return };
        doubts.insert(four);
        let is_busy =
            |&line: &Direction| referee.crowded_span(four, self.winner, line, 2).is_some();
        if referee.rule.restricts(self.winner)
            && Direction::ALL.into_iter().filter(is_busy).count() >= 3
        {
            self.doubt_change(referee, four, self.winner);
        }
    }

    /// Marks the points on which a stone of the loser's changes whether `color` may play `point`.
    fn doubt_change(&mut self, referee: &Referee, point: Point, color: Color) {
        let Some(doubts) = &mut self.doubts else { return };
        let is_foul = referee.foul(point, color).is_some();
        let mut board = referee.board.clone();
        for other in referee.board.empty_points().filter(|&other| other != point) {
            board.set(other, Content::Stone(!self.winner));
            if referee.rule.foul(&board, point, color).is_some() != is_foul {
                doubts.insert(other);
            }
            board.set(other, Content::Empty);
        }
    }
}

/// The empty points on which a stone might stop a five on `five`.
fn possible_blocks(referee: &Referee, five: Point) -> ArrayVec<Point, 9> {
    let mut blocks = ArrayVec::from_iter([five]);
    if referee.rule.has_caps() {
        for (line, sign) in Direction::ALL.into_iter().flat_map(|line| [(line, -1), (line, 1)]) {
            // A run ends at the first point past its stones.
            let mut ray = (1..).map(|steps| five.step(line, sign * steps));
            let end = ray.find(|&point| !matches!(referee.board.get(point), Content::Stone(_)));
            blocks.extend(end.filter(|&end| referee.board.is_empty(end)));
        }
    }
    blocks
}
