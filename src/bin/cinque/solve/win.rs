//! The win of the side to move.

use std::time::Instant;

use anyhow::{Context, Result};
use cinque::native::Output;
use cinque::notation::words::{counted, side};
use cinque::{Position, Proof, Reach, Solution, Solver};

use super::{Finding, manner, until};

pub fn find(
    game: &Position,
    reach: Reach,
    deadline: Instant,
    json: Option<Output>,
) -> Result<Finding> {
    let (first, mut details) = (game.to_move(), Vec::new());
    let kind = |reach| if reach == Reach::Quiet { "of any kind" } else { manner(reach) };
    let mut solver = Solver::new(game, reach, Solver::USUAL_BYTES)?;
    let solution = solver.run(&until(deadline));
    let words = match &solution {
        Solution::Win(proof, reach) => {
            details.push(check(proof, deadline)?);
            format!("{} wins {}, from {}", side(first), manner(*reach), proof.main_line()[0])
        }
        Solution::NoWin => format!("{} has no win {}", side(first), kind(reach)),
        _ => {
            if let Some(ruled_out) = solver.ruled_out() {
                details.push(format!("{} has no win {}.", side(first), kind(ruled_out)));
            }
            let limit = match solver.is_finished() {
                true => "within the solver's limits",
                false => "in the time given",
            };
            format!("no win {} was found {limit}", kind(reach))
        }
    };
    if let Some(json) = json {
        json.stream(|output| Ok(solution.write_json(game, output)?))?;
    }
    let line = solution.proof().map(Proof::main_line).unwrap_or_default();
    Ok(Finding { headline: format!("{}: {words}", solution.name()), first, line, details })
}

/// Runs the verifier in the time that is left, and says so.
fn check(proof: &Proof, deadline: Instant) -> Result<String> {
    let is_checked = proof.verify_unless(|| Instant::now() >= deadline);
    let checked = match is_checked.context("this is a bug: the proof found has a hole")? {
        true => "has been checked against every legal reply",
        false => "no time was left to check it",
    };
    Ok(format!("The proof has {}, and {checked}. --json prints it.", counted(proof.size(), "move")))
}
