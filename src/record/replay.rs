//! Playing one line of a record under the rules.

use std::sync::Arc;
use std::time::Duration;

use super::{Node, Note, Record, Result, Source, Transcript, Verdict};
use crate::board::{Board, Color, Content};
use crate::game::{IllegalMove, Position, Step};
use crate::rules::Rule;

impl Record {
    /// Plays the line that ends at `end`, from its last set-up. A five or a foul ends the game, and
    /// later moves are only counted. Fails if a stone is off the board or on another.
    pub fn transcript(&self, end: Node) -> Result<Transcript> {
        Ok(self.replay(end, self.rule)?.transcript)
    }

    /// The same, with the record kept as its [source](Transcript::source).
    pub fn into_transcript(self, end: Node) -> Result<Transcript> {
        let transcript = self.transcript(end)?;
        Ok(Transcript { source: Some(Source { record: Arc::new(self), end }), ..transcript })
    }

    pub(crate) fn replay(&self, end: Node, rule: Rule) -> Result<Replay> {
        let mut replay = Replay::new(self, rule);
        for node in self.tree.line(end) {
            self.tree.notes(node).try_for_each(|note| replay.set_up(note))?;
            if let Some((color, step)) = self.tree.step(node) {
                replay.take(node, color, step)?;
            }
            self.tree.notes(node).for_each(|note| replay.heed(node, note));
        }
        let mut later = self.tree.main_line(end).skip(1);
        let next = later.clone().find_map(|node| self.tree.move_at(node));
        replay.finish(next.map(|it| it.0));

        let Transcript { game, foul, verdict, players, .. } = &mut replay.transcript;
        players.clone_from(&self.header.players);
        if let Some((point, foul)) = *foul {
            let reason = format!("black played {point}, a forbidden {foul}");
            *verdict = Some(Verdict { winner: Some(Color::White), reason });
        } else if game.outcome().is_none()
            && later.all(|node| self.tree.step(node).is_none())
            && self.tree.main_line(Node::ROOT).any(|node| node == end)
        {
            *verdict = self.header.verdict();
        }
        Ok(replay)
    }
}

pub struct Replay {
    pub transcript: Transcript,
    /// The node of each of the transcript's moves.
    pub nodes: Vec<Node>,
    /// Every stone, even those after the end of the game.
    board: Board,
    moves: usize,
    last_mover: Option<Color>,
    stated_turn: Option<Color>,
    /// A set-up has made the transcript out of date.
    is_stale: bool,
}

impl Replay {
    fn new(record: &Record, rule: Rule) -> Self {
        let mut game = match record.opening_rule {
            Some(opening_rule) => Position::opened_by(opening_rule, rule, record.size),
            None => Position::empty(rule, record.size),
        };
        game.set_stone_limit(record.stone_limit);
        Self {
            board: game.board().clone(),
            transcript: Transcript {
                is_rule_guessed: record.is_rule_guessed,
                ..Transcript::new(game)
            },
            nodes: Vec::new(),
            moves: 0,
            last_mover: None,
            stated_turn: None,
            is_stale: false,
        }
    }

    fn set_up(&mut self, note: Note<&str>) -> Result<()> {
        match note {
            Note::Place(content, area) => {
                let (size, [_, corner]) = (self.board.size(), area.corners());
                if !size.contains(corner) {
                    let refusal = format!("the set-up's {corner} is off the {size} board");
                    return Err(IllegalMove::OffBoard.kind().because(refusal));
                }
                for point in area.points() {
                    self.is_stale |= self.board.get(point) != content;
                    self.board.set(point, content);
                }
            }
            Note::ToMove(color) => self.stated_turn = Some(color),
            _ => {}
        }
        Ok(())
    }

    /// Begins the game again from the stones as they stand.
    fn restart(&mut self, to_move: Color) {
        let Transcript { ref game, is_rule_guessed, .. } = self.transcript;
        let mut start = Position::set_up(game.rule(), self.board.clone(), to_move);
        start.set_stone_limit(game.stone_limit());
        self.transcript = Transcript { is_rule_guessed, ..Transcript::new(start) };
        self.nodes.clear();
        self.is_stale = false;
    }

