//! The door to the prover.

use std::io::{self, Write};

use serde::Serialize;

use super::{Resources, thread_pool};
use crate::board::Point;
use crate::error::Error;
use crate::game::Position;
use crate::proof::{self, Answer, Proof};
use crate::prover::{self, Fate, Reach, Team, Terms, Verdict};
use crate::search::Limits;

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution {
    /// The side to move wins. The proof is of this kind, though a narrower one may exist.
    Win(Proof, Reach),
    /// It has no win of the kind that was asked for.
    NoWin,
    /// The limits, or the solver's memory, ran out first.
    Unknown,
}

impl Solution {
    fn new(position: &Position, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win(tree, reach) => Self::Win(Proof::new(position.clone(), tree), reach),
            Verdict::None(_) => Self::NoWin,
            Verdict::Unknown => Self::Unknown,
        }
    }

    fn answer(&self) -> Answer {
        match self {
            Self::Win(..) => Answer::Win,
            Self::NoWin => Answer::None,
            Self::Unknown => Answer::Unknown,
        }
    }

    /// The proof of a win.
    pub fn proof(&self) -> Option<&Proof> {
        if let Self::Win(proof, _) = self { Some(proof) } else { None }
    }

    /// `win`, `none` or `unknown`.
    pub fn name(&self) -> String {
        self.answer().to_string()
    }

    /// Writes this solution of `position` as `cinque solve --json` does, with the fields of `more`.
    pub fn write_json(
        &self,
        position: &Position,
        more: &impl Serialize,
        output: impl Write,
    ) -> io::Result<()> {
        proof::write(position, self.answer(), self.proof().map(Proof::tree), more, output)
    }
}

/// Looks for a forced win for the side to move, of the kind `reach` or a narrower one. Fails if
/// the game is over.
///
/// ```
/// use cinque::{Limits, Position, Reach, Rule, Solution, solve};
///
/// // Black can make two open threes at once, but has no four.
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 a1 i8 a15 j9 o1 j10 o15")?;
/// let limits = Limits::new().nodes(1_000_000);
/// assert!(matches!(solve(&position, Reach::Fours, &limits)?, Solution::NoWin));
///
/// let Solution::Win(proof, Reach::Threats) = solve(&position, Reach::Threats, &limits)? else {
///     panic!("black wins by threats");
/// };
/// proof.verify()?;
/// position.play(proof.main_line()[0])?;
/// # Ok::<(), cinque::Error>(())
/// ```
pub fn solve(position: &Position, reach: Reach, limits: &Limits) -> Result<Solution, Error> {
    Ok(Solver::new(position, reach, Solver::USUAL_BYTES)?.run(limits))
}

/// As [`solve`], but within a given memory, and in as many slices as the caller likes.
///
/// ```
/// use cinque::{Limits, Position, Reach, Rule, Solver};
///
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 a1 i9 o1 j8 a15")?;
/// let mut solver = Solver::new(&position, Reach::Quiet, 16 << 20)?;
/// let solution = loop {
///     let solution = solver.run(&Limits::new().nodes(100));
///     if solver.is_finished() {
///         break solution;
///     }
/// };
/// solution.proof().unwrap().verify()?;
///
/// // Black needs more than three moves.
/// solver.set_most_plies(5);
/// assert!(matches!(solver.run(&Limits::new()), cinque::Solution::NoWin));
/// # Ok::<(), cinque::Error>(())
/// ```
pub struct Solver {
    position: Position,
    prover: Team,
    terms: Terms,
}

impl Solver {
    /// The most memory that [`solve`] and [`defend`] take.
    pub const USUAL_BYTES: usize = 512 << 20;

    /// A solver that grows to about `bytes` at most. Fails if the game is over.
    pub fn new(position: &Position, reach: Reach, bytes: usize) -> Result<Self, Error> {
        Self::with_resources(position, reach, Resources { table_bytes: bytes, threads: 1 })
    }

    /// The same on several threads, which share out the memory and the first moves.
    pub fn with_resources(
        position: &Position,
        reach: Reach,
        resources: Resources,
    ) -> Result<Self, Error> {
        let pool = (resources.threads > 1).then(|| thread_pool(resources.threads)).flatten();
        let prover = Team::new(&position.playable()?, reach, resources.table_bytes, pool);
        Ok(Self { position: position.clone(), prover, terms: Terms::default() })
    }

