//! What `INFO` sets, and the limits and resources that follow from it.

use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use cinque::{Clock, Level, Limits, Resources, Rule, Size};

use super::command::{quote, split_word};
use super::supply::Demand;
use super::voice::Voice;

const MEGABYTE: usize = 1 << 20;
/// The time for a move when nothing at all limits it.
const DEFAULT_TURN: Duration = Duration::from_secs(2);
/// The `time_left` that means no limit.
const UNLIMITED: i64 = i32::MAX as i64;
/// The rule bit for a continuous game, which changes nothing but that dead stones appear.
const CONTINUOUS: i64 = 2;
/// What the process needs beside the table and the search threads.
const BASE_BYTES: usize = 12 * MEGABYTE;
pub const MAX_TABLE_BYTES: u64 = 64 << 30;
/// The turn clock that Yixin-Board sends when its user sets no limit on time.
const YIXIN_UNLIMITED: Duration = Duration::from_secs(2000);
/// Piskvork and Gomocup's judge draw a game of renju when so few points are empty.
const EMPTY_AT_DRAW: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Info {
    TimeoutTurn(Duration),
    TimeoutMatch(Option<Duration>),
    TimeLeft(Option<Duration>),
    TimeIncrement(Duration),
    GameType,
    MaxMoves(Option<usize>),
    MaxMemory(Option<usize>),
    HashSize(Option<usize>),
    Rule(i64),
    Threads(usize),
    MaxDepth(Option<usize>),
    MaxNodes(Option<u64>),
    Level(Level),
    Pondering(bool),
    Detail { marks: bool, variations: bool },
}

impl Info {
    /// Reads what follows `INFO`. `None` is a key that has no effect on this brain.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let (key, value) = split_word(text);
        let key = key.to_ascii_lowercase();
        let number = value.parse::<i64>().ok();
        let amount = number.and_then(|number| u64::try_from(number).ok());
        let limit =
            |amount: u64| (amount > 0).then(|| usize::try_from(amount).unwrap_or(usize::MAX));
        let millis = Duration::from_millis;
        let (info, expected) = match key.as_str() {
            "timeout_turn" => (amount.map(|ms| Self::TimeoutTurn(millis(ms))), "milliseconds"),
            "timeout_match" => {
                (amount.map(|ms| Self::TimeoutMatch((ms > 0).then(|| millis(ms)))), "milliseconds")
            }
            "time_left" => {
                let left = |ms: i64| (ms < UNLIMITED).then(|| millis(ms.max(0) as u64));
                (number.map(|ms| Self::TimeLeft(left(ms))), "milliseconds")
            }
            "time_increment" => (amount.map(|ms| Self::TimeIncrement(millis(ms))), "milliseconds"),
            "max_moves" => (number.map(|n| Self::MaxMoves(limit(n.max(0) as u64))), "a number"),
            "max_memory" => (amount.map(|bytes| Self::MaxMemory(limit(bytes))), "bytes"),
            "hash_size" => {
                let bytes =
                    amount.map(|kib| kib.saturating_mul(1024)).filter(|&b| b <= MAX_TABLE_BYTES);
                (bytes.map(|bytes| Self::HashSize(limit(bytes))), "KiB, at most 67108864")
            }
            "rule" => (
                number
                    .filter(|bits| Rule::from_number(bits & !CONTINUOUS).is_some())
                    .map(Self::Rule),
                "0, 1, 4, 8 or 9, with 2 added for a continuous game",
            ),
            "thread_num" => {
                let threads = amount.filter(|&count| count <= Resources::MAX_THREADS as u64);
                (threads.map(|count| Self::Threads(count.max(1) as usize)), "1 to 256")
            }
            "max_depth" => (number.map(|n| Self::MaxDepth(limit(n.max(0) as u64))), "a number"),
            "max_node" => (number.map(|n| Self::MaxNodes((n > 0).then_some(n as u64))), "a number"),
            "level" => (value.parse().ok().map(Self::Level), "1 to 10"),
            "pondering" => (amount.filter(|&n| n <= 1).map(|n| Self::Pondering(n == 1)), "0 or 1"),
            "show_detail" => {
                let detail =
                    |bits| Self::Detail { marks: bits & 1 != 0, variations: bits & 2 != 0 };
                (amount.filter(|&bits| bits <= 3).map(detail), "0 to 3")
            }
            "game_type" => (number.map(|_| Self::GameType), "a number"),
            _ => return None,
        };
        Some(
            info.ok_or_else(|| {
                format!("INFO {key} takes {expected}, so {} is ignored", quote(value))
            }),
        )
    }

    /// The clock that this setting alone would make.
    pub fn clock(self) -> Clock {
        match self {
            Self::TimeoutTurn(turn) => Clock { turn: Some(turn), ..Clock::default() },
            Self::TimeLeft(left) => Clock { left, ..Clock::default() },
            _ => Clock::default(),
        }
    }
}