    /// Makes it `color`'s turn. Some files leave out the other side's pass.
    fn hand_turn_to(&mut self, color: Color) -> std::result::Result<(), IllegalMove> {
        let Transcript { game, foul, .. } = &mut self.transcript;
        let is_out_of_turn = game.to_move() != color && foul.is_none();
        if self.is_stale || is_out_of_turn && game.steps().is_empty() {
            self.restart(color);
        } else if is_out_of_turn && game.steps().last() == Some(&Step::Pass) {
            game.take_back();
        } else if is_out_of_turn && game.outcome().is_none() {
            game.take(Step::Pass)?;
        }
        Ok(())
    }

    fn take(&mut self, node: Node, color: Color, step: Step) -> Result<()> {
        let is_move = matches!(step, Step::Stone(_) | Step::Pass);
        self.moves += usize::from(is_move);
        let taken = match is_move {
            true => self.make_move(node, color, step),
            false => self.transcript.game.take(step),
        };
        taken.map_err(|cause| {
            let number = self.moves + usize::from(!is_move);
            cause.kind().because(format!("move {number}, {step}: {cause}"))
        })
    }

    fn make_move(
        &mut self,
        node: Node,
        color: Color,
        step: Step,
    ) -> std::result::Result<(), IllegalMove> {
        let game = &mut self.transcript.game;
        // The game goes on, so two passes did not end it.
        if game.steps().ends_with(&[Step::Pass; 2]) {
            game.take_back();
            game.take_back();
        }
        let is_idle = step == Step::Pass && !game.steps().is_empty() && game.to_move() != color;
        (self.last_mover, self.stated_turn) = (Some(color), None);
        if is_idle && !self.is_stale {
            return Ok(());
        }
        self.hand_turn_to(color)?;
        if let Step::Stone(point) = step {
            if !self.board.is_empty(point) {
                let is_on_board = self.board.size().contains(point);
                return Err(if is_on_board {
                    IllegalMove::Occupied
                } else {
                    IllegalMove::OffBoard
                });
            }
            self.board.set(point, Content::Stone(color));
        }
        let Transcript { game, foul, surplus, .. } = &mut self.transcript;
        match (if foul.is_some() { Err(IllegalMove::GameOver) } else { game.take(step) }, step) {
            (Err(IllegalMove::GameOver), _) => *surplus += 1,
            (Err(IllegalMove::Forbidden(kind)), Step::Stone(point)) => {
                *foul = Some((point, kind));
                self.nodes.push(node);
            }
            (Err(cause), _) => return Err(cause),
            (Ok(()), _) => self.nodes.extend(step.point().map(|_| node)),
        }
        Ok(())
    }

    fn heed(&mut self, node: Node, note: Note<&str>) {
        match note {
            Note::Time(milliseconds) if self.nodes.last() == Some(&node) => {
                self.transcript.times.resize(self.nodes.len() - 1, Duration::ZERO);
                self.transcript.times.push(Duration::from_millis(milliseconds.into()));
            }
            Note::OpeningEnd => self.transcript.opening = self.nodes.len(),
            _ => {}
        }
    }

    /// Settles whose turn it is, given the side that makes the record's `next` move.
    fn finish(&mut self, next: Option<Color>) {
        let known = self.stated_turn.or(next).or(self.last_mover.map(Color::opponent));
        if known.is_none() && self.is_stale {
            let [black, white] = Color::BOTH.map(|color| {
                let points = self.board.size().points();
                points.filter(|&point| self.board.get(point) == Content::Stone(color)).count()
            });
            self.restart(if black > white { Color::White } else { Color::Black });
            self.transcript.is_turn_guessed = black != white && black != white + 1;
        } else if let Some(color) = known
            && (self.is_stale || self.stated_turn.is_some() || self.moves == 0)
            && self.hand_turn_to(color).is_err()
        {
            self.restart(color);
        }
    }
}
