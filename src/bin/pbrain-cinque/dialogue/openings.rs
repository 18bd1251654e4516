//! Turns under an opening rule, in each manager's words.

use std::io::Write;
use std::time::Instant;

use cinque::notation::step_list;
use cinque::{Choice, OpeningRule, Point, Position, Step};

use super::Dialogue;
use crate::stones::{Stones, coordinates};

impl<W: Write> Dialogue<'_, W> {
    pub(super) fn answer_opening(
        &mut self,
        rule: OpeningRule,
        steps: &[Step],
        start: Instant,
    ) -> Result<(), String> {
        let mut game = self.opened_by(rule)?;
        for (&step, number) in steps.iter().zip(1..) {
            game.take(step).map_err(|cause| {
                format!("OPENING step {number}, {}: {cause}", step_list(&[step]))
            })?;
        }
        game.opening_turn().ok_or("the opening is over; BOARD asks for a move")?;
        let steps = self.decide(&game, start)?;
        self.end_opening_turn(&game, &steps, start)?;
        self.output.line(&format!("STEPS {}", step_list(&steps)));
        Ok(())
    }

    fn opened_by(&self, rule: OpeningRule) -> Result<Position, String> {
        let size = self.game()?.size();
        rule.check_size(size).map_err(|error| error.to_string())?;
        Ok(Position::opened_by(rule, self.settings.rule(), size))
    }

    /// The stones of `game` and of our `steps` become the position.
    fn end_opening_turn(
        &mut self,
        game: &Position,
        steps: &[Step],
        start: Instant,
    ) -> Result<(), String> {
        let played = game.steps().iter().chain(steps).filter_map(|step| step.point());
        self.end_turn(Stones::new(game.size()).after(&Vec::from_iter(played))?, start);
        Ok(())
    }

    pub(super) fn answer_swap2_board(
        &mut self,
        points: &[Point],
        start: Instant,
    ) -> Result<(), String> {
        let empty = Stones::new(self.game()?.size());
        if !matches!(points.len(), 0 | 3 | 5) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", points.len()));
        }
        let game = empty.after(points).map_err(|cause| format!("in SWAP2BOARD, {cause}"))?;
        match &self.decide_swap2(&game, start)?[..] {
            points @ [_, ..] => self.answer(game, points, start)?,
            [] => {
                self.end_turn(game, start);
                self.output.line("SWAP");
            }
        }
        Ok(())
    }

    /// The board takes each decision as a message, and asks for white's move separately.
    pub(super) fn take_swap2_step(&mut self, stones: usize, start: Instant) -> Result<(), String> {
        let size = self.game()?.size();
        let game = if stones == 0 { Stones::new(size) } else { self.game()? };
        if size.area() - game.empty_points() != stones {
            return Err(format!("this step of Swap2 needs {stones} stones on the board"));
        }
        let choice = if stones == 3 { "SWAP2 SWAP1" } else { "SWAP2 SWAP2" };
        let (placed, messages) = match &self.decide_swap2(&game, start)?[..] {
            [] => (Vec::new(), vec![format!("{choice} YES")]),
            [_] => (Vec::new(), vec![format!("{choice} NO")]),
            points => {
                let moves = points.iter().zip(stones + 1..);
                let moves =
                    moves.map(|(at, n)| format!("SWAP2 MOVE{n} {} {}", at.column(), at.row()));
                (points.to_vec(), moves.collect())
            }
        };
        self.end_turn(game.after(&placed)?, start);
        messages.iter().for_each(|message| self.output.message(message));
        Ok(())
    }

    /// The stones of our turn of Swap2: none to take black, one to take white, or those of the opening.
    fn decide_swap2(&mut self, game: &Stones, start: Instant) -> Result<Vec<Point>, String> {
        let game = game.swap2(self.settings.rule()).ok_or("the stones were not placed in turn")?;
        Ok(self.decide(&game, start)?.into_iter().filter_map(Step::point).collect())
    }

    /// Yixin-Board asks for each choice of colour apart from what follows it.
    pub(super) fn take_soosyrv_step(
        &mut self,
        step: usize,
        declared: u8,
        points: &[Point],
        start: Instant,
    ) -> Result<(), String> {
        let mut game = self.opened_by(OpeningRule::Soosyrv8)?;
        replay_soosyrv(&mut game, step, declared, points)
            .map_err(|cause| format!("in YXSOOSORVSTEP{step}, {cause}"))?;
        let mut steps = self.decide(&game, start)?;
        let at = |point: Point| format!("{} {}", point.column(), point.row());
        let answer = |is_yes| if is_yes { "YES" } else { "NO" };
        let words = match (step, &steps[..]) {
            (2, [first, ..]) => {
                vec![format!("SWAP1 {}", answer(*first == Step::Choice(Choice::Black)))]
            }
            (3, &[Step::Stone(point), Step::Choice(Choice::Declare(count))]) => {
                vec![format!("MOVE4 {} {count}", at(point))]
            }
            (4, [first, ..]) => {
                vec![format!("SWAP2 {}", answer(*first == Step::Choice(Choice::White)))]
            }
            (6, &[Step::Stone(point), ..]) => vec![format!("MOVE5C {}", at(point))],
            (5, _) => {
                let offers = steps.iter().filter_map(|step| step.offer()).map(at);
                let parts = ["REFRESH".into()].into_iter().chain(offers).chain(["DONE".into()]);
                parts.map(|part| format!("MOVE5 {part}")).collect()
            }
            _ => {
                let stones = steps.iter().filter_map(|step| step.point()).zip(1..);
                stones.map(|(point, number)| format!("MOVE{number} {}", at(point))).collect()
            }
        };
        // Only what was said counts as played.
        steps.truncate(if step == 1 { 3 } else { 1 });
        self.end_opening_turn(&game, &steps, start)?;
        words.iter().for_each(|words| self.output.message(&format!("SOOSORV {words}")));
        Ok(())
    }

    /// The steps of our turn. If the search fails, they are the first that are legal.
    fn decide(&mut self, game: &Position, start: Instant) -> Result<Vec<Step>, String> {
        let (mut thinking, limits, mut supply) = self.prepare(game, start);
        let decided = thinking.attend(|monitor| supply.engine().open(game, &limits, monitor));
        if let Some((steps, report)) = decided.flatten() {
            thinking.conclude(&[report]);
            return Ok(steps);
        }
        self.output.message("the search failed, so this turn is not searched");
        let (mut next, center) = (game.clone(), game.size().center());
        while next.is_openers_turn() == game.is_openers_turn() {
            let stone = next.legal_moves().into_iter().min_by_key(|point| point.distance(center));
            let choice = next.legal_choices().first().copied();
            let step = choice.map(Step::Choice).or(stone.map(Step::Stone));
            next.take(step.ok_or("no step is legal")?).map_err(|cause| cause.to_string())?;
        }
        Ok(next.steps()[game.steps().len()..].to_vec())
    }
}

