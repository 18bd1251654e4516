//! Plays games one after another, and judges them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use cinque::notation::{move_list, step_list};
use cinque::{Color, Outcome, Position};

use super::game_log::GameLog;
use super::played::{Complaint, Played, Reason, Winner};
use super::schedule::Fixture;
use super::{Event, audition};
use crate::opponent::{Answer, Brain, Fault, LineEnd, Terms, Thought, Transcript};

/// An engine at the board.
struct Seat {
    /// Its place in the event's list.
    engine: usize,
    line_end: LineEnd,
    transcript: Transcript,
    brain: Option<Brain>,
    ready_at: Instant,
}

/// The score sheet of the game in progress. See [`Played`].
struct Sheet {
    game: Position,
    ms: Vec<u64>,
    thoughts: Vec<Thought>,
}

impl Sheet {
    /// Stones that an opening rule asks for have no time of their own.
    fn add(&mut self, answer: Answer) -> Result<(), Fault> {
        for step in answer.steps {
            let is_timed = self.game.opening_turn().is_none();
            self.game.take(step).map_err(|cause| Fault::Illegal(step, cause))?;
            if is_timed {
                self.ms.push(answer.time.as_millis() as u64);
                self.thoughts.push(answer.thought.clone());
            }
        }
        Ok(())
    }

    /// The colour that the engine in a seat holds. The first seat is the opener's. Since a swap is
    /// its own inverse, this is also the seat of a colour.
    fn color_of(&self, seat: Color) -> Color {
        if self.game.has_swapped() { !seat } else { seat }
    }
}

type Ending = (Winner, Reason, String);

pub struct Referee<'a> {
    event: &'a Event,
    /// For each engine, the line end that it has been found to need. All referees share them.
    line_ends: &'a [OnceLock<LineEnd>],
    logs_all: bool,
    stop: &'a AtomicBool,
    /// The last game's brains and their places in the event's list, if the event reuses them.
    kept: Vec<(usize, Brain)>,
}

impl<'a> Referee<'a> {
    pub fn new(
        event: &'a Event,
        line_ends: &'a [OnceLock<LineEnd>],
        logs_all: bool,
        stop: &'a AtomicBool,
    ) -> Self {
        Self { event, line_ends, logs_all, stop, kept: Vec::new() }
    }

    /// Returns `None` if `stop` was raised. An error is the machine's failure, not an engine's.
    pub fn play(&mut self, fixture: Fixture, log: &mut GameLog) -> Result<Option<Played>> {
        let event = self.event;
        let name = |seat: Color| event.engines[fixture.engines[seat]].name.as_str();
        let mut sheet =
            Sheet { game: event.opening(fixture)?, ms: Vec::new(), thoughts: Vec::new() };
        let mut seats = fixture.engines.map(|engine| self.seat(engine));
        self.kept.clear();
        log.remark(&format!(
            "Game {}: {} against {}",
            fixture.number,
            name(Color::Black),
            name(Color::White)
        ));
        let ending = self.play_out(&mut seats, &mut sheet).map_err(|(seat, fault)| {
            (seat, Complaint::new(name(seat), &fault, &seats[seat].transcript), fault)
        });
        for seat in &mut seats {
            sleep_until(seat.ready_at);
            let brain = seat.brain.take().filter(|_| event.reuse && ending.is_ok());
            self.kept.extend(brain.map(|brain| (seat.engine, brain)));
        }
        log.add(Color::BOTH.map(|seat| (name(seat), &seats[seat].transcript)));

        let ((result, reason, detail), explanation) = match ending {
            Ok(ending) => (ending, None),
            Err((_, _, Fault::Stopped)) => return Ok(None),
            Err((seat, Complaint { detail, explanation }, fault)) => {
                let Some(reason) = Reason::of(&fault) else { bail!(detail) };
                if sheet.ms.len() < 2 && fault.may_be_line_end() {
                    let needs_other = self.needs_other_line_end(&seats[seat]);
                    if self.stop.load(Relaxed) {
                        return Ok(None);
                    } else if needs_other {
                        log.remark(&format!("{} needs the other line end, LF or CRLF", name(seat)));
                        return self.play(fixture, log);
                    }
                }
                ((Winner::of(!sheet.color_of(seat)), reason, detail), Some(explanation))
            }
        };
        let [black, white] = Color::BOTH.map(|color| name(sheet.color_of(color)).to_owned());
        let Sheet { game, ms, thoughts } = sheet;
        let (depths, scores) = thoughts.into_iter().map(|one| (one.depth, one.score)).unzip();
        let opening = &game.steps()[..game.steps().len() - ms.len()];
        let played = Played {
            game: fixture.number,
            black,
            white,
            builds: Default::default(),
            result,
            reason,
            detail,
            explanation,
            opening: game.move_count() - ms.len(),
            moves: move_list(&game.moves()),
            ms,
            depths,
            scores,
            steps: game.opening_rule().map(|_| step_list(opening)).unwrap_or_default(),
            swapped: game.has_swapped(),
        };
        log.remark(&played.outcome());
        played
            .explanation
            .iter()
            .for_each(|why| why.to_string().lines().for_each(|line| log.remark(line)));
        Ok(Some(played))
    }

