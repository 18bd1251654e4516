//! Carries out commands and writes the replies.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::command::{Command, Refusal};
use super::inbox::{Inbox, Interruption};
use super::settings::Settings;
use super::stones::{Owner, Stones, coordinates};
use crate::board::{Point, Size};
use crate::engine::{Engine, Monitor, Report};
use crate::notation::diagram;

/// Iterations smaller than this are over too soon to be worth a line.
const NODES_WORTH_A_MESSAGE: u64 = 50_000;

const HELP: &str = "\
A point is x,y, counted from 0. Commands take any letter case.
START 15         a new game on a 15x15 board; RECTSTART 20,15 for a rectangle
RESTART          a new game on the same board
BEGIN            the brain moves first
TURN 7,7         your move; the brain answers with its own
BOARD            a position, as rows x,y,1 (the brain's) or x,y,2 (yours), then DONE
YXBOARD          the same, without asking for a move
TAKEBACK 7,7     removes a stone; PLAY 7,7 places one of the brain's
INFO key value   timeout_turn, timeout_match, time_left (ms), max_memory (bytes),
                 rule (0 freestyle, 1 standard, 4 renju, 8 and 9 caro),
                 thread_num, max_depth, max_node, hash_size (KiB)
YXSTOP           the brain moves now
SHOW             draws the board; YXSHOWFORBID lists black's forbidden points
ABOUT, HELP, END";

struct Output<W> {
    writer: W,
    /// Nobody is listening any more, or we were told to end.
    is_closed: bool,
}

impl<W: Write> Output<W> {
    fn line(&mut self, text: &str) {
        if !self.is_closed {
            let written = self.writer.write_all(format!("{text}\n").as_bytes());
            self.is_closed = written.and_then(|()| self.writer.flush()).is_err();
            log::info!("> {text}");
        }
    }

    fn message(&mut self, text: &str) {
        self.line(&format!("MESSAGE {text}"));
    }
}

pub struct Dialogue<'a, W> {
    inbox: &'a Inbox,
    output: Output<W>,
    engine: Engine,
    settings: Settings,
    stones: Option<Stones>,
    /// When we last moved. A request that had to wait for that move has its clock start then.
    last_move: Option<Instant>,
}

impl<'a, W: Write> Dialogue<'a, W> {
    pub fn new(inbox: &'a Inbox, writer: W, engine: Engine, settings: Settings) -> Self {
        let output = Output { writer, is_closed: false };
        Self { inbox, output, engine, settings, stones: None, last_move: None }
    }

    /// Runs until `END`, the end of input, or the loss of the output.
    pub fn run(&mut self) {
        while !self.output.is_closed {
            let arrival = self.inbox.next();
            let start = self.last_move.map_or(arrival.time, |moved| moved.max(arrival.time));
            if let Err(cause) = self.execute(arrival.command, start) {
                self.output.line(&format!("ERROR {cause}"));
            }
        }
    }

