//! Drives someone else's Gomocup brain as a child process, trusting it in nothing.
//!
//! But for opening rules, only the protocol's mandatory commands are sent. In particular there is no
//! `ABOUT`, which some brains never answer.

mod clock;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;
mod fault;
mod pipes;
mod process;
mod program;
mod reply;
mod terms;
mod transcript;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use cinque::notation::step_list;
use cinque::{Choice, IllegalMove, OpeningRule, Point, Position, Step};

pub use clock::{Clock, Grace};
pub use fault::{Explanation, Fault};
pub use program::{Program, head_of};
pub use reply::{Evaluation, Reply, Thought, is_chatter};
pub use terms::{LineEnd, Manager, Terms};
pub use transcript::{Stream, Transcript};

use fault::{Refusal, quotable};
use process::{Patience, Process};

/// What `INFO time_left` says when there is no match clock.
const UNLIMITED_MILLISECONDS: u128 = i32::MAX as u128;
/// An error may be a stray line about something else, so the reply gets this long to follow it.
const AFTER_COMPLAINT: Duration = Duration::from_secs(1);

/// A brain's turn. Its stones are on the board, but may be illegal.
pub struct Answer {
    pub steps: Vec<Step>,
    pub time: Duration,
    pub thought: Thought,
}

/// A brain in one game. Dropping it ends its process and every process that that one started.
pub struct Brain {
    program: Program,
    terms: Terms,
    process: Process,
    transcript: Transcript,
    /// The moves that the process knows of, once it has made one.
    known: Vec<Point>,
    clock: Clock,
}

impl Brain {
    /// Runs the program and tells it the terms. Raising `stop` ends the wait.
    pub fn start(
        program: &Program,
        terms: Terms,
        transcript: &Transcript,
        stop: &AtomicBool,
    ) -> Result<Self, Fault> {
        let mut command = program.command();
        for name in terms.hidden_variables {
            command.env_remove(name);
        }
        let process =
            Process::spawn(command, terms.line_end, transcript.clone()).map_err(Fault::Launch)?;
        let (program, transcript, clock) =
            (program.clone(), transcript.clone(), Clock::new(&terms));
        Self { program, terms, process, transcript, known: Vec::new(), clock }.start_again(stop)
    }