    fn seat(&mut self, engine: usize) -> Seat {
        let brain = self.kept.extract_if(.., |kept| kept.0 == engine).next().map(|kept| kept.1);
        let transcript = brain.as_ref().map(|brain| brain.transcript().clone());
        Seat {
            engine,
            line_end: *self.line_ends[engine].get().unwrap_or(&self.event.engines[engine].line_end),
            transcript: transcript.unwrap_or_else(|| Transcript::new(self.logs_all)),
            brain,
            ready_at: Instant::now(),
        }
    }

    fn needs_other_line_end(&self, seat: &Seat) -> bool {
        let find = || audition::line_end(self.event, &self.event.engines[seat.engine], self.stop);
        *self.line_ends[seat.engine].get_or_init(find) != seat.line_end
    }

    /// An error names the offender's seat.
    fn play_out(&self, seats: &mut [Seat; 2], sheet: &mut Sheet) -> Result<Ending, (Color, Fault)> {
        for seat in Color::BOTH {
            self.start(&mut seats[seat]).map_err(|fault| (seat, fault))?;
        }
        loop {
            if let Some(ending) = self.ending(sheet) {
                return Ok(ending);
            }
            let mover = sheet.color_of(sheet.game.seat());
            let seat = &mut seats[mover];
            sleep_until(seat.ready_at);
            let answer =
                seat.brain.as_mut().expect("it has started").answer(&sheet.game, self.stop);
            let pause = Duration::from_millis(self.event.engines[seat.engine].pause_ms);
            seat.ready_at = Instant::now() + pause;
            answer.and_then(|answer| sheet.add(answer)).map_err(|fault| (mover, fault))?;
        }
    }

    fn ending(&self, Sheet { game, thoughts, .. }: &Sheet) -> Option<Ending> {
        match game.outcome() {
            Some(Outcome::Win(color)) => Some((Winner::of(color), Reason::Five, String::new())),
            Some(_) => Some((Winner::Draw, Reason::Full, String::new())),
            None if game.opening_turn().is_some() => None,
            None if game.is_dead() => {
                Some((Winner::Draw, Reason::Dead, "nobody can make five any more".to_owned()))
            }
            None => {
                let (winner, grounds) = self.event.adjudication.verdict(game, thoughts)?;
                Some((winner, Reason::Adjudicated, grounds))
            }
        }
    }

    /// A kept brain that will not start again is replaced, at no cost to its engine.
    fn start(&self, seat: &mut Seat) -> Result<(), Fault> {
        let entrant = &self.event.engines[seat.engine];
        seat.brain = Some(match seat.brain.take().map(|brain| brain.start_again(self.stop)) {
            Some(Ok(brain)) => brain,
            _ => {
                let terms = Terms { line_end: seat.line_end, ..self.event.terms(entrant) };
                Brain::start(&entrant.program(), terms, &seat.transcript, self.stop)?
            }
        });
        Ok(())
    }
}

fn sleep_until(moment: Instant) {
    thread::sleep(moment.saturating_duration_since(Instant::now()));
}
