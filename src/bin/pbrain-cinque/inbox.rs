//! The commands that have been read and not yet carried out, and which of them cut a search short.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::command::Command;
use super::parser::read_commands;
use super::settings::Info;

/// What comes this soon after a move request was written with it, as part of a script, and is no
/// reaction to the search.
const SCRIPT_WINDOW: Duration = Duration::from_millis(50);
/// Beyond this many commands, the writer waits for us.
const CAPACITY: usize = 1024;

pub struct Arrival {
    pub command: Command,
    pub time: Instant,
    /// It came within the [`SCRIPT_WINDOW`] of the latest move request.
    is_scripted: bool,
}

/// What the waiting commands ask of the search in progress.
#[derive(Clone, Copy, Default)]
pub struct Interruption {
    pub move_at: Option<Instant>,
    pub exit: bool,
    /// The manager has turned to another position, some time after it asked for this search.
    pub has_moved_on: bool,
    /// How many waiting commands this takes into account.
    seen: usize,
}

/// Adds up the time spent waiting for input. Only that time can make a line late: our own delays,
/// on a busy machine or behind a full inbox, are not the writer's.
struct Timed<'a, R> {
    input: R,
    waited: &'a Cell<Duration>,
}

impl<R: Read> Read for Timed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = Instant::now();
        let result = self.input.read(buffer);
        self.waited.set(self.waited.get() + start.elapsed());
        result
    }
}

#[derive(Default)]
pub struct Inbox {
    queue: Mutex<VecDeque<Arrival>>,
    changed: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Arrival>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(
        &self,
        condition: impl FnMut(&mut VecDeque<Arrival>) -> bool,
    ) -> MutexGuard<'_, VecDeque<Arrival>> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads `input` to its end.
    pub fn fill_from(&self, input: impl Read) {
        let waited = Cell::default();
        let mut window_end = None;
        read_commands(BufReader::new(Timed { input, waited: &waited }), |command| {
            let is_scripted = window_end.is_some_and(|end| waited.get() <= end);
            if command.asks_for_move() {
                window_end = Some(waited.get() + SCRIPT_WINDOW);
            }
            let arrival = Arrival { command, time: Instant::now(), is_scripted };
            self.wait_while(|queue| queue.len() >= CAPACITY).push_back(arrival);
            self.changed.notify_all();
        });
    }

    /// Waits for the next command.
    pub fn next(&self) -> Arrival {
        let mut queue = self.wait_while(|queue| queue.is_empty());
        self.changed.notify_all();
        queue.pop_front().expect("the queue is not empty")
    }

    pub fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }

    /// Waits for a command, and returns true if none has come in this `time`.
    pub fn stays_empty_for(&self, time: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), time, |queue| queue.is_empty());
        waited.unwrap_or_else(PoisonError::into_inner).0.is_empty()
    }

    /// Brings `interruption` up to date for a search that began at `start`. The commands stay in
    /// the queue, so a late `YXSTOP` also hurries every request that is waiting before it.
    pub fn review(&self, start: Instant, empty_points: usize, interruption: &mut Interruption) {
        let queue = self.lock();
        if queue.len() == interruption.seen {
            return;
        }
        let next_request = queue.iter().position(|arrival| arrival.command.asks_for_move());
        let move_at = queue.iter().enumerate().filter_map(|(index, arrival)| {
            let (from, clock) = match arrival.command {
                Command::Stop => {
                    let is_for_later = next_request.is_some_and(|next| next < index)
                        && queue.range(..=index).all(|earlier| earlier.is_scripted);
                    return (!is_for_later).then_some(start);
                }
                _ if arrival.is_scripted && next_request.is_some() => return None,
                Command::Info(info @ Info::TimeoutTurn(_)) => (start, info.clock()),
                Command::Info(info @ Info::TimeLeft(_)) => (arrival.time, info.clock()),
                _ => return None,
            };
            // The script's next request, which this setting would be for, may still be on its way.
            let earliest = if arrival.is_scripted { start + SCRIPT_WINDOW } else { start };
            Some(from.checked_add(clock.deadline(empty_points)?)?.max(earliest))
        });
        *interruption = Interruption {
            move_at: move_at.min(),
            exit: queue
                .back()
                .is_some_and(|last| last.command == Command::End && !last.is_scripted),
            has_moved_on: (queue.iter()).any(|arrival| {
                matches!(arrival.command, Command::Start { .. }) && !arrival.is_scripted
            }),
            seen: queue.len(),
        };
    }
}