    /// An error leaves the game as it was: commands work on a copy of it.
    fn execute(&mut self, command: Command, start: Instant) -> Result<(), String> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.game()?.size()),
            Command::Begin => {
                let game = self.game()?;
                if game.empty_points() < game.size().area() {
                    return Err("BEGIN needs an empty board; RESTART clears it".into());
                }
                self.play(Stones::new(game.size()), start)?;
            }
            Command::Turn(point) => self.play(self.game_with(point, Owner::Opponent)?, start)?,
            Command::Board { stones, think: true } => {
                self.play(Stones::set_up(self.game()?.size(), &stones)?, start)?;
            }
            Command::Board { stones, think: false } => {
                self.stones = Some(Stones::set_up(self.game()?.size(), &stones)?);
                self.settings.is_yixin = true;
            }
            Command::Takeback(point) => {
                let mut game = self.game()?;
                game.remove(point)?;
                self.stones = Some(game);
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.stones = Some(self.game_with(point, Owner::Brain)?);
                self.output.line(&coordinates(point));
            }
            Command::Info(info) => self.settings.apply(info),
            Command::About => self.output.line(concat!(
                r#"name="Cinque", version=""#,
                env!("CARGO_PKG_VERSION"),
                r#"", author="The Cinque developers""#
            )),
            Command::Help => HELP.lines().for_each(|line| self.output.message(line)),
            Command::Show => self.show()?,
            Command::ShowForbidden => self.show_forbidden()?,
            Command::Stop => {}
            Command::End => self.output.is_closed = true,
            Command::Refused(Refusal::Error(cause)) => return Err(cause),
            Command::Refused(Refusal::Unknown(cause)) => {
                self.output.line(&format!("UNKNOWN {cause}"))
            }
            Command::Refused(Refusal::Remark(cause)) => self.output.message(&cause),
        }
        Ok(())
    }

    fn game(&self) -> Result<Stones, String> {
        self.stones.clone().ok_or_else(|| "there is no board yet; send START first".into())
    }

    fn game_with(&self, point: Point, owner: Owner) -> Result<Stones, String> {
        let mut game = self.game()?;
        game.place(point, owner)?;
        Ok(game)
    }

    fn start(&mut self, size: Size) {
        self.stones = Some(Stones::new(size));
        self.settings.new_game();
        self.engine.new_game();
        self.output.line("OK");
    }

    /// Finds our move in `game`, which then becomes the game.
    fn play(&mut self, mut game: Stones, start: Instant) -> Result<(), String> {
        let setup = game.setup(self.settings.rule());
        let (limits, resources) = (self.settings.limits(start), self.settings.resources());
        log::info!(
            "{} {}, {} to move, {:?}, {resources:?}",
            setup.rule,
            game.size(),
            setup.to_move,
            limits.clock
        );
        let mut thinking = Thinking {
            inbox: self.inbox,
            output: &mut self.output,
            start,
            empty_points: game.empty_points(),
            interruption: Interruption::default(),
            best: None,
        };
        let searched = catch_unwind(AssertUnwindSafe(|| {
            self.engine.set_resources(resources);
            self.engine.think(&setup, &limits, &mut thinking)
        }));
        let point = match searched {
            Ok(report) => {
                report.inspect(|report| thinking.output.message(&describe(report))).map(|r| r.best)
            }
            Err(_) => {
                thinking.output.message("the search failed, so this move is not fully searched");
                let any_move = || setup.legal_points().chain(setup.board.empty_points()).next();
                thinking.best.or_else(any_move)
            }
        };
        let point = point.ok_or("the board is full")?;
        game.place(point, Owner::Brain)?;
        self.stones = Some(game);
        self.last_move = Some(Instant::now());
        self.output.line(&coordinates(point));
        self.settings.spend(start.elapsed());
        Ok(())
    }

    fn show(&mut self) -> Result<(), String> {
        let setup = self.game()?.setup(self.settings.rule());
        diagram::draw(&setup.board).iter().for_each(|row| self.output.message(row));
        self.output
            .message(&format!("{}, {} to move; X is black, A1 is 0,0", setup.rule, setup.to_move));
        Ok(())
    }

    fn show_forbidden(&mut self) -> Result<(), String> {
        let game = self.game()?;
        self.settings.is_yixin = true;
        let setup = game.setup(self.settings.rule());
        let fouls = (setup.board.empty_points())
            .filter(|&point| setup.rule.foul(&setup.board, point, setup.to_move).is_some())
            .map(|point| format!("{:02}{:02}", point.x(), point.y()));
        self.output.line(&format!("FORBID {}.", fouls.collect::<String>()));
        Ok(())
    }
}

/// Attends to the manager during a search.
struct Thinking<'a, W> {
    inbox: &'a Inbox,
    output: &'a mut Output<W>,
    start: Instant,
    empty_points: usize,
    interruption: Interruption,
    best: Option<Point>,
}

impl<W: Write> Monitor for Thinking<'_, W> {
    fn report(&mut self, report: &Report) {
        self.best = Some(report.best);
        if report.nodes >= NODES_WORTH_A_MESSAGE {
            self.output.message(&describe(report));
        } else {
            log::info!("{}", describe(report));
        }
    }

    fn should_stop(&mut self) -> bool {
        self.inbox.review(self.start, self.empty_points, &mut self.interruption);
        self.output.is_closed |= self.interruption.exit;
        self.output.is_closed
            || self.interruption.move_at.is_some_and(|time| Instant::now() >= time)
    }
}

fn describe(report: &Report) -> String {
    let Report { depth, longest, score, nodes, .. } = report;
    let rate = u128::from(*nodes) * 1000 / report.elapsed.as_micros().max(1);
    let line = std::iter::once(&report.best).chain(&report.continuation);
    let line = line.map(Point::to_string).collect::<Vec<_>>().join(" ").to_uppercase();
    let time = report.elapsed.as_millis();
    format!("depth {depth}-{longest} ev {score} n {nodes} n/ms {rate} tm {time} pv {line}")
}
