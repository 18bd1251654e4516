//! Short trials of one engine, outside any game.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use cinque::Position;

use super::played::Complaint;
use super::{Entrant, Event};
use crate::opponent::{Brain, Fault, Grace, LineEnd, Terms, Transcript};

const MOVE_TIME: Duration = Duration::from_millis(200);
const GRACE: Duration = Duration::from_secs(1);
/// An engine that has failed once is given less time to start.
const SECOND_START_TIME: Duration = Duration::from_secs(5);

type Trial = Result<(), (Box<Fault>, Complaint)>;

/// Starts the engine, and has it move in `game` if there is one.
fn run(entrant: &Entrant, terms: Terms, game: Option<Position>, stop: &AtomicBool) -> Trial {
    let terms =
        Terms { move_time: terms.move_time.min(MOVE_TIME), grace: Grace::EachMove(GRACE), ..terms };
    let transcript = Transcript::default();
    let complain = |fault| {
        let complaint = Complaint::new(&entrant.name, &fault, &transcript);
        (Box::new(fault), complaint)
    };
    let mut brain = Brain::start(&entrant.program(), terms, &transcript, stop).map_err(complain)?;
    let Some(mut game) = game else { return Ok(()) };
    for step in brain.answer(&game, stop).map_err(complain)?.steps {
        game.take(step).map_err(|cause| complain(Fault::Illegal(step, cause)))?;
    }
    Ok(())
}

/// The event's first opening, or a stand-in if that is yet to be made.
fn first_position(event: &Event) -> Option<Position> {
    event.opening_at(0).or_else(|_| event.replay("c3d3")).ok()
}

pub fn first_move(event: &Event, entrant: &Entrant) -> Result<(), Complaint> {
    let trial = run(entrant, event.terms(entrant), first_position(event), &AtomicBool::new(false));
    trial.map_err(|(_, complaint)| complaint)
}

/// Returns the line end with which the engine answers `START`.
pub fn start(event: &Event, entrant: &Entrant) -> Result<LineEnd, Complaint> {
    let (terms, stop) = (event.terms(entrant), AtomicBool::new(false));
    let other = with_other_line_end(&terms);
    match run(entrant, terms, None, &stop) {
        Ok(()) => Ok(entrant.line_end),
        Err((fault, _)) if fault.may_be_line_end() && run(entrant, other, None, &stop).is_ok() => {
            Ok(entrant.line_end.other())
        }
        Err((_, complaint)) => Err(complaint),
    }
}

/// The line end for an engine that has lost a game before its first move. It is the other one only
/// if that works and this one fails again, so that a mere accident still costs its game.
pub fn line_end(event: &Event, entrant: &Entrant, stop: &AtomicBool) -> LineEnd {
    let moves = |terms| run(entrant, terms, first_position(event), stop).is_ok();
    let (terms, began) = (event.terms(entrant), Instant::now());
    let is_other = moves(with_other_line_end(&terms))
        && !moves(Terms { start_time: terms.start_time.min(GRACE + 3 * began.elapsed()), ..terms });
    if is_other { entrant.line_end.other() } else { entrant.line_end }
}

fn with_other_line_end(terms: &Terms) -> Terms {
    let start_time = terms.start_time.min(SECOND_START_TIME);
    Terms { line_end: terms.line_end.other(), start_time, ..terms.clone() }
}
