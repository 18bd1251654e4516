//! Why a brain loses off the board, and what its author should look at.

use std::fmt;

use cinque::notation::words::printable;
use cinque::{IllegalMove, Step};
use serde::{Deserialize, Serialize};

use super::pipes::OUTPUT_LIMIT;
use super::reply::{Reply, is_chatter};
use super::transcript::{Exchange, Stream, Transcript};

/// An explanation quotes so many of the last lines sent, and received unless they are a traceback.
const QUOTED_LINES: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The caller's stop flag was raised.
    #[error("was stopped")]
    Stopped,
    /// The system could not run the program.
    #[error("could not be run: {0}")]
    Launch(std::io::Error),
    #[error("refused {what}: {quote}")]
    Refused { what: Refusal, quote: String },
    #[error("crashed: {0}")]
    Crashed(String),
    #[error("ran out of time: {0}")]
    Late(String),
    #[error("{0}")]
    Protocol(Lapse),
    #[error("flooded its output with over {} MiB in one move", OUTPUT_LIMIT >> 20)]
    Flood,
    #[error("exceeded its memory: it used {} MiB of {} MiB", .used >> 20, .limit >> 20)]
    Memory { used: u64, limit: u64 },
    #[error("played {0},{1}, which is off the board")]
    OffBoard(i64, i64),
    #[error("played {0}, but {1}")]
    Illegal(Step, IllegalMove),
    #[error("answered with {reply}, which Swap2 does not offer at {stones} stones")]
    NotOffered { reply: String, stones: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the board")]
    Board,
    #[error("the rule")]
    Rule,
    #[error("Swap2")]
    Swap2,
    #[error("the opening rule")]
    Opening,
    #[error("to move")]
    Move,
}

/// Why no answer reached us from a brain that was not too slow.
#[derive(Debug, thiserror::Error)]
pub enum Lapse {
    #[error("did not flush its output")]
    Unflushed,
    #[error("did not end its line")]
    Unended,
    #[error("replied \"{0}\", which is not a move")]
    Garbled(String),
    #[error("wrote its answer to standard error")]
    OnStandardError,
    #[error("did not understand {0}")]
    Ignored(String),
}

/// A fault, for the author of the brain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    pub sent: Vec<String>,
    /// Lines of standard error begin with `stderr: `.
    pub received: Vec<String>,
    pub cause: String,
}

impl Transcript {
    /// Call it before the brain is dropped, which sends it more.
    pub fn explain(&self, fault: &Fault) -> Explanation {
        let exchange = self.exchange();
        let mark = |stream| if stream == Stream::Errors { "stderr: " } else { "" };
        let received = exchange.received().map(|entry| [mark(entry.stream), &entry.text].concat());
        let kept = if matches!(fault, Fault::Crashed(_)) { usize::MAX } else { QUOTED_LINES };
        let mut received = last(received.collect(), kept);
        if matches!(fault, Fault::Protocol(Lapse::Unflushed)) {
            received.insert(0, "(nothing, until it was made to exit; and then)".to_owned());
        }
        Explanation {
            sent: last(exchange.sent.clone(), QUOTED_LINES),
            received,
            cause: fault.likely_cause(&exchange),
        }
    }
}

fn last(mut lines: Vec<String>, count: usize) -> Vec<String> {
    let left_out = lines.len().saturating_sub(count);
    lines.splice(..left_out, (left_out > 0).then(|| format!("({left_out} earlier lines)")));
    lines
}

impl Fault {
    fn likely_cause(&self, exchange: &Exchange) -> String {
        const BOARD: &str = "BOARD is followed by a line x,y,owner for each stone, and by DONE. \
            Place them all, and then answer once";
        const OPENING: &str = "an opening rule other than Swap2 needs the command OPENING, whose \
            answer is STEPS and the steps of one player's turn";
        let command = exchange.command();
        let cause = match self {
            Self::Stopped | Self::Launch(_) => "the fault may not be the brain's",
            Self::Refused { what: Refusal::Board, .. } => {
                "it does not play on a board of this size"
            }
            Self::Refused { what: Refusal::Rule, .. } => "it does not play under this rule",
            Self::Refused { what: Refusal::Swap2, .. } => "it does not know SWAP2BOARD",
            Self::Refused { what: Refusal::Opening, .. } => OPENING,
            Self::Refused { what: Refusal::Move, .. } => "its own words say what it cannot do",
            Self::Crashed(_) => {
                let advice = match exchange.lines_on(Stream::Errors).next() {
                    Some(_) => "Its standard error says why",
                    None => "A brain must read commands until END",
                };
                return format!("it ended before it had answered {command}. {advice}");
            }
            Self::Late(_) if command.ends_with("START") => {
                "it is slow to start, or is not reading its input. START must be answered with OK"
            }
            Self::Late(_) => {
                "it thinks too long, or is caught in a loop. INFO timeout_turn and INFO time_left \
                give its limits in milliseconds"
            }
            Self::Protocol(Lapse::Unflushed) => {
                "its answer came only as it exited. Flush after each line: print(..., flush=True) \
                in Python, fflush(stdout) in C"
            }
            Self::Protocol(Lapse::Unended) => "an answer counts only once its newline is written",
            Self::Protocol(Lapse::Garbled(_)) => {
                "a move is x,y and nothing else, with a comma and counted from 0, as in 7,7"
            }
            Self::Protocol(Lapse::OnStandardError) => "answers belong on standard output",
            Self::Protocol(Lapse::Ignored(_)) => match command {
                "BOARD" => BOARD,
                "BEGIN" => "BEGIN asks for the first move of a game, as x,y",
                "TURN" => "TURN x,y gives the opponent's move, and must be answered with one",
                "SWAP2BOARD" => "it does not know SWAP2BOARD",
                "OPENING" => OPENING,
                _ => return format!("{command} must be answered with OK"),
            },
            Self::Flood => "it prints in a loop",
            Self::Memory { .. } => "INFO max_memory gives its limit in bytes",
            Self::OffBoard(..) => "x and y count from 0, and are below the size that START gave",
            Self::Illegal(..) if command == "OPENING" => OPENING,
            Self::Illegal(Step::Stone(point), IllegalMove::Occupied) => {
                let place = format!("{},{}", point.column(), point.row());
                if exchange.board.contains(&format!("\n{place},")) {
                    return format!("BOARD was not understood, since it listed {place}. {BOARD}");
                }
                return format!(
                    "it lost track of the stone on {place}. Keep its own moves and each TURN x,y, \
                    where x is the column and y the row"
                );
            }
            Self::Illegal(_, IllegalMove::Forbidden(_)) => {
                "under renju, black may not make an overline, two fours or two open threes"
            }
            Self::Illegal(..) | Self::NotOffered { .. } => {
                "no stones are answered with three, three with SWAP, one or two, and five with \
                SWAP or one"
            }
        };
        cause.to_owned()
    }

