//! The requests that are answered by a search.

use std::io::Write;
use std::time::{Duration, Instant};

use cinque::{Balance, Engine, Limits, Line, Point, Position, Score, Survey};

use super::Dialogue;
use crate::stones::{Stones, spaced};
use crate::supply::Demand;
use crate::thinking::{Bans, Thinking};
use crate::voice::Voice;

impl<W: Write> Dialogue<'_, W> {
    /// Finds our move in `game`, which then becomes the game.
    pub(super) fn play(&mut self, game: Stones, start: Instant) -> Result<(), String> {
        self.play_best(game, None, start)?;
        self.may_ponder = true;
        Ok(())
    }

    /// Plays the best move. A number of `lines` makes it an analysis, which reports so many.
    pub(super) fn play_best(
        &mut self,
        game: Stones,
        lines: Option<usize>,
        start: Instant,
    ) -> Result<(), String> {
        let (position, barred) = (self.position(&game), self.barred);
        let bans = Bans { fouls: game.fouls(position.rule()), barred };
        // Past a five, the engine's position has dead stones, and so may hide a foul.
        let barred = if game.is_won(position.rule()) { barred | bans.fouls } else { barred };
        let is_barring = barred.iter().any(|point| position.board().is_empty(point));
        let survey = lines.or(is_barring.then_some(1)).map(|lines| Survey { lines, barred });
        let (is_varied, level) = (!self.settings.is_repeatable(), self.settings.level);
        let (thinking, limits, mut supply) = self.prepare(&position, start);
        let point = thinking.choose(&bans, |monitor| {
            let engine = supply.engine();
            match (survey, level) {
                // A board marks each point that it is told of, so mirror images are listed too.
                (Some(survey), _) => engine.analysis(&position, &survey).map(|analysis| {
                    let mut analysis = analysis.with_mirror_images();
                    engine.advance(&mut analysis, &limits, monitor);
                    analysis.lines()
                }),
                (None, Some(level)) => {
                    engine.play_at(level, &position, &limits, monitor).map(|line| vec![line])
                }
                (None, None) => match is_varied.then(|| engine.book_move(&position)).flatten() {
                    Some(point) => Ok(vec![Line::unsearched(point, Score::DRAW)]),
                    None => engine.search_with(&position, &limits, monitor).map(|line| vec![line]),
                },
            }
            .unwrap_or_default()
        });
        self.answer(game, &[point.ok_or("the board is full")?], start)
    }

    /// Plays so many `stones` that the value comes near `target`, or if it cannot, the best move.
    pub(super) fn balance(
        &mut self,
        stones: usize,
        target: Score,
        start: Instant,
    ) -> Result<(), String> {
        let game = self.game()?.with_our_turn();
        let position = self.position(&game);
        let balance = Balance { stones, target, barred: self.barred };
        let (mut thinking, limits, mut supply) = self.prepare(&position, start);
        let report = thinking
            .attend(|monitor| supply.engine().balance(&position, &balance, &limits, monitor));
        let Some(report) = report.flatten() else { return self.play_best(game, None, start) };
        let points = report.moves().to_vec();
        thinking.conclude(&[report]);
        self.answer(game, &points, start)
    }

    fn position(&self, game: &Stones) -> Position {
        game.position(self.settings.rule(), self.settings.stone_limit(game.size()))
    }

    pub(super) fn prepare<'a>(
        &'a mut self,
        position: &'a Position,
        start: Instant,
    ) -> (Thinking<'a, W>, Limits, Supply<'a>) {
        let (clock, demand) = (self.settings.clock(), *self.demand.insert(self.settings.demand()));
        let (rule, size, to_move) = (position.rule(), position.size(), position.to_move());
        log::info!("{rule} {size}, {to_move} to move, {clock:?}, {:?}", demand.resources);
        // The rule comes too late to refuse the book at launch, and leaving now would lose the game.
        if let Some(Err(refusal)) = self.book.as_ref().map(|book| book.check_rule(rule)) {
            self.output.message(&format!("{refusal}, so it is not used"));
            self.book = None;
        }
        // A mark stays on Yixin-Board until the next stone, which after a swap is the opponent's.
        let marks = self.settings.voice.marks && position.opening_turn().is_none();
        let voice = Voice { marks, ..self.settings.voice };
        (
            Thinking::new(self.inbox, &mut self.output, voice, position, start),
            self.settings.limits(start),
            Supply {
                engine: &mut self.engine,
                demand,
                start,
                deadline: clock.deadline(size.area()),
            },
        )
    }

    /// Plays `points` in `game`, and sends them.
    pub(super) fn answer(
        &mut self,
        game: Stones,
        points: &[Point],
        start: Instant,
    ) -> Result<(), String> {
        self.end_turn(game.after(points)?, start);
        self.output.line(&spaced(points));
        Ok(())
    }

    /// The manager may suspend us once it has the reply, so the clock is read before that.
    pub(super) fn end_turn(&mut self, game: Stones, start: Instant) {
        self.set_game(game);
        self.last_move = Some(Instant::now());
        self.settings.spend(start.elapsed());
    }
}

/// Hands the engine its table and threads inside the search, where a panic is caught.
pub(super) struct Supply<'a> {
    engine: &'a mut Engine,
    demand: Demand,
    start: Instant,
    deadline: Option<Duration>,
}

impl Supply<'_> {
    pub(super) fn engine(&mut self) -> &mut Engine {
        self.demand.supply_in_time(self.engine, self.start, self.deadline);
        self.engine
    }
}
