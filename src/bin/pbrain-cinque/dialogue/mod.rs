//! Carries out commands and writes the replies.

mod openings;
mod searches;
mod yixin;

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use cinque::native::book::Book;
use cinque::notation::diagram;
use cinque::{Engine, PointSet, Size};

use super::command::{Command, Refusal};
use super::inbox::Inbox;
use super::output::Output;
use super::pondering::Pondering;
use super::settings::Settings;
use super::stones::{Owner, Stones, coordinates};
use super::supply::Demand;

const HELP: &str = "\
A point is x,y, counted from 0. Commands take any letter case.
START 15         a new game on a 15x15 board; RECTSTART 20,15 for a rectangle
RESTART          a new game on the same board
BEGIN            the brain moves first
TURN 7,7         your move; the brain answers with its own
BOARD            a position, as rows x,y,1 (the brain's) or x,y,2 (yours), then DONE
YXBOARD          the same, without asking for a move
SWAP2BOARD       a turn of Swap2, after 0, 3 or 5 rows x,y and DONE
OPENING rif h8   a turn under an opening rule, after steps such as h8, i9, j8, black
TAKEBACK 7,7     removes a stone; PLAY 7,7 places one of the brain's
INFO key value   timeout_turn, timeout_match, time_left, time_increment (ms),
                 max_memory (bytes), max_moves (the stones at which the game is drawn),
                 rule (0 freestyle, 1 standard, 4 renju, 8 and 9 caro),
                 thread_num, max_depth, max_node, hash_size (KiB), pondering (0 or 1),
                 show_detail (0 to 3), level (1 to 10)
STOP, YXSTOP     the brain moves now
YXNBEST 3        lists the 3 best moves, and plays the first; YXSEARCHDEFEND lists all
YXBALANCEONE 0   plays the move that brings the value nearest to 0; YXBALANCETWO, two moves
YXBLOCK          bars rows x,y, then DONE, as moves; YXBLOCKUNDO and YXBLOCKRESET free them
YXHASHCLEAR      forgets earlier searches
YXSHOWINFO       Yixin-Board's greeting, after which points are named as it names them
SHOW             draws the board; YXSHOWFORBID lists black's forbidden points
ABOUT, HELP, END";

pub struct Dialogue<'a, W> {
    inbox: &'a Inbox,
    output: Output<W>,
    engine: Engine,
    settings: Settings,
    /// What the last search was to have. The engine may still hold a part of an older table.
    demand: Option<Demand>,
    stones: Option<Stones>,
    /// When we last moved. A request that had to wait for that move has its clock start then.
    last_move: Option<Instant>,
    /// The opponent is to answer that move, and there may be more to find out meanwhile.
    may_ponder: bool,
    /// The points that `YXBLOCK` bars as our move.
    barred: PointSet,
    /// Said at the first `START`. Any sooner, c-gomoku-cli would take it for the answer to `ABOUT`.
    notice: Option<String>,
    /// The engine's book, until it has been found to be for another rule.
    book: Option<Arc<Book>>,
}

impl<'a, W: Write> Dialogue<'a, W> {
    pub fn new(
        inbox: &'a Inbox,
        writer: W,
        engine: Engine,
        settings: Settings,
        notice: Option<String>,
    ) -> Self {
        let output = Output::new(writer);
        Self {
            inbox,
            output,
            engine,
            settings,
            demand: None,
            stones: None,
            last_move: None,
            may_ponder: false,
            barred: PointSet::default(),
            notice,
            book: None,
        }
    }

    pub fn with_book(mut self, book: Option<Arc<Book>>) -> Self {
        book.iter().for_each(|book| self.engine.set_knowledge(book.clone()));
        Self { book, ..self }
    }

