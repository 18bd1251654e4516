//! The thread on which the engine and brains think, so that the person never has to wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{Lineup, Player, State};
use crate::board::{Point, Size};
use crate::brain::{Brain, Fault, Program, Terms};
use crate::engine::{Clock, Engine, Level, Limits, MEGABYTE, Monitor, Report, Resources};
use crate::rules::{Game, Rule, Setup};

/// A hint, or the winning chances, may take this long.
const ADVICE_TIME: Duration = Duration::from_millis(500);
/// How late a brain may be. This is a friendly game.
const BRAIN_GRACE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What the program whose turn it is plays.
    Move,
    /// What the engine makes of the position, at full strength.
    Advice,
}

pub enum Answer {
    Move(Point),
    Advice(Report),
    Fault(Fault),
}

struct Job {
    question: Question,
    game: Game,
    lineup: Lineup,
    stop: Arc<AtomicBool>,
    answer: Sender<Answer>,
}

/// An answer to come. Dropping it stops the thinking.
pub struct Pending {
    pub question: Question,
    pub since: Instant,
    stop: Arc<AtomicBool>,
    answer: Receiver<Answer>,
}

impl Pending {
    pub fn wait(&self, patience: Duration) -> Result<Option<Answer>> {
        match self.answer.recv_timeout(patience) {
            Ok(answer) => Ok(Some(answer)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine has failed"),
        }
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

/// Dropping it waits for its brains to end, so drop whatever is [`Pending`] first.
pub struct Thinker {
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Thinker {
    pub fn start() -> Result<Self> {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let work = move || {
            let mut minds = Minds::new();
            for job in inbox.iter().filter(|job| !job.stop.load(Relaxed)) {
                // The question may have been withdrawn meanwhile.
                minds.answer(&job).map(|answer| job.answer.send(answer));
            }
        };
        let thread = thread::Builder::new().stack_size(Resources::STACK_BYTES).spawn(work);
        Ok(Self { jobs, thread: Some(thread.context("cannot start the engine")?) })
    }

    /// Asks about a game that is not over.
    pub fn ask(&self, question: Question, state: &State) -> Pending {
        let (answer, receiver) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (game, lineup) = (state.game().clone(), state.lineup.clone());
        // If the thread has gone, the wait for the answer says so.
        self.jobs.send(Job { question, game, lineup, stop: Arc::clone(&stop), answer }).ok();
        Pending { question, since: Instant::now(), stop, answer: receiver }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.jobs = mpsc::channel().0;
        self.thread.take().map(JoinHandle::join);
    }
}

impl Monitor for &Job {
    fn should_stop(&mut self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// What a running brain was started for.
type Engagement = (Program, Rule, Size);

struct Minds {
    player: Engine,
    /// Apart from the player, which would otherwise find the hints in its table.
    adviser: Engine,
    brains: [Option<(Engagement, Brain)>; 2],
}

impl Minds {
    fn new() -> Self {
        let engine = || Engine::new(Resources::default(), rand::random());
        Self { player: engine(), adviser: engine(), brains: [None, None] }
    }

    fn answer(&mut self, mut job: &Job) -> Option<Answer> {
        let setup = Setup::from(&job.game);
        let Lineup { ref players, level, move_time } = job.lineup;
        match (job.question, &players[setup.to_move]) {
            (Question::Advice, _) => {
                let clock = Clock { turn: Some(ADVICE_TIME), left: None };
                let limits = Limits { clock, ..Limits::none() };
                self.adviser.think(&setup, &limits, &mut job).map(Answer::Advice)
            }
            (Question::Move, Player::Brain(program)) => {
                Some(self.ask_brain(program, job).map_or_else(Answer::Fault, Answer::Move))
            }
            (Question::Move, _) => {
                self.player.set_resources(resources(level));
                self.player.play(&setup, level, move_time, &mut job).map(Answer::Move)
            }
        }
    }

    fn ask_brain(&mut self, program: &Program, job: &Job) -> Result<Point, Fault> {
        let (rule, size) = (job.game.rule(), job.game.board().size());
        let engagement = (program.clone(), rule, size);
        let seat = &mut self.brains[job.game.to_move()];
        let mut brain = match seat.take().filter(|(known, _)| *known == engagement) {
            Some((_, brain)) => brain,
            None => {
                let terms = Terms {
                    rule,
                    size,
                    move_time: job.lineup.move_time,
                    match_time: None,
                    grace: BRAIN_GRACE,
                    start_time: BRAIN_GRACE,
                    memory: None,
                    info: Vec::new(),
                };
                Brain::start(program, terms, &job.stop)?
            }
        };
        let (point, _) = brain.think(&job.game, &job.stop)?;
        *seat = Some((engagement, brain));
        Ok(point)
    }
}

/// Full strength uses every core.
fn resources(level: Level) -> Resources {
    if level != Level::FULL {
        return Resources::default();
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    Resources { table_bytes: 128 * MEGABYTE, threads }
}