    /// Whether a brain might come to this by expecting the other line end.
    pub fn may_be_line_end(&self) -> bool {
        matches!(
            self,
            Self::Refused { .. }
                | Self::Crashed(_)
                | Self::Late(_)
                | Self::Protocol(Lapse::Ignored(_))
                | Self::OffBoard(..)
                | Self::Illegal(_, IllegalMove::Occupied)
        )
    }
}

impl Exchange {
    /// The `ERROR` and `UNKNOWN` lines.
    pub(super) fn complaints(&self) -> impl DoubleEndedIterator<Item = &str> {
        let lines = self.lines_on(Stream::Output);
        lines.filter(|line| matches!(Reply::parse(line), Some(Reply::Error(_))))
    }

    /// What a brain that has read its request, and is waiting for the next, did wrong.
    pub(super) fn misunderstanding(&self) -> Fault {
        let command = self.command();
        let is_start = command.ends_with("START");
        let is_answer = |line| match Reply::parse(line) {
            Some(Reply::Ok) => is_start,
            reply => !is_start && matches!(reply, Some(Reply::Move(..))),
        };
        if let Some(line) = self.lines_on(Stream::Output).rfind(|line| resembles_move(line))
            && !is_start
        {
            return Fault::Protocol(Lapse::Garbled(quotable(line)));
        }
        if self.lines_on(Stream::Errors).any(is_answer) {
            return Fault::Protocol(Lapse::OnStandardError);
        }
        let is_unknown = |line: &str| line.to_uppercase().contains("UNKNOWN");
        let (what, quote) = match (command, self.complaints().next_back()) {
            (_, Some(quote)) if is_start => (Refusal::Board, quote),
            ("SWAP2BOARD", Some(quote)) => {
                (Refusal::Swap2, self.complaints().next().unwrap_or(quote))
            }
            ("OPENING", Some(quote)) => (Refusal::Opening, quote),
            (_, Some(quote)) if !is_unknown(quote) => (Refusal::Move, quote),
            _ => return Fault::Protocol(Lapse::Ignored(command.to_owned())),
        };
        Fault::Refused { what, quote: quotable(quote) }
    }
}

/// As `7 7`, `(7, 7)`, `7.0,7.0`, `move 7,7` and `h8` do.
fn resembles_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers = numbers.filter(|word| word.parse::<f64>().is_ok()).count();
    let is_named_point = line.to_lowercase().parse::<cinque::Point>().is_ok();
    let is_other = is_chatter(line) || Reply::parse(line).is_some();
    !is_other && (matches!(numbers, 2 | 3) && line.len() <= 40 || is_named_point)
}

/// A brain's line, made short and safe to show in a terminal.
pub(super) fn quotable(line: &str) -> String {
    printable(&line.trim().chars().take(200).collect::<String>())
}

impl Explanation {
    /// The likely cause alone.
    pub fn in_brief(&self) -> Self {
        Self { cause: self.cause.clone(), ..Self::default() }
    }
}

/// Indented lines, each with its line end.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nothing = ["(nothing)".to_owned()];
        let received = if self.received.is_empty() { &nothing[..] } else { &self.received };
        if !self.sent.is_empty() {
            for (label, lines) in [("Sent:", &self.sent[..]), ("Came back:", received)] {
                for (index, line) in lines.iter().enumerate() {
                    writeln!(f, "  {:14}{}", if index == 0 { label } else { "" }, printable(line))?;
                }
            }
        }
        match self.cause.as_str() {
            "" => Ok(()),
            cause => writeln!(f, "  Likely cause: {}.", printable(cause)),
        }
    }
}