    /// Runs until `END`, the end of input, or the loss of the output.
    pub fn run(&mut self) {
        while !self.output.is_closed {
            let will_ponder = self.settings.allows_pondering() && self.may_ponder;
            if will_ponder {
                self.demand = Some(self.settings.demand());
            }
            if let Some(demand) = self.demand {
                demand.supply(&mut self.engine, || !self.inbox.is_empty());
            }
            if will_ponder {
                self.ponder();
            }
            let arrival = self.inbox.next();
            let start = self.last_move.map_or(arrival.time, |moved| moved.max(arrival.time));
            if let Err(cause) = self.execute(arrival.command, start) {
                self.output.line(&format!("ERROR {cause}"));
            }
        }
    }

    fn ponder(&mut self) {
        let (Some(game), Some(since)) = (&self.stones, self.last_move) else { return };
        let (rule, stone_limit) = (self.settings.rule(), self.settings.stone_limit(game.size()));
        self.may_ponder =
            Pondering { inbox: self.inbox, rule, stone_limit, since }.run(&mut self.engine, game);
    }

    /// An error leaves the game as it was: commands work on a copy of it.
    fn execute(&mut self, command: Command, start: Instant) -> Result<(), String> {
        match command {
            Command::Start { mut size, is_spaced } => {
                // Yixin-Board gives the columns first in a size, but the row first in a point.
                if self.settings.voice.is_yixin_board {
                    let transposed = Size::new(size.height() as i64, size.width() as i64);
                    size = transposed.map_err(|error| error.to_string())?;
                }
                self.settings.counts_thousands = is_spaced;
                self.start(size);
            }
            Command::Restart => self.start(self.game()?.size()),
            Command::Begin => {
                let game = self.game()?;
                if game.empty_points() < game.size().area() {
                    return Err("BEGIN needs an empty board; RESTART clears it".into());
                }
                self.play(Stones::new(game.size()), start)?;
            }
            Command::Turn(point) => self.play(self.game()?.turn(point)?, start)?,
            Command::Board { stones, think: true } => {
                self.play(Stones::set_up(self.game()?.size(), &stones)?.with_our_turn(), start)?;
            }
            Command::Board { stones, think: false } => {
                self.set_game(Stones::set_up(self.game()?.size(), &stones)?);
                self.settings.is_yixin = true;
            }
            Command::Swap2(points) => self.answer_swap2_board(&points, start)?,
            Command::Opening(rule, steps) => self.answer_opening(rule, &steps, start)?,
            Command::Yixin(command) => self.obey_yixin(command, start)?,
            Command::Takeback(point) => {
                let mut game = self.game()?;
                game.remove(point)?;
                self.set_game(game);
                self.output.line("OK");
            }
            Command::Play(point) => {
                let mut game = self.game()?;
                game.place(point, Owner::Brain)?;
                self.set_game(game);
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
            Command::Stop => self.may_ponder = false,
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

    fn set_game(&mut self, game: Stones) {
        (self.stones, self.may_ponder) = (Some(game), false);
    }

    fn start(&mut self, size: Size) {
        // Blocks outlast a game, as Yixin-Board starts anew for every position, but not a board.
        if self.stones.as_ref().is_some_and(|game| game.size() != size) {
            self.barred = PointSet::default();
        }
        self.set_game(Stones::new(size));
        self.settings.new_game();
        // Yixin-Board starts anew for every position, and has `YXHASHCLEAR` for this.
        if !self.settings.voice.is_yixin_board {
            self.engine.clear();
        }
        if let Some(notice) = self.notice.take() {
            self.output.message(&notice);
        }
        self.output.line("OK");
    }

    fn show(&mut self) -> Result<(), String> {
        let (rule, (board, to_move)) = (self.settings.rule(), self.game()?.board());
        diagram::draw(&board).iter().for_each(|row| self.output.message(row));
        self.output.message(&format!("{rule}, {to_move} to move; X is black, A1 is 0,0"));
        Ok(())
    }

    fn show_forbidden(&mut self) -> Result<(), String> {
        let game = self.game()?;
        self.settings.is_yixin = true;
        let fouls = game.fouls(self.settings.rule());
        let fouls = fouls.iter().map(|point| format!("{:02}{:02}", point.column(), point.row()));
        self.output.line(&format!("FORBID {}.", fouls.collect::<String>()));
        Ok(())
    }
}
