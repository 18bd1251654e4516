//! The win of the side to move.

use anyhow::{Context, Result};

use super::{Finding, manner};
use crate::cli::analyze::Output;
use crate::cli::verify::moves;
use crate::play::words::side;
use crate::proof::{Answer, Document, Proof, verify_unless};
use crate::prover::{Reach, Verdict, solve_in_part};
use crate::rules::{Game, Setup};

pub fn find(
    game: &Game,
    reach: Reach,
    is_late: &mut dyn FnMut() -> bool,
    json: Option<Output>,
) -> Result<Finding> {
    let (setup, first) = (Setup::from(game), game.to_move());
    let (mut details, mut proof) = (Vec::new(), None);
    let kind = |reach| if reach == Reach::Quiet { "of any kind" } else { manner(reach) };
    let (result, words) = match solve_in_part(&setup, reach, &mut |_| is_late()) {
        Verdict::Win(found, reach) => {
            details.push(check(&setup, &found, is_late)?);
            let words =
                format!("{} wins {}, from {}", side(first), manner(reach), found.main_line()[0]);
            proof = Some(found);
            (Answer::Win, words)
        }
        Verdict::None(ruled_out) if ruled_out == reach => {
            (Answer::None, format!("{} has no win {}", side(first), kind(reach)))
        }
        verdict => {
            if let Verdict::None(ruled_out) = verdict {
                details.push(format!("{} has no win {}.", side(first), kind(ruled_out)));
            }
            let limit = if is_late() { "in the time given" } else { "within the solver's limits" };
            (Answer::Unknown, format!("no win {} was found {limit}", kind(reach)))
        }
    };
    let line = proof.as_ref().map(Proof::main_line).unwrap_or_default();
    if let Some(json) = json {
        json.stream(|output| Document { game: game.clone(), result, proof }.write(output))?;
    }
    Ok(Finding { headline: format!("{result}: {words}"), first, line, details })
}

/// Runs the verifier in the time that is left, and says so.
fn check(setup: &Setup, proof: &Proof, is_late: &mut dyn FnMut() -> bool) -> Result<String> {
    let verdict = verify_unless(setup, proof, is_late).transpose();
    let checked = match verdict.context("this is a bug: the proof found has a hole")? {
        Some(()) => "has been checked against every legal reply",
        None => "no time was left to check it",
    };
    Ok(format!("The proof has {}, and {checked}. --json prints it.", moves(proof)))
}
