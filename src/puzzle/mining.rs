//! Graded puzzles from the engine's games against itself.

use std::ops::RangeInclusive;

use rand::prelude::*;

use super::{Puzzle, SOLVER_BYTES};
use crate::board::Size;
use crate::engine::{Engine, Level, Limits, Solver};
use crate::game::Position;
use crate::prover::Reach;
use crate::rules::Rule;

/// The lengths of win, in the winner's moves, of which a set has equally many.
const GRADES: [RangeInclusive<usize>; 6] = [2..=2, 3..=3, 4..=4, 5..=5, 6..=7, 8..=15];
/// These levels make the mistakes that people make, in positions that look like games.
const LEVELS: RangeInclusive<u8> = 4..=7;
/// So many first moves are played at the weakest level, for variety.
const LOOSE_MOVES: usize = 4;
/// The stones on a puzzle's board.
const STONES: RangeInclusive<usize> = 10..=70;
const FINDING_NODES: u64 = 5_000;
const WEIGHING_NODES: u64 = 30_000;
const SHORTENING_NODES: u64 = 40_000;
const MOST_WINNING_MOVES: usize = 3;
/// A move that is called wrong must be seen to give up the win, and not just be harder to prove.
const MOST_CHANCES_OTHERWISE: f64 = 0.8;
/// A larger proof has more branches than a person can read.
const LARGEST_PROOF: usize = 120;
/// After so many games without a puzzle, the grades that are still short are given up.
const PATIENCE: usize = 2_000;

/// Plays games, and yields at most one puzzle from each. The same arguments give the same puzzles.
pub struct SelfPlay {
    start: Position,
    engine: Engine,
    rng: StdRng,
    /// The puzzles that each grade still lacks.
    wanted: [usize; GRADES.len()],
    ids: Vec<String>,
}

impl SelfPlay {
    /// For `count` puzzles, spread evenly from wins in two to wins in eight and more. There may be
    /// fewer on a board that has no room for them.
    pub fn new(rule: Rule, size: Size, count: usize, seed: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_seed(seed);
        let wanted =
            std::array::from_fn(|grade| count.saturating_sub(grade).div_ceil(GRADES.len()));
        let (start, rng) = (Position::empty(rule, size), StdRng::seed_from_u64(seed));
        Self { start, engine, rng, wanted, ids: Vec::new() }
    }

    fn play_for_a_puzzle(&mut self) -> Option<Puzzle> {
        let (mut game, level) = (self.start.clone(), self.rng.random_range(LEVELS));
        while game.move_count() <= *STONES.end() {
            if let Some(puzzle) = STONES.contains(&game.move_count()).then(|| self.mine(&game))
                && puzzle.is_some()
            {
                return puzzle;
            }
            let level = Level::new(if game.move_count() < LOOSE_MOVES { 1 } else { level })?;
            let line = self.engine.play_at(level, &game, &Limits::new(), &mut ()).ok()?;
            game.play(line.first()).ok()?;
        }
        None
    }

    /// The puzzle in `position`, if it is a fair one of a grade that is wanted.
    fn mine(&mut self, position: &Position) -> Option<Puzzle> {
        let mut open = GRADES.iter().zip(self.wanted).filter(|it| it.1 > 0).map(|it| it.0);
        let (shortest, longest) = (*open.clone().next()?.start(), *open.next_back()?.end());
        let mut solver = Solver::new(position, Reach::Threats, SOLVER_BYTES).ok()?;
        solver.set_most_plies(2 * longest - 1);
        let solution = solver.run(&Limits::new().nodes(FINDING_NODES));
        if solution.proof()?.plies().div_ceil(2) < shortest || !self.is_sharp(position) {
            return None;
        }
        let limits = Limits::new().nodes(SHORTENING_NODES);
        let puzzle = Puzzle::shortest(solver, solution, &limits, &mut self.engine)?;
        let grade = GRADES.iter().position(|grade| grade.contains(&puzzle.moves))?;
        if puzzle.proof.size() > LARGEST_PROOF || self.ids.contains(&puzzle.id()) {
            return None;
        }
        self.wanted[grade] = self.wanted[grade].checked_sub(1)?;
        self.ids.push(puzzle.id());
        Some(puzzle)
    }

    /// Whether there is a choice of moves, few of them win, and the others clearly do not.
    fn is_sharp(&mut self, position: &Position) -> bool {
        let limits = Limits::new().nodes(WEIGHING_NODES);
        let lines = self.engine.analyze(position, MOST_WINNING_MOVES + 1, &limits, |_| ());
        let scores = Vec::from_iter(lines.unwrap_or_default().iter().map(|line| line.score()));
        let best_other = scores.iter().find(|score| !score.is_win());
        scores.first().is_some_and(|best| best.is_win())
            && best_other.is_some_and(|score| score.chances() <= MOST_CHANCES_OTHERWISE)
    }
}

impl Iterator for SelfPlay {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        let games = if self.wanted.iter().any(|&count| count > 0) { PATIENCE } else { 0 };
        (0..games).find_map(|_| self.play_for_a_puzzle())
    }
}
