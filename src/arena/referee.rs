//! Plays games one after another, and judges them.

use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::Event;
use super::played::{Played, Reason, Winner};
use super::schedule::Fixture;
use crate::board::{Color, Point};
use crate::brain::{Brain, Fault};
use crate::record::move_list;
use crate::rules::{Game, IllegalMove, Outcome};

/// What ends a game before the board does.
enum Offence {
    Fault(Fault),
    Move(Point, IllegalMove),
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
        let [black, white] = fixture.engines.map(|index| event.engines[index].name.clone());
        let mut game = event.opening(fixture.round)?;
        let (opening, mut ms) = (game.moves().len(), Vec::new());
        let (result, reason, detail) = match self.play_out(fixture, &mut game, &mut ms) {
            Ok(Outcome::Win(color, _)) => (Winner::of(color), Reason::Five, String::new()),
            Ok(Outcome::Draw) => (Winner::Draw, Reason::Full, String::new()),
            Err((color, offence)) => {
                let name = [&black, &white][color];
                let detail = match &offence {
                    Offence::Fault(fault) => format!("{name} {fault}"),
                    Offence::Move(point, cause) => format!("{name} played {point}, but {cause}"),
                };
                let reason = match offence {
                    Offence::Fault(Fault::Stopped) => return Ok(None),
                    Offence::Fault(Fault::Launch(_)) => bail!(detail),
                    Offence::Fault(Fault::Refused(_)) => Reason::Refused,
                    Offence::Fault(Fault::Crashed(_)) => Reason::Crash,
                    Offence::Fault(Fault::Late(_)) => Reason::Time,
                    Offence::Fault(Fault::Flood) => Reason::Flood,
                    Offence::Fault(Fault::Memory { .. }) => Reason::Memory,
                    Offence::Move(_, IllegalMove::Forbidden(_)) => Reason::Foul,
                    Offence::Fault(Fault::OffBoard(..)) | Offence::Move(..) => Reason::Illegal,
                };
                (Winner::of(!color), reason, detail)
            }
        };
        let moves = move_list(game.moves());
        Ok(Some(Played {
            game: fixture.number,
            black,
            white,
            result,
            reason,
            detail,
            opening,
            moves,
            ms,
        }))
    }

    fn play_out(
        &mut self,
        fixture: Fixture,
        game: &mut Game,
        ms: &mut Vec<u64>,
    ) -> Result<Outcome, (Color, Offence)> {
        let pauses = fixture
            .engines
            .map(|engine| Duration::from_millis(self.event.engines[engine].pause_ms));
        self.kept.retain(|(engine, _)| fixture.engines.contains(engine));
        let mut start = |color: Color| {
            self.start(fixture.engines[color]).map_err(|fault| (color, Offence::Fault(fault)))
        };
        let mut brains = [start(Color::Black)?, start(Color::White)?];
        let mut ready_at = [Instant::now(); 2];
        loop {
            let color = game.to_move();
            if let Some(outcome) = game.outcome() {
                sleep_until(ready_at[0].max(ready_at[1]));
                self.kept
                    .extend(fixture.engines.into_iter().zip(brains).filter(|_| self.event.reuse));
                return Ok(outcome);
            }
            sleep_until(ready_at[color]);
            let (point, time) = brains[color]
                .think(game, self.stop)
                .map_err(|fault| (color, Offence::Fault(fault)))?;
            ready_at[color] = Instant::now() + pauses[color];
            game.play(point).map_err(|cause| (color, Offence::Move(point, cause)))?;
            ms.push(time.as_millis() as u64);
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