    /// Starts another game in the same process. Not every brain takes a second `START`.
    pub fn start_again(mut self, stop: &AtomicBool) -> Result<Self, Fault> {
        let mut patience = Patience::new(self.terms.start_time, None, stop);
        self.process.ask(self.terms.start_line());
        while self.terms.manager != Manager::Judge {
            match self.process.next_reply(&mut patience, "OK")?.0 {
                Reply::Ok => {
                    self.transcript.mark_answered();
                    break;
                }
                Reply::Error(_) => patience.shorten_to(AFTER_COMPLAINT),
                _ => {}
            }
        }
        self.process.tell(self.terms.info_lines());
        Ok(Self { known: Vec::new(), clock: Clock::new(&self.terms), ..self })
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Ends the game, and returns whether `END` was enough to make the brain exit.
    pub fn obeys_end(mut self) -> bool {
        self.process.obeys_end()
    }

    /// Asks for a move in any position, or for the turn of an opening that is due. After a fault the
    /// brain is of no further use.
    pub fn answer(&mut self, game: &Position, stop: &AtomicBool) -> Result<Answer, Fault> {
        let is_first = self.known.is_empty();
        let answer = match game.opening_turn().and(game.opening_rule()) {
            Some(OpeningRule::Swap2) => self.swap2(game, stop),
            Some(rule) => self.open(rule, game, stop),
            None => self.think(game, stop),
        };
        if is_first && !matches!(answer, Err(Fault::Stopped)) {
            self.check_rule_is_accepted(answer.is_ok())?;
        }
        answer.inspect(|_| self.transcript.mark_answered())
    }

    /// A brain that refuses the rule may well play on, under another.
    fn check_rule_is_accepted(&self, has_answered: bool) -> Result<(), Fault> {
        let rule = self.terms.rule.to_string();
        let is_refusal = |line: &&str| {
            let line = line.to_lowercase();
            // Some brains echo every `INFO` line as an error, and play all the same.
            let is_echo = line.contains("info") && (has_answered || line.contains("unknown"));
            line.starts_with("error") && !is_echo && (line.contains("rule") || line.contains(&rule))
        };
        match self.transcript.exchange().complaints().find(is_refusal) {
            Some(line) => Err(Fault::Refused { what: Refusal::Rule, quote: quotable(line) }),
            None => Ok(()),
        }
    }

    fn think(&mut self, game: &Position, stop: &AtomicBool) -> Result<Answer, Fault> {
        let moves = game.moves();
        let last =
            moves.split_last().filter(|(_, earlier)| game.is_plain() && *earlier == self.known);
        let is_first = self.known.is_empty() || last.is_none();
        if is_first {
            self.forget_game(stop)?;
        }
        let request = match last {
            _ if is_first && self.terms.manager == Manager::Judge => whole_position(game),
            Some((point, _)) => format!("TURN {},{}\n", point.column(), point.row()),
            None if moves.is_empty() && game.is_plain() => "BEGIN\n".to_owned(),
            None => whole_position(game),
        };
        let mut patience = self.request(&request, is_first, stop);
        let mut suggested = None;
        let (place, thought) = loop {
            match self.process.next_reply(&mut patience, "move")? {
                (Reply::Move(x, y), thought) => break ((x, y), suggested.unwrap_or(thought)),
                (Reply::Suggestion(x, y), thought) => {
                    suggested = Some(thought);
                    self.process.ask(format!("PLAY {x},{y}\n"));
                }
                _ => {}
            }
        };
        self.clock.judge(patience.elapsed(), is_first)?;
        let point = self.on_board(place)?;
        self.known = [moves, vec![point]].concat();
        Ok(Answer { steps: vec![Step::Stone(point)], time: patience.elapsed(), thought })
    }

    /// The steps are legal, and all the brain's own to take.
    fn open(
        &mut self,
        rule: OpeningRule,
        game: &Position,
        stop: &AtomicBool,
    ) -> Result<Answer, Fault> {
        self.forget_game(stop)?;
        let request = format!("OPENING {rule} {}", step_list(game.steps()));
        let mut patience = self.request(&format!("{}\n", request.trim_end()), true, stop);
        let (steps, thought) = loop {
            match self.process.next_reply(&mut patience, "turn of the opening")? {
                (Reply::Steps(steps), thought) => break (steps, thought),
                (Reply::Error(_), _) => patience.shorten_to(AFTER_COMPLAINT),
                _ => {}
            }
        };
        self.clock.judge(patience.elapsed(), true)?;
        let mut after = game.clone();
        for &step in &steps {
            let is_own = after.is_openers_turn() == game.is_openers_turn() && step != Step::Pass;
            let taken = if is_own { after.take(step) } else { Err(IllegalMove::NotOffered) };
            taken.map_err(|cause| Fault::Illegal(step, cause))?;
        }
        Ok(Answer { steps, time: patience.elapsed(), thought })
    }

    /// The reply is one that the turn offers.
    fn swap2(&mut self, game: &Position, stop: &AtomicBool) -> Result<Answer, Fault> {
        self.forget_game(stop)?;
        let rows: String =
            game.moves().iter().map(|at| format!("{},{}\n", at.column(), at.row())).collect();
        let mut patience = self.request(&format!("SWAP2BOARD\n{rows}DONE\n"), true, stop);
        let is_refusal = |text: &str| {
            ["UNKNOWN", "SWAP", "SUPPORT"].iter().any(|word| text.to_uppercase().contains(word))
        };
        let (points, thought) = loop {
            match self.process.next_reply(&mut patience, "turn of Swap2")? {
                (Reply::Swap, thought) => break (Vec::new(), thought),
                (Reply::Move(x, y), thought) => break (vec![(x, y)], thought),
                (Reply::Stones(points), thought) => break (points, thought),
                (Reply::Error(text), _) if is_refusal(&text) => {
                    patience.shorten_to(AFTER_COMPLAINT)
                }
                _ => {}
            }
        };
        self.clock.judge(patience.elapsed(), true)?;
        let points: Vec<_> =
            points.iter().map(|&at| self.on_board(at)).collect::<Result<_, _>>()?;
        let (choice, reply) = match points.len() {
            0 => (Some(Choice::Black), "SWAP".to_owned()),
            count => {
                ([Choice::White, Choice::Add].get(count - 1).copied(), format!("{count} stone(s)"))
            }
        };
        let is_offered = game.opening_turn().is_some_and(|turn| match choice {
            Some(choice) => turn.allows(choice),
            None => turn.stones_left == points.len(),
        });
        if !is_offered {
            return Err(Fault::NotOffered { reply, stones: game.move_count() });
        }
        let steps = choice.map(Step::Choice).into_iter().chain(points.into_iter().map(Step::Stone));
        Ok(Answer { steps: steps.collect(), time: patience.elapsed(), thought })
    }

    /// `TAKEBACK` and `RESTART` are optional, and a second `BOARD` confuses some brains.
    fn forget_game(&mut self, stop: &AtomicBool) -> Result<(), Fault> {
        if !std::mem::take(&mut self.known).is_empty() {
            let fresh = Self::start(&self.program, self.terms.clone(), &self.transcript, stop)?;
            self.process = fresh.process;
        }
        Ok(())
    }

    /// Sends the clock and a `request`, and returns how long the reply may take.
    fn request<'a>(&self, request: &str, is_first: bool, stop: &'a AtomicBool) -> Patience<'a> {
        let left = self.clock.left().map_or(UNLIMITED_MILLISECONDS, |time| time.as_millis());
        let patience = Patience::new(self.clock.limit(is_first), self.terms.memory, stop);
        self.process.ask(format!("INFO time_left {left}\n{request}"));
        patience
    }

    fn on_board(&self, (x, y): (i64, i64)) -> Result<Point, Fault> {
        self.terms.size.point(x, y).ok_or(Fault::OffBoard(x, y))
    }
}

fn whole_position(game: &Position) -> String {
    let start = game.start();
    let set_up = game.size().points().filter(|&point| start.stone(point).is_some());
    let stone = |point: Point| {
        let owner = if game.stone(point) == Some(game.to_move()) { 1 } else { 2 };
        format!("{},{},{owner}\n", point.column(), point.row())
    };
    format!("BOARD\n{}DONE\n", set_up.chain(game.moves()).map(stone).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use cinque::notation::parse_game;
    use cinque::{Rule, Size};

    #[test]
    fn a_position_marks_the_movers_stones_as_its_own() {
        let game = |moves| parse_game(Rule::Freestyle, Size::USUAL, moves).unwrap();
        let position = |moves| whole_position(&game(moves)).replace('\n', "/");
        assert_eq!(position(""), "BOARD/DONE/");
        assert_eq!(position("a1b3"), "BOARD/0,0,1/1,2,2/DONE/");
        assert_eq!(position("a1b3c1"), "BOARD/0,0,2/1,2,1/2,0,2/DONE/");
    }
}
