//! The win of the side to move.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cinque::native::Output;
use cinque::notation::spaced;
use cinque::notation::words::{counted, side};
use cinque::{Point, PointSet, Position, Proof, Reach, Resources, Solution, Solver};
use serde::Serialize;

use super::{Finding, manner, until};

/// The verifier has this long, even if the search has used all the time.
const LEAST_CHECK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Request {
    pub reach: Reach,
    pub deadline: Instant,
    pub threads: usize,
    pub shortest: bool,
    pub all: bool,
}

/// What `--shortest` and `--all` add to the JSON.
#[derive(Default, Serialize)]
struct More {
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<Shortest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<All>,
}

#[derive(Clone, Copy, Serialize)]
struct Shortest {
    plies: usize,
    proved: bool,
}

#[derive(Serialize)]
struct All {
    moves: Vec<String>,
    complete: bool,
}

pub fn find(game: &Position, request: Request, json: Option<Output>) -> Result<Finding> {
    let Request { reach, deadline, threads, .. } = request;
    let resources = Resources { table_bytes: Solver::USUAL_BYTES, threads };
    let mut solver = Solver::with_resources(game, reach, resources)?;
    let mut solution = solver.run(&until(deadline));
    let (first, mut details, mut more) = (game.to_move(), Vec::new(), More::default());
    if request.shortest {
        // `--all` needs its share of the time.
        let left = deadline.saturating_duration_since(Instant::now());
        let deadline = if request.all { deadline - left / 2 } else { deadline };
        let shortest = solver.shorten(&mut solution, &until(deadline));
        more.shortest = shortest.map(|(plies, proved)| Shortest { plies, proved });
        details.extend(more.shortest.map(|shortest| shortest.words(reach)));
    }
    let words = match &solution {
        Solution::Win(proof, found) => {
            if request.all {
                let (moves, complete) = all_wins(&mut solver, proof, deadline);
                details.push(format!("Winning first moves: {}", spaced(&moves)));
                details.push(others(solver.ruled_out(), reach, request.shortest));
                more.all =
                    Some(All { moves: moves.iter().map(Point::to_string).collect(), complete });
            }
            details.push(check(proof, deadline.max(Instant::now() + LEAST_CHECK))?);
            format!("{} wins {}, from {}", side(first), manner(*found), proof.main_line()[0])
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
        json.stream(|output| Ok(solution.write_json(game, &more, output)?))?;
    }
    let line = solution.proof().map(Proof::main_line).unwrap_or_default();
    Ok(Finding { headline: format!("{}: {words}", solution.name()), first, line, details })
}

fn kind(reach: Reach) -> &'static str {
    if reach == Reach::Quiet { "of any kind" } else { manner(reach) }
}

impl Shortest {
    fn words(self, reach: Reach) -> String {
        let (moves, kind) = (counted(self.plies.div_ceil(2), "move"), kind(reach));
        match self.proved {
            true => format!("It takes {moves}, and no win {kind} is shorter (proved)."),
            false => format!("It takes at most {moves}. A shorter win {kind} may exist."),
        }
    }
}

/// The winning first moves, beginning with that of `proof`, and whether no other wins.
fn all_wins(solver: &mut Solver, proof: &Proof, deadline: Instant) -> (Vec<Point>, bool) {
    let (board, mut found) = (proof.position().board(), PointSet::default());
    let mut first = proof.main_line()[0];
    loop {
        found |= board.images(first);
        board.images(first).iter().for_each(|point| solver.bar(point));
        match solver.run(&until(deadline)) {
            Solution::Win(proof, _) => first = proof.main_line()[0],
            last => return (found.iter().collect(), matches!(last, Solution::NoWin)),
        }
    }
}

/// What is known of the first moves that were not found to win.
fn others(ruled_out: Option<Reach>, reach: Reach, as_soon: bool) -> String {
    let none = |reach| {
        let soon = if as_soon { " as soon" } else { "" };
        format!("No other move starts a win {}{soon} (proved).", kind(reach))
    };
    match ruled_out {
        Some(ruled_out) if ruled_out == reach => none(reach),
        Some(narrower) => format!("{} Others may win in other ways.", none(narrower)),
        None => "Other moves may win too.".to_owned(),
    }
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
