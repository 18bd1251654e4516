//! The thread on which the engine and brains think, so that the person never has to wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cinque::coach::accepts_draw;
use cinque::native::book::Book;
use cinque::review::{Budget, Review};
use cinque::{
    Clock, Color, Engine, Level, Limits, Line, Monitor, Network, OpeningRule, Resources, Rule,
    Size, Step, Survey,
};

use super::{Lineup, Player, State};
use crate::opponent::{Brain, Fault, Program, Terms};

/// A hint, or the winning chances, may take this long.
const ADVICE_TIME: Duration = Duration::from_millis(500);
/// The search that weighs an offer of a draw.
const DRAW_NODES: u64 = 100_000;
const REVIEW_NODES_A_MOVE: u64 = Budget::NODES_A_MOVE / 2;
/// How late a brain may be. This is a friendly game.
const BRAIN_GRACE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What the program whose turn it is plays.
    Move,
    /// What the engine makes of the position, at full strength.
    Advice,
    /// Whether the program takes a draw. The protocol cannot ask a brain, so the engine answers.
    Draw,
    /// Where the game was won and lost.
    Review,
}

pub enum Answer {
    Steps(Vec<Step>),
    Advice(Line),
    Draw(bool),
    Review(Box<Review>),
    Fault(Fault),
}

struct Job {
    question: Question,
    state: State,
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
    pub fn start(network: Arc<Network>, book: Option<Arc<Book>>) -> Result<Self> {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let work = move || {
            let mut minds = Minds::new(&network, book.as_ref());
            for job in inbox.iter().filter(|job| !job.stop.load(Relaxed)) {
                // The question may have been withdrawn meanwhile.
                minds.answer(&job).map(|answer| job.answer.send(answer));
            }
        };
        let thread = thread::Builder::new().stack_size(Resources::STACK_BYTES).spawn(work);
        Ok(Self { jobs, thread: Some(thread.context("cannot start the engine")?) })
    }

    /// Only a review may be asked of a game that is over.
    pub fn ask(&self, question: Question, state: &State) -> Pending {
        let (answer, receiver) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let state = state.clone();
        // If the thread has gone, the wait for the answer says so.
        self.jobs.send(Job { question, state, stop: Arc::clone(&stop), answer }).ok();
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
    fn new(network: &Arc<Network>, book: Option<&Arc<Book>>) -> Self {
        let engine = || {
            let mut engine = Engine::new();
            engine.set_seed(rand::random());
            engine.set_network(Arc::clone(network));
            book.into_iter().for_each(|book| engine.set_knowledge(book.clone()));
            engine
        };
        Self { player: engine(), adviser: engine(), brains: [None, None] }
    }

    fn answer(&mut self, mut job: &Job) -> Option<Answer> {
        let state = &job.state;
        let game = state.game();
        let Lineup { ref players, level, move_time } = state.lineup;
        // The protocol cannot ask a brain to finish a turn of Swap2, so the engine does that.
        let is_whole_turn = game.opening_rule() != Some(OpeningRule::Swap2)
            || state.opening_turn().is_none_or(|turn| matches!(turn.stones_left, 0 | 3));
        match (job.question, &players[state.seat()]) {
            (Question::Advice, _) => self
                .adviser
                .search_with(game, &within(ADVICE_TIME), &mut job)
                .ok()
                .map(Answer::Advice),
            (Question::Draw, _) => {
                let limits = Limits::new().nodes(DRAW_NODES);
                let lines = self.adviser.analyze_with(game, &Survey::best(1), &limits, &mut job);
                let score = lines.ok()?.first()?.score();
                let own = if state.is_humans_turn() { -score } else { score };
                Some(Answer::Draw(accepts_draw(game, own)))
            }
            (Question::Review, _) => {
                let mut played = state.record().clone();
                played.players =
                    Color::BOTH.map(|it| state.lineup.own_name(it).unwrap_or_default());
                let budget = Budget::Nodes(REVIEW_NODES_A_MOVE * game.move_count() as u64);
                let review =
                    Review::new(played, &mut self.adviser, budget, &mut |_| job.should_stop());
                Some(Answer::Review(Box::new(review)))
            }
            (Question::Move, Player::Brain(program)) if is_whole_turn => {
                Some(self.ask_brain(program, job).map_or_else(Answer::Fault, Answer::Steps))
            }
            (Question::Move, _) => {
                self.player.set_resources(resources(level));
                let limits = if level == Level::FULL { within(move_time) } else { Limits::new() };
                self.player.take_turn(level, game, &limits, &mut job).ok().map(Answer::Steps)
            }
        }
    }

    fn ask_brain(&mut self, program: &Program, job: &Job) -> Result<Vec<Step>, Fault> {
        let game = job.state.game();
        let (rule, size) = (game.rule(), game.size());
        let engagement = (program.clone(), rule, size);
        let seat = &mut self.brains[job.state.seat()];
        let mut brain = match seat.take().filter(|(known, _)| *known == engagement) {
            Some((_, brain)) => brain,
            None => {
                let terms = Terms::new(rule, size, job.state.lineup.move_time, BRAIN_GRACE);
                Brain::start(program, terms, &Default::default(), &job.stop)?
            }
        };
        let steps = brain.answer(game, &job.stop)?.steps;
        *seat = Some((engagement, brain));
        Ok(steps)
    }
}

fn within(time: Duration) -> Limits {
    Limits::new().clock(Clock { turn: Some(time), ..Clock::default() })
}

/// Full strength uses every core.
fn resources(level: Level) -> Resources {
    if level != Level::FULL {
        return Resources::default();
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    Resources { table_bytes: 128 << 20, threads }
}
