//! The requests that are answered by a search.

use std::io::Write;
use std::time::Instant;

use super::Dialogue;
use crate::board::Point;
use crate::engine::opening::{Balance, Swap2Reply};
use crate::engine::{Engine, Limits, Resources, Score, Survey};
use crate::protocol::stones::{Stones, spaced};
use crate::protocol::thinking::Thinking;
use crate::protocol::voice::moves;
use crate::rules::Setup;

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
        let (setup, barred) = (game.setup(self.settings.rule()), self.barred);
        let is_barring = barred.iter().any(|point| setup.board.is_empty(point));
        let survey = lines.or(is_barring.then_some(1)).map(|lines| Survey { lines, barred });
        let (thinking, limits, mut supply) = self.prepare(&setup, start);
        let point = thinking.choose(&barred, |monitor| match survey {
            Some(survey) => supply.engine().survey(&setup, &limits, &survey, monitor),
            None => Vec::from_iter(supply.engine().think(&setup, &limits, monitor)),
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
        let setup = game.setup(self.settings.rule());
        let balance = Balance { stones, target, barred: self.barred };
        let (mut thinking, limits, mut supply) = self.prepare(&setup, start);
        let report =
            thinking.attend(|monitor| supply.engine().balance(&setup, &limits, &balance, monitor));
        let Some(report) = report.flatten() else { return self.play_best(game, None, start) };
        let points = moves(&report);
        thinking.conclude(&[report]);
        self.answer(game, &points, start)
    }

    pub(super) fn answer_swap2_board(
        &mut self,
        points: &[Point],
        start: Instant,
    ) -> Result<(), String> {
        let empty = Stones::new(self.game()?.size());
        if !Swap2Reply::is_due(points.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", points.len()));
        }
        let game = empty.after(points).map_err(|cause| format!("in SWAP2BOARD, {cause}"))?;
        match self.decide_swap2(&game, start)? {
            Swap2Reply::Place(points) => self.answer(game, &points, start)?,
            Swap2Reply::TakeBlack => {
                self.end_turn(game, start);
                self.output.line("SWAP");
            }
        }
        Ok(())
    }

    /// Our turn of Swap2, in a `game` at which one is due.
    pub(super) fn decide_swap2(
        &mut self,
        game: &Stones,
        start: Instant,
    ) -> Result<Swap2Reply, String> {
        let game = game.game(self.settings.rule()).ok_or("the stones were not placed in turn")?;
        let setup = Setup::from(&game);
        let (mut thinking, limits, mut supply) = self.prepare(&setup, start);
        let decided = thinking.attend(|monitor| supply.engine().swap2(&game, &limits, monitor));
        if let Some((reply, report)) = decided.flatten() {
            thinking.conclude(&[report]);
            return Ok(reply);
        }
        self.output.message("the search failed, so this turn is not searched");
        let center = setup.board.size().center();
        let near = |(x, y)| Point::new(center.x() - x, center.y() - y);
        Ok(match game.moves() {
            [] => Swap2Reply::Place([(2, 2), (0, 0), (2, 0)].map(near).to_vec()),
            _ => Swap2Reply::TakeBlack,
        })
    }

    fn prepare<'a>(
        &'a mut self,
        setup: &'a Setup,
        start: Instant,
    ) -> (Thinking<'a, W>, Limits, Supply<'a>) {
        let (limits, resources) = (self.settings.limits(start), self.settings.resources());
        let Setup { rule, board, to_move, .. } = setup;
        log::info!("{rule} {}, {to_move} to move, {:?}, {resources:?}", board.size(), limits.clock);
        (
            Thinking::new(self.inbox, &mut self.output, self.settings.voice, setup, start),
            limits,
            Supply { engine: &mut self.engine, resources },
        )
    }

    /// Plays `points` in `game`, and sends them.
    fn answer(&mut self, game: Stones, points: &[Point], start: Instant) -> Result<(), String> {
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
struct Supply<'a> {
    engine: &'a mut Engine,
    resources: Resources,
}

impl Supply<'_> {
    fn engine(&mut self) -> &mut Engine {
        self.engine.set_resources(self.resources);
        self.engine
    }
}