/// Settings last from game to game.
#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    game: Option<Duration>,
    /// The `time_left` sent since our last move; the inner `None` is no limit.
    told_left: Option<Option<Duration>>,
    /// Our own account of it, for when the manager sends none.
    counted_left: Option<Option<Duration>>,
    increment: Duration,
    /// Of the managers in use, only those that draw renju early send `game_type`.
    has_game_type: bool,
    /// The stones at which a game is drawn, if we were told; the inner `None` is a full board.
    max_moves: Option<Option<usize>>,
    max_memory: Option<usize>,
    hash_size: Option<usize>,
    /// The largest table that a clock has called for. It never shrinks, because a table forgets its
    /// entries when its size changes.
    table_for_clock: usize,
    rule_bits: i64,
    threads: usize,
    depth: Option<usize>,
    nodes: Option<u64>,
    /// A command of Yixin-Board's has been seen, and to it rule 2 is renju.
    pub is_yixin: bool,
    /// The original Yixin-Board gives `max_node` in thousands.
    pub counts_thousands: bool,
    /// `None` is full strength.
    pub level: Option<Level>,
    ponders: bool,
    pub voice: Voice,
}

impl Settings {
    pub fn apply(&mut self, info: Info) {
        match info {
            Info::TimeoutTurn(turn) => self.turn = Some(turn),
            Info::TimeoutMatch(game) => {
                if std::mem::replace(&mut self.game, game) != game {
                    self.counted_left = None;
                }
            }
            Info::TimeLeft(left) => self.told_left = Some(left),
            Info::TimeIncrement(increment) => self.increment = increment,
            Info::GameType => self.has_game_type = true,
            Info::MaxMoves(stones) => self.max_moves = Some(stones),
            Info::MaxMemory(bytes) => self.max_memory = bytes,
            Info::HashSize(bytes) => self.hash_size = bytes,
            Info::Rule(bits) => self.rule_bits = bits,
            Info::Threads(threads) => {
                // More threads than processors would starve the one that watches the clock.
                self.threads = threads.min(available_parallelism().map_or(threads, usize::from));
            }
            Info::MaxDepth(depth) => self.depth = depth,
            Info::MaxNodes(nodes) => self.nodes = nodes,
            Info::Level(level) => self.level = Some(level).filter(|&level| level != Level::FULL),
            Info::Pondering(ponders) => self.ponders = ponders,
            Info::Detail { marks, variations } => {
                self.voice = Voice { marks, variations, ..self.voice };
            }
        }
    }

    /// A level would outplay itself with what pondering leaves in the table.
    pub fn allows_pondering(&self) -> bool {
        self.ponders && self.level.is_none()
    }

    pub fn new_game(&mut self) {
        self.counted_left = None;
    }

    pub fn rule(&self) -> Rule {
        if self.is_yixin && self.rule_bits == CONTINUOUS {
            return Rule::Renju;
        }
        Rule::from_number(self.rule_bits & !CONTINUOUS).unwrap_or(Rule::Freestyle)
    }

    /// The number of stones at which the manager draws the game, if not on a full board. To assume
    /// one where it plays on would lose games, as the last stones would block nothing.
    pub fn stone_limit(&self, size: Size) -> Option<usize> {
        let is_drawn_early = self.has_game_type && self.rule() == Rule::Renju;
        self.max_moves.unwrap_or(is_drawn_early.then(|| size.area() - EMPTY_AT_DRAW))
    }

    fn time_left(&self) -> Option<Duration> {
        self.told_left.or(self.counted_left).unwrap_or(self.game)
    }

    /// Takes a move's time off the game's clock, and adds the increment.
    pub fn spend(&mut self, time: Duration) {
        let after = |left: Duration| left.saturating_sub(time).saturating_add(self.increment);
        self.counted_left = Some(self.time_left().map(after));
        self.told_left = None;
    }

    pub fn clock(&self) -> Clock {
        let left = self.time_left();
        let is_unbounded = left.is_none() && self.depth.is_none() && self.nodes.is_none();
        let turn = self.turn.or(is_unbounded.then_some(DEFAULT_TURN));
        Clock { turn, left, increment: self.increment }
    }

    pub fn limits(&self, start: Instant) -> Limits {
        let is_endless = self.voice.is_yixin_board && self.turn == Some(YIXIN_UNLIMITED);
        let clock = if is_endless { Clock::default() } else { self.clock() };
        let limits =
            Limits::new().since(start).clock(clock).depth(self.depth.unwrap_or(usize::MAX));
        match self.nodes {
            Some(thousands) if self.counts_thousands => {
                limits.nodes(thousands.saturating_mul(1000))
            }
            Some(nodes) => limits.nodes(nodes),
            None => limits,
        }
    }

    /// A search that is bounded by nodes or depth is meant to give the same move every time.
    pub fn is_repeatable(&self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }

    /// The threads and table for the next move. A table much larger than a move can fill only
    /// costs cache misses, so its size follows the clock unless `hash_size` sets it.
    pub fn demand(&mut self) -> Demand {
        let memory = self.max_memory.unwrap_or(usize::MAX).saturating_sub(BASE_BYTES);
        let wanted = if self.level.is_some() { 1 } else { self.threads };
        let threads = wanted.min(memory / 2 / Resources::THREAD_BYTES).max(1);
        let seconds = self.clock().deadline(0).map_or(4.0, |deadline| deadline.as_secs_f64());
        let megabytes = (8.0 * seconds * threads as f64).clamp(16.0, 256.0 * threads.min(4) as f64);
        let for_clock = (megabytes as usize).next_power_of_two() * MEGABYTE;
        self.table_for_clock = self.table_for_clock.max(for_clock);
        let room = memory.saturating_sub(threads * Resources::THREAD_BYTES);
        let most_table_bytes = Resources::table_within(room).max(MEGABYTE);
        let table_bytes = self.hash_size.unwrap_or(self.table_for_clock).min(most_table_bytes);
        Demand { resources: Resources { table_bytes, threads }, most_table_bytes }
    }
}