/// Brings `game` to where Yixin-Board's `step` is due. Who swapped earlier makes no difference.
fn replay_soosyrv(
    game: &mut Position,
    step: usize,
    declared: u8,
    points: &[Point],
) -> Result<(), String> {
    let (stones, offers) =
        points.split_at(points.len().min(if step == 6 { 4 } else { usize::MAX }));
    let expected = [0, 3, 3, 4, 4, 4][step - 1];
    if stones.len() != expected {
        return Err(format!("there must be {expected} stones, not {}", stones.len()));
    }
    let point_at = |game: &mut Position, point: Point| {
        let taken = game.steps_at(point).into_iter().try_for_each(|step| game.take(step));
        taken.map_err(|cause| format!("{}: {cause}", coordinates(point)))
    };
    stones.iter().try_for_each(|&point| point_at(game, point))?;
    let choices = match step {
        3 => vec![Choice::White],
        4 => vec![Choice::Declare(declared)],
        5 => vec![Choice::Declare(declared), Choice::Black],
        6 => vec![Choice::Declare(offers.len().try_into().unwrap_or(0))],
        _ => Vec::new(),
    };
    choices
        .into_iter()
        .try_for_each(|it| game.take(Step::Choice(it)))
        .map_err(|it| it.to_string())?;
    offers.iter().try_for_each(|&point| point_at(game, point))
}
