//! Puzzles: forced wins for people to find, each with a checked proof and a guess at its difficulty.
//!
//! ```
//! use cinque::puzzle::Puzzle;
//! use cinque::{Engine, Position, Reach, Rule};
//!
//! // Black can make two open threes at once.
//! let mut position = Position::new(Rule::Freestyle, 15)?;
//! position.play_list("h8 a1 i8 a15 j9 o1 j10 o15")?;
//! let puzzle = Puzzle::of(&position, &mut Engine::new()).unwrap();
//! assert_eq!((puzzle.moves(), puzzle.kind()), (3, Reach::Threats));
//! # Ok::<(), cinque::Error>(())
//! ```

mod difficulty;
mod json;
mod mining;

pub use mining::SelfPlay;

use crate::engine::{Engine, Limits, MEGABYTE, Solution, Solver};
use crate::game::Position;
use crate::notation::json::SetUp;
use crate::proof::Proof;
use crate::prover::Reach;
use crate::review::Review;

/// For finding a win that a review has seen, and again for each step of shortening it.
const PROVING_NODES: u64 = 1_000_000;
const SOLVER_BYTES: usize = 64 * MEGABYTE;

/// A position in which the side to move has a forced win.
#[derive(Clone, Debug)]
pub struct Puzzle {
    proof: Proof,
    kind: Reach,
    moves: usize,
    difficulty: u32,
    /// Where the position comes from, in words, if that is known.
    pub source: Option<String>,
}

impl Puzzle {
    /// The shortest win that is found in `position`, if any is.
    pub fn of(position: &Position, engine: &mut Engine) -> Option<Self> {
        let limits = Limits::new().nodes(PROVING_NODES);
        let win_by = |reach| {
            let mut solver = Solver::new(position, reach, SOLVER_BYTES).ok()?;
            let solution = solver.run(&limits);
            Self::shortest(solver, solution, &limits, engine)
        };
        [Reach::Threats, Reach::Quiet].into_iter().find_map(win_by)
    }

    /// The wins that were missed in a game, each with the index of the move that missed it.
    pub fn missed_in(review: &Review, engine: &mut Engine) -> Vec<(usize, Self)> {
        let puzzle = |index: usize| Some((index, Self::of(&review.moves[index].before, engine)?));
        review.missed_wins().filter_map(puzzle).collect()
    }

    fn shortest(
        mut solver: Solver,
        mut solution: Solution,
        limits: &Limits,
        engine: &mut Engine,
    ) -> Option<Self> {
        let (plies, _) = solver.shorten(&mut solution, limits)?;
        let Solution::Win(proof, kind) = solution else { return None };
        proof.verify().expect("the solver's proofs hold");
        let moves = plies.div_ceil(2);
        let difficulty = difficulty::estimate(&proof, kind, moves, engine);
        Some(Self { proof, kind, moves, difficulty, source: None })
    }

    /// The position, and how it is won.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// The kind of win that the proof is of.
    pub fn kind(&self) -> Reach {
        self.kind
    }

    /// The winner's moves against the longest defence, with the five. A shorter win may exist.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The engine's estimate of how hard it is, on a scale like Elo's. No person's results are in it.
    pub fn difficulty(&self) -> u32 {
        self.difficulty
    }

    /// A name that depends only on the rule, the stones and the side to move.
    pub fn id(&self) -> String {
        let position = self.proof.position();
        let stones = serde_json::to_string(&SetUp::of(position)).expect("a set-up is plain data");
        let text = format!("{} {} {stones}", position.rule(), position.size());
        format!("{:08x}", crc32fast::hash(text.as_bytes()))
    }
}