    /// From now on, looks only for a win whose five comes within so many moves of both sides.
    pub fn set_most_plies(&mut self, plies: usize) {
        self.terms.plies = Some(plies);
        self.prover.set_terms(self.terms);
    }

    /// From now on, looks only for a win that begins elsewhere than on `point`.
    pub fn bar(&mut self, point: Point) {
        let all = || self.position.board().empty_points().collect();
        self.terms.firsts.get_or_insert_with(all).remove(point);
        self.prover.set_terms(self.terms);
    }

    /// From now on, looks only for a win that begins on `point`.
    pub fn require(&mut self, point: Point) {
        self.terms.firsts = Some([point].into_iter().collect());
        self.prover.set_terms(self.terms);
    }

    /// Replaces a win with shorter ones for as long as any are found, and from then on looks only
    /// for wins as short as the last. Returns its length in moves of both sides, and whether none is
    /// shorter. A limit on time is for all of that, and one on nodes for each search.
    pub fn shorten(&mut self, solution: &mut Solution, limits: &Limits) -> Option<(usize, bool)> {
        let (mut plies, limits) = (solution.proof()?.plies(), limits.started());
        plies = plies.min(self.terms.plies.unwrap_or(plies));
        let is_shortest = loop {
            self.set_most_plies(plies.saturating_sub(2));
            let shorter = self.run(&limits);
            let Some(proof) = shorter.proof() else { break matches!(shorter, Solution::NoWin) };
            (plies, *solution) = (proof.plies().min(plies - 2), shorter);
        };
        self.set_most_plies(plies);
        Some((plies, is_shortest))
    }

    /// Goes on from where the last call stopped, within new `limits`.
    pub fn run(&mut self, limits: &Limits) -> Solution {
        let verdict = self.prover.run(&watch(limits, &self.position));
        Solution::new(&self.position, verdict)
    }

    /// Whether another [`run`](Self::run) would learn nothing more.
    pub fn is_finished(&self) -> bool {
        self.prover.is_finished()
    }

    /// The widest kind of win that the side to move is known not to have.
    pub fn ruled_out(&self) -> Option<Reach> {
        self.prover.ruled_out()
    }

    /// The positions entered in all runs.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
    }
}

/// What [`defend`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defences {
    /// The opponent's win, if it were to move.
    pub threat: Solution,
    /// Every legal move, if there is a threat.
    pub fates: Vec<(Point, Fate)>,
}

/// Finds what the opponent threatens, and then tries every move against wins of the kind `reach`.
/// Fails if the game is over.
///
/// ```
/// use cinque::{Fate, Limits, Position, Reach, Rule, defend};
///
/// let mut position = Position::new(Rule::Freestyle, 15)?;
/// position.play_list("h8 g8 i8 a1 j8 a15 k8")?;
/// let defences = defend(&position, Reach::Fours, &Limits::new())?;
/// let saving = defences.fates.iter().filter(|(_, fate)| *fate == Fate::Survives);
/// assert_eq!(saving.map(|(point, _)| point.to_string()).collect::<Vec<_>>(), ["l8"]);
/// # Ok::<(), cinque::Error>(())
/// ```
pub fn defend(position: &Position, reach: Reach, limits: &Limits) -> Result<Defences, Error> {
    let (setup, give_up) = (position.playable()?, &mut watch(limits, position));
    let (threat, fates) = prover::defend(&setup, reach, Solver::USUAL_BYTES, give_up);
    let mut passed = Position::set_up(setup.rule, setup.board, !setup.to_move);
    passed.set_stone_limit(setup.stone_limit);
    Ok(Defences { threat: Solution::new(&passed, threat), fates })
}

/// Starts the time, and tells from the nodes used whether to give up.
fn watch(limits: &Limits, position: &Position) -> impl Fn(u64) -> bool + use<> {
    let (limits, deadline) = (limits.started(), limits.deadline(position.size().area()));
    move |nodes| limits.are_reached(nodes, deadline)
}
