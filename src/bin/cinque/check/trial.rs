//! The start of one game between a brain and a partner who defends, but never wins.

use std::sync::atomic::AtomicBool;

use cinque::{Engine, IllegalMove, Limits, Point, Position, Step};

use crate::opponent::{
    Brain, Explanation, Fault, Manager, Program, Reply, Stream, Terms, Transcript, is_chatter,
};

const PARTNERS_NODES: u64 = 300;

pub struct Failure {
    /// What the brain did, to follow "It".
    pub summary: String,
    pub explanation: Explanation,
    /// `None` for what our own arena puts up with.
    pub fault: Option<Box<Fault>>,
}

impl Failure {
    pub fn may_be_line_end(&self) -> bool {
        self.fault.as_deref().is_some_and(Fault::may_be_line_end)
    }

    fn of_manners(summary: &str, sent: &str, received: Vec<String>, cause: &str) -> Self {
        let explanation =
            Explanation { sent: vec![sent.to_owned()], received, cause: cause.to_owned() };
        Self { summary: summary.to_owned(), explanation, fault: None }
    }
}

pub struct Trial<'a> {
    program: &'a Program,
    terms: &'a Terms,
    transcript: Transcript,
    moves: Vec<Point>,
}

impl<'a> Trial<'a> {
    pub fn new(program: &'a Program, terms: &'a Terms) -> Self {
        Self { program, terms, transcript: Transcript::default(), moves: Vec::new() }
    }

    /// Gives the brain up to so many `turns`, of which the first is now. Also returns its moves.
    pub fn play(mut self, game: Position, turns: usize) -> (Vec<Point>, Result<(), Failure>) {
        let outcome = self.play_out(game, turns).and_then(|brain| self.mind_manners(brain));
        (self.moves, outcome)
    }

    fn play_out(&mut self, mut game: Position, turns: usize) -> Result<Brain, Failure> {
        let (stop, transcript) = (AtomicBool::new(false), &self.transcript);
        let fail = |fault: Fault| Failure {
            summary: fault.to_string(),
            explanation: transcript.explain(&fault),
            fault: Some(Box::new(fault)),
        };
        let mut brain =
            Brain::start(self.program, self.terms.clone(), transcript, &stop).map_err(fail)?;
        let mut partner = Engine::new();
        for _ in 0..turns {
            for step in brain.answer(&game, &stop).map_err(fail)?.steps {
                match game.take(step) {
                    Ok(()) => self.moves.extend(step.point()),
                    // That loses a game as any blunder does, and is no fault of protocol.
                    Err(IllegalMove::Forbidden(_)) => return Ok(brain),
                    Err(cause) => return Err(fail(Fault::Illegal(step, cause))),
                }
            }
            let best = partner.search(&game, &Limits::new().nodes(PARTNERS_NODES));
            let mut points = best.map(|line| line.first()).into_iter().chain(game.legal_moves());
            if !points.any(|point| play_if_harmless(&mut game, point)) {
                break;
            }
        }
        Ok(brain)
    }

    /// Looks for what only the other managers mind.
    fn mind_manners(&self, brain: Brain) -> Result<(), Failure> {
        let manager = self.terms.manager;
        if manager == Manager::Arena {
            return Ok(());
        }
        let mut request = String::new();
        for entry in self.transcript.take_log() {
            let reply = Reply::parse(&entry.text).filter(|_| entry.stream == Stream::Output);
            let (summary, cause) = match (manager, entry.stream, reply) {
                (_, Stream::Input, _) => {
                    request = entry.text;
                    continue;
                }
                (Manager::Judge, _, Some(Reply::Suggestion(..))) => {
                    ("answered with SUGGEST", "the judge skips SUGGEST, and waits for a plain x,y")
                }
                (Manager::Judge, ..) | (_, _, Some(Reply::Move(..) | Reply::Suggestion(..))) => {
                    continue;
                }
                (_, _, Some(Reply::Ok)) if request.contains("START") => continue,
                _ if is_chatter(&entry.text) => continue,
                (_, Stream::Errors, _) => (
                    "wrote to standard error",
                    "Piskvork reads that as an answer. Begin such lines with MESSAGE or DEBUG",
                ),
                _ => (
                    "wrote a stray line",
                    "Piskvork reads every line as an answer, unless it begins with MESSAGE or DEBUG. \
                    INFO must never be answered",
                ),
            };
            return Err(Failure::of_manners(summary, &request, vec![entry.text], cause));
        }
        let cause = "END asks it to exit at once, and it is killed if it does not";
        let failure = Failure::of_manners("did not exit", "END", Vec::new(), cause);
        if brain.obeys_end() { Ok(()) } else { Err(failure) }
    }
}

/// Plays a stone if it is legal and does not end the game.
pub fn play_if_harmless(game: &mut Position, point: Point) -> bool {
    let is_played = game.take(Step::Stone(point)).is_ok();
    if is_played && game.outcome().is_some() {
        game.take_back();
        return false;
    }
    is_played
}
