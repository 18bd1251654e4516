//! Plays games one after another, and judges them.

use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use cinque::notation::move_list;
use cinque::{Color, IllegalMove, Outcome, Position, Step};

use super::Event;
use super::played::{Played, Reason, Winner};
use super::schedule::Fixture;
use crate::opponent::{Brain, Fault};

/// What ends a game before the board does.
enum Offence {
    Fault(Fault),
    Move(Step, IllegalMove),
}

/// An error names the offender by colour.
type Judged<T> = Result<T, (Color, Offence)>;

/// An engine at the board.
struct Seat {
    /// Its place in the event's list.
    engine: usize,
    brain: Brain,
    pause: Duration,
    ready_at: Instant,
}

impl Seat {
    fn ask<T>(
        &mut self,
        color: Color,
        ask: impl FnOnce(&mut Brain) -> Result<T, Fault>,
    ) -> Judged<T> {
        sleep_until(self.ready_at);
        let answer = ask(&mut self.brain).map_err(|fault| (color, Offence::Fault(fault)))?;
        self.ready_at = Instant::now() + self.pause;
        Ok(answer)
    }
}

/// The score sheet of the game in progress. See [`Played`].
struct Sheet {
    game: Position,
    ms: Vec<u64>,
}

impl Sheet {
    /// Takes one reply. Stones that an opening rule asks for have no time of their own.
    fn add(&mut self, by: Color, steps: &[Step], time: Duration) -> Judged<()> {
        for &step in steps {
            let is_timed = self.game.opening_turn().is_none();
            self.game.take(step).map_err(|cause| (by, Offence::Move(step, cause)))?;
            self.ms.extend(is_timed.then_some(time.as_millis() as u64));
        }
        Ok(())
    }
}

pub struct Referee<'a> {
    event: &'a Event,
    stop: &'a AtomicBool,
    /// The last game's brains and their places in the event's list, if the event reuses them.
    kept: Vec<(usize, Brain)>,
}

impl<'a> Referee<'a> {
    pub fn new(event: &'a Event, stop: &'a AtomicBool) -> Self {
        Self { event, stop, kept: Vec::new() }
    }

    /// Returns `None` if `stop` was raised. An error is the machine's failure, not an engine's.
    pub fn play(&mut self, fixture: Fixture) -> Result<Option<Played>> {
        let event = self.event;
        let mut sheet = Sheet { game: event.opening(fixture.round)?, ms: Vec::new() };
        let ending = self.play_out(fixture, &mut sheet);
        let Sheet { game, ms } = sheet;
        let swapped = game.has_swapped();
        let mut names = fixture.engines.map(|index| event.engines[index].name.clone());
        if swapped {
            names.reverse();
        }
        let [black, white] = names;
        let (result, reason, detail) = match ending {
            Ok(Outcome::Win(color)) => (Winner::of(color), Reason::Five, String::new()),
            Ok(_) => (Winner::Draw, Reason::Full, String::new()),
            Err((color, offence)) => {
                let name = [&black, &white][color];
                let detail = match &offence {
                    Offence::Fault(fault) => format!("{name} {fault}"),
                    Offence::Move(step, cause) => format!("{name} played {step}, but {cause}"),
                };
                let reason = match offence {
                    Offence::Fault(Fault::Stopped) => return Ok(None),
                    Offence::Fault(Fault::Launch(_)) => bail!(detail),
                    Offence::Fault(Fault::Refused(_) | Fault::NoSwap2(_)) => Reason::Refused,
                    Offence::Fault(Fault::Crashed(_)) => Reason::Crash,
                    Offence::Fault(Fault::Late(_)) => Reason::Time,
                    Offence::Fault(Fault::Flood) => Reason::Flood,
                    Offence::Fault(Fault::Memory { .. }) => Reason::Memory,
                    Offence::Move(_, IllegalMove::Forbidden(_)) => Reason::Foul,
                    Offence::Fault(Fault::OffBoard(..) | Fault::NotOffered { .. })
                    | Offence::Move(..) => Reason::Illegal,
                };
                (Winner::of(!color), reason, detail)
            }
        };
        let moves = move_list(&game.moves());
        Ok(Some(Played {
            game: fixture.number,
            black,
            white,
            result,
            reason,
            detail,
            opening: game.move_count() - ms.len(),
            moves,
            ms,
            swapped,
        }))
    }

    fn play_out(&mut self, fixture: Fixture, sheet: &mut Sheet) -> Judged<Outcome> {
        self.kept.retain(|(engine, _)| fixture.engines.contains(engine));
        let mut seat = |color: Color| {
            let engine = fixture.engines[color];
            let brain = self.start(engine).map_err(|fault| (color, Offence::Fault(fault)))?;
            let pause = Duration::from_millis(self.event.engines[engine].pause_ms);
            Ok(Seat { engine, brain, pause, ready_at: Instant::now() })
        };
        let mut seats = [seat(Color::Black)?, seat(Color::White)?];
        loop {
            let color = sheet.game.seat();
            if let Some(outcome) = sheet.game.outcome() {
                sleep_until(seats[0].ready_at.max(seats[1].ready_at));
                let brains = seats.map(|seat| (seat.engine, seat.brain));
                self.kept.extend(brains.into_iter().filter(|_| self.event.reuse));
                return Ok(outcome);
            }
            let (steps, time) =
                seats[color].ask(color, |brain| match sheet.game.opening_turn() {
                    Some(_) => brain.swap2(&sheet.game, self.stop),
                    None => {
                        let (point, time) = brain.think(&sheet.game, self.stop)?;
                        Ok((vec![Step::Stone(point)], time))
                    }
                })?;
            let had_swapped = sheet.game.has_swapped();
            let added = sheet.add(color, &steps, time);
            if sheet.game.has_swapped() != had_swapped {
                seats.reverse();
                added.map_err(|(by, offence)| (!by, offence))?;
            } else {
                added?;
            }
        }
    }

    /// A kept brain that will not start again is replaced, at no cost to its engine.
    fn start(&mut self, engine: usize) -> Result<Brain, Fault> {
        let entrant = &self.event.engines[engine];
        let kept = self.kept.extract_if(.., |kept| kept.0 == engine).next();
        match kept.map(|(_, brain)| brain.start_again(self.stop)) {
            Some(Ok(brain)) => Ok(brain),
            _ => Brain::start(&entrant.program(), self.event.terms(entrant), self.stop),
        }
    }
}

fn sleep_until(moment: Instant) {
    thread::sleep(moment.saturating_duration_since(Instant::now()));
}
